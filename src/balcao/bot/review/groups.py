"""Gathers the wordings that ask the same thing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from balcao.bot.review.approvals import digest
from balcao.bot.review.misses import Wording
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval import Faq

MIN_LIKENESS = 0.6
"""On a scale from the cosine of unrelated texts, which depends on the encoder, to 1."""
MAX_PROPOSALS = 3

Vectors = dict[str, NDArray[np.float32]]


@dataclass(frozen=True, slots=True)
class Group:
    wordings: tuple[Wording, ...]
    """The most frequent first."""

    @property
    def id(self) -> str:
        """It changes when a wording joins, so that it never approves one that was not shown."""
        names = sorted(wording.id for wording in self.wordings)
        return names[0] if len(names) == 1 else digest(" ".join(names))

    @property
    def times(self) -> int:
        return sum(wording.times for wording in self.wordings)


@dataclass(frozen=True, slots=True)
class Proposal:
    """An entry that may answer a group, and how often people picked it or turned it down."""

    entry: Entry
    chosen: int
    refused: int


def group_wordings(wordings: Sequence[Wording], faq: Faq, known: Vectors) -> list[Group]:
    """Groups of wordings that come most frequent first, in that same order.

    `known` is left with the vectors of these wordings, so that the next call encodes few.
    """
    if not wordings:
        return []
    kept = known.copy()  # another thread may be at work on it
    new = [wording.text for wording in wordings if wording.text not in kept]
    kept.update(zip(new, faq.embed(new), strict=True))
    known.clear()
    known.update({wording.text: kept[wording.text] for wording in wordings})
    vectors = np.array([kept[wording.text] for wording in wordings])
    clusters = cluster(vectors, faq.floor + MIN_LIKENESS * (1 - faq.floor))
    groups = [Group(tuple(wordings[index] for index in members)) for members in clusters]
    return sorted(groups, key=lambda group: -group.times)


def cluster(vectors: NDArray[np.float32], min_cosine: float) -> list[list[int]]:
    """Each unit vector joins the cluster whose first member is nearest, or starts its own.

    Comparing with first members alone keeps a chain of small steps from joining two subjects.
    """
    similarity = vectors @ vectors.T
    clusters: dict[int, list[int]] = {}
    for index, row in enumerate(similarity):
        nearest = max(clusters, key=row.__getitem__, default=None)
        if nearest is None or row[nearest] < min_cosine:
            nearest = index
        clusters.setdefault(nearest, []).append(index)
    return list(clusters.values())


def propose(group: Group, faq: Faq, search: str = "") -> list[Proposal]:
    """The entries that people picked, then the nearest; or those that a search finds."""
    chosen = sum((wording.chosen for wording in group.wordings), Counter())
    refused = sum((wording.refused for wording in group.wordings), Counter())
    first = [search] if search else [entry_id for entry_id, _ in chosen.most_common()]
    nearest = faq.ask(search or group.wordings[0].text, top=MAX_PROPOSALS).candidates
    names = dict.fromkeys([*first, *(candidate.entry.id for candidate in nearest)])
    entries = [entry for name in names if (entry := faq.entry(name))]
    return [Proposal(e, chosen[e.id], refused[e.id]) for e in entries[:MAX_PROPOSALS]]
