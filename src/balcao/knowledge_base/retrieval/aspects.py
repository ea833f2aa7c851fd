"""What a question asks of its topic. Vectors barely tell "como pago" from "quanto pago"."""

import re

from balcao.knowledge_base.entries import Entry
from balcao.language.text import key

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


def _aspects(text: str) -> set[str | None]:
    return {match.lastgroup for match in _ASPECTS.finditer(key(text))}
