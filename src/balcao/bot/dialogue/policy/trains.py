"""Trains: settle the route and the day, list the journeys, and offer a seat."""

from dataclasses import replace
from datetime import time, timedelta

from balcao.actions.trains import Trains, find_trains
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Offer, Say, Step, button
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy.summary import complete, station_name
from balcao.bot.dialogue.state import Choice, Task
from balcao.bot.dialogue.turn import World
from balcao.dst.schema import ENDS
from balcao.knowledge_base.timetable import Journey

_MINUTE = timedelta(minutes=1)


def advance(step: Step, task: Task, world: World, brief: bool) -> Step:
    assert world.timetable
    for role in ("destination", "departure"):
        name = task.get(role)
        if name and world.timetable.station(name) is None:
            return (step if brief else step.say("train.unknown", name=name)).ask_for(task, role)
    for role in ("destination", "departure"):
        if not task.get(role):
            return step.ask_for(task, role, _home_station(task, world))
    if not task.day:
        return step.ask_for(task, "day")
    if task.ride:
        return _with_ride(step, task, world, brief)
    return _browse(step, task, world, brief and bool(task.rides))


def search(task: Task, world: World) -> Trains:
    assert world.timetable and task.day
    after, by = task.window or (task.clock("leaveat"), task.clock("arriveby"))
    ends = task.values["departure"], task.values["destination"]
    return find_trains(world.timetable, *ends, task.day, world.now, leave_after=after, arrive_by=by)


def paged(task: Task, earlier: bool) -> Task | None:
    """The task with the trains before or after those on show, unless the day ends there."""
    edge = max(ride.departure for ride in task.rides) + _MINUTE
    if earlier:
        edge = min(ride.arrival for ride in task.rides) - _MINUTE
    if edge.date() != task.day and not earlier:
        return None
    clock = edge.time() if edge.date() == task.day else time.max
    return replace(task, window=(None, clock) if earlier else (clock, None), ride=None)


def _home_station(task: Task, world: World) -> list[Offer]:
    """The bot's own city, as the likely other end of the journey."""
    city = world.settings.city
    other = task.get("departure") or task.get("destination")
    assert world.timetable
    station = world.timetable.station(city)
    if not other or not station or world.timetable.station(other) == station:
        return []
    return [Offer(city, Choice(Cue.PLACE, city))]


def _with_ride(step: Step, task: Task, world: World, brief: bool) -> Step:
    if not brief and not (task.booking and task.get("bookpeople")):
        step = step.say("train.chosen", ride=task.ride, day=task.day)
    if task.booking:
        return complete(step, task, world)
    return step.offer_to_book(task)


def _browse(step: Step, task: Task, world: World, brief: bool) -> Step:
    assert world.timetable and task.day
    origin, destination = (station_name(task.values[end], world) for end in ENDS)
    route = {"origin": origin, "destination": destination}
    guide = not world.timetable.covers(task.day)
    found = Trains(task.rides) if brief else search(task, world)
    task = replace(task, rides=found.journeys)
    if not found.journeys:
        step = step.put(task).say("train.none", **route, day=task.day)
        return step.ask(prompts.CHANGE, None)
    if guide and not brief:
        step = step.say("train.guide", start=world.timetable.start, end=world.timetable.end)
    timed = task.get("leaveat") or task.get("arriveby")
    if timed and task.get("bookpeople") and not (brief or found.failed or task.window):
        return complete(step, replace(task, ride=_best(task)), world)
    if not brief:
        if found.failed:
            step = step.say(f"train.none_{found.failed}", time=task.get(found.failed))
        step = step.say("train.found", **route, day=task.day)
        step = step.add(*(Say("train.option", {"ride": ride}) for ride in task.rides))
        step = step if timed or task.window else step.say("train.narrow")
    offers = [
        Offer(f"{ride.departure:%H:%M} → {ride.arrival:%H:%M}", Choice(Cue.PICK, str(place)))
        for place, ride in enumerate(task.rides, 1)
    ]
    question = Say("ask.name", {"domain": "train"})
    return step.put(task).ask(prompts.CHOICE, question, [*offers, button("other_trains", Cue.MORE)])


def _best(task: Task) -> Journey:
    """The train that leaves at the very time given, else the first on the list."""
    exact = (ride for ride in task.rides if ride.departure.time() == task.clock("leaveat"))
    return next(exact, task.rides[0])
