"""Gives back the accents and capitals that people leave out, before the encoder reads a text.

To the encoder, "cae" has nothing to do with "CAE".
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from balcao.language.text import fold

MAX_WORDS = 10_000
_WORD = re.compile(r"[^\W\d_]{2,30}")
_MAX_ACRONYM = 8
_USUAL_SHARE = 0.8
_EVERYDAY = Path(__file__).parent / "resources" / "accents.txt"


def everyday_words() -> list[str]:
    """Common words with accents, which people may use although the FAQ does not."""
    return _EVERYDAY.read_text(encoding="utf-8").split()


def mine_spellings(texts: Iterable[str], others: Iterable[str] = ()) -> dict[str, str]:
    """The folded words that the texts nearly always write with accents or as an acronym.

    `others` are added where the texts do not have the word in any spelling.
    """
    written: Counter[str] = Counter()
    for text in texts:
        written.update(_WORD.findall(text.lower() if text.isupper() else text))
    forms: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for word, count in written.items():
        forms[word if word.isupper() and len(word) <= _MAX_ACRONYM else word.lower()] += count
        totals[fold(word)] += count
    usual = [
        (fold(form), form)
        for form, count in forms.most_common()
        if form != fold(form) and count >= _USUAL_SHARE * totals[fold(form)]
    ]
    return {fold(w): w for w in others if fold(w) not in totals} | dict(usual[:MAX_WORDS])


def respell(text: str, spellings: Mapping[str, str]) -> str:
    def usual(word: re.Match[str]) -> str:
        found = spellings.get(word[0].lower(), word[0])
        return found.capitalize() if word[0].istitle() and found.islower() else found

    return _WORD.sub(usual, text.lower() if text.isupper() else text)
