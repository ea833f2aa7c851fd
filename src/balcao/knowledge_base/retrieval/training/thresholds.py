"""Chooses the thresholds of the decision, and reports what they give on the trials."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from balcao.knowledge_base.retrieval.scoring import Calibration, Thresholds, pooled
from balcao.knowledge_base.retrieval.training.trials import Outcome

PRECISION = 0.975  # on the trials, to leave a margin over 96% on other FAQs
SUGGEST = 0.1  # low, since a suggestion costs a glance and a referral ends the search
_STEPS = np.arange(0.5, 0.99, 0.01).round(2)
_HIGHEST = 0.99


@dataclass(frozen=True)
class Guess:
    """An outcome's first entry."""

    outcome: Outcome
    chance: float
    right: bool


def guesses(outcomes: Sequence[Outcome], calibration: Calibration) -> list[Guess]:
    found = []
    for outcome in outcomes:
        chances = pooled(calibration.entry_chances(outcome.evidence), outcome.meanings)
        found.append(Guess(outcome, float(chances.max()), bool(outcome.right[chances.argmax()])))
    return found


def choose_thresholds(found: Sequence[Guess]) -> Thresholds:
    """The lowest thresholds at which every kind of FAQ reaches the precision."""
    lowest = {kind: _lowest(group) for kind, group in _by_kind(found)}
    answers_alone = lowest.pop("answers alone")
    return Thresholds(max(lowest.values()), max(answers_alone, *lowest.values()), SUGGEST)


def report(
    found: Sequence[Guess], thresholds: Thresholds
) -> Iterator[tuple[str, int, float, float, float, float]]:
    """For each kind: queries, top-1, share answered, precision, unanswerable ones answered."""
    for kind, group in _by_kind(found):
        limit = thresholds.answer_only if kind == "answers alone" else thresholds.answer
        given = [guess.right for guess in group if guess.chance >= limit]
        strays = [g for g in found if g.outcome.kind == kind and not g.outcome.answerable]
        yield (
            kind,
            len(group),
            float(np.mean([guess.right for guess in group])),
            len(given) / len(group),
            sum(given) / max(len(given), 1),
            float(np.mean([guess.chance >= limit for guess in strays])),
        )


def _by_kind(found: Sequence[Guess]) -> Iterator[tuple[str, list[Guess]]]:
    for kind in dict.fromkeys(guess.outcome.kind for guess in found):
        yield kind, [g for g in found if g.outcome.kind == kind and g.outcome.answerable]


def _lowest(group: Sequence[Guess]) -> float:
    chances, right, weights = np.array(
        [(guess.chance, guess.right, guess.outcome.query.weight) for guess in group]
    ).T
    for step in _STEPS:
        given = weights * (chances >= step)
        if given @ right >= PRECISION * given.sum():
            return float(step)
    return _HIGHEST
