"""The policy: a pure function from a state and an understood turn to a new state and acts."""

from balcao.bot.dialogue.acts import Step
from balcao.bot.dialogue.policy import answers, bookings, cancelling, controls, flow, talk, tasks
from balcao.bot.dialogue.records import changed
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Understood, World

# Each takes the turn or returns None. The first that takes it decides.
_HANDLERS = (
    controls.command,
    controls.reply_to_erasure,
    cancelling.reply,
    answers.follow_up,
    answers.answer,
    controls.left_task,
    bookings.manage,
    tasks.drop,
    tasks.progress,
)


def decide(state: Conversation, turn: Understood, world: World) -> Step:
    """The turn's acts and the next state. If the step has a job, `settle` completes it."""
    start = Step(changed(state, asked=None), state.asked)
    step = next(filter(None, (handler(start, turn, world) for handler in _HANDLERS)), None)
    step = step or talk.small_talk(start, turn, world)
    if step.state.misses == state.misses:
        step = step.set(misses=0)
    elif step.state.misses >= talk.MISSES_BEFORE_MENU:
        step = talk.menu(step, world)
    return flow.resume(step, world)
