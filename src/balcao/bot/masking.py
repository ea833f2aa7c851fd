"""Masks card numbers, IBANs, CPFs and NIFs in what a person writes. Phone numbers are kept.

A number is masked if the words beside it name it, even when it is mistyped, or else if its check
digits hold. One phone number in eleven passes for a NIF, so words and shape are weighed first.
"""

import re
from collections.abc import Iterator

from balcao.language.text import fold

CARD, IBAN, CPF, NIF = "[cartão]", "[IBAN]", "[CPF]", "[NIF]"
_PHONE = "phone"

_CUE_REACH = 40
_MOST_GROUPS = 6
_FEWEST_DIGITS = 8
# The usual number of digits, and then those of rarer or mistyped numbers.
_LENGTHS = {
    CARD: (16, 13, 14, 15, 17, 18, 19),
    IBAN: (21, 19, 20, 22, 23),
    CPF: (11, 10, 12),
    NIF: (9, 8, 10),
}
_CUES = {
    CARD: r"cartao|visa|mastercard|amex|credito|debito",
    IBAN: r"iban|nib",
    CPF: r"cpf",
    NIF: r"nif|nipc|n\.i\.f|contribuinte|(?:numero|no|identificacao) fiscal",
    _PHONE: r"tel|tlm|tlf|telem|telef|telefone|telemovel|cel|celular|fone|fixo|contac?to|whats\w*"
    r"|zap|lig(?:a|ar|ue|uem)|linha|fax",
}
_CUE = re.compile("|".join(rf"(?<![a-z])({words})(?![a-z])" for words in _CUES.values()))
_DIGITS = re.compile(r"[0-9]+")
_NUMBER = re.compile(r"[0-9]{3}|[\[\]]")
# Groups of digits. A time such as 20:30 or 20h30 does not join the number before it.
_RUN = re.compile(r"[0-9]+(?:(?:\s?[.\-–/]\s?|\s{1,3})[0-9]+(?![0-9]|:[0-9]|h))*")
_IBAN = re.compile(r"(?=([a-z]{2} ?[0-9]{2}(?:[\s.\-]{0,2}[a-z0-9]){11,30}))")
_IBAN_GROUP = re.compile(r"[a-z0-9]+")
_MOBILE = re.compile(r"9[0-9]{8}|[1-9]{2}9[0-9]{8}|(?:00)?(?:351[0-9]{9}|55[1-9]{2}[0-9]{8,9})")
_LANDLINE = re.compile(r"[2378][0-9]{8}|[1-9]{2}[2-5][0-9]{7}|00[0-9]{8,15}")
_CPF_AS_PRINTED = re.compile(r"[0-9]{3}\.[0-9]{3}\.[0-9]{3}\s?[-–./]\s?[0-9]{2}")
_IN_THREES = re.compile(r"[0-9]{3}\D*[0-9]{3}\D*[0-9]{3}(?:\D*[0-9]{2})?")
_IN_FOURS = re.compile(r"[0-9]+|[0-9]{4,8}(?:\D+[0-9]{4,8})+(?:\D+[0-9]{1,3})?")
_DATE = re.compile(
    r"(?<![0-9])(?:[0-3]?[0-9]([./-])[01]?[0-9]\1(?:19|20)[0-9]{2}|20[0-9]{2}-[01][0-9]-[0-3][0-9]"
    r"|^(?:19|20)[0-9]{2}\D+(?:19|20)[0-9]{2}$)(?![0-9])"
)

_Span = tuple[int, int, str]


def mask(text: str, contact: bool = False) -> str:
    """Mask `clean` text. With `contact`, a phone number has just been asked for."""
    if sum(map(str.isdigit, text)) < _FEWEST_DIGITS:
        return text
    text = _replace(text, list(_ibans(fold(text))))
    folded = fold(text)
    runs = (run for run in _RUN.finditer(folded) if len(run[0]) >= _FEWEST_DIGITS)
    return _replace(text, [span for run in runs for span in _numbers(folded, run, contact)])


def _replace(text: str, spans: list[_Span]) -> str:
    pieces, done = [], 0
    for start, end, label in spans:
        if start >= done and label != _PHONE:
            pieces += [text[done:start], label]
            done = end
    return "".join([*pieces, text[done:]])


