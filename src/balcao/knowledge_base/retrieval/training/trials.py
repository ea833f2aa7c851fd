"""Questions with known answers, put to FAQs of many shapes: the data for calibration.

The shapes are those that operators bring: with or without variations, answers alone, from three
entries up. Each also comes with entries removed, whose questions then have no right answer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random

import numpy as np

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval.arrays import Array
from balcao.knowledge_base.retrieval.building import build_arrays, meaning
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.index import Evidence, Index
from balcao.knowledge_base.retrieval.parts import keep_variations
from balcao.language.text import key

REMOVED_SHARE = 0.25


@dataclass(frozen=True)
class Query:
    text: str
    entry: Entry | None = None  # the entry asked for; None for text that is out of domain
    weight: float = 1.0


@dataclass(frozen=True)
class Trial:
    kind: str  # each kind of FAQ must reach the precision on its own
    entries: Sequence[Entry]
    queries: Sequence[Query]


@dataclass(frozen=True)
class Outcome:
    kind: str
    query: Query
    evidence: Evidence
    meanings: Array
    right: Array  # for each entry of the evidence
    answerable: bool  # the FAQ holds the entry that was asked for
    in_domain: bool


def run_trial(trial: Trial, embedder: Embedder) -> Iterator[Outcome]:
    """The evidence for each query, less any that the FAQ holds word for word."""
    index = Index(build_arrays(trial.entries, (), embedder))
    queries = [query for query in trial.queries if not index.worded_as(query.text)]
    vectors = embedder.embed([index.respell(query.text) for query in queries])
    holders: dict[str, list[int]] = {}
    for position, entry in enumerate(trial.entries):
        for mark in _marks(entry):
            holders.setdefault(mark, []).append(position)
    for query, vector in zip(queries, vectors, strict=True):
        evidence = index.search(query.text, vector)
        marks = _marks(query.entry) if query.entry else []
        wanted = [position for mark in marks for position in holders.get(mark, ())]
        yield Outcome(
            trial.kind,
            query,
            evidence,
            index.meanings[evidence.entries],
            np.isin(evidence.entries, wanted),
            bool(wanted),
            query.entry is not None and query.entry.source in index.sources,
        )


def _marks(entry: Entry) -> list[str]:
    """An entry is right if it shares one of these with the entry that was asked for."""
    marks = [f"id {entry.source} {entry.id}", f"answer {meaning(entry)}"]
    return [*marks, f"question {key(entry.question)}"] if entry.question else marks


def without_variations(entries: Sequence[Entry]) -> list[Entry]:
    return keep_variations(entries, lambda _: False)


def answers_alone(entries: Sequence[Entry]) -> list[Entry]:
    return [replace(entry, question="", variations=(), category="") for entry in entries]


def with_removals(trial: Trial, rng: Random) -> Trial:
    kept = [entry for entry in trial.entries if rng.random() > REMOVED_SHARE]
    left = {entry.id for entry in kept}
    gone = [Query(e.question, e, 0.3) for e in trial.entries if e.question and e.id not in left]
    return replace(trial, entries=kept or trial.entries, queries=[*trial.queries, *gone])


def by_source(entries: Sequence[Entry]) -> list[list[Entry]]:
    ordered = sorted(entries, key=lambda entry: entry.source)
    return [list(group) for _, group in groupby(ordered, lambda entry: entry.source)]
