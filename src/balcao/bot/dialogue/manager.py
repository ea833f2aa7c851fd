"""A turn, in two halves: understand it with the models, then respond within the transaction."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from balcao.actions.ledger import Booking, Ledger, NoRoomError
from balcao.actions.search import VenueSearch
from balcao.bot.dialogue import buttons, memory, prompts
from balcao.bot.dialogue.acts import BREAK, Job, Say, Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.events import Event
from balcao.bot.dialogue.policy import decide
from balcao.bot.dialogue.policy.flow import settle
from balcao.bot.dialogue.records import changed
from balcao.bot.dialogue.rendering import Renderer
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Understood, World
from balcao.bot.dialogue.understanding import Interpreter, RequestReader
from balcao.bot.messages import Incoming, Message, Route
from balcao.bot.routing import Router
from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.schema import SLOTS
from balcao.dst.tracker import Tracker
from balcao.knowledge_base.catalogue import Catalogue
from balcao.knowledge_base.retrieval import Faq, FaqResult
from balcao.knowledge_base.timetable import Timetable
from balcao.settings import Settings


@dataclass(frozen=True)
class Outcome:
    conversation: Conversation
    route: Route
    messages: tuple[Message, ...]
    faq: FaqResult | None
    state: dict[str, str]
    events: tuple[Event, ...] = ()


class DialogueManager:
    """Holds no conversation of its own, so threads may share it."""

    def __init__(
        self,
        settings: Settings,
        faq: Faq,
        router: Router,
        tracker: Tracker,
        catalogue: Catalogue,
        timetable: Timetable | None,
    ) -> None:
        self.settings = settings
        self.faq = faq
        self.catalogue = catalogue
        self.timetable = timetable
        self.domains = tuple(filter(self._has_data, settings.domains))
        requests = RequestReader(tracker, catalogue, timetable)
        self._interpreter = Interpreter(faq, router, requests, bool(self.domains))
        self._renderer = Renderer(settings, faq, catalogue, self.domains)

    def understand(
        self,
        conversation: Conversation,
        incoming: Incoming,
        now: datetime,
        system: str | None = None,
    ) -> Understood:
        """Run the models. With `system` as the context, the belief is the tracker's alone."""
        state = memory.aged(conversation, now)
        return self._interpreter.understand(state, incoming, now.date(), system)

    def respond(
        self, conversation: Conversation, understood: Understood, now: datetime, ledger: Ledger
    ) -> Outcome:
        """Decide, carry out what was decided on the ledger, and word the reply."""
        before = memory.aged(conversation, now)
        if understood.has(Cue.REPEAT) and before.reply:
            state = changed(before, at=now, belief=understood.belief or before.belief)
            return Outcome(state, understood.route, state.reply, None, state.belief.slots)
        world = self._world(now, ledger)
        step = decide(before, understood, world)
        while step.job:
            result = _carry_out(step.job, ledger)
            step = settle(step, result, self._world(now, ledger))
        if self.settings.sample and (not before.at or understood.has(Cue.START, Cue.HELP)):
            step = changed(step, acts=(Say("talk.sample"), BREAK, *step.acts))
        step = buttons.with_choices(step, before, understood.choice)
        state = _remembered(step, before, understood, self._renderer.render(step, now.date()), now)
        return Outcome(
            state, understood.route, state.reply, step.faq, state.belief.slots, step.events
        )

    @property
    def finder(self) -> MentionFinder:
        return self._interpreter.requests.finder

    @cached_property
    def _search(self) -> VenueSearch:
        return VenueSearch(self.catalogue)

    def _has_data(self, domain: str) -> bool:
        if domain == "train":
            return self.timetable is not None
        return bool(self.catalogue.venues if domain == "taxi" else self.catalogue.in_domain(domain))

    def _world(self, now: datetime, ledger: Ledger) -> World:
        local = now.replace(tzinfo=None, second=0, microsecond=0)
        knowledge = self.faq, self.catalogue, self._search, self.timetable
        return World(self.settings, self.domains, *knowledge, local, ledger.bookings())


def _carry_out(job: Job, ledger: Ledger) -> Booking | bool:
    """The booking that the job made, changed or cancelled; else whether there is room for it."""
    if job.kind == "check":
        return ledger.has_room(job.request, job.capacity, job.reference)
    if job.kind == "cancel":
        assert job.reference
        return ledger.cancel(job.reference)
    try:
        if job.reference:
            return ledger.change(job.reference, job.request, job.capacity)
        return ledger.book(job.request, job.capacity)
    except NoRoomError:
        return False


def _remembered(
    step: Step, before: Conversation, turn: Understood, reply: tuple[Message, ...], now: datetime
) -> Conversation:
    state = step.state
    answered = before.answered if turn.edit else before.asked if before.asked in SLOTS else None
    belief = turn.belief or memory.belief_of(state)
    goes_on = turn.agreed or turn.gives_values or turn.contact or turn.has(Cue.RESUME)
    unasked = before.asked == prompts.CONFIRM or not goes_on
    return changed(
        state,
        belief=belief,
        answered=answered,
        again=unasked and state.asked == prompts.CONFIRM and before.task == state.task,
        handed_over=turn.has(Cue.HUMAN),
        paused=state.paused and bool(state.open_task),
        route=turn.route,
        reply=reply,
        at=now,
    )
