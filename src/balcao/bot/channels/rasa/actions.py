"""The actions. They differ only in how the message is understood; the rest is the bot's turn."""

import asyncio
import json
import re
from collections.abc import Callable
from concurrent.futures import Executor
from datetime import datetime
from functools import partial
from itertools import takewhile
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from balcao.bot.channels.rasa.slots import SLOT_NAMES, read_request
from balcao.bot.dialogue.buttons import PAYLOAD
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.manager import DialogueManager
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Question, Understood
from balcao.bot.engine import Bot
from balcao.bot.intake import MessageError
from balcao.bot.messages import Incoming, Message
from balcao.bot.reply import Reply

CHANNEL = "rasa"
PREFIX = "action_balcao_"

# Rasa reads a payload as an intent with entities, so ours travel inside one.
_BUTTON = re.compile(rf'/balcao_button\{{"balcao_payload": "({PAYLOAD.pattern})"\}}')
_RASA_BUTTONS = {"/affirm": "sim", "/deny": "não"}

Events = list[dict[str, Any]]
Reading = Callable[[Tracker, DialogueManager, Conversation, Incoming, datetime], Understood]


def _question(
    tracker: Tracker, manager: DialogueManager, state: Conversation, sent: Incoming, now: datetime
) -> Understood:
    result = manager.faq.ask(sent.text, topic=state.topic)
    return Understood(route="faq", questions=(Question(sent.text, result),))


def _request(
    tracker: Tracker,
    manager: DialogueManager,
    state: Conversation,
    sent: Incoming,
    now: datetime,
    booking: bool,
) -> Understood:
    turn = read_request(manager, tracker.slots, now.date(), booking)
    return turn or _without_consent(manager.understand(state, sent, now))


def _reply(
    tracker: Tracker, manager: DialogueManager, state: Conversation, sent: Incoming, now: datetime
) -> Understood:
    """A typed yes counts only if it answers the bot, and not something else that Rasa said."""
    turn = manager.understand(state, sent, now)
    before = _actions_by_message(tracker)[1]
    interrupted = before and not any(name.startswith(PREFIX) for name in before)
    return _without_consent(turn) if interrupted and not PAYLOAD.fullmatch(sent.text) else turn


def _without_consent(turn: Understood) -> Understood:
    """A yes that cannot count gets the question again."""
    return Understood(route=turn.route, cues=frozenset({Cue.REPEAT})) if turn.agreed else turn


_READINGS: dict[str, Reading] = {
    "faq": _question,
    "search": partial(_request, booking=False),
    "book": partial(_request, booking=True),
    "reply": _reply,
}


class BalcaoAction(Action):
    def __init__(self, kind: str, bot: Bot, threads: Executor) -> None:
        self._kind, self._bot, self._threads = kind, bot, threads

    @classmethod
    def all(cls, bot: Bot, threads: Executor) -> list[BalcaoAction]:
        return [cls(kind, bot, threads) for kind in _READINGS]

    def name(self) -> str:
        return PREFIX + self._kind

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        # The words that led to a summary must not also be taken as the answer to it.
        answered = any(name.startswith(PREFIX) for name in _actions_by_message(tracker)[0])
        if self._kind == "reply" and answered:
            return []
        loop = asyncio.get_running_loop()
        try:
            reply = await loop.run_in_executor(self._threads, self._take_turn, tracker)
        except MessageError as error:
            dispatcher.utter_message(error.spoken)
            return []
        for message in reply.messages:
            dispatcher.utter_message(message.text, buttons=_buttons(message))
        return self._slot_events(tracker, reply)

    def _take_turn(self, tracker: Tracker) -> Reply:
        text = str(tracker.latest_message.get("text") or "")
        if pressed := _BUTTON.fullmatch(text):
            text = pressed[1]
        elif not text and self._kind in ("search", "book"):
            text = f"/{self._kind}"
        message_id = tracker.latest_message.get("message_id")
        once = f"{self._kind}:{message_id}" if message_id else None
        incoming = Incoming(CHANNEL, tracker.sender_id, _RASA_BUTTONS.get(text, text), "text", once)
        return self._bot.handle(incoming, understand=partial(_READINGS[self._kind], tracker))

    def _slot_events(self, tracker: Tracker, reply: Reply) -> Events:
        """The bot keeps the task, so the slots are emptied lest they leak into the next one."""
        used = () if self._kind == "faq" else SLOT_NAMES
        values: dict[str, Any] = dict.fromkeys(n for n in used if tracker.slots.get(n) is not None)
        values["balcao_decision"] = reply.faq["decision"] if reply.faq else None
        values["balcao_bookings"] = [booking.as_json() for booking in reply.bookings]
        return [SlotSet(name, value) for name, value in values.items() if name in tracker.slots]


def _buttons(message: Message) -> list[dict[str, str]]:
    return [
        {"title": b.title, "payload": f"/balcao_button{json.dumps({'balcao_payload': b.payload})}"}
        for b in message.buttons
    ]


def _actions_by_message(tracker: Tracker) -> list[list[str]]:
    """The actions that have run since the latest message, and those for the message before."""
    events = reversed(tracker.events)
    spans = [list(takewhile(lambda e: e.get("event") != "user", events)) for _ in range(2)]
    names = [[str(e.get("name")) for e in span if e.get("event") == "action"] for span in spans]
    return [[name for name in span if name != "action_listen"] for span in names]
