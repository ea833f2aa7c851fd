"""Button payloads. Each is a token of its meaning and of the state that it was offered in."""

import re
from hashlib import blake2b

from balcao.bot.dialogue.acts import Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.records import changed
from balcao.bot.dialogue.state import Choice, Conversation
from balcao.language.text import key

MAX_EARLIER = 10
PAYLOAD = re.compile(r"/b_[0-9a-f]+")

ABOUT_ENTRIES = (Cue.ENTRY, Cue.READ_MORE, Cue.UP, Cue.DOWN)
_NUMBER = re.compile(r"\[?(\d{1,2})[.)\]]?")


def with_choices(step: Step, before: Conversation, used: Choice | None) -> Step:
    """The step with its buttons, and with the older ones that still make sense."""
    state = step.state
    moment = repr((state.serial, state.asked, state.subject, state.task, state.contact))
    choices = tuple(_sealed(offer.choice, moment) for offer in step.offers)
    same_list = _listed(before) == _listed(state) and state.serial == before.serial
    older = (
        choice
        for choice in (*state.choices, *state.earlier)
        if (choice.cue in ABOUT_ENTRIES or (choice.cue is Cue.PICK and same_list))
        and not _spent(choice, used)
    )
    earlier = dict.fromkeys((*(_sealed(choice, "") for choice in step.unlisted), *older))
    return step.set(choices=choices, earlier=tuple(earlier)[:MAX_EARLIER])


def pressed(state: Conversation, payload: str) -> Choice | None:
    return next((c for c in (*state.choices, *state.earlier) if c.payload == payload), None)


def typed(state: Conversation, text: str) -> Choice | None:
    """The button of the last reply whose number or title this is."""
    if number := _NUMBER.fullmatch(text):
        place = int(number[1])
        return state.choices[place - 1] if 1 <= place <= len(state.choices) else None
    wanted = key(text) if state.choices else ""
    for choice, title in state.titles.items():
        if wanted and choice.cue is not Cue.YES and key(title) == wanted:
            return choice
    return None


def about_topic(state: Conversation, cue: Cue) -> Choice | None:
    """The latest choice of this kind about the last answer, with a button or without."""
    choices = (*state.choices, *state.earlier)
    return next((c for c in choices if c.cue is cue and c.argument == state.topic), None)


def _sealed(choice: Choice, moment: str) -> Choice:
    meaning = repr(choice) if choice.cue in ABOUT_ENTRIES else f"{choice!r}{moment}"
    token = blake2b(meaning.encode(errors="replace"), digest_size=5).hexdigest()
    return changed(choice, payload=f"/b_{token}")


def _listed(state: Conversation) -> object:
    task = state.task
    return task and task.stage != "booked" and (task.shown, task.rides)


def _spent(choice: Choice, used: Choice | None) -> bool:
    """An answer takes one vote, and each of its parts is read once."""
    if not used or choice.argument != used.argument:
        return False
    votes = (Cue.UP, Cue.DOWN)
    return (choice.cue in votes and used.cue in votes) or (
        choice == used and used.cue is Cue.READ_MORE
    )
