"""What a reply says around its body: what was understood, the details, or why nothing moved."""

from collections.abc import Iterator
from dataclasses import replace

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Say, Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy.details import tell
from balcao.bot.dialogue.policy.limits import TIME_ROLES
from balcao.bot.dialogue.policy.merging import BOOKING_ROLES
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import Understood, Update, World
from balcao.dst.schema import ENDS, SLOTS
from balcao.knowledge_base.catalogue import VENUE_DOMAINS

_SAID_BACK = (*BOOKING_ROLES, *TIME_ROLES, *ENDS)


def around(
    step: Step, start: int, old: Task | None, update: Update, turn: Understood, world: World
) -> Step:
    """Add to a step whose acts from `start` on are the body. Details stay clear of a summary."""
    body = step.acts[start:]
    lead = list(_noted(step, old, update, named=any("venue" in act.facts for act in body)))
    if later := [u.domain for u in turn.updates if u.domain in step.state.waiting]:
        lead.append(Say("task.later", {"domain": later[0]}))
    if update.returns:
        lead.append(Say("task.return_later"))
    told = [act for act in tell(subject(step, turn), turn.details, world) if act not in body]
    middle = (*told, *body) if step.state.asked == prompts.CONFIRM else (*body, *told)
    return replace(step, acts=(*step.acts[:start], *lead, *middle))


def _noted(step: Step, old: Task | None, update: Update, *, named: bool) -> Iterator[Say]:
    """Say back the new values that neither a summary nor a list of trains is about to show."""
    task = step.state.task
    if not task or task.rides or task.stage != "open" or step.state.asked == prompts.CONFIRM:
        return
    before = old.values if old and old.stage != "booked" else {}
    roles = _SAID_BACK if named or step.state.asked == prompts.CHOICE else ("name", *_SAID_BACK)
    values = {r: v for r, v in task.values.items() if r in roles and before.get(r) != v}
    noted = Task(task.domain, values, task.day if update.day else None)
    if noted.day or any(map(noted.get, roles)):
        yield Say("task.noted", {"task": noted})


def subject(step: Step, turn: Understood) -> Task:
    """The task that a request for details is about. Only a venue has an address or a phone."""
    tasks = step.state.tasks
    named = [tasks[u.domain] for u in turn.updates if u.named and u.domain in tasks]
    task = named[0] if named else step.state.task
    assert task
    if named or task.domain in VENUE_DOMAINS or {"price", "ride", "hours"} & {*turn.details}:
        return task
    venues = (other for other in reversed(tasks.values()) if other.venue)
    return task if task.domain == "taxi" and task.stage == "booked" else next(venues, task)


def stalled(step: Step, task: Task, update: Update, turn: Understood) -> Step:
    """Say why a message did not move the task on, before its question is asked again."""
    if turn.has(Cue.RESUME) or step.asked in (None, prompts.MENU, prompts.SUGGEST):
        return step
    if step.asked == prompts.CHANGE and (turn.agreed or not update.is_empty):
        return step
    if step.asked == prompts.CONTACT:
        return step.say("task.contact_needed")
    if step.asked == prompts.CONFIRM and not (turn.asks and not turn.has(Cue.YES, Cue.BOOK)):
        return step.say("booking.confirm_plainly")
    if turn.has(Cue.SKIP) and step.asked in SLOTS:
        return step.say("task.needed")
    if turn.asks and update.is_empty and (task.venue or task.ride) and not turn.has(Cue.BOOK):
        return step.say("detail.unknown_any")
    if not update.is_empty or update.named:
        return step
    step = step.set(misses=step.state.misses + 1)
    accepts = turn.agreed or turn.has(Cue.YES, Cue.THAT, Cue.BOOK)
    return step if accepts else step.say("talk.not_understood")