def _ibans(folded: str) -> Iterator[_Span]:
    """Words may follow an IBAN, so it ends at the group that makes it valid."""
    for match in _IBAN.finditer(folded):
        if sum(map(str.isdigit, match[1])) < _FEWEST_DIGITS:  # such as "as 20h" and what follows
            continue
        from stdnum import iban

        compact, end = "", None
        for group in _IBAN_GROUP.finditer(folded, *match.span(1)):
            compact += group[0]
            if re.fullmatch(r"pt50[0-9]{19,23}", compact):  # even a mistyped one
                end = group.end()
            if len(compact) >= 15 and iban.is_valid(compact, check_country=False):
                end = group.end()
                break
        if end:
            yield match.start(), end, IBAN


def _numbers(folded: str, run: re.Match[str], contact: bool) -> Iterator[_Span]:
    """The numbers in a run of digit groups, which may hold several, or a count beside one."""
    cue = _cue(folded, run) or (_PHONE if contact else None)
    digits = "".join(_DIGITS.findall(run[0]))
    if folded.endswith(("+", "+ "), 0, run.start()) and len(digits) <= 13:
        return
    if label := _named(run[0], cue) or _checked(run[0], cue):
        yield run.start(), run.end(), label
        return
    groups = [group.span() for group in _DIGITS.finditer(folded, *run.span())]
    done = 0
    for first, (start, _) in enumerate(groups):
        for _, end in reversed(groups[first : first + _MOST_GROUPS]):
            written = folded[start:end]
            if start < done or sum(map(str.isdigit, written)) < _FEWEST_DIGITS:
                break
            named = _named(written, cue, exactly=True) if first == 0 else None
            if label := named or _checked(written, cue):
                yield start, end, label
                done = end


def _cue(folded: str, run: re.Match[str]) -> str | None:
    """What the nearest word calls the number: one before it, or else one after it."""
    # A word that stands beyond another number, or just before one, belongs to that number.
    before = _NUMBER.split(folded[max(run.start() - _CUE_REACH, 0) : run.start()])[-1]
    after = folded[run.end() : run.end() + _CUE_REACH]
    found = list(_CUE.finditer(before))[-1:]
    if not found and not _NUMBER.search(after):
        found = list(_CUE.finditer(after[: _CUE_REACH // 2]))
    return list(_CUES)[(found[0].lastindex or 0) - 1] if found else None


def _named(written: str, cue: str | None, exactly: bool = False) -> str | None:
    """The cue, if the number is about as long as what the cue names."""
    lengths = _LENGTHS.get(cue or "", ())[: 1 if exactly else None]
    fits = sum(map(str.isdigit, written)) in lengths
    amount = cue == NIF and not written.isdigit() and not _IN_THREES.fullmatch(written)
    return cue if fits and not amount and not _DATE.search(written) else None


def _checked(written: str, cue: str | None) -> str | None:
    """What the number's shape and check digits say that it is."""
    from stdnum import luhn  # imported late: it adds 30 ms to a start, and few messages need it
    from stdnum.br import cpf
    from stdnum.iso7064 import mod_97_10
    from stdnum.pt import nif

    if _CPF_AS_PRINTED.fullmatch(written):
        return CPF
    digits = "".join(_DIGITS.findall(written))
    if cue == _PHONE and (_MOBILE.fullmatch(digits) or _LANDLINE.fullmatch(digits)):
        return _PHONE
    if len(digits) == 11 and _IN_THREES.fullmatch(written) and cpf.is_valid(digits):
        return CPF
    if _MOBILE.fullmatch(digits):
        return _PHONE
    if len(digits) == 9 and _IN_THREES.fullmatch(written) and nif.is_valid(digits):
        return NIF
    if len(digits) == 21 and mod_97_10.is_valid(digits):  # a NIB: the IBAN without its PT50
        return IBAN
    card = len(digits) in _LENGTHS[CARD] and _IN_FOURS.fullmatch(written)
    return CARD if card and luhn.is_valid(digits) and not _DATE.search(written) else None
