"""Numbers written out, independently of the grammar that reads them."""

UNITS = "zero um dois três quatro cinco seis sete oito nove dez onze doze treze"
EUROPEAN = f"{UNITS} catorze quinze dezasseis dezassete dezoito dezanove".split()
BRAZILIAN = f"{UNITS} quatorze quinze dezesseis dezessete dezoito dezenove".split()
TENS = "- - vinte trinta quarenta cinquenta sessenta setenta oitenta noventa"
HUNDREDS = (
    "- cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos"
)


def spell(value, brazilian=False):
    if value < 20:
        return (BRAZILIAN if brazilian else EUROPEAN)[value]
    if value == 100:
        return "cem"
    if value < 100:
        head, rest = TENS.split()[value // 10], value % 10
    elif value < 1000:
        head, rest = HUNDREDS.split()[value // 100], value % 100
    else:
        head = "mil" if value < 2000 else f"{spell(value // 1000, brazilian)} mil"
        rest = value % 1000
    link = " " if rest > 100 and rest % 100 else " e "
    return head + link + spell(rest, brazilian) if rest else head
