"""The paper's pipeline as a tracker: intent, questions, thresholds, post-processing."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from balcao.dst.belief import Belief
from balcao.dst.paper.intents import IntentEncoder
from balcao.dst.paper.options import INTENT_FOLDER, PAPER_MODELS, Options
from balcao.dst.paper.readers import Answer, load_reader
from balcao.dst.paper.wording import Postprocess, Wording, load_wording, postprocessor
from balcao.dst.schema import SLOTS, intent_domain
from balcao.dst.tracker import load_tracker
from balcao.knowledge_base.catalogue import Catalogue
from balcao.settings import Settings

Recognize = Callable[[Belief, str, str], Belief]
"""From a belief, a system turn and a user turn to a belief with that turn's intents."""

_running = threading.Lock()  # a transformers tokenizer cannot be shared between threads


@dataclass(frozen=True)
class PaperTracker:
    """Without `recognize` there are no intents, and every question is asked."""

    answer: Callable[[Sequence[str], str], Mapping[str, Answer]]
    wording: Wording
    thresholds: Mapping[str, float]
    postprocess: Postprocess
    recognize: Recognize | None

    def update(
        self,
        belief: Belief,
        system: str,
        user: str,
        *,
        today: date | None = None,
        asked: str | None = None,
    ) -> Belief:
        with _running:
            intents = self.recognize(belief, system, user).intents if self.recognize else None
            return self.fill(belief, user, intents)

    def fill(self, belief: Belief, user: str, intents: Iterable[str] | None) -> Belief:
        """Ask the questions of the intents' domains, with the user's turn as the only context."""
        active = tuple(intents or ())
        domains = [intent_domain(intent) for intent in active]
        questions = {
            slot: question
            for slot, question in self.wording.questions.items()
            if intents is None or SLOTS[slot].domain in domains
        }
        answers = self.answer(list(questions.values()), user)
        found = {
            slot: self.postprocess(slot, answer.text)
            for slot, question in questions.items()
            if (answer := answers[question]).text and answer.score > self.thresholds[slot]
        }
        return replace(
            belief,
            slots=belief.slots | found,
            intents=active,
            mentioned=tuple(found),
            domain=domains[0] if domains else belief.domain,
        )


def read_options(settings: Settings) -> Options:
    """The options that `balcao train paper` stored, or the paper's, with the chosen model."""
    options = Options.load(settings.tracker_weights) if settings.tracker_weights else Options()
    model = settings.tracker_model or options.model
    return replace(options, model=PAPER_MODELS.get(model, model))


def load_paper_tracker(settings: Settings, catalogue: Catalogue) -> PaperTracker:
    options = read_options(settings)
    reader, wording = load_reader(options.model), load_wording(settings, options.questions)
    return PaperTracker(
        reader.answer,
        wording,
        dict.fromkeys(SLOTS, reader.thresholds[0]) | options.thresholds,
        postprocessor(wording, options.postprocessing),
        None if options.intents == "none" else recognizer(settings, catalogue),
    )


def recognizer(settings: Settings, catalogue: Catalogue) -> Recognize:
    """The encoder that was fine-tuned for intents, if there is one, or else our own tracker."""
    if read_options(settings).intents == "encoder":
        encoder = IntentEncoder(str(Path(settings.tracker_weights or "", INTENT_FOLDER)))
        return lambda belief, _, user: replace(belief, intents=encoder.predict(user))
    shipped = {"tracker": "balcao", "tracker_model": None, "tracker_weights": None}
    return load_tracker(settings.model_copy(update=shipped), catalogue).update
