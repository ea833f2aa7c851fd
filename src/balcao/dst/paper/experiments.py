"""Tunes the paper's thresholds and runs its grid. Each question is put to a turn only once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from balcao.dst.belief import Belief
from balcao.dst.dialogues import Dialogue
from balcao.dst.paper.options import POSTPROCESSING
from balcao.dst.paper.readers import Answer, Reader
from balcao.dst.paper.tracker import PaperTracker, Recognize
from balcao.dst.paper.wording import Postprocess, Wording, postprocessor
from balcao.dst.schema import SLOTS
from balcao.dst.scoring import Scores, score
from balcao.dst.tracker import track
from balcao.progress import tracked


def tune_thresholds(
    reader: Reader, wording: Wording, postprocess: Postprocess, dialogues: Sequence[Dialogue]
) -> dict[str, float]:
    """For each slot, the threshold with which it is least often in error, given gold intents."""
    tracker = _remembering(PaperTracker(reader.answer, wording, {}, postprocess, None))
    errors: Counter[tuple[str, float]] = Counter()
    for threshold in reader.thresholds:
        trial = replace(tracker, thresholds=dict.fromkeys(SLOTS, threshold))
        for (slot, outcome), count in _run(trial, dialogues, "gold").tally.items():
            errors[slot, threshold] += count * (outcome != "right")
    return {slot: min(reader.thresholds, key=lambda t: errors[slot, t]) for slot in SLOTS}


def grid(
    tracker: PaperTracker, recognize: Recognize, dialogues: Sequence[Dialogue]
) -> Iterator[tuple[str, str, Scores]]:
    """The scores for each source of intents and each post-processing."""
    tracker = _remembering(tracker)
    methods = {method: postprocessor(tracker.wording, method) for method in POSTPROCESSING}
    for intents in ("none", "gold", "predicted"):
        for method, postprocess in methods.items():
            chosen = recognize if intents == "predicted" else None
            trial = replace(tracker, postprocess=postprocess, recognize=chosen)
            yield intents, method, _run(trial, dialogues, intents)


def _run(tracker: PaperTracker, dialogues: Sequence[Dialogue], intents: str) -> Scores:
    run = _with_gold_intents if intents == "gold" else track
    progress = tracked(dialogues, f"Intents: {intents}")
    return score(dialogues, [run(tracker, dialogue) for dialogue in progress])


def _with_gold_intents(tracker: PaperTracker, dialogue: Dialogue) -> list[Belief]:
    beliefs = [Belief()]
    for turn in dialogue.turns:
        beliefs.append(tracker.fill(beliefs[-1], turn.user, turn.intents))
    return beliefs[1:]


def _remembering(tracker: PaperTracker) -> PaperTracker:
    known: dict[str, dict[str, Answer]] = defaultdict(dict)

    def answer(questions: Sequence[str], context: str) -> Mapping[str, Answer]:
        known[context] |= tracker.answer([q for q in questions if q not in known[context]], context)
        return known[context]

    return replace(tracker, answer=answer)
