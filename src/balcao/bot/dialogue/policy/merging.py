"""Brings a message's values into a task: the open one, a change to a booking, or a new one."""

from dataclasses import replace
from datetime import timedelta

from balcao.actions.search import CONSTRAINTS, meets
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy import taxis
from balcao.bot.dialogue.policy.limits import TIME_ROLES
from balcao.bot.dialogue.state import Conversation, Task
from balcao.bot.dialogue.turn import Understood, Update, World
from balcao.dst.schema import DONTCARE, ENDS, SLOTS

MAX_REFUSED = 12
BOOKING_ROLES = ("booktime", "bookpeople", "bookstay")


def merge(state: Conversation, update: Update, turn: Understood, world: World) -> Task:
    task = _base(state, update, turn, world)
    update = _timed(_with_carried(update, state, turn), turn, world)
    return _apply(task, update, state, turn, world)


def _timed(update: Update, turn: Understood, world: World) -> Update:
    role = next((role for role in TIME_ROLES if f"{update.domain}-{role}" in SLOTS), None)
    if not (turn.wait and role):
        return update
    due = world.now + turn.wait
    values = {role: f"{due:%H:%M}"} | update.values
    return replace(update, values=values, day=due.date(), weekday_only=False)


def _apply(task: Task, update: Update, state: Conversation, turn: Understood, world: World) -> Task:
    changed = {role for role, value in update.values.items() if task.values.get(role) != value}
    if repeated := [role for role in CONSTRAINTS if role in update.values.keys() - changed]:
        task = replace(task, firm=tuple(dict.fromkeys((*repeated, *task.firm))))
    searched = set(update.values) if task.get("name") else changed
    if task.domain in ("train", "taxi"):
        task = _rerouted(task, update, changed)
    elif update.refused or not searched.isdisjoint(("name", *CONSTRAINTS)):
        task = _searched_anew(task, update, world)
    refused = _refusals(task, update)
    merged = task.values | update.values
    values = {role: value for role, value in merged.items() if value not in refused.get(role, ())}
    sized = not update.values.keys().isdisjoint(BOOKING_ROLES)
    dated = bool(update.day) and task.domain != "train"
    booking = task.booking or update.booking or sized or dated or task.domain == "taxi"
    bookable = task.domain != "attraction"
    task = replace(task, values=values, refused=refused, booking=booking and bookable, stage="open")
    if update.day and bookable:
        task = replace(task, day=update.day, weekday_only=update.weekday_only)
    if update.returns:
        task = replace(task, returns=True, return_day=update.return_day)
    if "day" in turn.impossible:
        task = replace(task.without("day"), ride=None)
    if "time" in turn.impossible:
        task = replace(task.without(*TIME_ROLES), ride=None)
    if task.domain == "train" and turn.has(Cue.NOW) and not task.day:
        task = replace(task, day=world.now.date())
    return taxis.connect(task, state, turn, world) if task.domain == "taxi" else task


def _refusals(task: Task, update: Update) -> dict[str, tuple[str, ...]]:
    """Asking for a value takes back its refusal."""
    refused = {}
    for role in task.refused | update.refused:
        every = dict.fromkeys(task.refused.get(role, ()) + update.refused.get(role, ()))
        if standing := tuple(value for value in every if value != update.values.get(role)):
            refused[role] = standing[-MAX_REFUSED:]
    return refused


def _base(state: Conversation, update: Update, turn: Understood, world: World) -> Task:
    """The task that an update continues. Nothing of a finished one reaches a new one."""
    old = state.tasks.get(update.domain)
    if not old:
        return Task(update.domain)
    if turn.has(Cue.RETURN) and old.get("departure") and old.get("destination") and _settled(old):
        return old.reversed()
    if old.stage != "booked":
        ends = [update.values.get(role, old.get(role)) != old.get(role) for role in ENDS]
        elsewhere = all(ends) and all(map(old.get, ENDS)) and not old.reference
        return Task(old.domain) if elsewhere and update.named else old
    booking = world.booking(old.reference)
    if booking and booking.status != "cancelled" and _amends(state, update, turn):
        return old
    if old.venue and turn.has(Cue.SAME_PLACE):
        return Task(old.domain, {"name": old.venue})
    return Task(old.domain)


