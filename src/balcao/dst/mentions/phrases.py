"""Looks phrases up in a text whatever their spacing and linking words, allowing one typo a word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz.distance import OSA

from balcao.language.text import fold, words

T = TypeVar("T")

MAX_WORDS = 8
LINKS = frozenset("de da do das dos e o a os as the and of".split())  # noqa: SIM905
_WORD = re.compile(r"[^\W_]+")
_BREAK = re.compile(r"[,;:?!\n•]")
_MIN_MISSPELT_WORD = 4
_MISSPELT_LENGTHS = range(3, 30)
_MIN_MISSPELT_PHRASE = 5
# Everyday words that are one letter from a name or a value: "para" is not a misspelt "park".
_NEVER_TYPOS = frozenset(
    words("""para pra por que com sem uma mas não sim até das nos nas ser ter ver vou vai sai saio
    sair parte parta parto porque perto certo dentro noite sorte forte deste neste esta está teste
    carro carros claro caso casa cama cara mesa hora horas dia dias quero queria seria como onde
    mais meio meia médico banco favor pode podem tarde quarto quinto sexto segundo terço este
    coisa coisas noites dizer apenas estadia mente faixa penso pensar destes esses estas baixo""")
)


class Word(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Match(Generic[T]):
    start: int
    end: int
    words: int
    entries: list[T]
    misspelt: bool


def content_words(text: str) -> list[Word]:
    """The folded words of a text, less articles and linking words."""
    found = (Word(match[0], *match.span()) for match in _WORD.finditer(fold(text)))
    return [word for word in found if word.text not in LINKS]


class Phrases(Generic[T]):
    """The time of a look-up depends on the text alone, not on the number of phrases."""

    def __init__(self) -> None:
        self._entries: dict[str, list[T]] = {}
        self._words: set[str] = set()
        self._shortened: dict[str, list[str]] = {}

    def add(self, words: Sequence[str], entry: T) -> None:
        self._entries.setdefault(reduce(_join, words, ""), []).append(entry)
        if not self._words.issuperset(words):
            for word in words:
                self._learn(word)

    def find(self, text: str, words: Sequence[Word]) -> Iterator[Match[T]]:
        """Every phrase in the text, overlapping ones included."""
        corrected = [self._correct(word.text) for word in words]
        for first, opening in enumerate(words):
            written = mended = ""
            for last in range(first, min(first + MAX_WORDS, len(words))):
                written, mended = _join(written, words[last].text), _join(mended, corrected[last])
                long_enough = min(len(written), len(mended)) >= _MIN_MISSPELT_PHRASE
                exact = self._entries.get(written)
                entries = exact or (self._entries.get(mended) if long_enough else None)
                if entries and not _BREAK.search(text, opening.start, words[last].end):
                    size = last - first + 1
                    yield Match(opening.start, words[last].end, size, entries, not exact)

    def _learn(self, word: str) -> None:
        if word not in self._words and len(word) >= _MIN_MISSPELT_WORD and word.isalpha():
            for variant in _deletions(word):
                self._shortened.setdefault(variant, []).append(word)
        self._words.add(word)

    def _correct(self, word: str) -> str:
        if word in self._words or word in _NEVER_TYPOS or len(word) not in _MISSPELT_LENGTHS:
            return word
        near = (known for variant in _deletions(word) for known in self._shortened.get(variant, ()))
        return next((known for known in near if OSA.distance(word, known) == 1), word)


def _join(phrase: str, word: str) -> str:
    """Spaces do not count, except between numbers: "3 às 9" is not "39"."""
    return f"{phrase} {word}" if word[0].isdigit() and phrase[-1:].isdigit() else phrase + word


def _deletions(word: str) -> list[str]:
    return [word] + [word[:at] + word[at + 1 :] for at in range(len(word))]
