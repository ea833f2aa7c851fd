"""Ranking and answering metrics, and the table that carries them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval import Decision, FaqResult

DEPTH = 10
TARGET_PRECISION = 0.96

Hits = NDArray[np.bool_]
"""A row for each query, a column for each rank: whether the result there is right."""


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    entry: Entry | None
    """The entry that answers it, or None if nothing should."""
    kind: str = ""

    def accepts(self, entry: Entry) -> bool:
        """Another entry with the very same answer is right too."""
        return self.entry is not None and entry.answer == self.entry.answer


@dataclass(frozen=True, slots=True)
class Outcome:
    query: Query
    result: FaqResult

    @property
    def marks(self) -> list[bool]:
        return [self.query.accepts(candidate.entry) for candidate in self.result.candidates]

    @property
    def answered(self) -> bool:
        return self.result.decision is Decision.ANSWER

    @property
    def right(self) -> bool:
        return any(self.marks[:1])


def variation_queries(entries: Iterable[Entry]) -> list[Query]:
    return [Query(v.text, entry, v.kind) for entry in entries for v in entry.variations]


def as_hits(marks: Iterable[Sequence[bool]]) -> Hits:
    padded = [[*row, *[False] * DEPTH][:DEPTH] for row in marks]
    return np.array(padded, bool).reshape(-1, DEPTH)


def share(flags: Collection[bool]) -> float | str:
    """A dash where there is nothing to count."""
    return float(sum(flags) / len(flags)) if len(flags) else "-"


def top(hits: Hits, *ranks: int) -> list[float | str]:
    return [share([row[:rank].any() for row in hits]) for rank in ranks]


def mrr(hits: Hits, rank: int) -> float:
    return float((hits[:, :rank] / np.arange(1, rank + 1)).max(axis=1).mean())


def ndcg(hits: Hits, relevant: Sequence[int]) -> float:
    """At `DEPTH`, given how many right results each query has."""
    gains = 1 / np.log2(np.arange(2, DEPTH + 2))
    ideal = gains.cumsum()[np.minimum(relevant, DEPTH) - 1]
    return float((hits @ gains / ideal).mean())


def precision_by_coverage(outcomes: Sequence[Outcome]) -> list[tuple[float, float]]:
    """The share of answerable queries covered, and the precision, from each confidence up."""
    scores = np.array([outcome.result.candidates[0].score for outcome in outcomes])
    order = np.argsort(-scores)
    right = np.array([outcome.right for outcome in outcomes])[order].cumsum()
    covered = np.array([bool(outcome.query.entry) for outcome in outcomes])[order].cumsum()
    ends = np.flatnonzero(np.diff(scores[order], append=-1))
    return [
        (float(covered[end] / (covered[-1] or 1)), float(right[end] / (end + 1))) for end in ends
    ]


ANSWER_COLUMNS = ("n", "top-1", "top-3", "answered", "precision", "coverage at 96%")


def answer_figures(outcomes: Sequence[Outcome]) -> list[object]:
    """The figures of `ANSWER_COLUMNS`. The last is at the best threshold for these very queries.

    A query without an answer counts only if it is answered, and then against precision.
    """
    answerable = [outcome for outcome in outcomes if outcome.query.entry]
    curve = precision_by_coverage(outcomes)
    return [
        len(answerable),
        *top(as_hits(outcome.marks for outcome in answerable), 1, 3),
        share([outcome.answered for outcome in answerable]),
        share([outcome.right for outcome in outcomes if outcome.answered]),
        max((covered for covered, right in curve if right >= TARGET_PRECISION), default=0.0),
    ]


def decisions_table(title: str, groups: dict[str, list[Outcome]]) -> Table:
    rows = [
        [name, len(group), *(share([o.result.decision is d for o in group]) for d in Decision)]
        for name, group in groups.items()
        if group
    ]
    return Table(title, ["Text", "n", *(decision.value for decision in Decision)], rows)
