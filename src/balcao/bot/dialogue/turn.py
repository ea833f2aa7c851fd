"""An understood message, and what the policy may consult to answer it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from balcao.actions.ledger import Booking
from balcao.actions.search import VenueSearch
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.state import Choice
from balcao.bot.messages import Route
from balcao.dst.belief import Belief
from balcao.knowledge_base.catalogue import Catalogue
from balcao.knowledge_base.retrieval import Decision, Faq, FaqResult
from balcao.knowledge_base.timetable import Timetable
from balcao.settings import Settings


@dataclass(frozen=True)
class Update:
    """What one message says about one domain.

    `day` is the next such weekday when `weekday_only`. A taxi's end may be the name of a
    domain, for "o hotel", or `THERE`. `named` tells that the message spoke of the domain itself.
    `returns` asks for the train back too, on `return_day` if that was given.
    """

    domain: str
    values: dict[str, str] = field(default_factory=dict)
    day: date | None = None
    weekday_only: bool = False
    refused: dict[str, tuple[str, ...]] = field(default_factory=dict)
    booking: bool = False
    named: bool = False
    returns: bool = False
    return_day: date | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.values or self.day or self.refused or self.returns)


THERE = "there"


@dataclass(frozen=True)
class Question:
    """`result` is None for one that is no matter for the FAQ."""

    text: str
    result: FaqResult | None

    @property
    def likeliest(self) -> str | None:
        """The id of the entry that would be given, or suggested first."""
        offers = self.result and self.result.decision in (Decision.ANSWER, Decision.SUGGEST)
        return self.result.candidates[0].entry.id if self.result and offers else None


@dataclass(frozen=True)
class Understood:
    """One message, understood.

    agreed: it is an explicit yes, which alone can book, cancel or erase.
    whole: its cues, pick and details are all that it says.
    pick: a place in the list on show, from 1, or from -1 at the end.
    asks: it is a question.
    dropped: the domains that it gives up by name.
    roles: the values that it speaks of without giving them, as in "mudar a hora".
    anchor: the venue or the domain that results should be near to.
    impossible: "day" or "time", for each that it gave and that does not exist.
    wait: how long from now it is wanted, as in "daqui a meia hora".
    belief: the tracker's own, when that is to be kept as it is.
    """

    route: Route = "smalltalk"
    cues: frozenset[Cue] = frozenset()
    agreed: bool = False
    whole: bool = True
    asks: bool = False
    edit: bool = False
    choice: Choice | None = None
    pick: int | None = None
    details: tuple[str, ...] = ()
    updates: tuple[Update, ...] = ()
    dropped: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    anchor: str | None = None
    references: tuple[str, ...] = ()
    contact: str | None = None
    impossible: tuple[str, ...] = ()
    wait: timedelta | None = None
    questions: tuple[Question, ...] = ()
    belief: Belief | None = None

    @property
    def gives_values(self) -> bool:
        return not all(update.is_empty for update in self.updates)

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)


@dataclass(frozen=True)
class World:
    """Read-only knowledge, the naive local time and the person's own bookings."""

    settings: Settings
    domains: tuple[str, ...]
    faq: Faq
    catalogue: Catalogue
    search: VenueSearch
    timetable: Timetable | None
    now: datetime
    bookings: Sequence[Booking] = ()

    def booking(self, reference: str | None) -> Booking | None:
        return next((booking for booking in self.bookings if booking.reference == reference), None)