def _settled(task: Task) -> bool:
    return task.stage != "open" or bool(task.rides)


def _amends(state: Conversation, update: Update, turn: Understood) -> bool:
    """Whether a message after a booking corrects it, as "afinal somos 5" does."""
    if turn.edit:
        return True
    if turn.has(Cue.ANOTHER, Cue.BOOK, Cue.SAME_PLACE, Cue.RETURN) and not turn.has(Cue.CHANGE):
        return False
    particulars = update.values.keys() <= {*BOOKING_ROLES, *TIME_ROLES} and not update.refused
    just_booked = state.active == update.domain and not update.named
    return turn.has(Cue.AMEND, Cue.CHANGE) or (particulars and just_booked)


def _with_carried(update: Update, state: Conversation, turn: Understood) -> Update:
    """Read what "no mesmo dia", "as mesmas pessoas" and a return's weekday refer to."""
    if turn.has(Cue.SAME_PLACE):  # "o mesmo hotel" may well be a guest house
        update = replace(update, values={r: v for r, v in update.values.items() if r != "type"})
    out = state.tasks.get(update.domain)
    if turn.has(Cue.RETURN) and update.weekday_only and update.day and out and out.day:
        update = replace(update, day=out.day + timedelta((update.day - out.day).days % 7))
    earlier = list(reversed(state.tasks.values()))
    earlier.sort(key=lambda task: task.domain == update.domain)
    day = next((task.day for task in earlier if task.day), None)
    if day and turn.has(Cue.SAME_DAY) and not (update.day and not update.weekday_only):
        same = next((t.day for t in earlier if t.day and _same_weekday(t, update)), day)
        update = replace(update, day=same, weekday_only=False)
    time = next(filter(None, (task.get("booktime") for task in earlier)), None)
    if time and turn.has(Cue.SAME_TIME) and update.domain == "restaurant":
        update = replace(update, values={"booktime": time} | update.values)
    people = next(filter(None, (task.get("bookpeople") for task in earlier)), None)
    if people and turn.has(Cue.SAME_PEOPLE) and f"{update.domain}-bookpeople" in SLOTS:
        update = replace(update, values={"bookpeople": people} | update.values)
    return update


def _same_weekday(task: Task, update: Update) -> bool:
    return bool(task.day and update.day and task.day.weekday() == update.day.weekday())


def _searched_anew(task: Task, update: Update, world: World) -> Task:
    """Start the list again, and let go of a venue that the new constraints rule out."""
    venue = world.catalogue.named(update.values.get("name") or task.get("name") or "", task.domain)
    if venue and "name" in update.values:
        return task
    widened = DONTCARE in update.values.values() and not task.booking
    fits = (
        venue
        and not widened
        and all(
            meets(venue, role, value)
            for role, value in update.values.items()
            if role in CONSTRAINTS
        )
    )
    ruled_out = venue and any(getattr(venue, role) in v for role, v in update.refused.items())
    if fits and not ruled_out:
        return task
    return replace(task.without("name"), offset=0, shown=())


def _rerouted(task: Task, update: Update, changed: set[str]) -> Task:
    """Keep the chosen train only while its route and times stand. A time can pick one on show."""
    times = {role: update.values[role] for role in ("leaveat", "arriveby") if role in update.values}
    moved = not changed.isdisjoint(ENDS) or (update.day or task.day) != task.day
    for ride in () if moved or not times else task.rides:
        own = {"leaveat": f"{ride.departure:%H:%M}", "arriveby": f"{ride.arrival:%H:%M}"}
        if times.items() <= own.items():
            return replace(task, ride=ride)
    if moved or not changed.isdisjoint(times) or (times and task.window):
        task = replace(task, ride=None, rides=(), window=None)
    given = [update.values[role] for role in ENDS if role in update.values]
    task = task.without(*(role for role in ENDS if task.get(role) in given))
    leaves, arrives = ((task.values | times).get(role, "") for role in ("leaveat", "arriveby"))
    clash = task.domain == "taxi" or (leaves[:1].isdigit() and arrives <= leaves)
    return task.without("leaveat", "arriveby") if times and clash else task
