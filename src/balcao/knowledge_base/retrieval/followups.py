"""Elliptical follow-ups, such as "e quanto custa?", which lean on the last question answered."""

import re

from balcao.knowledge_base.retrieval.terms import content, topics
from balcao.language.text import words

MAX_OWN_WORDS = 3  # a text that names more than this has a topic of its own
_ASKS = re.compile(r"\b(como|onde|quando|quant[oa]s?|quem|qual|quais|que|porque)\b")
_LEANS = re.compile(r"^((ok|obrigad[oa]|certo|mas|entao) )*e |\b([dn]?iss[oe]|[dn]?el[ea]s?)\b")
_OPENING = re.compile(r"^\W*((ok|obrigad[oa]|certo|mas|ent[aã]o)\W+)*e ", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")


def has_no_topic(text: str) -> bool:
    """Whether the text asks something without saying about what: "quanto custa?"."""
    found = words(text)
    asks = bool(_ASKS.search(" ".join(found))) or "?" in text or leans_on_topic(text)
    return asks and bool(own := content(found)) and not topics(own)


def leans_on_topic(text: str) -> bool:
    """Whether a short text opens with "e" or points back with a pronoun: "e para empresas?"."""
    return bool(_LEANS.search(" ".join(words(text)))) and len(topic_words(text)) <= MAX_OWN_WORDS


def is_bare_topic(text: str) -> bool:
    """Whether the text names a topic and asks nothing of its own: "e uma canoa?"."""
    own = without_opening(text)
    return len(content(words(own))) <= len(topic_words(own))


def without_opening(text: str) -> str:
    return _OPENING.sub("", text)


def readings(text: str, question: str) -> list[str]:
    """The whole questions that a follow-up may stand for, given the one that was last answered."""
    own = without_opening(text).strip(" ?!.")
    named = topic_words(question)
    if not is_bare_topic(text):
        return [f"{own} {' '.join(named)}?"]
    asked = " ".join(word for word in _WORD.findall(question) if word not in named)
    return [f"{question.strip(' ?')} {own}?", f"{asked} {own}?"]


def topic_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if topics(content(words(word)))]
