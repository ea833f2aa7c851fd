"""Values that have no mention: amenities, local food, free entry, a train's time of day."""

import re

from balcao.dst.schema import DONTCARE
from balcao.language.text import fold

_AMENITIES = {
    "parking": "estacionamento|garagem|estacionar|(?:com|ter|tenha) parque",
    "internet": "internet|wi-?fi",
}
_WAIVED = re.compile(r"\b(?:sem|nao|dispenso|tanto faz|indiferente)\b")
_FREE = re.compile(r"\b(?:gratuit[oa]s?|gratis|de borla|de graca|entrada livre)\b")
_LOCAL_FOOD = re.compile(r"(?<!nada )(?<!nao )\b(?:tipic[oa]s?|tradiciona(?:l|is)|regional)\b")
_TIME_OF_DAY = re.compile(r"\b(?:de|a|da|pela|na|esta) (manha|tarde|noite)\b")
_EARLIEST = {"manha": "07:00", "tarde": "13:00", "noite": "19:00"}


def implied(domain: str, text: str, timed: bool) -> dict[str, str]:
    """`timed` tells that the text gives a time of its own."""
    folded = fold(text)
    if domain == "hotel":
        return {r: v for r, words in _AMENITIES.items() if (v := _amenity(words, folded))}
    if domain == "restaurant" and _LOCAL_FOOD.search(folded):
        return {"food": "portuguese"}
    if domain == "attraction" and _FREE.search(folded):
        return {"pricerange": "free"}
    part = _TIME_OF_DAY.search(folded) if domain == "train" and not timed else None
    return {"leaveat": _EARLIEST[part[1]]} if part else {}


def _amenity(words: str, folded: str) -> str | None:
    if re.search(rf"\bsem (?:{words})", folded):
        return "no"
    if re.search(rf"\b(?:nao preciso de|dispenso(?: [oa])?) (?:{words})", folded):
        return DONTCARE
    return "yes" if re.search(words, folded) and not _WAIVED.search(folded) else None
