"""A person's own bookings: list them, and find the one to cancel or change."""

from dataclasses import replace

from balcao.actions.ledger import Booking
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Offer, Say, Step, button
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy import flow, tasks
from balcao.bot.dialogue.policy.summary import task_of
from balcao.bot.dialogue.state import Choice
from balcao.bot.dialogue.turn import Understood, World

MAX_LISTED = 10


def manage(step: Step, turn: Understood, world: World) -> Step | None:
    if turn.route != "booking":
        return None
    about_booking = turn.dropped or turn.has(Cue.BOOKING, Cue.LIST)
    undoes = turn.has(Cue.DROP) and about_booking and _meant(turn, world, by_day=True)
    if turn.has(Cue.CANCEL) or (undoes and not _about_open_task(step, turn)):
        return _cancel(step, turn, world)
    if turn.has(Cue.CHANGE) and not _about_open_task(step, turn):
        return _change(step, turn, world)
    if turn.has(Cue.LIST) and (turn.whole or all(u.is_empty for u in turn.updates)):
        return None if turn.details else _list(step, turn, world)
    return _list(step, turn, world) if turn.reference and not turn.has(Cue.CHANGE) else None


def _about_open_task(step: Step, turn: Understood) -> bool:
    task = step.state.open_task
    if not task or turn.reference:
        return False
    named = _named(turn)
    if named:
        return task.domain in named
    return bool(task.reference) or (
        not turn.has(Cue.LIST) and (task.booking or not turn.has(Cue.BOOKING))
    )


def _named(turn: Understood) -> set[str]:
    return set(turn.dropped) or {update.domain for update in turn.updates if update.named}


def _list(step: Step, turn: Understood, world: World) -> Step:
    listed = [b for b in world.bookings if turn.reference in (None, b.reference)]
    if not listed:
        return step.say("booking.not_found" if turn.reference else "booking.none")
    listed.sort(key=lambda booking: booking in _in_force(world))
    lines = (Say("booking.line", {"booking": booking}) for booking in listed[-MAX_LISTED:])
    return step.say("booking.list").add(*lines)


def _cancel(step: Step, turn: Understood, world: World) -> Step | None:
    if turn.has(Cue.HOLD):
        return step.say("booking.kept")
    task = step.state.open_task
    changing = task and task.reference and turn.has(Cue.BOOKING, Cue.LIST)
    only_open = task and not turn.reference and not _in_force(world)
    if only_open or (_about_open_task(step, turn) and not changing):
        return tasks.drop(step, replace(turn, cues=frozenset({Cue.DROP}), whole=True), world)
    found = _meant(turn, world, by_day=True)
    if len(found) != 1:
        return _which(step, found, Cue.CANCEL, world)
    offers = [button("cancel", Cue.YES), button("keep", Cue.NO)]
    question = Say("booking.cancel_ask", {"booking": found[0]})
    return step.set(subject=found[0].reference).ask(prompts.CANCEL, question, offers)


def _change(step: Step, turn: Understood, world: World) -> Step | None:
    found = _meant(turn, world, by_day=False)
    last = step.state.task
    just_made = [booking for booking in found if last and booking.reference == last.reference]
    if just_made and any(not update.is_empty for update in turn.updates):
        found = just_made
    if not found and not (turn.whole or turn.reference or turn.has(Cue.BOOKING, Cue.LIST)):
        return None
    if len(found) != 1:
        return _which(step, found, Cue.CHANGE, world)
    task = task_of(found[0])
    updates = tuple(update for update in turn.updates if update.domain == task.domain)
    if all(update.is_empty for update in updates):
        step = step.say("booking.change_ask", booking=found[0])
    step = replace(flow.discard(step, task.domain).put(task), asked=prompts.CHANGE)
    return tasks.progress(step, replace(turn, updates=updates), world)


def _in_force(world: World) -> list[Booking]:
    today = world.now.date()
    return [b for b in world.bookings if b.status != "cancelled" and b.period[1].date() >= today]


def _meant(turn: Understood, world: World, *, by_day: bool) -> list[Booking]:
    """The bookings that fit what the message says of them."""
    found = _in_force(world)
    if turn.reference:
        return [booking for booking in found if booking.reference == turn.reference]
    if named := _named(turn):
        found = [booking for booking in found if booking.domain in named]
    names = {update.values["name"] for update in turn.updates if "name" in update.values}
    days = {update.day for update in turn.updates if update.day and by_day}
    at_venue = [booking for booking in found if booking.name in names]
    found = at_venue if at_venue or (names and by_day) else found
    return [booking for booking in found if booking.date in days] or found


def _which(step: Step, found: list[Booking], cue: Cue, world: World) -> Step:
    if not found:
        return step.say("booking.not_found" if _in_force(world) else "booking.none_active")
    found = found[-MAX_LISTED:]
    step = step.add(*(Say("booking.line", {"booking": booking}) for booking in found))
    offers = [Offer(f"{b.reference} {b.name}", Choice(cue, b.reference)) for b in found]
    return step.ask(prompts.MENU, Say(f"booking.which_{cue}"), offers)
