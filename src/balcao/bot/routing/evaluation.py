"""Scores the router on text that its model was not trained on."""

import json
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from balcao.bot.routing import corpora
from balcao.bot.routing.context import Context
from balcao.bot.routing.corpora import is_held_out
from balcao.bot.routing.router import Router, Routing
from balcao.dst.dialogues import Dialogue
from balcao.knowledge_base.downloads import fetch
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.files import read_text
from balcao.knowledge_base.library import load_catalogue, load_sources, load_timetable
from balcao.knowledge_base.retrieval import Decision, Faq
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.progress import tracked
from balcao.settings import Settings

IDLE = Context()
MID_BOOKING = Context("restaurant", "restaurant-bookpeople", "booking")
_BENCHMARK_QUESTIONS = "bacen/benchmark_questions.jsonl"


@dataclass(frozen=True)
class Trial:
    """Messages of one kind, and the route that they should take; None if the bot must decline."""

    name: str
    messages: Sequence[tuple[str, Context]]
    route: str | None


@dataclass(frozen=True)
class Result:
    trial: Trial
    routings: Sequence[Routing]

    @property
    def routes(self) -> Counter[str]:
        return Counter(routing.route for routing in self.routings)

    @property
    def right(self) -> float:
        """The share that took the trial's route, or else was neither answered nor booked."""
        return sum(map(self.is_right, self.routings)) / len(self.routings)

    def is_right(self, routing: Routing) -> bool:
        if self.trial.route:
            return routing.route == self.trial.route
        if routing.route == "faq" and routing.faq:
            return routing.faq.decision is not Decision.ANSWER
        return routing.route != "booking"


def evaluate_router(settings: Settings, dialogues: Sequence[Dialogue]) -> Iterator[Result]:
    aia, bacen = corpora.faq_entries(settings)
    embedder, catalogue = Embedder.load(settings), load_catalogue(settings)
    timetable = load_timetable(settings)

    def run(entries: Iterable[Entry], listed: Iterable[Trial]) -> Iterator[Result]:
        answered = [entry for entry in entries if entry.answer]
        faq = Faq.build(answered, embedder, list(load_sources(answered).values()))
        router = Router(settings, faq, catalogue, timetable.stations if timetable else ())
        for trial in listed:
            if trial.messages:
                yield Result(trial, [router.route(*m) for m in tracked(trial.messages, trial.name)])

    # The wordings that are scored leave the index, so that none is simply looked up.
    unworded = [
        *(replace(e, variations=()) if is_held_out(e.question) else e for e in aia),
        *(replace(e, question="") if is_held_out(e.question) else e for e in bacen),
    ]
    yield from run(unworded, trials(settings, aia, bacen, dialogues))
    kept = [entry for entry in (*aia, *bacen) if not is_held_out(entry.question)]
    answers = {entry.answer for entry in kept}
    removed = [(e.question, IDLE) for e in (*aia, *bacen) if e.answer not in answers]
    yield from run(kept, [Trial("questions whose entry was removed", removed, None)])


def trials(
    settings: Settings, aia: Sequence[Entry], bacen: Sequence[Entry], dialogues: Sequence[Dialogue]
) -> Iterator[Trial]:
    def trial(name: str, texts: Sequence[str], route: str | None, at: Context = IDLE) -> Trial:
        return Trial(name, [(text, at) for text in texts], route)

    varied = [v.text for e in aia if is_held_out(e.question) for v in e.variations]
    lines = read_text(fetch(settings, _BENCHMARK_QUESTIONS)).splitlines()
    turns = [(t.user, context) for t, context in corpora.turns_in_context(dialogues) if t.intents]
    written = tomllib.loads(read_text(Path(__file__).with_name("unseen.toml")))
    requests = list(filter(is_held_out, corpora.assistant_requests(settings)))
    yield trial("AIA-BDE variations", varied, "faq")
    yield trial("AIA-BDE variations, in mid-booking", varied, "faq", MID_BOOKING)
    yield trial("BACEN questions", [e.question for e in bacen if is_held_out(e.question)], "faq")
    yield trial("BACEN benchmark questions", [json.loads(n)["query"] for n in lines], "faq")
    yield trial("MultiWOZ-PT opening turns", [d.turns[0].user for d in dialogues], "booking")
    yield Trial("MultiWOZ-PT turns with an intent", turns, "booking")
    yield trial("terse bookings, model-written", written["terse_bookings"].splitlines(), "booking")
    yield trial("film subtitles", list(filter(is_held_out, corpora.subtitles(settings))), None)
    yield trial("MASSIVE requests", requests, None)
    yield trial("MASSIVE requests, in mid-booking", requests, None, MID_BOOKING)
    yield trial("near misses, model-written", written["near_misses"].splitlines(), None)
