"""What the bot keeps of a conversation between turns. Its size does not grow with the turns."""

from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from balcao.actions.search import Order
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.records import changed
from balcao.bot.messages import Message, Route
from balcao.dst.belief import Belief
from balcao.dst.schema import DONTCARE, SLOTS, WEEKDAYS
from balcao.errors import StoreError
from balcao.knowledge_base.timetable import Journey

FORMAT = 1
DAY_SLOTS = {"restaurant": "restaurant-bookday", "hotel": "hotel-bookday", "train": "train-day"}


@dataclass(frozen=True)
class Task:
    """One search or booking. A conversation holds the latest of each domain.

    values: by role, which is a MultiWOZ slot name without its domain. The day is apart.
    weekday_only: the day was given as a bare weekday, so it may still move on a week.
    booking: the person wants to book, not only to look.
    interrupted: the person turned to another task in the middle of this one.
    stage: `resting` waits for nothing, but can be taken up again.
    firm: the constraints that the person repeated, latest first; the others give way before them.
    order, near, offset, shown: how the venues are listed, and the page on show.
    window, rides, ride: the times that the trains on show lie between, and the chosen one.
    returns, return_day: the train back is wanted once this one is booked, and on which day.
    reference: the booking that it made, or that it is changing.
    """

    domain: str
    values: dict[str, str] = field(default_factory=dict)
    day: date | None = None
    weekday_only: bool = False
    refused: dict[str, tuple[str, ...]] = field(default_factory=dict)
    booking: bool = False
    interrupted: bool = False
    stage: Literal["open", "resting", "booked"] = "open"
    firm: tuple[str, ...] = ()
    order: Order | None = None
    near: str | None = None
    offset: int = 0
    shown: tuple[str, ...] = ()
    window: tuple[time | None, time | None] | None = None
    rides: tuple[Journey, ...] = ()
    ride: Journey | None = None
    returns: bool = False
    return_day: date | None = None
    reference: str | None = None

    def get(self, role: str) -> str | None:
        """The value of a role, unless any will do."""
        value = self.values.get(role)
        return None if value == DONTCARE else value

    def clock(self, role: str) -> time | None:
        value = self.get(role)
        return time.fromisoformat(value) if value else None

    def having(self, **values: str) -> Task:
        return changed(self, values=self.values | values)

    def without(self, *roles: str) -> Task:
        values = {role: value for role, value in self.values.items() if role not in roles}
        return changed(self, values=values, day=None if "day" in roles else self.day)

    def reversed(self) -> Task:
        """The same party's journey back."""
        back = {"departure": self.values["destination"], "destination": self.values["departure"]}
        people = {role: value for role, value in self.values.items() if role == "bookpeople"}
        return Task(self.domain, back | people, self.return_day, booking=self.booking)

    @property
    def venue(self) -> str | None:
        """The name of the venue being talked about: the chosen one, or the only one shown."""
        return self.get("name") or (self.shown[0] if len(self.shown) == 1 else None)

    def slot(self, role: str) -> str:
        return DAY_SLOTS.get(self.domain, "day") if role == "day" else f"{self.domain}-{role}"

    def slots(self) -> dict[str, str]:
        """Its values under their MultiWOZ names."""
        values = self.values | ({"day": WEEKDAYS[self.day.weekday()]} if self.day else {})
        return {self.slot(role): v for role, v in values.items() if self.slot(role) in SLOTS}


@dataclass(frozen=True)
class Choice:
    """What a button means. `question` and `offset` belong to those about an FAQ entry."""

    cue: Cue
    argument: str = ""
    question: str = ""
    offset: int = 0
    payload: str = ""


@dataclass(frozen=True)
class Conversation:
    """`Conversation()` is a new one.

    active, waiting: the domain being dealt with, and those to come back to.
    asked: what the last reply asked: a slot, or one of `prompts`.
    subject: the references of the bookings that it asked about, separated by spaces.
    answered: the slot asked before that, which an edited message answers anew.
    again: the last reply brought back an unchanged summary, after saying something else.
    choices, earlier: the last reply's buttons in order, and older ones that still work.
    handed_over: the last message asked for a person.
    paused: the open task was left for so long that the person must agree to continue it.
    topic: the FAQ entry last given.
    misses: misunderstandings in a row.
    serial: counts the tasks that ended, so that the next one's buttons differ from theirs.
    """

    belief: Belief = field(default_factory=Belief)
    tasks: dict[str, Task] = field(default_factory=dict)
    active: str | None = None
    waiting: tuple[str, ...] = ()
    asked: str | None = None
    subject: str | None = None
    answered: str | None = None
    again: bool = False
    choices: tuple[Choice, ...] = ()
    earlier: tuple[Choice, ...] = ()
    handed_over: bool = False
    paused: bool = False
    topic: str | None = None
    contact: str | None = None
    misses: int = 0
    serial: int = 0
    route: Route | None = None
    reply: tuple[Message, ...] = ()
    at: datetime | None = None

    @property
    def task(self) -> Task | None:
        return self.tasks.get(self.active or "")

    @property
    def open_task(self) -> Task | None:
        return self.task if self.task and self.task.stage == "open" else None

    @property
    def awaits_contact(self) -> bool:
        return self.asked == prompts.CONTACT

    @property
    def options(self) -> tuple[Choice, ...]:
        """The choices that "a última" counts, which "all" and "none of these" are not among."""
        return tuple(c for c in self.choices if c.cue not in (Cue.ALL, Cue.NEITHER))

    @property
    def titles(self) -> dict[Choice, str]:
        """The title of each of the last reply's buttons."""
        shown = (button.title for message in self.reply for button in message.buttons)
        return dict(zip(self.choices, shown, strict=False))

    @property
    def about_cancelling(self) -> bool:
        """Whether the last reply asked if a booking is to be cancelled, or which."""
        return self.asked == prompts.CANCEL or any(c.cue is Cue.CANCEL for c in self.choices)

    @property
    def awaits_consent(self) -> bool:
        """Whether the next message can book, change, cancel or erase anything."""
        return self.asked in (prompts.CONFIRM, prompts.CANCEL, prompts.FORGET)

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT} | _adapter().dump_python(self, mode="json", exclude_defaults=True)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Conversation:
        if stored.get("format") != FORMAT:
            raise StoreError("A conversation was stored by a newer release. Upgrade Balcão.")
        try:
            return _adapter().validate_python(stored)
        except ValidationError:
            raise StoreError("A stored conversation is damaged. Restore a backup.") from None


@cache
def _adapter() -> TypeAdapter[Conversation]:
    return TypeAdapter(Conversation)
