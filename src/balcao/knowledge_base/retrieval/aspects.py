"""Two near misses that vectors barely see: "como pago" for "quanto pago", and a swapped word."""

import re

from rapidfuzz.distance import OSA

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval.terms import content, stems, topics
from balcao.language.text import key, words

_YES_OR_NO = re.compile(r"\W*(sim|n[ãa]o)\b", re.IGNORECASE)
_SLIP = 0.7  # the likeness from which one word is taken for a misspelling of another
_ASPECTS = re.compile(
    r"\b(?:(?P<time>quando|quanto tempo|quantos dias|prazos?|horas|horarios?|validade|demora)"
    r"|(?P<amount>quanto|precos?|cust[ao]s?|valor|taxas?|tarifas?|gratis|gratuit[oa])"
    r"|(?P<way>como|onde|aonde)|(?P<who>quem))\b"
)


def asks_otherwise(text: str, entry: Entry) -> bool:
    """Whether the text and the entry's question each say what they ask, and it is not the same.

    A variation that asks what the text does shows that the entry answers that too.
    """
    asked = _aspects(text)
    stored = _aspects(entry.question) if asked else set()
    if not stored or asked & stored:
        return False
    return not any(asked & _aspects(variation.text) for variation in entry.variations)


def names_otherwise(text: str, entry: Entry) -> bool:
    """Whether the text is the entry's yes-or-no question, ending in a thing that it never names.

    "Aceitam Visa?" must not get the yes of "Aceitam MB Way?". Other answers mislead less, and
    there the swapped word is as often a synonym.
    """
    if not _YES_OR_NO.match(entry.answer):
        return False
    asked, stored = content(words(text)), content(words(entry.question))
    new, gone = _without(asked, stored), _without(stored, asked)
    if len(asked) < 2 or new != asked[-1:] or len(gone) not in (1, 2) or gone[-1] != stored[-1]:
        return False
    if any(OSA.normalized_similarity(new[0], word) >= _SLIP for word in gone):
        return False
    told = words(" ".join([entry.answer, entry.category, *(v.text for v in entry.variations)]))
    return bool(topics(gone) and topics(_without(new, told)))


def _without(found: list[str], others: list[str]) -> list[str]:
    """The words whose stem none of the others has."""
    known = set(stems(others))
    return [word for word, stem in zip(found, stems(found), strict=True) if stem not in known]


def _aspects(text: str) -> set[str | None]:
    return {match.lastgroup for match in _ASPECTS.finditer(key(text))}
