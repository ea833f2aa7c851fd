"""A no, a "not yet" or a wish to change something, that gives no new value."""

from dataclasses import replace

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import RESUME_OR_DROP, Say, Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import Understood
from balcao.dst.schema import SLOTS


def decline(step: Step, task: Task, turn: Understood) -> Step | None:
    if any(not u.is_empty or u.domain != task.domain for u in turn.updates) or turn.pick:
        return None
    if turn.asks and not turn.has(Cue.CHANGE):
        return None
    if turn.has(Cue.MORE, Cue.ANOTHER, Cue.NEITHER, Cue.EARLIER, Cue.LATER, Cue.CHEAP, Cue.NEAR):
        return None
    if turn.has(Cue.CHANGE) or turn.roles:
        asking = _ask_to_change(step, task, turn)
        return asking or step.ask(prompts.CHANGE, Say("ask.change"), RESUME_OR_DROP)
    if not turn.has(Cue.NO, Cue.HOLD) or turn.details or turn.impossible:
        return None
    if step.asked == prompts.OFFER or (
        turn.has(Cue.HOLD, Cue.THANKS, Cue.BYE) and not task.booking
    ):
        return step.put(replace(task, stage="resting")).say("talk.all_right")
    if step.asked == prompts.CHOICE and turn.cues == {Cue.NO} and turn.whole:
        return None
    return step.say("booking.held").ask(prompts.CHANGE, None, RESUME_OR_DROP)


def _ask_to_change(step: Step, task: Task, turn: Understood) -> Step | None:
    """Ask for the value named, as in "mudar a hora". The old one stands until then."""
    roles = (role for role in turn.roles if role == "day" or task.slot(role) in SLOTS)
    return step.ask_for(task, role) if (role := next(roles, None)) else None
