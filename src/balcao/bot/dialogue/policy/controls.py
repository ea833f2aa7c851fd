"""Commands, and the yes or no that a prompt about erasing or continuing awaits."""

from dataclasses import replace

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Say, Step, button
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.events import Forget, Handover
from balcao.bot.dialogue.policy import flow, talk, tasks
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Understood, World

_NOTICES = {
    Cue.MEDIA: "talk.media",
    Cue.STALE: "talk.stale_button",
    Cue.UNKNOWN_COMMAND: "talk.unknown_command",
    Cue.REPEAT: "talk.nothing_to_repeat",
}


def command(step: Step, turn: Understood, world: World) -> Step | None:
    if not turn.cues:
        return None
    if notice := next((wording for cue, wording in _NOTICES.items() if turn.has(cue)), None):
        return step.say(notice)
    if turn.has(Cue.FORGET):
        offers = [button("forget", Cue.YES), button("keep", Cue.NO)]
        return step.ask(prompts.FORGET, Say("talk.forget_ask"), offers)
    if turn.has(Cue.RESTART):
        return Step(Conversation(serial=step.state.serial + 1)).say("talk.restarted")
    if turn.has(Cue.HUMAN) and turn.contact:
        return replace(step.say("talk.handover_contact"), closed=True)
    if turn.has(Cue.HUMAN):
        return replace(step.record(Handover()).say("talk.handover"), closed=True)
    if turn.has(Cue.START):
        return talk.greet(step, world)
    if turn.has(Cue.HELP):
        return step.say("talk.help" if world.domains else "talk.help_plain").say("talk.commands")
    return _status(step) if turn.has(Cue.STATUS) else None


def _status(step: Step) -> Step:
    tasks = [task for task in step.state.tasks.values() if task.stage == "open"]
    for task in tasks:
        wording = "task.status" if task.values or task.day else "task.status_bare"
        step = step.say(wording, domain=task.domain, task=task)
    return step if tasks else step.say("task.nothing_open")


def reply_to_erasure(step: Step, turn: Understood, world: World) -> Step | None:
    if step.asked != prompts.FORGET:
        return None
    if turn.agreed:
        return Step(Conversation()).record(Forget()).say("talk.forgotten")
    if turn.has(Cue.CANCEL) or (turn.whole and turn.has(Cue.NO, Cue.HOLD, Cue.DROP)):
        return step.say("talk.not_forgotten")
    return None


def left_task(step: Step, turn: Understood, world: World) -> Step | None:
    """A task that was left is continued only on request. A new request replaces it."""
    task = step.state.open_task
    if not (step.state.paused and task and turn.route == "booking"):
        return None
    if turn.has(Cue.LIST, Cue.BOOKING, Cue.CANCEL) or turn.references:
        return None
    step, asked = replace(step.set(paused=False), asked=None), step.asked == prompts.RESUME
    if turn.has(Cue.RESUME) or (asked and (turn.agreed or turn.has(Cue.YES))):
        if turn.whole:
            return flow.advance(step, task, world)
        return tasks.progress(step, turn, world)
    rest = flow.discard(step, task.domain, *step.state.waiting)
    if turn.whole and (turn.has(Cue.DROP) or (asked and turn.has(Cue.NO))):
        return rest.say("task.dropped", domain=task.domain)
    if any(update.named for update in turn.updates):
        return tasks.progress(rest, turn, world)
    return flow.ask_to_continue(step.set(paused=True))
