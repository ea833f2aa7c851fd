"""The four-way decision: answer, suggest, refer or admit not knowing."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval.arrays import Array
from balcao.knowledge_base.retrieval.aspects import asks_otherwise, names_otherwise
from balcao.knowledge_base.retrieval.index import MAX_QUERY_CHARACTERS, Evidence, Index
from balcao.knowledge_base.retrieval.results import Decision
from balcao.knowledge_base.retrieval.scoring import Calibration, pooled

MAX_SUGGESTIONS = 3
MAX_SHARING = 8  # entries offered when all have the question that was asked
MIN_DOMAIN_CHANCE = 0.5
RIVAL_SHARE = 0.1  # of the first entry's chance, from which a rival forces a choice
MIN_CHOICE_SHARE = 0.02  # of the first entry's chance, under which an entry is not worth offering


@dataclass(frozen=True, slots=True)
class Verdict:
    decision: Decision
    chances: dict[int, float]  # by the entries' positions, best first
    choices: list[int]  # the entries to answer with or to offer
    source: int | None  # None if out of domain
    in_domain: float


def decide(
    index: Index, calibration: Calibration, text: str, evidence: Evidence, stored: list[int]
) -> Verdict:
    """`stored` lists the entries that hold the very text that was asked."""
    own = calibration.entry_chances(evidence)
    shared = pooled(own, index.meanings[evidence.entries])  # equal answers do not compete
    order = np.lexsort((-own, -shared))
    chances = dict(zip(evidence.entries[order].tolist(), shared[order].tolist(), strict=True))
    if stored:
        return _as_stored(index, chances, stored)
    in_domain = max(calibration.domain_chance(evidence), float(own.sum()))
    if in_domain < MIN_DOMAIN_CHANCE:
        return Verdict(Decision.NONE, chances, [], None, in_domain)
    source = _likely_source(index, evidence, own)
    limits = calibration.thresholds
    if own.sum() < limits.suggest:
        return Verdict(Decision.REFER, chances, [], source, in_domain)
    first = next(iter(chances))
    if rivals := _rivals(index, chances):
        return Verdict(Decision.SUGGEST, chances, rivals, source, in_domain)
    sure = chances[first] >= (limits.answer if index.has_question[first] else limits.answer_only)
    if sure and not _is_near_miss(text[:MAX_QUERY_CHARACTERS], index.entry(first)):
        return Verdict(Decision.ANSWER, chances, [first], source, in_domain)
    offered = _above(index, chances, MIN_CHOICE_SHARE)[:MAX_SUGGESTIONS]
    return Verdict(Decision.SUGGEST, chances, offered, source, in_domain)


def _is_near_miss(text: str, entry: Entry) -> bool:
    return asks_otherwise(text, entry) or names_otherwise(text, entry)


def _as_stored(index: Index, chances: dict[int, float], stored: list[int]) -> Verdict:
    choices = _sharing(index, stored)
    certain = dict.fromkeys([*choices, *stored], 1 / len(choices))
    ranked = certain | {position: 0.0 for position in chances if position not in certain}
    decision = Decision.ANSWER if len(choices) == 1 else Decision.SUGGEST
    return Verdict(decision, ranked, choices, int(index.entry_sources[stored[0]]), 1.0)


def _rivals(index: Index, chances: dict[int, float]) -> list[int]:
    """A choice, if another likely entry has the first one's question or is from another country."""
    first, *others = _above(index, chances, RIVAL_SHARE)
    question, home = index.questions[first], index.country(first)
    if any(index.questions[other] == question for other in others):
        return _sharing(index, [p for p in chances if index.questions[p] == question])
    abroad = [other for other in others if home and index.country(other) not in (home, "")]
    if not abroad:
        return []
    offered = [first, *others][:MAX_SUGGESTIONS]
    return offered if abroad[0] in offered else [*offered[:-1], abroad[0]]


def _sharing(index: Index, positions: list[int]) -> list[int]:
    """Of entries with one question: one if they agree, else one for each subject and answer."""
    if len(set(index.meanings[positions].tolist())) == 1:
        return positions[:1]
    read = positions[: MAX_SHARING**2]
    return _firsts(read, [(index.meanings[p], index.subject(p)) for p in read])[:MAX_SHARING]


def _above(index: Index, chances: dict[int, float], share: float) -> list[int]:
    """One entry for each answer that has this share of the highest chance."""
    lowest = share * max(chances.values())
    likely = [position for position, chance in chances.items() if chance >= lowest]
    return _firsts(likely, index.meanings[likely].tolist())


def _firsts(positions: list[int], groups: Sequence[Hashable]) -> list[int]:
    firsts: dict[Hashable, int] = {}
    for group, position in zip(groups, positions, strict=True):
        firsts.setdefault(group, position)
    return list(firsts.values())


def _likely_source(index: Index, evidence: Evidence, chances: Array) -> int:
    """The source with the highest sum of its classifier score and its entries' chances."""
    sources = index.entry_sources[evidence.entries]
    return int(sources[np.argmax(pooled(chances, sources) + evidence.source_scores)])
