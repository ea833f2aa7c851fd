"""What an operator should look at in an FAQ before people use it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval.terms import content
from balcao.language.text import key, words

Group = tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Findings:
    empty: list[Group]
    """Entries without an answer, which the bot leaves out."""
    duplicates: list[Group]
    """Entries with one question and one answer."""
    conflicts: list[Group]
    """Entries with one question and different answers."""
    confusable: list[Group]
    """Entries with different answers whose wordings are alike or differ only in stop words."""


def check_entries(entries: Sequence[Entry], alike: Iterable[Group]) -> Findings:
    """`alike` holds the entries whose questions the encoder can barely tell apart."""
    answered = [entry for entry in entries if entry.answer]
    same_question = _groups((key(e.question or e.answer), e) for e in answered)
    same_wording = _groups(
        (" ".join(content(words(text))) or key(text), entry)
        for entry in answered
        for text in (entry.question, *(variation.text for variation in entry.variations))
    )
    confusable = {
        frozenset(entry.id for entry in group): group
        for group in (*same_wording, *alike)
        if _answers(group) > 1 and len({key(entry.question) for entry in group}) > 1
    }
    return Findings(
        empty=[(entry,) for entry in entries if not entry.answer],
        duplicates=[
            repeats
            for group in same_question
            for repeats in _groups((key(entry.answer), entry) for entry in group)
        ],
        conflicts=[group for group in same_question if _answers(group) > 1],
        confusable=list(confusable.values()),
    )


def _groups(keyed: Iterable[tuple[str, Entry]]) -> list[Group]:
    groups: dict[str, dict[str, Entry]] = {}
    for name, entry in keyed:
        groups.setdefault(name, {})[entry.id] = entry
    return [tuple(group.values()) for name, group in groups.items() if name and len(group) > 1]


def _answers(group: Group) -> int:
    return len({key(entry.answer) for entry in group})
