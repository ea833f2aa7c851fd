"""A turn of a search or a booking: take its values and its choice, and ask what comes next."""

from dataclasses import replace

from balcao.bot.dialogue import acts
from balcao.bot.dialogue.acts import Say, Step, button
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy import answers, flow, talk
from balcao.bot.dialogue.policy.choosing import choose
from balcao.bot.dialogue.policy.details import tell
from balcao.bot.dialogue.policy.limits import TIME_ROLES
from balcao.bot.dialogue.policy.merging import BOOKING_ROLES, merge
from balcao.bot.dialogue.policy.summary import job_for
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import Understood, Update, World
from balcao.dst.schema import SLOTS
from balcao.knowledge_base.catalogue import VENUE_DOMAINS

_SAID_BACK = (*BOOKING_ROLES, *TIME_ROLES, "departure", "destination")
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
    if turn.whole or not turn.updates:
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
    if task and turn.agreed and step.asked == acts.CONFIRM:
        return _confirm(step, task, turn, world)
    if task and step.asked == acts.CONTACT and turn.contact:
        return flow.advance(step.set(contact=turn.contact), task, world, brief=True)
    if task and (declined := _decline(step, task, turn, world)):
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
    task = _subject(step, turn)
    if told := list(tell(task, turn.details, world)):
        return step.add(*told)
    booking = next((b for b in world.bookings if b.reference == task.reference), None)
    if booking and booking.status != "cancelled" and (turn.agreed or turn.edit):
        return step.say("booking.already", booking=booking)
    return talk.without_task(step, turn, world)


def _subject(step: Step, turn: Understood) -> Task:
    """The task that a request for details is about. Only a venue has an address or a phone."""
    tasks = step.state.tasks
    named = [tasks[u.domain] for u in turn.updates if u.named and u.domain in tasks]
    task = named[0] if named else step.state.task
    assert task
    if named or task.domain in VENUE_DOMAINS or {"price", "ride", "hours"} & {*turn.details}:
        return task
    venues = (other for other in reversed(tasks.values()) if other.venue)
    return task if task.domain == "taxi" and task.stage == "booked" else next(venues, task)


def _confirm(step: Step, task: Task, turn: Understood, world: World) -> Step:
    """Book, unless the summary no longer stands, as when its time has passed meanwhile."""
    again = flow.advance(step, task, world, brief=True)
    if again.state.asked != acts.CONFIRM or again.state.task != task:
        return again
    job = replace(job_for(step, task, world), kind="book")
    further = [update for update in turn.updates if update.domain != task.domain]
    return _queue(step, [Update(task.domain), *further], turn, world).order(job)


def _decline(step: Step, task: Task, turn: Understood, world: World) -> Step | None:
    """A no or a "not yet" that changes nothing."""
    if any(not u.is_empty or u.domain != task.domain for u in turn.updates) or turn.pick:
        return None
    if turn.asks and not turn.has(Cue.CHANGE):
        return None
    if turn.has(Cue.MORE, Cue.ANOTHER, Cue.NEITHER, Cue.EARLIER, Cue.LATER, Cue.CHEAP):
        return None
    offers = [button("resume", Cue.RESUME), button("drop", Cue.DROP)]
    if turn.has(Cue.CHANGE) or turn.roles:
        return _ask_to_change(step, task, turn) or step.ask(acts.CHANGE, Say("ask.change"), offers)
    if not turn.has(Cue.NO, Cue.HOLD) or turn.details or turn.impossible:
        return None
    if step.asked == acts.OFFER or (turn.has(Cue.HOLD, Cue.THANKS, Cue.BYE) and not task.booking):
        return step.put(replace(task, stage="resting")).say("talk.all_right")
    if step.asked == acts.CHOICE and turn.cues == {Cue.NO} and turn.whole:
        return None
    return step.say("booking.held").ask(acts.CHANGE, None, offers)


def _ask_to_change(step: Step, task: Task, turn: Understood) -> Step | None:
    """ "Quero mudar a hora" asks for the new one. The old one stands until it is given."""
    roles = (role for role in turn.roles if role == "day" or task.slot(role) in SLOTS)
    return step.ask_for(task, role) if (role := next(roles, None)) else None


