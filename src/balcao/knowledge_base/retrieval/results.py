"""What the FAQ engine makes of a question."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from balcao.knowledge_base.entries import Entry


class Decision(StrEnum):
    ANSWER = "answer"  # give the first candidate's answer
    SUGGEST = "suggest"  # let the person choose among the candidates
    REFER = "refer"  # no entry fits, but the question belongs to a source's field
    NONE = "none"


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    score: float  # from 0 to 1: the chance that this is the entry asked for
    label: str  # the question, with whatever tells it apart from the other choices


@dataclass(frozen=True)
class FaqResult:
    decision: Decision
    source: str | None
    candidates: tuple[Candidate, ...]
    choices: tuple[Candidate, ...] = ()  # the entry to answer with, or those to offer
    in_domain: float = 0.0  # the chance that the text belongs to the field of these FAQs

    def as_json(self) -> dict[str, Any]:
        return {
            "decision": self.decision.value,
            "source": self.source,
            "candidates": [
                {
                    "id": candidate.entry.id,
                    "question": candidate.entry.question,
                    "answer": candidate.entry.answer,
                    "source": candidate.entry.source,
                    "score": round(candidate.score, 4),
                }
                for candidate in self.candidates
            ],
        }
