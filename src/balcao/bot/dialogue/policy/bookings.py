"""A message about a person's own bookings: to list, change or cancel them."""

from dataclasses import replace

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy import cancelling, flow, selection, tasks
from balcao.bot.dialogue.policy.summary import task_of
from balcao.bot.dialogue.turn import Understood, World


def manage(step: Step, turn: Understood, world: World) -> Step | None:
    if turn.route != "booking":
        return None
    about_task = selection.about_open_task(step, turn)
    about_booking = turn.dropped or turn.has(Cue.BOOKING, Cue.LIST)
    undoes = turn.has(Cue.DROP) and about_booking and selection.meant(turn, world, by_day=True)
    if turn.has(Cue.CANCEL) or (undoes and not about_task):
        return cancelling.ask(step, turn, world)
    if turn.has(Cue.CHANGE) and not about_task:
        return _change(step, turn, world)
    if turn.has(Cue.LIST) and (turn.whole or not turn.gives_values):
        return None if turn.details else _list(step, turn, world)
    return _list(step, turn, world) if turn.references and not turn.has(Cue.CHANGE) else None


def _list(step: Step, turn: Understood, world: World) -> Step:
    found = [b for b in world.bookings if b.reference in turn.references or not turn.references]
    if not found:
        return step.say("booking.not_found" if turn.references else "booking.none")
    found.sort(key=selection.in_force(world).__contains__)
    return selection.listed(step.say("booking.list"), found[-selection.MAX_LISTED :])


def _change(step: Step, turn: Understood, world: World) -> Step | None:
    found = selection.meant(turn, world, by_day=False)
    last = step.state.task
    just_made = [booking for booking in found if last and booking.reference == last.reference]
    if just_made and turn.gives_values:
        found = just_made
    if not found and not (turn.whole or turn.references or turn.has(Cue.BOOKING, Cue.LIST)):
        return None
    if len(found) != 1:
        return selection.ask_which(step, found, Cue.CHANGE, world)
    task = task_of(found[0])
    updates = tuple(update for update in turn.updates if update.domain == task.domain)
    if all(update.is_empty for update in updates):
        step = step.say("booking.change_ask", booking=found[0])
    step = replace(flow.discard(step, task.domain).put(task), asked=prompts.CHANGE)
    return tasks.progress(step, replace(turn, updates=updates), world)
