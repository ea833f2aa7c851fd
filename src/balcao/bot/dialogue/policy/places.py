"""The places that a person is going to, which "o hotel", "a estação" or "lá" can stand for."""

from dataclasses import dataclass
from datetime import date

from balcao.bot.dialogue.policy.summary import task_of
from balcao.bot.dialogue.state import Conversation, Task
from balcao.bot.dialogue.turn import World
from balcao.language.text import key

_STATION = "Estação de "


@dataclass(frozen=True, slots=True)
class Plan:
    domain: str
    place: str
    day: date | None = None
    time: str | None = None


def plans(state: Conversation, world: World) -> list[Plan]:
    """The latest first: this conversation's, then bookings still to come, then the station."""
    coming = [b for b in world.bookings if b.status != "cancelled" and b.period[1] >= world.now]
    tasks = [*reversed(state.tasks.values()), *map(task_of, reversed(coming))]
    found = [plan for task in tasks if (plan := _plan(task, world))]
    if world.timetable and world.timetable.station(world.settings.city):
        found.append(Plan("train", _STATION + world.settings.city))
    return found


def is_known(place: str, world: World) -> bool:
    if world.catalogue.named(place):
        return True
    return bool(world.timetable and world.timetable.station(place.removeprefix(_STATION)))


def _plan(task: Task, world: World) -> Plan | None:
    day = task.day if task.day and task.day >= world.now.date() else None
    if task.domain != "train":
        return Plan(task.domain, task.venue, day, task.get("booktime")) if task.venue else None
    city = key(world.settings.city)
    if (station := task.get("departure")) and city in key(station):
        leaves = f"{task.ride.departure:%H:%M}" if task.ride else None
        return Plan("train", _STATION + station, day, leaves)
    if (station := task.get("destination")) and city in key(station):
        return Plan("train", _STATION + station, day)
    return None
