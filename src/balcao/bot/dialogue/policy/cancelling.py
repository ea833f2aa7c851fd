"""Cancels one booking or several: they are shown, and one yes cancels exactly those."""

from dataclasses import replace

from balcao.actions.ledger import Booking
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Say, Step, button
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy import flow, selection, tasks
from balcao.bot.dialogue.turn import Understood, World


def ask(step: Step, turn: Understood, world: World) -> Step | None:
    """Ask whether to cancel what the message names, or else drop the task that it means."""
    if turn.has(Cue.HOLD):
        return step.say("booking.kept")
    task, standing = step.state.open_task, selection.in_force(world)
    if turn.has(Cue.ALL) and standing:
        return _ask_for_all(step, turn, world)
    changing = task and task.reference and turn.has(Cue.BOOKING, Cue.LIST)
    only_open = task and not turn.references and not standing
    if only_open or (selection.about_open_task(step, turn) and not changing):
        step = flow.discard(step, *step.state.waiting) if turn.has(Cue.ALL) else step
        return tasks.drop(step, replace(turn, cues=frozenset({Cue.DROP}), whole=True), world)
    found = selection.meant(turn, world, by_day=True)
    domains = sorted(booking.domain for booking in found)
    each_named = turn.references or domains == sorted(selection.named_domains(turn))
    if len(found) == 1 or (found and each_named):
        return _confirm(step, found)
    return selection.ask_which(step, found, Cue.CANCEL, world)


def reply(step: Step, turn: Understood, world: World) -> Step | None:
    """The answer to the question that `ask` put."""
    if step.asked != prompts.CANCEL:
        return None
    several = " " in (step.state.subject or "")
    instead = turn.has(Cue.CANCEL) and selection.named_domains(turn)
    if turn.whole and turn.has(Cue.NO, Cue.HOLD, Cue.DROP) and not instead:
        return step.say("booking.kept_all" if several else "booking.kept")
    if not turn.agreed:
        return None
    if turn.has(Cue.ALL) and not several and len(standing := selection.in_force(world)) > 1:
        return _confirm(step, standing)  # it agrees to more than was shown
    return flow.cancel_next(step, world) or step.say("booking.not_found")


def _ask_for_all(step: Step, turn: Understood, world: World) -> Step:
    """If words narrow "all" and pick out no booking, the person chooses."""
    standing, found = selection.in_force(world), selection.meant(turn, world, by_day=True)
    days = {update.day for update in turn.updates if update.day}
    if days and any(booking.date not in days for booking in found):
        return selection.ask_which(step, standing, Cue.CANCEL, world)
    if turn.has(Cue.EXCEPT):
        shown = selection.asked_about(step.state, world) if step.asked == prompts.CANCEL else []
        others = [b for b in (shown if len(shown) > 1 else standing) if b not in found]
        if not (found and others):
            return selection.ask_which(step, standing, Cue.CANCEL, world)
        return _confirm(step, others)
    if not found:
        return step.say("booking.not_found")
    task = step.state.open_task
    if task and not (days or selection.named_domains(turn) or turn.has(Cue.LIST)):
        step = flow.discard(step, task.domain, *step.state.waiting)
        step = step if task.reference else step.say("task.dropped", domain=task.domain)
    return _confirm(step, found)


def _confirm(step: Step, found: list[Booking]) -> Step:
    question = Say("booking.cancel_ask", {"booking": found[0]})
    if len(found) > 1:
        step = selection.listed(step, found)
        question = Say("booking.cancel_all_ask", {"count": len(found)})
    step = step.set(subject=" ".join(booking.reference for booking in found))
    return step.ask(prompts.CANCEL, question, [button("cancel", Cue.YES), button("keep", Cue.NO)])
