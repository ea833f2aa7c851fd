"""The BACEN paper's SYNONYM set: a question with one word changed."""

import re
from functools import cache
from random import Random

from balcao.knowledge_base.retrieval.synonyms import groups
from balcao.language.text import fold

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def replace_synonym(text: str, rng: Random) -> str | None:
    """The text with one word replaced, or None if none of its words has a synonym."""
    known = [word for word in _WORD.finditer(text) if fold(word[0]) in _synonyms()]
    if not known:
        return None
    word = rng.choice(known)
    synonym = rng.choice(_synonyms()[fold(word[0])])
    if word[0][0].isupper():
        synonym = synonym.capitalize()
    return text[: word.start()] + synonym + text[word.end() :]


@cache
def _synonyms() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for group in groups():
        for word in group:
            if others := [other for other in group if fold(other) != fold(word)]:
                table.setdefault(fold(word), []).extend(others)
    return table
