"""A message in the one spelling that the grammars read, with the way back to its own offsets."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence

from balcao.language.found import Found, blank
from balcao.language.text import fold

Match = re.Match[str]
type Rule[T] = tuple[re.Pattern[str], Callable[[Match], T | None]]

# How far a rule looks around its match. The bound keeps reading linear in the text.
REACH = 48

_NUMBER_WORDS = {
    word: value
    for value, spellings in [
        *enumerate(["zero", "um uma", "dois duas", "tres", "quatro", "cinco", "seis", "sete"]),
        *enumerate(["oito", "nove", "dez", "onze", "doze", "treze", "catorze quatorze"], 8),
        *enumerate(["quinze", "dezasseis dezesseis dezaseis dezeseis"], 15),
        *enumerate(["dezassete dezessete dezasete dezesete", "dezoito", "dezanove dezenove"], 17),
        *zip(range(20, 60, 10), ["vinte", "trinta", "quarenta", "cinquenta"], strict=True),
        *zip(range(60, 100, 10), ["sessenta", "setenta", "oitenta", "noventa"], strict=True),
        (100, "cem cento"),
        (1000, "mil"),
    ]
    for word in spellings.split()
} | {
    stem + ending: 100 * hundreds
    for hundreds, stem in enumerate(
        ["duz", "trez", "quatroc", "quinh", "seisc", "setec", "oitoc", "novec"], 2
    )
    for ending in ("entos", "entas")
}
# Alone, these are also an article and a month, so the rules must see them as written.
_KEPT = ("um", "uma", "dez")
NUMBER = r"(?:\d{1,18}|uma?\b|dez\b)"
SMALL = r"(?:\d{1,2}(?!\d)|uma?\b|dez\b)"
# No digit, letter or decimal mark runs into a number that starts here.
START = r"(?<![^\W_])(?<!\d[.,:/])"
COUNTED = (
    r"(?:pessoas?|pess|pax|adult[oa]s?|criancas?|hospedes?|lugar(?:es)?|bilhetes?|passage(?:m|ns)"
    r"|noites?|diarias?|dias|dia(?! \d)|semanas?|mes(?:es)?|anos?|estrelas?"
    r"|quartos?|euros?|reais|km)\b"
)

_WORD_OR_GAP = re.compile(r"[a-z]+|  +")
_JOINER = re.compile(r"-(?<=[a-z]-)(?=[a-z])|[^\S ]")
_NUMERAL = re.compile(r"\d|uma?\b|dez\b|mei[oa]|primeiro")
_NEXT_WORD = re.compile(r" (e )?([a-z]+)\b")


def number(written: str) -> int:
    """The value of text that `NUMBER` matched."""
    return _NUMBER_WORDS[written] if written in _KEPT else int(written)


class Phrase:
    """Folded text with single spaces, no hyphens inside words, and number words as digits."""

    def __init__(self, original: str) -> None:
        self.original = original
        folded = _JOINER.sub(" ", fold(original))
        self._ends = [0]
        self._shifts = [0]
        parts, done = [], 0
        for word in _WORD_OR_GAP.finditer(folded):
            if word.start() < done:
                continue
            if word[0] in _NUMBER_WORDS:
                value, end = _read_number(folded, word)
                if end == word.end() and word[0] in _KEPT:
                    continue
                written = str(value)
            elif word[0][0] == " ":
                written, end = " ", word.end()
            else:
                continue
            parts += [folded[done : word.start()], written]
            self._ends.append(word.start() - self._shifts[-1] + len(written))
            self._shifts.append(end - self._ends[-1])
            done = end
        self.text = "".join([*parts, folded[done:]])
        self.has_numeral = bool(_NUMERAL.search(self.text))
        """Most texts have none, which spares them the rules that need one."""

    @staticmethod
    def of(text: str | Phrase) -> Phrase:
        """A caller of several grammars makes the phrase once and gives it to each."""
        return text if isinstance(text, Phrase) else Phrase(text)

    def without(self, found: Sequence[Found[object]]) -> Phrase:
        """The phrase with these values hidden. Their offsets are those of the original."""
        return Phrase(blank(self.original, [(f.start, f.end) for f in found])) if found else self

    def offset(self, position: int) -> int:
        """Where a word boundary of `text` lies in the original."""
        return position + self._shifts[bisect_right(self._ends, position) - 1]

    def has_grave(self, position: int) -> bool:
        """Whether the word here was written "à" or "às", which folding makes an article."""
        return self.original[self.offset(position)] in "àÀáÁ"

    def scan[T](self, rules: Iterable[Rule[T]], kept: Iterable[Found[T]] = ()) -> list[Found[T]]:
        """Add to `kept` what each rule finds in text not yet taken. Offsets are those of `text`."""
        found = list(kept)
        taken = bytearray(len(self.text))
        for item in found:
            taken[item.start : item.end] = b"\1" * (item.end - item.start)
        for pattern, read in rules:
            position = 0
            while match := pattern.search(self.text, position):
                start, end = match.span()
                if taken.find(1, start, end) < 0 and (value := read(match)) is not None:
                    taken[start:end] = b"\1" * (end - start)
                    found.append(Found(start, end, value))
                    position = end
                else:
                    position = start + 1
        return sorted(found, key=lambda item: item.start)

    def restore[T](self, found: Iterable[Found[T]]) -> list[Found[T]]:
        """The same values at the offsets of the original."""
        return [Found(self.offset(item.start), self.offset(item.end), item.value) for item in found]


def follows(cue: re.Pattern[str], match: Match) -> bool:
    """Whether the text just before a match fits a cue, which must end in `$`."""
    return bool(cue.search(match.string, max(0, match.start() - REACH), match.start()))


def precedes(cue: re.Pattern[str], match: Match) -> bool:
    """Whether the text just after a match starts with a cue."""
    return bool(cue.match(match.string, match.end()))


def is_alone(match: Match) -> bool:
    """Whether a match is the whole message, punctuation aside."""
    rest = len(match.string) - len(match[0])
    return rest < REACH and not match.string.replace(match[0], "", 1).strip(" .,!?")


def _read_number(text: str, first: Match) -> tuple[int, int]:
    """The value and end of the longest number in words: "vinte e um", but not "vinte e trinta"."""
    total = last = _NUMBER_WORDS[first[0]]
    end = first.end()
    while (word := _NEXT_WORD.match(text, end)) and (value := _NUMBER_WORDS.get(word[2])):
        room = (
            1000 if last == 1000 else 100 if last >= 100 else 10 if last in range(20, 91, 10) else 0
        )
        if value == 1000 and total < 1000 and not word[1]:
            total *= 1000
        elif value < room and (word[1] or last == 1000):
            total += value
        else:
            break
        last, end = value, word.end()
    return total, end
