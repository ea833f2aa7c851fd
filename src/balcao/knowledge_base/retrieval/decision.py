"""The four-way decision: answer, suggest, refer or admit not knowing."""

from dataclasses import dataclass

import numpy as np

from balcao.knowledge_base.retrieval.arrays import Array
from balcao.knowledge_base.retrieval.index import Evidence, Index
from balcao.knowledge_base.retrieval.results import Decision
from balcao.knowledge_base.retrieval.scoring import Calibration, pooled

MAX_SUGGESTIONS = 3
MAX_SHARING = 8  # entries offered when all have the question that was asked
MIN_DOMAIN_CHANCE = 0.5
RIVAL_SHARE = 0.1  # of the first entry's chance, from which another country's entry is offered
MIN_CHOICE_SHARE = 0.02  # of the first entry's chance, under which an entry is not worth offering


@dataclass(frozen=True, slots=True)
class Verdict:
    decision: Decision
    ranked: list[int]  # entries' positions, best first
    chances: list[float]
    choices: list[int]  # those of `ranked` to answer with or to offer
    source: int | None  # None if out of domain
    in_domain: float


def decide(
    index: Index, calibration: Calibration, evidence: Evidence, stored: list[int]
) -> Verdict:
    """`stored` lists the entries that hold the very text that was asked."""
    own = calibration.entry_chances(evidence)
    meanings = index.meanings[evidence.entries]
    shared = pooled(own, meanings)  # entries with one answer do not compete
    order = np.lexsort((-own, -shared))
    chances = dict(zip(evidence.entries[order].tolist(), shared[order].tolist(), strict=True))
    if stored:
        return _as_stored(index, chances, stored)
    in_domain = calibration.domain_chance(evidence)
    source = _likely_source(index, evidence, own) if in_domain >= MIN_DOMAIN_CHANCE else None
    distinct = _distinct(index, list(chances))
    first = chances[distinct[0]]
    offered = [p for p in distinct[:MAX_SUGGESTIONS] if chances[p] >= MIN_CHOICE_SHARE * first]
    rival = _foreign_rival(index, [p for p in distinct if chances[p] >= RIVAL_SHARE * first])
    if rival is not None and rival not in offered:
        offered[-1] = rival
    limits = calibration.thresholds
    needed = limits.answer if index.has_question[distinct[0]] else limits.answer_only
    if source is None:
        decision, choices = Decision.NONE, []
    elif first >= needed and rival is None:
        decision, choices = Decision.ANSWER, offered[:1]
    elif sum(chances[position] for position in offered) >= limits.suggest:
        decision, choices = Decision.SUGGEST, offered
    else:
        decision, choices = Decision.REFER, []
    ranked = list(dict.fromkeys([*choices, *chances] if rival is not None else chances))
    return Verdict(decision, ranked, [chances[p] for p in ranked], choices, source, in_domain)


def _as_stored(index: Index, chances: dict[int, float], stored: list[int]) -> Verdict:
    distinct = _distinct(index, stored)
    if len(distinct) > 1:  # offer each subject, though some may share their answer
        subjects = {(index.meanings[p], index.subject(p)): p for p in reversed(stored)}
        distinct = sorted(subjects.values())
    certain = dict.fromkeys([*distinct, *stored], 1 / len(distinct))
    ranked = certain | {position: 0.0 for position in chances if position not in certain}
    decision = Decision.ANSWER if len(distinct) == 1 else Decision.SUGGEST
    source = int(index.entry_sources[stored[0]])
    return Verdict(decision, [*ranked], [*ranked.values()], distinct[:MAX_SHARING], source, 1.0)


def _distinct(index: Index, positions: list[int]) -> list[int]:
    """The first entry for each answer."""
    firsts: dict[int, int] = {}
    for meaning, position in zip(index.meanings[positions].tolist(), positions, strict=True):
        firsts.setdefault(meaning, position)
    return list(firsts.values())


def _foreign_rival(index: Index, plausible: list[int]) -> int | None:
    """The best entry of a country other than the first entry's."""
    home = index.country(plausible[0])
    return next((p for p in plausible if home and index.country(p) not in (home, "")), None)


def _likely_source(index: Index, evidence: Evidence, chances: Array) -> int:
    """The source with the highest sum of its classifier score and its entries' chances."""
    sources = index.entry_sources[evidence.entries]
    return int(sources[np.argmax(pooled(chances, sources) + evidence.source_scores)])
