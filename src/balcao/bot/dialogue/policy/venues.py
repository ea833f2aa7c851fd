"""Restaurants, hotels and attractions: list the options, describe one, and offer to book it."""

from dataclasses import replace

from balcao.actions.search import CONSTRAINTS, Found, Point, metres_between
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Offer, Say, Step, button
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy.details import tell
from balcao.bot.dialogue.policy.summary import complete
from balcao.bot.dialogue.state import Choice, Task
from balcao.bot.dialogue.turn import World
from balcao.knowledge_base.catalogue import Venue


def advance(step: Step, task: Task, world: World, brief: bool) -> Step:
    name = task.get("name")
    venue = world.catalogue.named(name, task.domain) if name else None
    if venue:
        return _with_venue(step, task.having(name=venue.name), venue, world, brief)
    if name and not brief:
        step = step.say("search.unknown", name=name, domain=task.domain)
    return _browse(step, task, world, brief and bool(task.shown))


def search(task: Task, world: World) -> Found:
    near = location(task.near, world)
    return world.search.find(
        task.domain,
        task.values,
        task.refused,
        firm=task.firm,
        order=task.order,
        near=near,
        offset=task.offset,
    )


def location(name: str | None, world: World) -> Point | None:
    venue = world.catalogue.named(name) if name else None
    return venue.location if venue else None


def distance(venue: Venue, task: Task, world: World) -> float | None:
    origin = location(task.near, world) if task.order == "near" else None
    return metres_between(venue.location, origin) if origin and venue.location else None


def _with_venue(step: Step, task: Task, venue: Venue, world: World, brief: bool) -> Step:
    if task.booking and task.domain != "attraction":
        return complete(step, task, world)
    if not brief:
        step = step.say("search.chosen", venue=venue)
    if task.domain != "attraction":
        return step.offer_to_book(task)
    known = tuple(detail for detail in ("address", "hours") if getattr(venue, detail) and not brief)
    # Questions about the attraction are likely to follow, so an interrupted task waits a turn.
    step = replace(step, closed=not brief and any(t.interrupted for t in step.state.tasks.values()))
    return step.add(*tell(task, known, world)).put(replace(task, stage="resting"))


def _browse(step: Step, task: Task, world: World, brief: bool) -> Step:
    found = search(task, world)
    if not found.venues:
        step = step.put(replace(task, shown=(), refused={}))
        return step.say("search.nothing", domain=task.domain).ask(prompts.CHANGE, None)
    task = replace(task, shown=tuple(venue.name for venue in found.venues))
    if found.total == 1 and not found.failed and not task.get("name"):
        venue = found.venues[0]
        step = step if brief else step.say("search.found_one", search=(task, 1))
        if task.booking and task.domain != "attraction":
            step = step if brief else step.say("search.chosen", venue=venue)
            task = task.having(name=venue.name)
        return _with_venue(step, task, venue, world, brief)
    if not brief:
        step = _list(step, task, found, world)
    offers = [Offer(name, Choice(Cue.PICK, str(n))) for n, name in enumerate(task.shown, 1)]
    if task.offset + len(found.venues) < found.total:
        offers.append(button("more", Cue.MORE))
    return step.put(task).ask(prompts.CHOICE, Say("ask.name", {"domain": task.domain}), offers)


def _list(step: Step, task: Task, found: Found, world: World) -> Step:
    wanted = [role for role in CONSTRAINTS if task.get(role)]
    facts = {"search": (task, found.total), "domain": task.domain}
    if task.offset:
        step = step.say("search.more")
    elif found.failed and len(wanted) == 1:
        step = step.say("search.no_match_at_all", **facts)
    elif found.failed:
        failed = Task(task.domain, {role: task.values[role] for role in found.failed})
        step = step.say("search.no_match", **facts, failed=failed)
    elif task.order:
        step = step.say(f"search.{task.order}", **facts, venue=task.near)
    else:
        some = found.total > len(found.venues)
        step = step.say("search.found_some" if some else "search.found", **facts)
    traits = [_traits(venue) for venue in found.venues]
    for venue in found.venues:
        metres = distance(venue, task, world)
        wording = "search.option_near" if metres is not None else "search.option"
        if metres is None and venue.address and traits.count(_traits(venue)) > 1:
            wording = "search.option_at"
        step = step.say(wording, venue=venue, metres=metres)
    if not (wanted or task.offset or task.order) and found.total > len(found.venues):
        step = step.say("search.narrow", **facts)
    return step


def _traits(venue: Venue) -> list[str | None]:
    return [getattr(venue, role) for role in CONSTRAINTS]
