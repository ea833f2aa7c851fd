"""What happens to a conversation around a turn: it ages, and the belief follows its tasks."""

from dataclasses import replace
from datetime import datetime, timedelta

from balcao.bot.dialogue.state import DAY_SLOTS, Conversation
from balcao.dst.belief import Belief

# After so long, no question of the bot's is still pending, and no task goes on unasked.
LEFT_AFTER = timedelta(hours=12)


def aged(state: Conversation, now: datetime) -> Conversation:
    if not state.at or now - state.at < LEFT_AFTER:
        return state
    tasks = {
        domain: task
        for domain, task in state.tasks.items()
        if task.stage == "booked" or domain in state.waiting or task is state.open_task
    }
    state = replace(state, tasks=tasks, active=state.active if state.active in tasks else None)
    state = replace(state, asked=None, answered=None, choices=(), earlier=(), reply=())
    return replace(state, topic=None, misses=0, paused=bool(state.open_task))


def belief_of(state: Conversation) -> Belief:
    """What the tasks hold, as the tracker's starting point for the next turn."""
    tasks = state.tasks.values()
    return Belief(
        slots={slot: value for task in tasks for slot, value in task.slots().items()},
        dates={DAY_SLOTS[t.domain]: t.day for t in tasks if t.day and t.domain in DAY_SLOTS},
        refused={
            t.slot(role): values for t in tasks for role, values in t.refused.items() if values
        },
        domain=state.active,
        offered={task.domain: task.venue for task in tasks if task.venue},
    )
