"""The question put for each slot, and how an answer becomes one of the slot's valid values."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import Levenshtein

from balcao.dst.dialogues import canonical
from balcao.dst.schema import SLOTS, Kind
from balcao.errors import needs_extra
from balcao.knowledge_base.downloads import fetch
from balcao.language.finetune import pretrained
from balcao.language.text import fold
from balcao.settings import Settings

SIMILARITY_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_NUMBER_WORDS = ("zero", "um", "dois", "três", "quatro", "cinco", "seis", "sete", "oito")
_NUMBERS = {name: str(n) for n, word in enumerate(_NUMBER_WORDS) for name in (str(n), word)}

Postprocess = Callable[[str, str], str]
"""From a slot and an answer to the slot's value."""


@dataclass(frozen=True)
class Wording:
    """`values` maps each categorical slot's Portuguese words to its MultiWOZ values."""

    questions: Mapping[str, str]
    values: Mapping[str, Mapping[str, str]]


def load_wording(settings: Settings, source: str) -> Wording:
    values = {name: _NUMBERS for name, slot in SLOTS.items() if slot.kind is Kind.NUMBER}
    if source == "schema":
        for name, slot in SLOTS.items():
            if slot.values:
                values[name] = {words[0]: value for value, words in slot.values.items()}
        return Wording({name: slot.question for name, slot in SLOTS.items()}, values)
    asked, named = (
        json.loads(fetch(settings, f"multiwoz-pt/{name}.json").read_bytes())
        for name in ("questionsv2", "schemaPT")
    )
    for name, (words,) in named.items():
        if len(words) > 1:  # the others list only "dontcare"
            values[name] = {word: canonical(name, value) for value, word in words.items()}
    questions = {name.lower(): text for (group,) in asked.values() for name, text in group.items()}
    return Wording(questions, values)


def postprocessor(wording: Wording, method: str) -> Postprocess:
    """Map an answer to the nearest valid value, for categorical slots only."""
    if method == "none":
        return canonical
    similarity = _sentence_similarity() if method == "similarity" else _edit_similarity

    def nearest(slot: str, answer: str) -> str:
        if words := wording.values.get(slot):
            return words[max(words, key=lambda word: similarity(answer, word))]
        return canonical(slot, answer)

    return nearest


def _edit_similarity(answer: str, word: str) -> float:
    return Levenshtein.ratio(fold(answer), fold(word))


def _sentence_similarity() -> Callable[[str, str], float]:
    with needs_extra("train"):
        from sentence_transformers import SentenceTransformer

    model = pretrained(SentenceTransformer, SIMILARITY_MODEL)
    embed = lru_cache(maxsize=4096)(lambda text: model.encode(text, normalize_embeddings=True))
    return lambda answer, word: float(embed(answer) @ embed(word))
