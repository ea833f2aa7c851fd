"""Labels that tell the entries of a choice apart."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from textwrap import shorten

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval.building import heading
from balcao.knowledge_base.retrieval.index import Index
from balcao.language.text import key

MAX_HINT_CHARACTERS = 70
_ASKING = re.compile(r"^(o que (é|são)|para que servem?) ((os?|as?|uma?) )?", re.IGNORECASE)


def label_entries(index: Index, positions: Sequence[int], entries: Sequence[Entry]) -> list[str]:
    """Each question, with its country if countries are mixed, and a hint if it is repeated."""
    labels = [heading(entry) for entry in entries]
    if len(labels) < 2:
        return labels
    countries = [index.sources[entry.source].country for entry in entries]
    if len(set(countries) - {""}) > 1:
        labels = [
            f"{c}: {label}" if c else label for c, label in zip(countries, labels, strict=True)
        ]
    repeats = Counter(map(key, labels))
    for repeated in (wording for wording, count in repeats.items() if count > 1):
        group = [n for n, label in enumerate(labels) if key(label) == repeated]
        hints = _hints(index, [positions[n] for n in group], [entries[n] for n in group])
        for n, hint in zip(group, hints, strict=True):
            labels[n] += f" ({hint})" if hint else ""
    return labels


def _hints(index: Index, positions: Sequence[int], entries: Sequence[Entry]) -> list[str]:
    """The first of subject, source and answer that differs wherever the answers do."""
    answers = [index.meanings[position] for position in positions]
    ways: tuple[Callable[[], list[str]], ...] = (
        lambda: [_ASKING.sub("", index.subject(position)).strip(" ?") for position in positions],
        lambda: [entry.source for entry in entries],
    )
    for way in ways:
        hints = [_short(hint) for hint in way()]
        if len(set(zip(hints, answers, strict=True))) == len(set(hints)) > 1:
            return hints
    return [_short(_own_part(entry.answer, [e.answer for e in entries])) for entry in entries]


def _own_part(answer: str, answers: Sequence[str]) -> str:
    """An answer from just before the word at which it parts from every different one."""
    own = answer.split()
    shared = 0
    for other in (other.split() for other in answers):
        if other != own:
            same = [a == b for a, b in zip(own, other, strict=False)]
            shared = max(shared, [*same, False].index(False))
    start = max(0, shared - 2)
    return ("…" if start else "") + " ".join(own[start : start + MAX_HINT_CHARACTERS])


def _short(hint: str) -> str:
    return shorten(hint, MAX_HINT_CHARACTERS, placeholder="…")
