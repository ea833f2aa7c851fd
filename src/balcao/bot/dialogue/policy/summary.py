"""Asks for what a booking lacks, then shows the summary that a yes would record."""

from dataclasses import replace

from balcao.actions.ledger import Booking, BookingRequest
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Job, Say, Step, button
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import World
from balcao.dst.schema import ENDS

_NEEDED = {
    "restaurant": ("booktime", "bookpeople"),
    "hotel": ("bookstay", "bookpeople"),
    "train": ("bookpeople",),
    "taxi": (),
}


def complete(step: Step, task: Task, world: World) -> Step:
    """Move on a task whose venue, train or route is settled."""
    task = replace(task, booking=True)
    if not task.day:
        return step.ask_for(task, "day")
    if missing := next((role for role in _NEEDED[task.domain] if not task.get(role)), None):
        return step.ask_for(task, missing)
    if world.settings.ask_contact and not step.state.contact:
        asking = step.put(task).ask(prompts.CONTACT, Say("ask.contact"))
        return _if_room(asking, job_for(step, task, world))
    step = step.put(replace(task, weekday_only=False))
    job = job_for(step, task, world)
    if twin := next((b for b in world.bookings if _repeats(job.request, b)), None):
        booked = replace(task, stage="booked", reference=twin.reference)
        return step.put(booked).say("booking.already", booking=twin)
    wording = "booking.change_summary" if task.reference else "booking.summary"
    step = step.say(wording, request=job.request, reference=task.reference)
    offers = [button("confirm", Cue.YES), button("change", Cue.CHANGE), button("drop", Cue.DROP)]
    if task.domain == "train":
        offers.append(button("other_trains", Cue.MORE))
    return _if_room(step.ask(prompts.CONFIRM, Say("booking.confirm"), offers), job)


def _if_room(step: Step, job: Job) -> Step:
    """The step stands only if the ledger finds room; else the person is told that it is full."""
    return step.order(job) if job.capacity is not None else step


def job_for(step: Step, task: Task, world: World) -> Job:
    """The check for room of a task that lacks nothing."""
    assert task.day
    details = {role: task.values[role] for role in ENDS if role in task.values}
    name, day, time = task.get("name"), task.day, task.get("booktime")
    if ride := task.ride:
        name, day, time = ride.name, ride.departure.date(), f"{ride.departure:%H:%M}"
        details = {end: station_name(task.values[end], world) for end in ENDS}
        details["arrival"] = f"{ride.arrival:%H:%M}"
        if world.timetable and not world.timetable.covers(task.day):
            details["timetable"] = "guide"
    elif task.domain == "taxi":
        role = "leaveat" if task.get("leaveat") else "arriveby"
        name, time = " → ".join(task.values[end] for end in ENDS), task.values[role]
        details[role] = time
    if step.state.contact and world.settings.ask_contact:
        details["contact"] = step.state.contact
    assert name
    people, nights = (int(task.get(role) or 0) or None for role in ("bookpeople", "bookstay"))
    request = BookingRequest(task.domain, name, day, time, people, nights, details)
    venue = world.catalogue.named(name, task.domain)
    return Job("check", request, task.reference, venue.capacity if venue else None)


def station_name(written: str, world: World) -> str:
    """The catalogue's name for a station, else the timetable's: "porto" is not yet a station."""
    if written in world.catalogue.stations or not world.timetable:
        return written
    return world.timetable.station(written) or written


def task_of(booking: Booking) -> Task:
    """The task that would make this booking, as the start of a change to it."""
    values = {role: booking.details.get(role) for role in (*ENDS, "leaveat", "arriveby")}
    if booking.domain == "train":
        values["leaveat"] = booking.time
    elif booking.domain != "taxi":
        values |= {"name": booking.name, "booktime": booking.time}
    values |= {"bookpeople": str(booking.people or ""), "bookstay": str(booking.nights or "")}
    given = {role: value for role, value in values.items() if value}
    return Task(booking.domain, given, booking.date, booking=True, reference=booking.reference)


def _repeats(request: BookingRequest, booking: Booking) -> bool:
    return booking.status != "cancelled" and booking.request == request
