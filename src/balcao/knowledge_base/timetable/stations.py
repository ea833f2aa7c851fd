"""Finds a station by the name that people use for it."""

import re
from collections.abc import Sequence

from balcao.language.text import clean, words

MIN_LETTERS_FOR_ONE_TYPO = 5
MIN_LETTERS_FOR_TWO_TYPOS = 10

_SKIPPED = frozenset(("de", "da", "do", "das", "dos", "estacao", "apeadeiro"))
_TOO_GENERAL = frozenset(("sao", "santa", "santo", "vila", "nova", "vale", "monte", "praia", "rio"))
_ABBREVIATIONS = {"s": "sao", "sta": "santa", "sto": "santo", "v": "vila", "sra": "senhora"}
_PART_BREAK = re.compile(r"[-/(]")


class StationNames:
    """Where several stations fit a name equally, as Lisbon's do, the busiest is meant."""

    def __init__(self, names: Sequence[str], calls: Sequence[int]) -> None:
        served = sorted((i for i, count in enumerate(calls) if count), key=lambda i: -calls[i])
        tokens = {index: _tokens(names[index]) for index in served}
        wholes = [(tokens[index], index) for index in served]
        parts = [(_tokens(p), index) for index in served for p in _PART_BREAK.split(names[index])]
        starts = [(whole[:n], index) for whole, index in wholes for n in range(1, len(whole))]
        ends = [(whole[n:], index) for whole, index in wholes for n in range(1, len(whole))]
        self._spellings = {" ".join(whole): index for whole, index in reversed(wholes)}
        for spelling, index in [*parts, *starts, *ends]:
            if any(len(word) > 2 and word not in _TOO_GENERAL for word in spelling):
                self._spellings.setdefault(" ".join(spelling), index)
        for spelling, index in parts:
            if len(spelling) > 1 and len(spelling[-1]) > 3 and spelling[-1] not in _TOO_GENERAL:
                self._spellings.setdefault(spelling[-1], index)

    def find(self, text: str) -> int | None:
        wanted = " ".join(_tokens(text))
        too_vague = len(wanted) < MIN_LETTERS_FOR_ONE_TYPO or wanted in _TOO_GENERAL
        if wanted in self._spellings or too_vague:
            return self._spellings.get(wanted)
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        typos = 2 if len(wanted) >= MIN_LETTERS_FOR_TWO_TYPOS else 1
        close = extractOne(wanted, self._spellings.keys(), scorer=OSA.distance, score_cutoff=typos)
        return self._spellings[close[0]] if close else None


def _tokens(name: str) -> list[str]:
    return [_ABBREVIATIONS.get(word, word) for word in words(clean(name)) if word not in _SKIPPED]
