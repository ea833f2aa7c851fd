"""Decides how a message is to be read, and runs the router when known phrases do not settle it."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from balcao.bot.dialogue.cues import Cue, scan
from balcao.bot.dialogue.records import changed
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Question, Understood
from balcao.bot.dialogue.understanding import followups, parts, references, relative, shortcuts
from balcao.bot.dialogue.understanding.anecdotes import anecdotes
from balcao.bot.dialogue.understanding.message import MIN_QUESTION_WORDS, Heard
from balcao.bot.dialogue.understanding.postponing import as_hold
from balcao.bot.dialogue.understanding.requests import RequestReader, unexplained
from balcao.bot.dialogue.understanding.shortcuts import CONTROLS, SOCIAL
from balcao.bot.dialogue.understanding.subjects import SHORT_REPLY, is_place
from balcao.bot.messages import Incoming, Route
from balcao.bot.routing import Context, Router, Routing
from balcao.bot.routing.router import SURE
from balcao.dst.schema import SLOTS
from balcao.knowledge_base.retrieval import Decision, Faq
from balcao.language.found import Span, blank
from balcao.language.text import words

# A reply of so few phrases may hold one word that is not understood.
TERSE = 3
# A longer message is more than a request's values, so it is not searched to find that out.
MAX_PLAIN_PHRASES = 60

_PARTICULARS = frozenset({"time", "people", "nights"})
_MANAGING = frozenset({Cue.CANCEL, Cue.CHANGE, Cue.AMEND, Cue.DROP})


@dataclass(frozen=True)
class Interpreter:
    """`books` is false for a bot that has nothing to find or book."""

    faq: Faq
    router: Router
    requests: RequestReader
    books: bool

    def understand(
        self, state: Conversation, incoming: Incoming, today: date, system: str | None
    ) -> Understood:
        edit = incoming.kind == "edit"
        asked = (state.answered or state.asked) if edit else state.asked
        heard = Heard(state, incoming.text, today, asked, self.faq)
        if system is None and self.books and (state.open_task or heard.said.domains):
            held = as_hold(heard.text, partial(self.requests.mentions, heard))
            heard = replace(heard, text=held) if held and not heard.is_stored else heard
        turn = shortcuts.signal(state, incoming) or self._read(heard, system)
        if system is not None and turn.belief is None:
            belief = state.belief
            if self.books and turn.route in ("booking", "smalltalk"):
                belief = self.requests.tracker.update(belief, system, heard.text)
            turn = changed(turn, belief=belief)
        return changed(turn, edit=edit, agreed=turn.agreed and not edit)

    def _read(self, heard: Heard, system: str | None) -> Understood:
        state, said = heard.state, heard.said
        if state.awaits_contact and heard.contact:
            return Understood(route="booking", contact=heard.contact)
        if state.handed_over and heard.gives_contact:
            return Understood(cues=frozenset({Cue.HUMAN}), contact=heard.text)
        if choice := followups.named_suggestion(heard):
            return shortcuts.chosen(state, choice)
        if followups.asks_back(heard.without_greeting) and not (said.cues or heard.is_stored):
            return Understood(whole=False)
        replies = state.asked and (heard.agrees or said.cues == {Cue.NO})
        if not (said.whole and replies) and heard.is_stored:
            return self._routed(heard, heard.text, system)
        if state.about_cancelling and (heard.narrows or (heard.totality and not heard.asks)):
            return self.requests.read(heard, system)
        if said.whole and (turn := self._by_phrases(heard, system)):
            return turn
        if heard.references and self.books and (said.whole or said.cues):
            return self.requests.read(heard, system)
        if self._is_relative(heard):
            return self.requests.read(heard, system)
        text = heard.without_greeting
        if turn := self._in_parts(heard, system):
            return turn
        if (gist := parts.gist(text)) and not self._is_request(heard, text):
            asking = replace(heard, text=gist)
            return self._in_parts(asking, system) or self._routed(asking, gist, system)
        return self._routed(heard, text, system)

    def _is_request(self, heard: Heard, text: str) -> bool:
        if not self.books:
            return False
        has_subject = (
            heard.state.open_task
            or heard.said.domains
            or any(map(is_place, self.requests.mentions(heard, heard.said.text)))
        )
        return bool(has_subject) and self._route(text, heard).route == "booking"

    def _is_relative(self, heard: Heard) -> bool:
        """Whether it says little more than "daqui a meia hora" or "um dia depois" of a task."""
        state = heard.state
        found: tuple[Span, object] | None
        found = relative.from_now(heard.text) if heard.slot else None
        if not found and (state.open_task or state.route == "booking"):
            found = relative.change(heard.text, state.task, heard.today)
        if not found or heard.asks:
            return False
        rest = scan(blank(heard.text, [found[0]]))
        return unexplained(rest, self.requests.mentions(heard, rest.text)) <= 1

    def _by_phrases(self, heard: Heard, system: str | None) -> Understood | None:
        """Known phrases settle a turn, unless they are a question that the FAQ answers."""
        state, said = heard.state, heard.said
        if turn := shortcuts.about_answers(state, said, heard.pick):
            return turn
        route = shortcuts.route_of(state, said, heard.pick, self.books)
        if route != "booking":
            return Understood(route, said.cues, heard.agrees) if route else None
        in_talk = state.open_task or (state.task and state.route == "booking") or heard.references
        if not in_talk and len(heard.text.split()) >= MIN_QUESTION_WORDS:
            routing = self._route(heard.text, heard)
            if routing.is_answer and not (state.task and said.cues & _MANAGING):
                return Understood("faq", questions=(Question(heard.text, routing.faq),))
        return self.requests.read(heard, system)

    def _routed(self, heard: Heard, text: str, system: str | None) -> Understood:
        routing = self._route(text, heard)
        said = heard.said
        phrases = (said.text[s.start : s.end] for s in said.spans if s.meaning is Cue.HUMAN)
        if not routing.is_answer and any(" " in phrase for phrase in phrases):
            return Understood(cues=frozenset({Cue.HUMAN}))
        if routing.route == "booking" and self.books:
            read = self.requests.read(heard, system)
            sure = routing.confidence >= SURE and not anecdotes(heard.text)
            if sure or not self._is_off_topic(heard, read):
                return read
            return Understood(
                "out_of_domain", questions=(Question(text, None),), belief=read.belief
            )
        if not routing.is_answer and (turn := self._as_reply(heard, routing, system)):
            return turn
        if routing.route == "smalltalk" and not followups.asks_further(heard.state, text):
            cues = said.cues & (SOCIAL | CONTROLS - {Cue.FORGET, Cue.RESTART})
            return Understood(cues=cues, whole=said.whole)
        route: Route = "faq" if routing.route == "faq" else "out_of_domain"
        return Understood(route=route, questions=(Question(text, routing.faq),))

    def _is_off_topic(self, heard: Heard, turn: Understood) -> bool:
        """Whether what passed for part of a task gives it nothing, and has other words."""
        said = heard.said
        gives = turn.gives_values or turn.impossible or turn.wait
        if gives or turn.pick or said.domains or turn.cues or not heard.state.task:
            return False
        return len(said.spans) >= TERSE and self.requests.loose_words(heard) > bool(said.details)

    def _route(self, text: str, heard: Heard) -> Routing:
        state = heard.state
        context = Context(state.active, heard.asked, state.route, state.topic)
        if state.task and state.task.stage == "booked" and not self._may_go_back(heard):
            last = None if state.route == "booking" else state.route
            context = Context(None, heard.asked, last, state.topic)
        return self.router.route(text, context, heard.is_stored if text == heard.text else None)

    def _may_go_back(self, heard: Heard) -> bool:
        """Whether a finished booking is context for a message, as it is for "somos 5"."""
        said = heard.said
        if said.cues - SOCIAL or said.details:
            return True
        mentions = self.requests.mentions(heard, said.text)
        return any(not _PARTICULARS.isdisjoint(mention.tags) for mention in mentions)

    def _as_reply(self, heard: Heard, routing: Routing, system: str | None) -> Understood | None:
        """A message that no FAQ answers, if it makes sense as part of a task or a booking."""
        state, said = heard.state, heard.said
        manages = said.cues & _MANAGING and (said.domains or said.cues & {Cue.BOOKING, Cue.LIST})
        steers = said.opening.cues & {Cue.YES, Cue.NO} or said.cues & {Cue.HOLD, Cue.DROP}
        own = state.task and said.cues & (_MANAGING | {Cue.LIST}) and "reserva" in words(said.text)
        if self.books and (own or (manages and routing.route != "faq")):
            return self.requests.read(heard, system)
        rides = state.active == "taxi" and any(references.addresses(heard.text))
        if state.open_task and (steers or rides) and not heard.asks:
            return self.requests.read(heard, system)
        if self.books and self._is_plain_request(heard, routing):
            return self.requests.read(heard, system)
        if not self.books or len(said.spans) > SHORT_REPLY:
            return None
        if self.requests.names_only(heard):
            return self.requests.read(heard, system)
        elsewhere = (routing.route == "faq" and heard.asks) or said.cues & SOCIAL
        if elsewhere or not (state.open_task or state.route == "booking"):
            return None
        # Words that nothing explains make it another subject, unless a place was asked for.
        loose = self.requests.loose_words(heard)
        terse = state.open_task and len(said.spans) <= TERSE and not heard.asks
        if loose > bool(terse) and not (heard.slot and SLOTS[heard.slot].is_place):
            return None
        turn = self.requests.read(heard, system)
        gives = turn.gives_values or turn.impossible
        steps = turn.pick or turn.roles or turn.has(Cue.NOW)
        return turn if gives or steps or (turn.details and state.route == "booking") else None

    def _is_plain_request(self, heard: Heard, routing: Routing) -> bool:
        """Whether a message is a domain or a venue with values, or opens by asking for one."""
        said = heard.said
        if len(said.spans) <= MAX_PLAIN_PHRASES and not self.requests.loose_words(heard):
            mentions = self.requests.mentions(heard, said.text)
            returns = Cue.RETURN in said.cues and "train" in heard.state.tasks
            venue = any(is_place(m) and "part" not in m.tags for m in mentions)
            if said.domains or returns or (venue and len(mentions) > 1):
                return bool(mentions) or not heard.asks
        return routing.route != "faq" and not heard.asks and bool(said.opening.domains)

    def _in_parts(self, heard: Heard, system: str | None) -> Understood | None:
        """Several questions in one message, or one beside a request."""
        asked, rest = parts.split(heard.without_greeting)
        if not asked:
            return None
        request = replace(heard, text=rest)
        if rest and not (self.books and (request.said.domains or heard.state.open_task)):
            return None

        def route(part: str, topic: str | None) -> Routing:
            if topic:
                return self.router.route(part, Context(None, None, "faq", topic))
            return self._route(part, heard)

        if not (questions := parts.questions(asked, route, beside_request=bool(rest))):
            return None
        if not rest:
            first = questions[0].result
            missed = not first or first.decision is not Decision.ANSWER
            if missed and self._route(heard.without_greeting, heard).is_answer:
                return None
            return Understood(route="faq", questions=questions)
        if not request.said.whole and self._route(rest, heard).route != "booking":
            return None
        turn = self.requests.read(request, system)
        return changed(turn, questions=questions, agreed=False)