def _queue(step: Step, updates: list[Update], turn: Understood, world: World) -> Step:
    """Keep for later a message's further requests, and a booking that its first interrupts."""
    interrupted = step.state.open_task
    active, waiting = step.state.active, list(step.state.waiting)
    if updates and interrupted and interrupted.booking and active != updates[0].domain:
        step = step.put(replace(interrupted, interrupted=True))
        waiting.insert(0, interrupted.domain)
    for update in reversed(updates[1:]):
        step = step.put(merge(step.state, update, turn, world))
        waiting.insert(0, update.domain)
    return step.set(active=active, waiting=tuple(dict.fromkeys(waiting)))


def _work(step: Step, update: Update, turn: Understood, world: World) -> Step:
    old = step.state.tasks.get(update.domain)
    continued = step.state.open_task is old and old is not None
    step = step if continued or update.domain == step.state.active else replace(step, asked=None)
    wants = turn.has(Cue.BOOK) or (step.asked == acts.OFFER and (turn.agreed or turn.has(Cue.YES)))
    booking = (update.booking or wants) and not turn.has(Cue.HOLD)
    if booking and update.domain == "attraction":
        step = step.say("search.not_bookable")
    update = replace(update, booking=booking and update.domain != "attraction")
    merged = merge(step.state, update, turn, world)
    before = len(step.acts)
    step, task = choose(step, merged, turn, world)
    step = step.add(*(Say(f"refuse.{reason}") for reason in turn.impossible))
    unchanged = continued and task == old
    restated = (update.named or not update.is_empty) and step.asked == acts.CHOICE
    if unchanged and len(step.acts) == before and not (turn.details or restated):
        step = _stalled(step, task, update, turn)
    start = len(step.acts)
    known = (
        old and step.state.active == old.domain and (task.venue, task.ride) == (old.venue, old.ride)
    )
    brief = (unchanged and not (restated and not turn.details)) or bool(
        known and (task.venue or task.ride) and "name" not in update.values
    )
    step = flow.advance(step, task, world, brief=brief)
    return _with_asides(step, start, update, turn, world)


def _with_asides(step: Step, start: int, update: Update, turn: Understood, world: World) -> Step:
    """Add what was understood before a reply's body, and the details asked for after it."""
    task = step.state.task
    assert task
    body = step.acts[start:]
    noted = {r: v for r, v in task.values.items() if r in _SAID_BACK and r in update.values}
    day = task.day if update.day else None
    lead = []
    if (
        (noted or day)
        and step.state.asked != acts.CONFIRM
        and not task.rides
        and task.stage == "open"
    ):
        name = {"name": task.values["name"]} if _newly_named(step, update, turn) else {}
        lead.append(Say("task.noted", {"task": Task(task.domain, name | noted, day)}))
    elif _newly_named(step, update, turn) and step.state.asked in SLOTS and not body:
        lead.append(Say("task.noted", {"task": Task(task.domain, {"name": task.values["name"]})}))
    if later := [u.domain for u in turn.updates if u.domain in step.state.waiting]:
        lead.append(Say("task.later", {"domain": later[0]}))
    told = [act for act in tell(_subject(step, turn), turn.details, world) if act not in body]
    middle = (*told, *body) if step.state.asked == acts.CONFIRM else (*body, *told)
    return replace(step, acts=(*step.acts[:start], *lead, *middle))


def _newly_named(step: Step, update: Update, turn: Understood) -> bool:
    task = step.state.task
    chosen = "name" in update.values or bool(turn.pick) or turn.has(Cue.SKIP, Cue.THAT)
    return bool(task and task.get("name") and chosen and step.state.asked != acts.CHOICE)


def _stalled(step: Step, task: Task, update: Update, turn: Understood) -> Step:
    """Say why a message did not move the task on, before its question is asked again."""
    if turn.has(Cue.RESUME, Cue.SAME_PLACE) or step.asked in (None, acts.MENU, acts.SUGGEST):
        return step
    if step.asked == acts.CHANGE and (turn.agreed or not update.is_empty):
        return step
    if step.asked == acts.CONTACT:
        return step.say("task.contact_needed")
    if step.asked == acts.CONFIRM and not (turn.asks and not turn.has(Cue.YES, Cue.BOOK)):
        return step.say("booking.confirm_plainly")
    if turn.has(Cue.SKIP) and step.asked in SLOTS:
        return step.say("task.needed")
    if turn.asks and update.is_empty and not turn.has(Cue.BOOK, Cue.YES):
        return step.say("detail.unknown_any")
    if not update.is_empty or update.named:
        return step
    step = step.set(misses=step.state.misses + 1)
    accepts = turn.agreed or turn.has(Cue.YES, Cue.THAT, Cue.BOOK)
    return step if accepts else step.say("talk.not_understood")
