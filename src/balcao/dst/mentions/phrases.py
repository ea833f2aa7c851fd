"""Looks phrases up in a text whatever their spacing and linking words, allowing one typo a word."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from balcao.language.text import WORD, fold, words
from balcao.language.typos import Typos, typo_variants

MAX_WORDS = 8
LINKS = frozenset("de da do das dos e o a os as the and of".split())  # noqa: SIM905
_BREAK = re.compile(r"[,;:?!\n•]")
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
    variants: Sequence[str]
    """What it is looked up under as a typo. Empty if it cannot be one."""


@dataclass(frozen=True, slots=True)
class Match[T]:
    start: int
    end: int
    words: int
    entries: list[T]
    misspelt: bool


def content_words(text: str) -> list[Word]:
    """The folded words of a text, less articles and linking words."""
    found = [match for match in WORD.finditer(fold(text)) if match[0] not in LINKS]
    variants = {word: typo_variants(word) for word in {match[0] for match in found} - _NEVER_TYPOS}
    return [Word(match[0], *match.span(), variants.get(match[0], ())) for match in found]


class Phrases[T]:
    """A look-up stops at the first word that no phrase goes on with."""

    def __init__(self, phrases: Iterable[tuple[Sequence[str], T]]) -> None:
        self._entries: dict[str, list[T]] = {}
        known: list[str] = []
        for phrase, entry in phrases:
            self._entries.setdefault(reduce(_join, phrase, ""), []).append(entry)
            known += phrase
        self._typos = Typos(known)
        self._sorted = sorted(self._entries)

    def find(self, text: str, words: Sequence[Word]) -> Iterator[Match[T]]:
        """Every phrase in the text, overlapping ones included."""
        distinct = {word.text: word.variants for word in words}
        corrected = {word: self._typos.correct(word, near) for word, near in distinct.items()}
        for first, opening in enumerate(words):
            written, mended, last = opening.text, corrected[opening.text], first
            while self._opens(written) or (mended != written and self._opens(mended)):
                long_enough = min(len(written), len(mended)) >= _MIN_MISSPELT_PHRASE
                exact = self._entries.get(written)
                entries = exact or (self._entries.get(mended) if long_enough else None)
                if entries and not _BREAK.search(text, opening.start, words[last].end):
                    size = last - first + 1
                    yield Match(opening.start, words[last].end, size, entries, not exact)
                last += 1
                if last in (len(words), first + MAX_WORDS):
                    break
                word = words[last].text
                written, mended = _join(written, word), _join(mended, corrected[word])

    def _opens(self, start: str) -> bool:
        at = bisect_left(self._sorted, start)
        return at < len(self._sorted) and self._sorted[at].startswith(start)


def _join(phrase: str, word: str) -> str:
    """Spaces do not count, except between numbers: "3 às 9" is not "39"."""
    return f"{phrase} {word}" if word[0].isdigit() and phrase[-1:].isdigit() else phrase + word
