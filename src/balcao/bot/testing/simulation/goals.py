"""What the user of a labelled dialogue wanted, and whether a booking gives it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, time, timedelta

from balcao.actions.ledger import BookingRequest
from balcao.dst.dialogues import Dialogue
from balcao.dst.schema import DONTCARE, SLOTS, WEEKDAYS
from balcao.dst.scoring import matches
from balcao.knowledge_base.catalogue import Catalogue, Venue
from balcao.knowledge_base.timetable import Timetable

# In the order in which a user gives them up when no venue has them all.
CONSTRAINTS = ("stars", "internet", "parking", "pricerange", "area", "type", "food")
ENDS = ("departure", "destination")
WINDOW = ("leaveat", "arriveby")
_TO_BOOK = {
    "restaurant": {"day", "booktime", "bookpeople"},
    "hotel": {"day", "bookstay", "bookpeople"},
}


@dataclass(frozen=True)
class Goal:
    """A booking to make or, if `books` is false, a venue to find. `values` is by role."""

    domain: str
    values: Mapping[str, str]
    books: bool = True
    venues: tuple[Venue, ...] = ()
    """Every venue that would do."""


def roles(state: Mapping[str, str], domain: str) -> dict[str, str]:
    """One domain's values by role, with its day under `day`."""
    named = {SLOTS[slot].role: v for slot, v in state.items() if SLOTS[slot].domain == domain}
    return {role.replace("bookday", "day"): value for role, value in named.items()}


@dataclass(frozen=True)
class World:
    catalogue: Catalogue
    timetable: Timetable | None
    today: date

    def goals(self, dialogue: Dialogue) -> list[Goal]:
        """The dialogue's last state, domain by domain, less what this data cannot give."""
        order = dict.fromkeys(SLOTS[slot].domain for turn in dialogue.turns for slot in turn.state)
        stated = ((domain, roles(dialogue.turns[-1].state, domain)) for domain in order)
        goals = (self._goal(domain, _usable(values)) for domain, values in stated)
        return [goal for goal in goals if goal]

    def date_of(self, weekday: str) -> date:
        return self.today + timedelta((WEEKDAYS.index(weekday) - self.today.weekday()) % 7)

    def faults(self, goal: Goal, booked: BookingRequest) -> Iterator[str]:
        """The roles in which a booking of the goal's domain is not what was wanted."""
        wanted = goal.values
        if goal.venues and booked.name not in (venue.name for venue in goal.venues):
            yield "name"
        if "day" in wanted and booked.date != self.date_of(wanted["day"]):
            yield "day"
        got = {"booktime": booked.time, "bookpeople": booked.people, "bookstay": booked.nights}
        got |= {role: booked.details.get(role) for role in WINDOW if goal.domain == "taxi"}
        yield from (role for role in got if role in wanted and str(got[role]) != wanted[role])
        for end in ENDS:
            if end in wanted and not self._is_place(goal, end, booked.details.get(end, "")):
                yield end
        if goal.domain == "train":
            yield from outside_window(goal, booked.time or "", booked.details.get("arrival", ""))

    def _is_place(self, goal: Goal, end: str, name: str) -> bool:
        if goal.domain == "train" and self.timetable:
            return self.timetable.station(name) == self.timetable.station(goal.values[end])
        return matches(f"taxi-{end}", name, [goal.values[end]])

    def _goal(self, domain: str, values: dict[str, str]) -> Goal | None:
        if domain == "train":
            return self._train(values)
        if domain == "taxi":
            times = [role for role in WINDOW if role in values][:1]
            if times and len({values.get(end) for end in ENDS} - {None}) == len(ENDS):
                return Goal(domain, {role: values[role] for role in (*ENDS, *times)})
            return None
        return self._venue(domain, values)

    def _venue(self, domain: str, values: dict[str, str]) -> Goal | None:
        needed = _TO_BOOK.get(domain, set())
        details = {role: values[role] for role in sorted(needed)} if needed <= {*values} else {}
        wanted = {role: values[role] for role in CONSTRAINTS if role in values}
        if not wanted and (named := self.catalogue.named(values.get("name", ""), domain)):
            return Goal(domain, {"name": named.name} | details, bool(details), (named,))
        while wanted:
            listed = self.catalogue.in_domain(domain)
            fitting = [v for v in listed if all(getattr(v, r) == wanted[r] for r in wanted)]
            if fitting:
                return Goal(domain, wanted | details, bool(details), tuple(fitting))
            del wanted[next(iter(wanted))]
        return None

    def _train(self, values: dict[str, str]) -> Goal | None:
        """A user who only looked a train up books one seat, so that the ledger can tell."""
        if not self.timetable or not {*ENDS, "day"} <= {*values}:
            return None
        trip = values["departure"], values["destination"], self.date_of(values["day"])
        for kept in (WINDOW, WINDOW[:1], ()):
            wanted = {r: v for r, v in values.items() if r in kept or r not in WINDOW}
            after, by = (time.fromisoformat(wanted[r]) if r in wanted else None for r in WINDOW)
            if self.timetable.journeys(*trip, leave_after=after, arrive_by=by):
                return Goal("train", {"bookpeople": "1"} | wanted)
        return None


def outside_window(goal: Goal, leaves: str, arrives: str) -> Iterator[str]:
    """The roles whose limits a train with these HH:MM times breaks."""
    if leaves < goal.values.get("leaveat", ""):
        yield "leaveat"
    if "arriveby" in goal.values and not leaves <= arrives <= goal.values["arriveby"]:
        yield "arriveby"


def _usable(values: Mapping[str, str]) -> dict[str, str]:
    """Less "don't care", "no parking needed", and labels such as 24:30 that no booking can hold."""

    def is_usable(role: str, value: str) -> bool:
        if role in (*WINDOW, "booktime"):
            return len(value) == 5 and "00:00" <= value <= "23:59"
        return value in WEEKDAYS if role == "day" else value not in (DONTCARE, "no")

    return {role: value for role, value in values.items() if is_usable(role, value)}
