"""Words that point at something else: "do hotel para lá", "perto do museu", "mudar a hora"."""

import re
from collections.abc import Iterator, Sequence

from balcao.bot.dialogue.turn import THERE
from balcao.language.found import Span, inside
from balcao.language.text import fold

_PLACES = {
    "hotel": "hotel|alojamento|residencial|pousada|pensao|hospedagem|guest ?house|hostel",
    "restaurant": "restaurante|jantar|almoco|almocar",
    "attraction": "atrac+ao|museu|teatro|faculdade|colegio|parque|piscina|cinema|discoteca|igreja",
    "train": "estacao(?: d[eo]s? (?:comboios?|trem|trens))?|comboio|trem",
    THERE: "la|ali",
}
_PLACE = "|".join(f"(?P<{meaning}>{words})" for meaning, words in _PLACES.items())
_OWN = r"(?:(?:[oa]|meu|minha|nosso|nossa|ess[ea]|est[ea]) )*"
_FROM = r"d[eoa]|dess[ea]|dest[ea]|desde|entre|deixar|buscar(?:-[a-z]+)? (?:a|ao)|n[oa]"
_TO = (
    r"(?:para|pra)(?: ir)?|pro|ate(?: ao?)?|ao|a|e|destino(?: a)?|chegar em"
    r"|(?:me|nos) (?:deixe|leve)|estar (?:em|n[oa])"
)
_END = re.compile(rf"\b(?:(?P<departure>{_FROM})|{_TO}) {_OWN}(?:{_PLACE})\b")
_AFTER_THE_MEAL = re.compile(r"\b(?:depois d[eo]|fim do|apos o) (?:jantar|almoco|almocar)\b")
_BETWEEN_BOTH = re.compile(r"\bentre (?:os dois|ambos|eles)\b")
_BARE = re.compile(rf"(?:(?:{_FROM}|{_TO}) )?{_OWN}(?:{_PLACE})\W*")
_BEFORE_END = re.compile(
    rf"\b(?:(?P<departure>{_FROM})|{_TO}) (?:[oa] )?(?:estacao d[eao] |hotel |restaurante )?$"
)
_LEADING = re.compile(rf"(?:(?:vou|saio|parto|estou) )?(?:{_FROM}|{_TO}|em) (?:[oa] )?")
BEFORE_NAME = re.compile(r"\b(?:[dn]?[oa]|ao|restaurante|hotel|chamad[oa]|chama-se) $")
_BEFORE_PERSON = re.compile(r"\b(?:nome(?: e| d[eoa])?|chamo(?:-me)?|sou(?: [oa])?|com [oa]) $")
_ADDRESS_END = (
    r"(?= (?:para|pra|pro|ate|as|pelas|hoje|amanha|agora|por favor|e|n[ao] \w+-feira)\b"
    r"|(?<!av)[.!?;]|,(?! ?\d)|$)"
)
_STREET = re.compile(
    rf"\b(?:(?P<departure>{_FROM})|{_TO}) (?:[oa] )?(?P<address>"
    rf"(?:rua|avenida|av\.?|praca|largo|estrada|travessa|aeroporto|hospital"
    rf"|(?:minha )?casa(?! [dm]))\b.{{0,60}}?){_ADDRESS_END}"
)
_GOING = re.compile(
    r"\b(?:(?P<departure>(?:saio|sair|parto|partir|taxi) d[eoa])"
    r"|(?:vou|vamos|ir|iria|lev\w+(?:-\w+)?|taxi) (?:(?:para|pra|ate) [oa]|pro|ao|a(?! \w+r\b)))"
    rf" (?P<address>[a-z].{{2,60}}?){_ADDRESS_END}"
)
_NEAR = re.compile(
    r"\b(?:perto|pertinho|proxim[oa]s?|junto|ao pe|ao lado) (?:d[eoa]|dess[ea]|ao?) "
)
_NEAR_PLACE = re.compile(rf"{_OWN}(?:{_PLACE})\b")
# A domain that is named only to borrow something of it.
_BORROWED = re.compile(
    r"\b(?:mesm[oa]s?(?: \w+){1,3}? (?:d[oa]|que|qu?e [oa])|a tempo (?:d[oa]|para [oa])"
    r"|(?:antes|depois|hora|dia|zona|area) d[oa]|reserva (?:d[oa]|n[oa]) (?=.*mesm))"
    rf" {_OWN}(?:reserva (?:d[eoa]|n[oa]) )?(?:{_PLACE}|mesa)\b"
)
_ROLES = {
    "day": r"\b(?:dia|data)\b",
    "booktime": r"\b(?:horas?|horario)\b",
    "leaveat": r"\b(?:horas?|horario)\b",
    "bookpeople": r"\bpessoas\b",
    "bookstay": r"\b(?:noites|diarias)\b",
    "destination": r"\bdestino\b",
    "departure": r"\b(?:origem|partida)\b",
}
_MARKUP = r"(?:[*_`~\"'«“\[(]|<\w{1,6}>){0,3}"
_PROPER = (
    r"(?P<name>(?:[A-ZÀ-Ý]|[a-zà-ÿ]+[_&])[\w'&-]*(?: (?:d[aeo]s? |e |& )?[A-ZÀ-Ý][\w'&-]*){0,6})"
)
_PROPER_END = re.compile(rf"\b(?:(?P<departure>d[eoa]|desde)|para|pra|até) (?:[oa] )?{_PROPER}")
_NAMED = {
    domain: re.compile(
        rf"(?:\b(?i:(?:[dn]?[oa]|ao|uma?) (?:{_PLACES[domain]})(?: chamad[oa])?"
        rf"|(?:mesa|quarto|ficar|jantar|almo[cç]ar|reserv\w+)(?: \w+){{0,3}} n[oa]"
        rf"(?: (?:{_PLACES[domain]})(?= [^\w\s]))?)"
        rf"|^(?i:{_PLACES[domain]})(?= \S+[_&])|^(?i:e [oa])) {_MARKUP}{_PROPER}"
    )
    for domain in ("restaurant", "hotel")
}
_PLAIN_NAME = re.compile(
    r"\b(?:(?:mesa|quarto|ficar|jantar|almocar|reserv\w+|vagas?)(?: \w+){0,3} n[oa]|procuro [oa])"
    r" (?:hotel |restaurante |residencial |pousada |(?=tasca|taberna|cantinho|adega|pensao))"
    r"(?P<name>[a-z]+(?: [a-z]+){0,3}?)(?= (?:para|pra|hoje|amanha|as|n[ao]|dia|por)\b|[,.?!]|$)"
)


