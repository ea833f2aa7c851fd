"""A turn of a search or a booking: take its values and its choice, and ask what comes next."""

from dataclasses import replace

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Say, Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy import answers, flow, remarks, talk
from balcao.bot.dialogue.policy.choosing import choose
from balcao.bot.dialogue.policy.declining import decline
from balcao.bot.dialogue.policy.details import tell
from balcao.bot.dialogue.policy.merging import merge
from balcao.bot.dialogue.policy.summary import job_for
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import Understood, Update, World

_MOVES = (Cue.CHEAP, Cue.DEAR, Cue.NEAR, Cue.MORE, Cue.ANOTHER, Cue.BOOK, Cue.RETURN)


def drop(step: Step, turn: Understood, world: World) -> Step | None:
    """Give up a task, and go on with whatever else the message asks for."""
    if not turn.has(Cue.DROP):
        return None
    tasks = step.state.tasks
    task = next((tasks[domain] for domain in turn.dropped if domain in tasks), step.state.task)
    if not task or task.stage == "booked":
        step = step.say("talk.all_right") if turn.whole else step
    elif task.reference:
        step = flow.discard(step, task.domain).say("task.change_dropped", reference=task.reference)
    else:
        step = flow.discard(step, task.domain).say("task.dropped", domain=task.domain)
    if turn.whole or not any(update.named or not update.is_empty for update in turn.updates):
        return step if step.acts else step.say("talk.all_right")
    return progress(replace(step, asked=None), replace(turn, cues=turn.cues - {Cue.DROP}), world)


def progress(step: Step, turn: Understood, world: World) -> Step | None:
    if turn.route != "booking":
        return None
    step = answers.in_passing(step, turn, world)
    if refused := [u.domain for u in turn.updates if u.domain not in world.domains]:
        step = step.say("talk.not_offered", domain=refused[0])
        turn = replace(turn, updates=tuple(u for u in turn.updates if u.domain in world.domains))
        if not turn.updates:
            return step
    task = step.state.open_task
    if task and turn.agreed and step.asked == prompts.CONFIRM:
        return _confirm(step, task, turn, world)
    if task and step.asked == prompts.CONTACT and turn.contact:
        return flow.advance(step.set(contact=turn.contact), task, world, brief=True)
    if task and (declined := decline(step, task, turn)):
        return declined
    updates = [u for u in turn.updates if _is_request(u, step, turn)]
    acts_on = turn.details or turn.pick or turn.agreed or turn.has(Cue.YES, Cue.THAT, *_MOVES)
    if not updates and not acts_on and turn.has(Cue.THANKS, Cue.BYE):
        return talk.small_talk(step, turn, world)
    if not updates and not step.state.task:
        return talk.without_task(step, turn, world)
    if not updates and not task and not _takes_up(step, turn):
        return _about_last(step, turn, world)
    first = updates[0] if updates else Update(step.state.active or "")
    return _work(_queue(step, updates, turn, world), first, turn, world)


def _is_request(update: Update, step: Step, turn: Understood) -> bool:
    """Whether an update asks for something, and does not merely name a domain in passing."""
    if turn.details and update.is_empty and update.domain in step.state.tasks:
        return False
    known = step.state.tasks.get(update.domain)
    same = known and not update.refused and update.values.items() <= known.values.items()
    if known and known.stage == "booked" and same and not update.day and turn.details:
        return False
    return not update.is_empty or update.named or bool(turn.impossible)


def _takes_up(step: Step, turn: Understood) -> bool:
    """Whether a message with no values goes back to a task that was resting or booked."""
    task = step.state.task
    if task and task.stage == "booked":
        return turn.has(Cue.RETURN)
    return bool(turn.pick) or turn.has(*_MOVES, Cue.RESUME)


def _about_last(step: Step, turn: Understood, world: World) -> Step:
    task = remarks.subject(step, turn)
    if told := list(tell(task, turn.details, world)):
        return step.add(*told)
    booking = world.booking(task.reference)
    if booking and booking.status != "cancelled" and (turn.agreed or turn.edit):
        return step.say("booking.already", booking=booking)
    return talk.without_task(step, turn, world)


def _confirm(step: Step, task: Task, turn: Understood, world: World) -> Step:
    """Book, unless the summary no longer stands, as when its time has passed meanwhile."""
    again = flow.advance(step, task, world, brief=True)
    if again.state.asked != prompts.CONFIRM or again.state.task != task:
        return again
    job = replace(job_for(step, task, world), kind="book")
    further = [update for update in turn.updates if update.domain != task.domain]
    return _queue(step, [Update(task.domain), *further], turn, world).order(job)


def _queue(step: Step, updates: list[Update], turn: Understood, world: World) -> Step:
    """Keep for later a message's further requests, and a booking that its first interrupts."""
    interrupted = step.state.open_task
    active, waiting = step.state.active, list(step.state.waiting)
    if updates and interrupted and interrupted.booking and active != updates[0].domain:
        step = step.put(replace(interrupted, interrupted=True))
        waiting.insert(0, interrupted.domain)
    ahead, further = step, []
    for update in updates if len(updates) > 1 else ():  # each may refer to those before it
        further.append(merge(ahead.state, update, turn, world))
        ahead = ahead.put(further[-1])
    for task in reversed(further[1:]):
        step = step.put(task)
        waiting.insert(0, task.domain)
    return step.set(active=active, waiting=tuple(dict.fromkeys(waiting)))


def _work(step: Step, update: Update, turn: Understood, world: World) -> Step:
    old = step.state.tasks.get(update.domain)
    current = old if update.domain == step.state.active else None
    step = step if current else replace(step, asked=None)
    agrees, takes_it = turn.agreed or turn.has(Cue.YES), turn.whole and turn.cues == {Cue.THAT}
    accepts = step.asked == prompts.OFFER and (agrees or takes_it) and not turn.asks
    booking = (update.booking or turn.has(Cue.BOOK) or accepts) and not turn.has(Cue.HOLD)
    if booking and update.domain == "attraction":
        step = step.say("search.not_bookable")
    merged = merge(step.state, replace(update, booking=booking), turn, world)
    chose, task = choose(step, merged, turn, world)
    chose = chose.add(*(Say(f"refuse.{reason}") for reason in turn.impossible))
    restated = (update.named or not update.is_empty) and step.asked in (prompts.CHOICE, None)
    unchanged = task == current and (bool(turn.details) or not restated)
    if unchanged and chose.acts == step.acts and not turn.details:
        chose = remarks.stalled(chose, task, update, turn)
    settled = (task.venue or task.ride) and not (restated and not task.booking)
    known = current and (task.venue, task.ride) == (current.venue, current.ride)
    brief = unchanged or bool(settled and known and "name" not in update.values)
    step = flow.advance(chose, task, world, brief=brief)
    return remarks.around(step, len(chose.acts), old, update, turn, world)
