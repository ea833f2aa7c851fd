"""Spells a turn as the training text does, so that accents and slips do not change its tokens.

Only the encoder reads the result. Values are taken from what the person wrote.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from balcao.language.text import fold
from balcao.language.typos import Typos, typo_variants

MAX_WORDS = 6000
_MIN_COUNT = 2
_WORD = re.compile(r"[^\W\d_]+")
_STARS = "*★⭐"
_WORD_OR_STAR = re.compile(rf"{_WORD.pattern}|(?<=\d)[{_STARS}]")


class Lexicon:
    """`words` are in their usual spelling, the commonest first."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._usual = {fold(word): word for word in words} | dict.fromkeys(_STARS, " estrelas")
        self._typos = Typos(self._usual)

    @classmethod
    def of(cls, texts: Iterable[str]) -> Lexicon:
        counts = Counter(word for text in texts for word in _WORD.findall(text.lower()))
        usual: dict[str, str] = {}
        for word, count in counts.most_common(MAX_WORDS):
            if count >= _MIN_COUNT:
                usual.setdefault(fold(word), word)
        return cls(list(usual.values()))

    def respell(self, text: str) -> tuple[str, list[int]]:
        """The text in lower case, and where each of its positions, its end included, came from."""
        origins = list(range(len(text) + 1))

        def usual(match: re.Match[str]) -> str:
            word = self._usual.get(match[0]) or self._mended(match[0])
            if len(word) != len(match[0]):
                start, end = match.span()
                grown = len(origins) - len(text) - 1
                places = [min(start + at, end - 1) for at in range(len(word))]
                origins[start + grown : end + grown] = places
            return word

        return _WORD_OR_STAR.sub(usual, fold(text)), origins

    def _mended(self, word: str) -> str:
        return self._usual.get(self._typos.correct(word, typo_variants(word)), word)
