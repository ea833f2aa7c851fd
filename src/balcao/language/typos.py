"""Finds the known word that a typing slip stands for, in time that does not grow with the list."""

from collections.abc import Iterable, Sequence
from itertools import chain

from rapidfuzz.distance import OSA

_MIN_LETTERS = 4
_MISSPELT_LENGTHS = range(3, 30)


class Typos:
    """One letter may be lost, gained, replaced or swapped. Of several words, the earliest wins."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = {word: rank for rank, word in enumerate(dict.fromkeys(known))}
        self._shortened: dict[str, list[str]] = {}
        for word in self._known:
            if len(word) >= _MIN_LETTERS and word.isalpha():
                for variant in _deletions(word):
                    self._shortened.setdefault(variant, []).append(word)

    def correct(self, word: str, variants: Sequence[str]) -> str:
        """`variants` are the word's `typo_variants`, or none if it is not to be corrected."""
        if word in self._known or self._shortened.keys().isdisjoint(variants):
            return word
        near = chain.from_iterable(filter(None, map(self._shortened.get, variants)))
        slips = [known for known in near if OSA.distance(word, known) == 1]
        return min(slips, key=self._known.__getitem__) if slips else word


def typo_variants(word: str) -> Sequence[str]:
    """What a word is looked up under as a typo: nothing if it is too short or long to be one."""
    return _deletions(word) if len(word) in _MISSPELT_LENGTHS else ()


def _deletions(word: str) -> list[str]:
    """The word, and the word less each of its letters."""
    return [word] + [word[:at] + word[at + 1 :] for at in range(len(word))]
