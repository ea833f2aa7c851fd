"""What the policy decides: the next state, dialogue acts, events and work for the ledger."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from balcao.actions.ledger import BookingRequest
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.events import Event
from balcao.bot.dialogue.records import changed
from balcao.bot.dialogue.state import Choice, Conversation, Task
from balcao.bot.messages import Pin
from balcao.knowledge_base.retrieval import FaqResult


@dataclass(frozen=True)
class Say:
    """A dialogue act: a key of the wording, and the facts that fill it."""

    key: str
    facts: dict[str, Any] = field(default_factory=dict)
    pin: Pin | None = None


BREAK = Say("")


@dataclass(frozen=True)
class Offer:
    """A button. Its title is data, or wording."""

    title: str | Say
    choice: Choice


def button(title: str, cue: Cue) -> Offer:
    return Offer(Say(f"button.{title}"), Choice(cue))


RESUME_OR_DROP = (button("resume", Cue.RESUME), button("drop", Cue.DROP))


@dataclass(frozen=True)
class Job:
    """Work for the ledger. With a reference, `check` and `book` concern a change."""

    kind: Literal["check", "book", "cancel"]
    request: BookingRequest
    reference: str | None = None
    capacity: int | None = None


@dataclass(frozen=True)
class Step:
    """A turn's decision, as it is built up. The question and its buttons end the reply.

    `asked` is what the previous reply asked, and `state.asked` what this one does.
    `unlisted` holds choices that can be typed, but get no button. A `closed` reply does not
    return to the open task.
    """

    state: Conversation
    asked: str | None = None
    acts: tuple[Say, ...] = ()
    question: Say | None = None
    offers: tuple[Offer, ...] = ()
    unlisted: tuple[Choice, ...] = ()
    events: tuple[Event, ...] = ()
    faq: FaqResult | None = None
    job: Job | None = None
    closed: bool = False

    def say(self, key: str, /, **facts: Any) -> Step:
        return self.add(Say(key, facts))

    def add(self, *acts: Say) -> Step:
        return changed(self, acts=self.acts + acts)

    def ask(self, asked: str, question: Say | None, offers: Iterable[Offer] = ()) -> Step:
        state = changed(self.state, asked=asked)
        return changed(self, state=state, question=question, offers=tuple(offers))

    def ask_for(self, task: Task, role: str, offers: Iterable[Offer] = ()) -> Step:
        question = Say(f"ask.{role}", {"domain": task.domain})
        return self.put(task).ask(task.slot(role), question, offers)

    def offer_to_book(self, task: Task) -> Step:
        question = Say("ask.offer", {"domain": task.domain})
        return self.put(task).ask(prompts.OFFER, question, [button("book", Cue.BOOK)])

    def set(self, **changes: Any) -> Step:
        return changed(self, state=changed(self.state, **changes))

    def put(self, task: Task) -> Step:
        """Keep a task as the most recent one, and as the active one."""
        others = {domain: t for domain, t in self.state.tasks.items() if domain != task.domain}
        return self.set(tasks=others | {task.domain: task}, active=task.domain)

    def record(self, event: Event) -> Step:
        return changed(self, events=(*self.events, event))

    def order(self, job: Job | None) -> Step:
        return changed(self, job=job)