def taxi_ends(text: str) -> Iterator[tuple[str, str, Span]]:
    """The role, meaning and span of each end of a ride that is given as a kind of place."""
    folded = fold(text)
    if meal := _AFTER_THE_MEAL.search(folded):
        yield "departure", "restaurant", meal.span()
    if both := _BETWEEN_BOTH.search(folded):
        yield from (("departure", "hotel", both.span()), ("destination", THERE, both.span()))
    borrowed = [found.span() for found in _BORROWED.finditer(folded)]
    for found in _END.finditer(folded):
        if not any(start < found.end() <= end for start, end in borrowed):
            yield _role(found), _meaning(found), found.span()


def bare_place(text: str) -> str | None:
    """What a text stands for, if it is no more than "o hotel" or "para a estação"."""
    found = _BARE.fullmatch(fold(text))
    return _meaning(found) if found else None


def is_bare_noun(text: str) -> bool:
    """Whether a text is "o hotel", with no preposition to tell which end of a ride it is."""
    return bool(bare_place(text)) and not _LEADING.match(fold(text).removeprefix("a "))


def addresses(text: str, taken: Sequence[Span] = ()) -> Iterator[tuple[str, str]]:
    """The role and text of each end of a ride that is a street, or that is no `taken` span."""
    folded = fold(text)
    for found in (*_GOING.finditer(folded), *_STREET.finditer(folded)):
        start, end = found.span("address")
        known = inside(start, taken) or _NEAR_PLACE.search(found["address"])
        if found.re is _STREET or not known:
            yield _role(found), text[start:end]


def end_before(text: str, position: int) -> str | None:
    """Whether the place that starts here is a departure or a destination, by its preposition."""
    found = _BEFORE_END.search(fold(text[max(position - 40, 0) : position]))
    return _role(found) if found else None


def without_preposition(text: str) -> str:
    """A bare answer's place: "Rua Nova, 12" of "da Rua Nova, 12."."""
    leading = _LEADING.match(fold(text))
    return text[leading.end() if leading else 0 :].rstrip(" .!")


def nearness(text: str) -> tuple[int, int, str | None] | None:
    """The start of the place after "perto de", and the end and meaning of a kind of place."""
    folded = fold(text)
    if not (near := _NEAR.search(folded)):
        return None
    place = _NEAR_PLACE.match(folded, near.end())
    return (near.end(), place.end(), _meaning(place)) if place else (near.end(), near.end(), None)


def borrowed(text: str) -> list[Span]:
    return [found.span() for found in _BORROWED.finditer(fold(text))]


def roles_named(text: str) -> tuple[str, ...]:
    folded = fold(text)
    return tuple(role for role, pattern in _ROLES.items() if re.search(pattern, folded))


def proper_name(text: str, domain: str) -> Span | None:
    """The span of a name in capitals that follows "o hotel", "mesa no" or the like."""
    found = _NAMED[domain].search(text) if domain in _NAMED and not text.isupper() else None
    return found.span("name") if found else None


def plain_name(text: str) -> Span | None:
    """The span of what may be a name in lower case: "ficar no hotel paraíso azul"."""
    found = _PLAIN_NAME.search(fold(text))
    return found.span("name") if found else None


def proper_ends(text: str) -> Iterator[tuple[str, Span]]:
    """The role and span of each name in capitals that follows "de" or "para"."""
    for found in () if text.isupper() else _PROPER_END.finditer(text):
        yield _role(found), found.span("name")


def is_given_as_name(text: str, words: str) -> bool:
    """Whether words that name no known venue stand where a name would."""
    start = fold(text).find(fold(words))
    if start < 0 or bare_place(words) or _BEFORE_PERSON.search(fold(text[:start])):
        return False
    introduced = BEFORE_NAME.search(fold(text[:start]))
    return bool(introduced) or len(words) >= len(text) - 1 or (start > 0 and words[0].isupper())


def _role(found: re.Match[str]) -> str:
    return "departure" if found["departure"] else "destination"


def _meaning(found: re.Match[str]) -> str:
    return next(meaning for meaning in _PLACES if found[meaning])
