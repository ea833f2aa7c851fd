"""Refuses what cannot be booked, with the reason: the past, the far future and absurd sizes."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from balcao.bot.dialogue.acts import Say
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import World
from balcao.language.text import key

MAX_PEOPLE = 40
MAX_NIGHTS = 60
MAX_DAYS_AHEAD = 730
TIME_ROLES = ("booktime", "leaveat", "arriveby")

_SIZES = {"bookpeople": MAX_PEOPLE, "bookstay": MAX_NIGHTS}
_DAWN = time(6)
_WEEK = timedelta(days=7)


def within_limits(task: Task, world: World) -> tuple[Task, list[Say]]:
    """The task without the values that are refused, and why each is."""
    reasons = []
    for check in (_sizes, _day, _times, _ends):
        task, refused = check(task, world)
        reasons += refused
    return task, reasons


def _sizes(task: Task, world: World) -> tuple[Task, list[Say]]:
    for role, limit in _SIZES.items():
        if (value := task.get(role)) and not 1 <= int(value) <= limit:
            return task.without(role), [Say(f"refuse.{role}", {"limit": limit})]
    venue = world.catalogue.named(task.get("name") or "", task.domain)
    if venue and venue.capacity is not None and int(task.get("bookpeople") or 0) > venue.capacity:
        reason = Say("refuse.too_big", {"venue": venue, "limit": venue.capacity})
        return task.without("bookpeople"), [reason]
    return task, []


def _day(task: Task, world: World) -> tuple[Task, list[Say]]:
    ahead = (task.day - world.now.date()).days if task.day else 0
    if ahead < 0:
        return task.without("day"), [Say("refuse.past_day", {"day": task.day})]
    if ahead > MAX_DAYS_AHEAD:
        return task.without("day"), [Say("refuse.far_day", {"limit": MAX_DAYS_AHEAD})]
    return task, []


def _times(task: Task, world: World) -> tuple[Task, list[Say]]:
    """A time that has passed moves a bare weekday on a week, and is refused on a stated date."""
    day = task.day or (world.now.date() if task.domain == "taxi" else None)
    if task.ride and task.ride.departure < world.now:
        reason = Say("refuse.past_time", {"time": f"{task.ride.departure:%H:%M}"})
        return replace(task.without(*TIME_ROLES), ride=None, rides=()), [reason]
    for role in () if task.ride else TIME_ROLES:
        if day and (clock := task.clock(role)) and datetime.combine(day, clock) < world.now:
            if task.weekday_only:
                return replace(task, day=day + _WEEK), []
            if not task.day and clock < _DAWN:  # a taxi at half past midnight is tonight's
                return replace(task, day=day + timedelta(days=1)), []
            if (task.domain, role) != ("train", "leaveat"):  # later trains still leave after it
                return task.without(role), [Say("refuse.past_time", {"time": task.values[role]})]
    return task, []


def _ends(task: Task, world: World) -> tuple[Task, list[Say]]:
    departure, destination = task.get("departure"), task.get("destination")
    if departure and destination and key(departure) == key(destination):
        return task.without("departure"), [Say("refuse.same_place")]
    return task, []
