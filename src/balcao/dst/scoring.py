"""Scores predicted states and intents against labelled dialogues."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import Levenshtein
import numpy as np

from balcao.dst.belief import Belief
from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.schema import INTENTS, SLOTS, intent_domain
from balcao.language.text import fold

PLACE_SIMILARITY = 0.9
RESAMPLES = 1000
OUTCOMES = ("right", "wrong", "missed", "extra")

Tally = Counter[tuple[str, str]]
"""Counts of (subject, outcome). A subject is a slot, an intent, a domain or `_STATE`."""
_STATE = "state"


def matches(slot: str, value: str, accepted: Iterable[str]) -> bool:
    """Equal after folding case and accents; for a place, nearly equal."""
    least = PLACE_SIMILARITY if SLOTS[slot].is_place else 1.0
    return any(Levenshtein.ratio(fold(value), fold(gold)) >= least for gold in accepted)


def outcomes(turn: Turn, slots: Mapping[str, str]) -> dict[str, str]:
    """For each slot set on either side: right, wrong, missed or extra."""
    result = dict.fromkeys(turn.state, "missed")
    for slot, value in slots.items():
        if slot not in turn.state:
            result[slot] = "extra"
        else:
            result[slot] = "right" if matches(slot, value, turn.values(slot)) else "wrong"
    return result


@dataclass(frozen=True)
class Retrieval:
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True)
class Scores:
    tally: Tally

    @property
    def turns(self) -> int:
        return self.of(_STATE).support

    @property
    def jga(self) -> float:
        """Strict joint goal accuracy."""
        return self.of(_STATE).recall

    @property
    def slot_f1(self) -> float:
        """Micro-averaged over the slot values of every turn. A wrong one is missed and extra."""
        return self.of(*SLOTS).f1

    @property
    def intent_f1(self) -> float:
        """The intents' F1, weighted by their support."""
        rows = [self.of(intent) for intent in INTENTS]
        return sum(row.f1 * row.support for row in rows) / max(sum(r.support for r in rows), 1)

    @property
    def domain_jga(self) -> float:
        """The paper's JGA: each domain's slots alone, where it is active; the domains' mean."""
        rows = [self.of(domain) for domain in {intent_domain(intent) for intent in INTENTS}]
        shares = [row.recall for row in rows if row.support]
        return sum(shares) / max(len(shares), 1)

    def of(self, *subjects: str) -> Retrieval:
        """Precision and recall of slots or intents. A domain's recall is its JGA."""
        right, wrong, missed, extra = (
            sum(self.tally[subject, outcome] for subject in subjects) for outcome in OUTCOMES
        )
        given, due = right + wrong + extra, right + wrong + missed
        return Retrieval(
            right / max(given, 1), right / max(due, 1), 2 * right / max(given + due, 1), due
        )


def score(dialogues: Sequence[Dialogue], beliefs: Sequence[Sequence[Belief]]) -> Scores:
    """`beliefs` has one list for each dialogue, as `track` returns it."""
    total: Tally = Counter()
    for dialogue, tracked in zip(dialogues, beliefs, strict=True):
        for turn, belief in zip(dialogue.turns, tracked, strict=True):
            total.update(_turn_tally(turn, belief))
    return Scores(total)


def bootstrap(dialogues: Sequence[Dialogue], beliefs: Sequence[Sequence[Belief]]) -> list[Scores]:
    """The scores of seeded resamples. Whole dialogues are drawn, since their turns correlate."""
    tallies = [score([d], [b]).tally for d, b in zip(dialogues, beliefs, strict=True)]
    keys = sorted({key for tally in tallies for key in tally})
    counts = np.array([[tally[key] for key in keys] for tally in tallies])
    size = len(tallies)
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    return [Scores(Counter(dict(zip(keys, row, strict=True)))) for row in (draws @ counts).tolist()]


def interval(
    resamples: Sequence[Scores], measure: Callable[[Scores], float], subject: str = _STATE
) -> tuple[float, float] | None:
    """The 95% interval, over the resamples in which `subject` occurs: the rest have no score."""
    values = [measure(r) for r in resamples if any(r.tally[subject, o] for o in OUTCOMES)]
    if not values:
        return None
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)


def _turn_tally(turn: Turn, belief: Belief) -> list[tuple[str, str]]:
    slots = outcomes(turn, belief.slots)
    failed = {SLOTS[slot].domain for slot, outcome in slots.items() if outcome != "right"}
    tally = [*slots.items(), (_STATE, "wrong" if failed else "right")]
    for domain in {intent_domain(intent) for intent in turn.intents}:
        tally.append((domain, "wrong" if domain in failed else "right"))
    tally += [(i, "right" if i in belief.intents else "missed") for i in set(turn.intents)]
    return tally + [(i, "extra") for i in set(belief.intents) - set(turn.intents)]
