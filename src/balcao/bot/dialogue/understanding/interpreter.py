"""Decides how a message is to be read, and runs the models that this takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from balcao.bot.dialogue import acts
from balcao.bot.dialogue.cues import Cue, Said, scan
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Question, Understood
from balcao.bot.dialogue.understanding import marks, shortcuts
from balcao.bot.dialogue.understanding.reading import SHORT_REPLY, Reading
from balcao.bot.dialogue.understanding.shortcuts import CONTROLS, SOCIAL
from balcao.bot.messages import Incoming
from balcao.bot.routing import Context, Router, Routing
from balcao.dst.belief import Belief
from balcao.dst.mentions import mention
from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.schema import SLOTS
from balcao.dst.tracker import Tracker
from balcao.knowledge_base.catalogue import Catalogue
from balcao.knowledge_base.retrieval import Decision, Faq
from balcao.knowledge_base.timetable import Timetable
from balcao.language.found import blank

MAX_REQUESTS = 3
MIN_REQUEST_WORDS = 3

_BETWEEN_REQUESTS = re.compile(
    r"(?<=[.?!;])\s+|,?\s+(?:e\s+)?j[aá] agora,?\s+|,?\s+e\s+(?=(?:o que|como|quanto|qual|quais)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Interpreter:
    faq: Faq
    router: Router
    tracker: Tracker
    catalogue: Catalogue
    timetable: Timetable | None
    books: bool

    def understand(
        self, state: Conversation, incoming: Incoming, today: date, system: str | None
    ) -> Understood:
        edit = incoming.kind == "edit"
        asked = (state.answered or state.asked) if edit else state.asked
        message = _Message(state, incoming.text, today, asked)
        turn = shortcuts.signal(state, incoming) or self._read(message, system)
        if system is not None and turn.belief is None:
            tracked = self.books and turn.route in ("booking", "smalltalk")
            belief = self.tracker.update(state.belief, system, message.text) if tracked else None
            turn = replace(turn, belief=belief or state.belief)
        return replace(turn, text=message.text, edit=edit, agreed=turn.agreed and not edit)

    @cached_property
    def _finder(self) -> MentionFinder:
        return MentionFinder(self.catalogue, self.timetable.stations if self.timetable else ())

    def _read(self, message: "_Message", system: str | None) -> Understood:
        state, said = message.state, message.said
        if state.awaits_contact and (contact := marks.contact(message.text)):
            return Understood(route="booking", contact=contact)
        replies = state.asked and (said.is_plain_yes() or said.cues == {Cue.NO})
        if said.whole and (replies or not self.faq.is_stored(message.text)):
            if turn := shortcuts.about_answers(state, said, message.pick):
                return turn
            route = shortcuts.route_of(state, said, message.pick, self.books)
            if route == "booking":
                return self._request(message, system)
            if route:
                return Understood(route=route, cues=said.cues, agreed=message.agrees)
        if message.reference and self.books:
            return self._request(message, system)
        return self._several(message, system) or self._routed(message, system)

    def _routed(self, message: "_Message", system: str | None) -> Understood:
        said = message.said
        text = message.text if said.whole else message.without_greeting
        routing = self._route(message.text if self.faq.is_stored(message.text) else text, message)
        if routing.route == "booking":
            return self._request(message, system)
        if not _is_answer(routing):
            if marks.wants_human(said):
                return Understood(cues=frozenset({Cue.HUMAN}))
            if turn := self._as_reply(message, routing, system):
                return turn
        if routing.route == "smalltalk":
            cues = said.cues & (SOCIAL | CONTROLS - {Cue.FORGET, Cue.RESTART})
            return Understood(cues=cues, whole=False)
        return Understood(route=routing.route, questions=(Question(text, routing.faq),))

    def _route(self, text: str, message: "_Message") -> Routing:
        state = message.state
        return self.router.route(
            text, Context(state.active, message.asked, state.route, state.topic)
        )

    def _as_reply(
        self, message: "_Message", routing: Routing, system: str | None
    ) -> Understood | None:
        """A message that no FAQ answers, if it makes sense as part of the task or the bookings."""
        state, said = message.state, message.said
        if not (self.books and state.task):
            return None
        manages = said.cues & {Cue.CANCEL, Cue.CHANGE, Cue.AMEND, Cue.DROP} and (
            said.domains or said.cues & {Cue.BOOKING, Cue.LIST}
        )
        steers = said.opening.cues & {Cue.YES, Cue.NO} or said.cues & {Cue.HOLD, Cue.DROP}
        if (manages and routing.route != "faq") or (state.open_task and steers and not message.asks):
            return self._request(message, system)
        short = len(said.spans) <= SHORT_REPLY and not (message.asks and routing.route == "faq")
        if not ((short and state.route == "booking") or (short and state.open_task)):
            return None
        if routing.route == "smalltalk" and said.cues & SOCIAL:
            return None
        turn = self._request(message, system)
        spelt = any(not update.is_empty for update in turn.updates) and (
            self._mentions(message) or message.asked in SLOTS
        )
        return turn if spelt or turn.pick or (turn.details and state.route == "booking") else None

    def _several(self, message: "_Message", system: str | None) -> Understood | None:
        """Two questions in one message, or a question beside a request."""
        parts = _BETWEEN_REQUESTS.split(message.without_greeting)
        if not 1 < len(parts) <= MAX_REQUESTS or self.faq.is_stored(message.text):
            return None
        asked = [
            p for p in parts if len(p.split()) >= MIN_REQUEST_WORDS and marks.is_open_question(p)
        ]
        rest = " ".join(part for part in parts if part not in asked)
        request = replace(message, text=rest)
        wants = self.books and rest and (request.said.domains or message.state.open_task)
        if not (len(asked) == len(parts) or (asked and wants)):
            return None
        routings = [self._route(part, message) for part in asked]
        if not all(map(_is_answer, routings)):
            return None
        answered = {
            r.faq.candidates[0].entry.id: Question(p, r.faq)
            for p, r in zip(asked, routings, strict=True)
            if r.faq
        }
        if not rest:
            return Understood(route="faq", questions=tuple(answered.values()))
        if self._route(rest, message).route != "booking":
            return None
        turn = self._request(request, system)
        return replace(turn, questions=tuple(answered.values()), agreed=False)

    def _request(self, message: "_Message", system: str | None) -> Understood:
        """A booking turn. Known phrases alone need no tracker, unless it is being replayed."""
        state = message.state
        dropped, said = marks.without_dropped(message.said)
        mentions = self._mentions(message, said.text) if not said.whole or said.details else []
        belief = replace(state.belief, intents=(), mentioned=())
        asks = marks.asks_about(said, state)
        tracks = not said.whole or (bool(said.details) and not asks)
        if system is not None:
            belief = self.tracker.update(state.belief, system, message.text)
        elif tracks:
            belief = self._track(message, said.text)
        pick = message.pick
        reading = Reading(state, said, mentions, belief, message.today, message.slot, bool(pick))
        updates = marks.without_asked(reading.updates(), asks, state)
        cues = marks.cues_of(message.said, updates, dropped)
        return Understood(
            route="booking",
            cues=cues,
            agreed=message.agrees or marks.agrees_and_adds(said, state, updates),
            whole=not tracks and not (dropped and said.domains),
            asks=message.asks,
            pick=pick,
            details=asks,
            updates=marks.with_skip(updates, cues, message.slot),
            dropped=dropped,
            roles=marks.roles(said, cues),
            anchor=reading.anchor,
            reference=message.reference,
            impossible=marks.impossible(mentions),
            belief=belief if system is not None else None,
        )

    def _track(self, message: "_Message", text: str) -> Belief:
        state = message.state
        context = state.reply[-1].text if state.reply else ""
        return self.tracker.update(
            state.belief, context, text, today=message.today, asked=message.slot
        )

    def _mentions(self, message: "_Message", text: str | None = None) -> Sequence[mention.Mention]:
        state = message.state
        context = mention.Context(state.belief, message.today, message.slot)
        shown = state.task.shown if state.task else ()
        return self._finder.find(text or message.said.text, context, shown)


@dataclass(frozen=True)
class _Message:
    """A message in its conversation, and what can be told of it without a model."""

    state: Conversation
    text: str
    today: date
    asked: str | None

    @property
    def slot(self) -> str | None:
        return self.asked if self.asked in SLOTS else None

    @cached_property
    def _picked(self) -> tuple[int, int, int] | None:
        return marks.ordinal(self.text, self.state, self.asked)

    @property
    def pick(self) -> int | None:
        return self._picked[2] if self._picked else None

    @cached_property
    def reference(self) -> str | None:
        found = marks.REFERENCE.search(self.text)
        return found[0].upper() if found else None

    @cached_property
    def said(self) -> Said:
        """Its phrases, with the pick and the booking's reference hidden."""
        spans = [found.span() for found in marks.REFERENCE.finditer(self.text)]
        if self._picked:
            spans.append(self._picked[:2])
        return scan(blank(self.text, spans))

    @property
    def without_greeting(self) -> str:
        return self.text[self.said.start_after(Cue.GREET, Cue.THANKS, Cue.WELLBEING) :]

    @property
    def asks(self) -> bool:
        return marks.is_question(self.text)

    @property
    def agrees(self) -> bool:
        if self.pick or self.reference:
            return False
        if self.asked in (acts.CANCEL, acts.FORGET):
            return self.said.is_plain_yes(Cue.CANCEL, Cue.FORGET) and Cue.BOOK not in self.said.cues
        return self.said.is_plain_yes(*filter(None, [self.state.active]))


def _is_answer(routing: Routing) -> bool:
    return routing.route == "faq" and bool(routing.faq and routing.faq.decision is Decision.ANSWER)
