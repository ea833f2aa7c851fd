"""Acronyms and their long forms, as the FAQs themselves spell them out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from balcao.knowledge_base.retrieval.terms import STOP_WORDS, content, stems
from balcao.language.text import fold, words

MAX_ACRONYMS = 2000
_ACRONYM = re.compile(r"\b[A-Z][A-Za-z]?[A-Z][A-Za-z]{0,6}\b")
_BRACKETED = re.compile(r"[(–—-] ?([A-Z][A-Za-z]?[A-Z][A-Za-z]{0,6})\b")
_CAPITALISED = r"[A-ZÁÉÍÓÚÂÊ][a-zà-ú]{2,30}"
_NAME = re.compile(rf"\b{_CAPITALISED}(?:,? (?:(?:d[aeo]s?|e|em|ao?|para) ){{0,2}}{_CAPITALISED})+")
_SHORT_WORD = re.compile(r"(?<!\S)[a-z]{2,6}(?=[ ,])")
_COMMON_WORDS = STOP_WORDS | {"sim", "nao", "sem", "mes", "dia", "ano", "pai", "mae"}
_CONTEXT_CHARACTERS = 120
_MIN_UNBRACKETED_LETTERS = 3


def mine_acronyms(texts: Sequence[str]) -> dict[str, str]:
    """Each folded acronym with its most frequent long form, as content words."""
    used = Counter(fold(found) for text in texts for found in _ACRONYM.findall(text))
    plain = Counter(word for text in texts for word in _SHORT_WORD.findall(text))
    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        for acronym, form in (*_defined(text), *_named(text)):
            if used[acronym] > plain[acronym] and acronym not in _COMMON_WORDS:
                forms[acronym][" ".join(form)] += 1
    frequent = sorted(forms, key=lambda acronym: -used[acronym])[:MAX_ACRONYMS]
    return {acronym: forms[acronym].most_common(1)[0][0] for acronym in frequent}


def _defined(text: str) -> Iterator[tuple[str, list[str]]]:
    """Long forms that stand right before their acronym: 'mera comunicação prévia (MCP)'."""
    for found in _BRACKETED.finditer(text):
        acronym = fold(found[1])
        before = content(words(text[max(0, found.start() - _CONTEXT_CHARACTERS) : found.start()]))
        for length in sorted(range(2, len(acronym) + 3), key=lambda n: abs(n - len(acronym))):
            if len(before) >= length and _abbreviates(acronym, before[-length:]):
                yield acronym, before[-length:]
                break


def _named(text: str) -> Iterator[tuple[str, list[str]]]:
    """Capitalised names with their initials, which count if some text uses them."""
    for name in _NAME.findall(text):
        form = content(words(name))
        if len(form) >= _MIN_UNBRACKETED_LETTERS:
            yield "".join(word[0] for word in form), form


def _abbreviates(acronym: str, form: Sequence[str]) -> bool:
    """Whether the letters come in order from the words, and most are initials."""
    initials = "".join(word[0] for word in form)
    if acronym in form or acronym[0] != initials[0]:
        return False
    if len(initials) >= len(acronym):
        return _within(acronym, initials) and len(initials) < 2 * len(acronym)
    return _within(initials, acronym) and _within(acronym, "".join(form))


def _within(letters: str, text: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)


class Acronyms:
    """Makes a text that has an acronym match one that has its long form."""

    def __init__(self, forms: Mapping[str, str]) -> None:
        self._forms = {acronym: form.split() for acronym, form in forms.items()}
        self._by_opening: defaultdict[tuple[int, ...], list[tuple[str, list[int]]]]
        self._by_opening = defaultdict(list)
        for acronym, form in self._forms.items():
            terms = stems(form)
            self._by_opening[tuple(terms[:2])].append((acronym, terms))

    def expand(self, text: str) -> list[str]:
        """A text's content words, and then the other spelling of each acronym among them."""
        found = content(words(text))
        terms = stems(found)
        spelled = dict.fromkeys(
            acronym
            for start, opening in enumerate(zip(terms, terms[1:], strict=False))  # noqa: RUF007
            for acronym, form in self._by_opening.get(opening, ())
            if terms[start : start + len(form)] == form
        )
        short = dict.fromkeys(word for word in found if word in self._forms)
        found += [acronym for acronym in spelled if acronym not in short]
        found += [
            word for acronym in short if acronym not in spelled for word in self._forms[acronym]
        ]
        return found
