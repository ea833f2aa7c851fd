"""Keeps the conversation moving: the open task's next question, or the next task."""

from dataclasses import replace

from balcao.actions.ledger import Booking
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import BREAK, RESUME_OR_DROP, Job, Say, Step, button
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy import selection, taxis, trains, venues
from balcao.bot.dialogue.policy.limits import within_limits
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import World


def advance(step: Step, task: Task, world: World, *, brief: bool = False) -> Step:
    """Take a task as far as its values allow. `brief` leaves out what was already shown."""
    task, reasons = within_limits(replace(task, stage="open", interrupted=False), world)
    flow = {"train": trains, "taxi": taxis}.get(task.domain, venues)
    waiting = tuple(domain for domain in step.state.waiting if domain != task.domain)
    return flow.advance(step.add(*reasons).set(waiting=waiting), task, world, brief)


def will_resume(step: Step) -> bool:
    """Whether a digression is followed by the open task's question. Browsing is not insisted on."""
    task = step.state.open_task
    if not task or step.asked == prompts.RESUME:
        return False
    if step.state.paused:
        return task.booking and step.state.route != "faq"
    browsing = not task.booking and (task.shown or task.rides or task.venue)
    return not browsing or step.state.route == "booking"


def resume(step: Step, world: World) -> Step:
    """End a reply that asks nothing with the open task's question, or start a waiting task."""
    state = step.state
    if state.asked or step.job or step.closed:
        return step
    if not state.open_task:
        return next_task(step, world)
    if not will_resume(step):
        return step
    if state.paused:
        return ask_to_continue(step.add(BREAK))
    step = step.add(BREAK).say("task.back", domain=state.active)
    return advance(step, state.open_task, world, brief=True)


def next_task(step: Step, world: World) -> Step:
    """Take up a waiting task. A summary that the person once walked away from is not put to them
    unasked, so that a repeated yes cannot book it."""
    task = next((step.state.tasks[d] for d in step.state.waiting if d in step.state.tasks), None)
    if not task:
        return step
    taken = advance(step.add(BREAK).say("task.next", domain=task.domain), task, world)
    if task.interrupted and taken.state.asked == prompts.CONFIRM:
        return ask_to_continue(replace(step, state=taken.state).add(BREAK).set(paused=True))
    return taken if taken.state.asked else next_task(taken, world)


def ask_to_continue(step: Step) -> Step:
    task = step.state.open_task
    assert task
    wording = "ask.resume" if task.values or task.day else "ask.resume_bare"
    return step.ask(
        prompts.RESUME, Say(wording, {"domain": task.domain, "task": task}), RESUME_OR_DROP
    )


def discard(step: Step, *domains: str) -> Step:
    state = step.state
    return step.set(
        tasks={domain: task for domain, task in state.tasks.items() if domain not in domains},
        waiting=tuple(domain for domain in state.waiting if domain not in domains),
        active=None if state.active in domains else state.active,
        serial=state.serial + 1,
    )


def cancel_next(step: Step, world: World) -> Step | None:
    """Cancel one more of the bookings that the person agreed to cancel, if any is left."""
    booking = next(iter(selection.asked_about(step.state, world)), None)
    return step.order(Job("cancel", booking.request, booking.reference)) if booking else None


def settle(step: Step, result: Booking | bool, world: World) -> Step:
    """Complete a step with what the ledger made of its job: a booking, or whether there is room."""
    job, task = step.job, step.state.task
    assert job
    step = step.order(None)
    if result is True:
        return step
    if result is False:
        assert task
        venue = world.catalogue.named(job.request.name, task.domain)
        kept = tuple(act for act in step.acts if "request" not in act.facts)
        facts = {"venue": venue, "people": job.request.people, "domain": task.domain}
        offers = [button("more", Cue.ANOTHER), button("drop", Cue.DROP)]
        return (
            replace(step, acts=kept).say("refuse.full", **facts).ask(prompts.CHANGE, None, offers)
        )
    if job.kind == "cancel":
        made = [d for d, t in step.state.tasks.items() if t.reference == result.reference]
        step = discard(step, *made).say("booking.cancelled", booking=result)
        return cancel_next(step, world) or resume(step, world)
    assert task
    booked = replace(task, stage="booked", reference=result.reference)
    step = step.put(replace(booked, returns=False, return_day=None))
    wording = "booking.changed" if job.reference else "booking.recorded"
    step = step.set(serial=step.state.serial + 1).say(wording, booking=result, domain=task.domain)
    if task.returns:
        return advance(step.add(BREAK).say("task.return"), task.reversed(), world)
    return next_task(step, world)
