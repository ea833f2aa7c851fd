"""Measures what review gains, with AIA-BDE's variations standing in for users.

The FAQ holds the questions alone, as an operator's spreadsheet would. It is asked only the
variations that the shipped weights and thresholds were never fitted on.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from balcao.bot.review.approvals import Approval, as_additions
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.evaluation.matching import without_variations
from balcao.knowledge_base.retrieval import Decision, Faq, FaqResult
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.parts import Part, part_of
from balcao.knowledge_base.retrieval.storage import with_additions
from balcao.language.text import key
from balcao.progress import tracked

OTHER_HALF = "missed, not approved"
SIBLINGS = "of those, entry had an approval"
CONTROL = "answered right before"
APPROVED = "approved"
MEASURES = ("right", "wrong", "first")


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    entry: Entry


@dataclass(frozen=True, slots=True)
class Effect:
    """Means over the rounds. Of some questions, the share that is answered right, answered
    wrong, and has the right entry as its first candidate."""

    questions: int
    before: dict[str, float]
    after: dict[str, float]


def simulate_review(entries: Sequence[Entry], embedder: Embedder, rounds: int) -> dict[str, Effect]:
    bare = without_variations(entries)
    faq = Faq.build(bare, embedder)
    questions = _unseen_questions(entries, faq)
    before = _outcomes(faq, questions)
    missed = [q for q in questions if "right" not in before[q]]
    control = [q for q in questions if "right" in before[q]]
    counts: dict[str, Counter[tuple[str, str] | None]] = defaultdict(Counter)
    for seed in tracked(range(rounds), "Simulating review"):
        shuffled = random.Random(seed).sample(missed, len(missed))
        approved, others = shuffled[: len(missed) // 2], shuffled[len(missed) // 2 :]
        additions = as_additions(Approval("attach", (q.text,), q.entry.id) for q in approved)
        after = _outcomes(Faq.build(with_additions(bare, additions), embedder), questions)
        taught = {addition.id for addition in additions}
        siblings = [q for q in others if q.entry.id in taught]
        sets = {OTHER_HALF: others, SIBLINGS: siblings, CONTROL: control, APPROVED: approved}
        for name, members in sets.items():
            counts[name][None] += len(members)
            counts[name].update(("before", m) for q in members for m in before[q])
            counts[name].update(("after", m) for q in members for m in after[q])
    return {name: _effect(tally, rounds) for name, tally in counts.items() if tally[None]}


def _unseen_questions(entries: Sequence[Entry], faq: Faq) -> list[Question]:
    """Each wording once, so that no copy of an approved one is scored."""
    distinct = {
        key(variation.text): Question(variation.text, entry)
        for entry in entries
        for variation in entry.variations
        if part_of(variation.text) is Part.TEST and not faq.is_stored(variation.text)
    }
    return list(distinct.values())


def _outcomes(faq: Faq, questions: Sequence[Question]) -> dict[Question, set[str]]:
    results = faq.ask_many([question.text for question in questions], top=1)
    return {q: _measures(q, result) for q, result in zip(questions, results, strict=True)}


def _measures(question: Question, result: FaqResult) -> set[str]:
    first = result.candidates[0].entry.id == question.entry.id
    answered = result.decision is Decision.ANSWER
    holds = (answered and first, answered and not first, first)
    return {measure for measure, held in zip(MEASURES, holds, strict=True) if held}


def _effect(tally: Counter[tuple[str, str] | None], rounds: int) -> Effect:
    before, after = (
        {measure: tally[when, measure] / tally[None] for measure in MEASURES}
        for when in ("before", "after")
    )
    return Effect(round(tally[None] / rounds), before, after)
