"""Turns that need no model: commands, buttons and messages made of known phrases alone."""

from dataclasses import replace

from balcao.bot.dialogue import buttons, prompts
from balcao.bot.dialogue.commands import COMMANDS
from balcao.bot.dialogue.cues import Cue, Said
from balcao.bot.dialogue.state import Choice, Conversation
from balcao.bot.dialogue.turn import Understood, Update
from balcao.bot.messages import Incoming, Route
from balcao.language.text import fold

CONTROLS = frozenset({Cue.REPEAT, Cue.RESTART, Cue.HELP, Cue.STATUS, Cue.HUMAN, Cue.FORGET})
SOCIAL = frozenset(
    {Cue.GREET, Cue.THANKS, Cue.BYE, Cue.PRESENCE, Cue.WELLBEING, Cue.IDENTITY, Cue.INSULT}
)
_REPLIES = frozenset({Cue.YES, Cue.NO, Cue.HOLD, Cue.DROP, Cue.UP, Cue.DOWN})
_FAQ_CUES = (*buttons.ABOUT_ENTRIES, Cue.NEITHER)


def signal(state: Conversation, incoming: Incoming) -> Understood | None:
    """Media, a command, or a button that was pressed or typed. An edit presses nothing."""
    text = incoming.text
    if incoming.kind == "media":
        return Understood(cues=frozenset({Cue.MEDIA}))
    pressing = incoming.kind == "text"
    if choice := pressing and (buttons.pressed(state, text) or buttons.typed(state, text)):
        return chosen(state, choice)
    if not (text.startswith("/") and text[1:2].isalpha()):
        return None
    cue = COMMANDS.get(fold(text.split()[0]), Cue.UNKNOWN_COMMAND)
    if buttons.PAYLOAD.fullmatch(text):
        cue = Cue.STALE
    route: Route = "booking" if cue in (Cue.LIST, Cue.CANCEL) else "smalltalk"
    return Understood(route, frozenset({cue}))


def chosen(state: Conversation, choice: Choice) -> Understood:
    cue = choice.cue
    if cue in _FAQ_CUES:
        return Understood(route="faq", choice=choice)
    talk = cue in CONTROLS or state.asked == prompts.FORGET
    turn = Understood(route="smalltalk" if talk else "booking")
    if cue is Cue.PICK:
        return replace(turn, pick=int(choice.argument))
    if cue is Cue.DOMAIN:
        return replace(turn, updates=(Update(choice.argument, named=True),))
    if cue is Cue.PLACE:
        domain, _, role = (state.asked or "").partition("-")
        return replace(turn, updates=(Update(domain, {role: choice.argument}),))
    cues = frozenset({Cue.CANCEL if cue is Cue.ALL else cue})
    return replace(
        turn, cues=cues, agreed=cue is Cue.YES, references=tuple(choice.argument.split())
    )


def about_answers(state: Conversation, said: Said, pick: int | None) -> Understood | None:
    """A choice among suggestions, a vote or "ver mais", in words."""
    cues = said.cues - {Cue.THANKS}
    if state.asked == prompts.MENU and pick:
        return chosen(state, state.options[pick - (pick > 0)])
    if (
        state.asked == prompts.MENU
        and not state.open_task
        and said.is_plain_yes()
        and cues == {Cue.YES}
    ):
        return Understood("booking", frozenset({Cue.REPEAT}))
    if state.asked == prompts.SUGGEST:
        *entries, neither = state.choices
        if pick and abs(pick) <= len(entries):
            return chosen(state, entries[pick - (pick > 0)])
        if cues and cues <= {Cue.NO, Cue.NEITHER, Cue.DOWN, Cue.ANOTHER}:
            return chosen(state, neither)
        accepts = said.is_plain_yes() or cues == {Cue.THAT}
        if accepts and len(entries) == 1:
            return chosen(state, entries[0])
        if accepts and not state.open_task:
            return Understood("faq", frozenset({Cue.REPEAT}))
    if state.route == "booking" or said.domains or said.details:
        return None
    reads_on = cues == {Cue.MORE} or (not state.open_task and cues in ({Cue.RESUME}, {Cue.YES}))
    votes = [cue for cue in (Cue.DOWN, Cue.UP) if cue in cues and cues <= _REPLIES]
    cue = Cue.READ_MORE if reads_on else votes[0] if votes and not said.is_plain_yes() else None
    choice = buttons.about_topic(state, cue) if cue else None
    if not choice and cues == {Cue.MORE} and state.topic and state.route == "faq":
        return Understood(cues=cues)
    return chosen(state, choice) if choice else None


def route_of(state: Conversation, said: Said, pick: int | None, books: bool) -> Route | None:
    """The route of a message made of known phrases, or None if it may be a question after all."""
    cues = said.cues
    if said.domains or said.details or pick:
        follows_answer = state.route == "faq" and not said.domains and not pick
        changes_detail = Cue.CHANGE in cues and not (state.open_task or said.domains)
        unattached = said.details and (not state.task or follows_answer or changes_detail)
        return "booking" if books and not unattached else None
    if cues & CONTROLS or state.asked == prompts.FORGET:
        return "smalltalk"
    agrees = said.is_plain_yes()
    if not cues and not agrees:
        return None
    if cues <= SOCIAL and not agrees:
        return "smalltalk"
    in_task = state.open_task or state.asked == prompts.CANCEL
    if cues - SOCIAL <= _REPLIES:
        just_booked = state.task and state.route == "booking" and agrees and Cue.THANKS not in cues
        return "booking" if in_task or just_booked else "smalltalk"
    if cues & {Cue.BOOK, Cue.BOOKING, Cue.LIST, Cue.CANCEL, Cue.CHANGE}:
        return "booking" if books else None
    return "booking" if state.task and (in_task or state.route == "booking") else "smalltalk"
