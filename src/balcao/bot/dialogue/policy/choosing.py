"""Moves within a list: "a segunda", "mais opções", "o mais barato", "perto do hotel"."""

from dataclasses import replace
from datetime import time

from balcao.actions.search import Order
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy import trains, venues
from balcao.bot.dialogue.policy.places import plans
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import THERE, Understood, World
from balcao.settings import DOMAINS

_ORDERS: dict[Cue, Order] = {Cue.CHEAP: "cheap", Cue.DEAR: "dear", Cue.NEAR: "near"}
_OTHERS = (Cue.MORE, Cue.NEITHER, Cue.ANOTHER)


def choose(step: Step, task: Task, turn: Understood, world: World) -> tuple[Step, Task]:
    """Apply the turn's pick, paging or ordering to a task."""
    if task.domain == "taxi":
        return step, task
    if task.domain == "train" and turn.has(Cue.LAST) and not task.get("arriveby"):
        return step, replace(task, window=(None, time.max), rides=(), ride=None)
    if task.domain == "train":
        return _among_trains(step, task, turn, world) if task.rides else (step, task)
    order = next((order for cue, order in _ORDERS.items() if turn.has(cue)), None)
    if (
        order
        and not (turn.pick and task.shown)
        and not any("name" in u.values for u in turn.updates)
    ):
        return _ordered(step, task, order, turn, world)
    if not task.shown and not task.get("name"):
        return step, task
    chosen = world.catalogue.named(task.get("name") or "", task.domain)
    if place := _place(step, len(task.shown), bool(chosen), turn):
        return step, task.having(name=task.shown[place - 1])
    if _wants_others(step, turn):
        return _next_page(step, task, world)
    return step, task


def _place(step: Step, count: int, chosen: bool, turn: Understood) -> int | None:
    """The option that the turn takes, from 1. Leaving it to the bot takes the first."""
    if turn.pick and abs(turn.pick) <= count:
        return turn.pick if turn.pick > 0 else count + 1 + turn.pick
    if chosen or not count or step.asked not in (prompts.CHOICE, prompts.OFFER, None):
        return None
    accepts = turn.agreed or turn.has(Cue.THAT, Cue.BOOK, Cue.YES)
    sized = any("bookpeople" in update.values for update in turn.updates)
    plain = not turn.gives_values
    leaves_it = turn.has(Cue.SKIP) and (plain or sized or turn.has(Cue.BOOK))
    insists = accepts and (count == 1 or step.state.misses > 0)
    return 1 if leaves_it or insists else None


def _wants_others(step: Step, turn: Understood) -> bool:
    refuses = (
        turn.has(Cue.NO) and step.asked == prompts.CHOICE and not turn.has(Cue.THANKS, Cue.BYE)
    )
    plain = turn.whole or not turn.gives_values
    return (turn.has(*_OTHERS) and plain) or (refuses and turn.cues == {Cue.NO} and turn.whole)


def _next_page(step: Step, task: Task, world: World) -> tuple[Step, Task]:
    if (name := task.get("name")) and world.catalogue.named(name, task.domain):
        refused = task.refused | {"name": (*task.refused.get("name", ())[-8:], name)}
        return step, replace(task.without("name"), refused=refused, offset=0, shown=())
    following = replace(task.without("name"), offset=task.offset + len(task.shown), shown=())
    if venues.search(following, world).venues:
        return step, following
    return step.say("search.no_more"), task


def _ordered(
    step: Step, task: Task, order: Order, turn: Understood, world: World
) -> tuple[Step, Task]:
    """Sort the list. "O mais barato", with its article, also takes the first."""
    near = _anchor(step, task, turn, world) if order == "near" else None
    if order == "near" and not venues.location(near, world):
        return (step.say("search.no_anchor") if turn.anchor else step), task
    listed = task.shown or step.asked == prompts.CHOICE
    if not (near or turn.has(Cue.BEST)) and turn.whole:
        task = task.without("pricerange")
    task = replace(task.without("name"), order=order, near=near, offset=0, shown=())
    if near:
        task = replace(task, refused=task.refused | {"name": (near,)})
    found = venues.search(task, world)
    if not (turn.has(Cue.BEST) and listed and found.venues):
        return step, task
    best = found.venues[0]
    step = step.say(f"search.best_{order}", venue=best, metres=venues.distance(best, task, world))
    return step, replace(task.having(name=best.name), shown=tuple(v.name for v in found.venues))


def _anchor(step: Step, task: Task, turn: Understood, world: World) -> str | None:
    if turn.anchor and turn.anchor not in (THERE, *DOMAINS):
        return turn.anchor
    if not turn.anchor:
        return None
    others = (plan for plan in plans(step.state, world) if plan.domain != task.domain)
    return next((p.place for p in others if turn.anchor in (THERE, p.domain)), task.near)


def _among_trains(step: Step, task: Task, turn: Understood, world: World) -> tuple[Step, Task]:
    if turn.has(Cue.FAST):
        ride = min(task.rides, key=lambda r: r.arrival - r.departure)
        step = step.say("train.chosen", ride=ride, day=task.day) if ride == task.ride else step
        return step, replace(task, ride=ride)
    if turn.has(Cue.CHEAP, Cue.DEAR):
        return step.say("train.no_fares"), task
    if place := _place(step, len(task.rides), bool(task.ride), turn):
        return step, replace(task, ride=task.rides[place - 1])
    if not (turn.has(Cue.EARLIER, Cue.LATER) or _wants_others(step, turn)):
        return step, task
    backwards = task.window[1] if task.window else task.get("arriveby") and not task.get("leaveat")
    earlier = turn.has(Cue.EARLIER) or (bool(backwards) and not turn.has(Cue.LATER))
    if task.ride and not turn.has(Cue.EARLIER, Cue.LATER):
        window = task.window or (task.clock("leaveat"), task.clock("arriveby"))
        return step, replace(task, ride=None, rides=(), window=window)
    other = trains.paged(replace(task, rides=(task.ride,)) if task.ride else task, earlier)
    if other and (found := trains.search(other, world)).journeys and not found.failed:
        return step, replace(other, rides=())
    return step.say("train.no_more"), task
