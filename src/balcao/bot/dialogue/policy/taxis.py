"""Taxis: their ends may be other tasks' places, and their day that of the booking they serve."""

from dataclasses import replace

from balcao.bot.dialogue.acts import Offer, Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy.places import is_known, plans
from balcao.bot.dialogue.policy.summary import complete
from balcao.bot.dialogue.state import Choice, Conversation, Task
from balcao.bot.dialogue.turn import THERE, Understood, World
from balcao.dst.schema import ENDS
from balcao.settings import DOMAINS


def advance(step: Step, task: Task, world: World, brief: bool) -> Step:
    for role in ENDS:
        if not task.get(role):
            places = dict.fromkeys(plan.place for plan in plans(step.state, world))
            free = [place for place in places if place not in task.values.values()]
            offers = [Offer(place, Choice(Cue.PLACE, place)) for place in free[:3]]
            return step.ask_for(task, role, offers)
    if not (task.get("leaveat") or task.get("arriveby")):
        return step.ask_for(task, "leaveat")
    for place in (task.values[role] for role in ENDS):
        if not brief and not is_known(place, world):
            step = step.say("booking.unknown_place", name=place)
    return complete(step, replace(task, day=task.day or world.now.date()), world)


def connect(task: Task, state: Conversation, turn: Understood, world: World) -> Task:
    """Fill in what the person's other plans settle: "do hotel para lá, a tempo do jantar"."""
    known = plans(state, world)
    for role in ENDS:
        meant = task.get(role)
        if meant == THERE or meant in DOMAINS:
            others = (p for p in known if meant != THERE or p.place not in task.values.values())
            plan = next((p for p in others if meant in (THERE, p.domain)), None)
            task = task.without(*(end for end in ENDS if plan and task.get(end) == plan.place))
            task = task.having(**{role: plan.place}) if plan else task.without(role)
    table = next((p for p in known if p.domain == "restaurant" and p.time), None)
    if table and turn.has(Cue.IN_TIME) and table.place != task.get("departure"):
        task = task if task.get("destination") else task.having(destination=table.place)
    served = [p for p in known if p.day and p.place in map(task.get, ENDS)]
    served.sort(key=lambda plan: (plan.time is None, plan.place != task.get("destination")))
    if served and not task.day:
        task = replace(task, day=served[0].day)
    timed = task.get("leaveat") or task.get("arriveby")
    if served and turn.has(Cue.IN_TIME) and not timed and (due := served[0].time):
        return task.having(arriveby=due) if served[0].place == task.get("destination") else task
    if turn.has(Cue.NOW) and not timed:
        return replace(task.having(leaveat=f"{world.now:%H:%M}"), day=world.now.date())
    return task
