"""How many bookings a cancellation covers: "cancela tudo", "sim, as duas", "só o hotel"."""

import re
from dataclasses import dataclass

from balcao.language.found import Span
from balcao.language.text import fold

_ALL = r"(?P<all>tudo|tod[oa]s|amb[oa]s|as duas|os dois|[oa]s tres)"
_PLURAL = r"(?:(?:[oa]s|minhas|meus) )+(?:reservas|marcacoes|pedidos|mesas|taxis|hoteis|comboios)"
_VERB = r"\b(?:cancel|anul|desmarc|desmarqu)(?:ar?|em?|o)(?:-(?:me|[oa]s))?(?: (?:la|ja|mesmo|pf))?"
_CANCELLING = (
    re.compile(rf"{_VERB} (?:isso |elas |eles )?{_ALL}\b"),
    re.compile(rf"{_VERB} {_PLURAL}(?: {_ALL})?\b"),
)
_BUT = r"(?:menos|excep?to|tirando|fora|salvo|mantem|mantenha)\b"
_ANSWERING = re.compile(
    rf"(?:(?:sim|ok|claro|quero|pode ser),? )?{_ALL}?(?:,? por favor)?"
    rf"(?:[.!]*$|,? ?(?:mas )?(?={_BUT}))"
)
_EXCEPTING = re.compile(rf"\b(?:{_BUT}|nao\b)")
_NARROWING = re.compile(r"(?:(?:nao|sim|ok),? (?:mas )?)?(?:(?:so|apenas|somente) )?[oa] (?!.*nao)")


@dataclass(frozen=True)
class Totality:
    """`span` has the word for "all", if there is one. `excepts` tells that some are then spared."""

    span: Span
    excepts: bool


def totality(text: str, *, asked: bool) -> Totality | None:
    """`asked` tells that the bot has just asked about cancelling, so that no verb is needed."""
    folded = fold(text)
    found = next(filter(None, (pattern.search(folded) for pattern in _CANCELLING)), None)
    if not (found := found or (_ANSWERING.match(folded) if asked else None)):
        return None
    excepts = bool(_EXCEPTING.search(folded, found.end()))
    if found.re is _ANSWERING and not (found["all"] or excepts):
        return None
    return Totality(found.span("all") if found["all"] else (0, 0), excepts)


def narrows(text: str) -> bool:
    """Whether a reply opens as one that singles something out: "não, só o hotel"."""
    return bool(_NARROWING.match(fold(text)))
