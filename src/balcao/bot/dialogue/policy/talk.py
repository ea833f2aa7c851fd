"""Small talk, and the choices offered when the bot keeps failing to understand."""

from dataclasses import replace

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import RESUME_OR_DROP, Offer, Say, Step, button
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.state import Choice
from balcao.bot.dialogue.turn import Understood, World

MISSES_BEFORE_MENU = 2

_REPLIES = (Cue.INSULT, Cue.IDENTITY, Cue.PRESENCE, Cue.WELLBEING, Cue.THANKS)


def small_talk(step: Step, turn: Understood, world: World) -> Step:
    task = step.state.open_task
    if turn.has(Cue.BYE):
        if task and task.booking:
            step = step.say("task.unrecorded", domain=task.domain)
        elif task:
            step = step.put(replace(task, stage="resting"))
        return replace(step.say("talk.bye"), closed=True)
    if turn.has(Cue.GREET):
        step = step.say("talk.greeting_again") if task else greet(step, world)
    if cue := next((cue for cue in _REPLIES if turn.has(cue)), None):
        if task and cue is Cue.THANKS and not task.booking:
            step = step.put(replace(task, stage="resting"))
        return step.say(f"talk.{cue}")
    if step.acts:
        return step
    if not turn.whole:
        step = step.set(misses=step.state.misses + 1)
        return step.say("talk.not_understood" if task else "talk.chat")
    if turn.has(Cue.MORE) and step.state.topic:
        return step.say("faq.complete")
    if turn.has(Cue.NO, Cue.HOLD, Cue.DROP, Cue.UP, Cue.YES, Cue.NEITHER):
        return step.say("talk.all_right")
    return step.say("talk.go_on")


def greet(step: Step, world: World) -> Step:
    greeting = world.settings.greeting
    return step.say("faq.text", text=greeting) if greeting else step.say("talk.greeting")


def without_task(step: Step, turn: Understood, world: World) -> Step:
    """A message about bookings that names nothing to find or book."""
    if turn.details:
        return step.say("detail.which")
    if turn.has(Cue.THANKS, Cue.BYE, Cue.NO, Cue.HOLD) or (turn.agreed and not turn.has(Cue.BOOK)):
        return small_talk(step, replace(turn, whole=True), world)
    if step.state.task and turn.asks:
        return step.say("detail.unknown_any")
    return step.ask(prompts.MENU, Say("task.which_domain"), _domains(world))


def menu(step: Step, world: World) -> Step:
    """Replace a reply's question with choices that always work."""
    if step.state.asked == prompts.CHOICE:
        offers = [*step.offers, button("drop", Cue.DROP)]
    elif step.state.open_task:
        offers = list(RESUME_OR_DROP)
    else:
        offers = _domains(world)
    offers += [button("help", Cue.HELP), button("human", Cue.HUMAN)]
    asked = prompts.CHOICE if step.state.asked == prompts.CHOICE else prompts.MENU
    return step.order(None).ask(asked, Say("talk.menu"), offers)


def _domains(world: World) -> list[Offer]:
    return [
        Offer(Say("button.domain", {"domain": domain}), Choice(Cue.DOMAIN, domain))
        for domain in world.domains
    ]
