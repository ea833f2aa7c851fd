"""The terms by which Portuguese text is matched: stems, pairs of stems and character n-grams."""

import re
import threading
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise

import Stemmer

from balcao.knowledge_base.retrieval import synonyms
from balcao.language.text import fold

STOP_WORDS = frozenset(
    """a ao aos as ate com da das de dela dele desta deste do dos e ela elas ele eles em entao era
    essa esse esta estao estas este estes estou eu foi ha isso isto ja la lhe lo mas me meu meus
    minha minhas na nas nesta neste no nos nossa nosso num numa o os ou para pela pelas pelo pelos
    por pra pro q qual quais que sao se seja ser sera seu seus sobre sou sua suas te tem ter teu tu
    tua um uma umas uns vc voce voces vos vossa vosso""".split()  # noqa: SIM905
)
GRAM_SIZES = (3, 4, 5)
_MAX_WORD = 30
_REMEMBERED_WORDS = 1 << 15

# The stemmer knows its suffixes by their accents, which folding has removed.
_ACCENTS = {
    "cao": "ção",
    "coes": "ção",
    "ao": "ão",
    "oes": "ão",
    "encia": "ência",
    "encias": "ência",
    "ancia": "ância",
    "ancias": "ância",
    "avel": "ável",
    "aveis": "ável",
    "ivel": "ível",
    "iveis": "ível",
    "ais": "al",
    "ens": "em",
}
_SUFFIX = re.compile(f"(?<=..)({'|'.join(_ACCENTS)})$")
_SILENT = re.compile("(?<=[aeiou])[cp](?=t|cao|coes|cion)")  # colectiva, acção, óptimo
_stemmer = Stemmer.Stemmer("portuguese", 0)
_stemming = threading.Lock()


def content(words: Sequence[str]) -> list[str]:
    """The folded words that are not stop words."""
    return [word[:_MAX_WORD] for word in words if word not in STOP_WORDS]


def stems(words: Sequence[str]) -> list[int]:
    """A term for each word, which its inflections and synonyms share."""
    return list(map(_concept, words))


def pairs(words: Sequence[str]) -> list[int]:
    """A term for each two neighbours, in either order."""
    return [(first + second) & 0xFFFFFFFF for first, second in pairwise(stems(words))]


def grams(words: Sequence[str]) -> list[int]:
    """The character n-grams within each word, which survive a typing slip."""
    return list(chain.from_iterable(map(_grams, words)))


def _stem(word: str) -> str:
    spelled = _SUFFIX.sub(lambda suffix: _ACCENTS[suffix[0]], _SILENT.sub("", word))
    with _stemming:
        return fold(_stemmer.stemWord(spelled))


@cache
def _synonyms() -> dict[str, str]:
    return {word: group[0] for group in synonyms.groups() for word in map(_folded_stem, group)}


def _folded_stem(word: str) -> str:
    return _stem(fold(word))


@lru_cache(_REMEMBERED_WORDS)
def _concept(word: str) -> int:
    stem = _stem(word)
    synonym = _synonyms().get(stem)
    return zlib.crc32((_folded_stem(synonym) if synonym else stem).encode())


@lru_cache(_REMEMBERED_WORDS // 4)
def _grams(word: str) -> tuple[int, ...]:
    padded = f" {word} ".encode()
    return tuple(
        zlib.crc32(padded[start : start + size])
        for size in GRAM_SIZES
        for start in range(len(padded) - size + 1)
    )
