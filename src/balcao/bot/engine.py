"""Runs a turn: load the conversation, understand, then respond and store in one transaction."""

import logging
import re
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import asdict, replace
from datetime import datetime
from typing import TYPE_CHECKING, Self
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from balcao.actions.ledger import Ledger
from balcao.actions.webhook import Webhook
from balcao.bot.dialogue.events import Event, Forget, Vote
from balcao.bot.dialogue.manager import Outcome
from balcao.bot.dialogue.state import Conversation
from balcao.bot.knowledge import Knowledge, Version
from balcao.bot.masking import mask
from balcao.bot.messages import MAX_MESSAGE_CHARACTERS, Incoming, Message
from balcao.bot.reply import Reply
from balcao.bot.store import Store, erasure, turns
from balcao.bot.store.notices import take_notices
from balcao.bot.upkeep import Upkeep
from balcao.errors import BalcaoError, InputError, StoreError
from balcao.language.text import clean
from balcao.settings import Settings

if TYPE_CHECKING:
    from balcao.knowledge_base.retrieval import Faq

MAX_ID_CHARACTERS = 256
WATCH_SECONDS = 0.5
WEBHOOK_SECONDS = 1.0
EXPIRY_SECONDS = 600.0

Within = Callable[[Connection, Reply], None]

logger = logging.getLogger(__name__)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class UnreadableConversationError(StoreError):
    """One conversation's state is damaged or from a newer release. Trying again will not help."""


class _OvertakenError(Exception):
    """Another process took a turn in this conversation first."""


class Bot:
    """The whole bot. Any number of threads, and of processes on one database, may share it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.settings = store.settings
        self._webhook = Webhook.from_settings(self.settings)
        self._knowledge = Knowledge.load(store)
        self._reloading = threading.Lock()
        self._seen = self._tried = self._knowledge.version
        self._talking: WeakValueDictionary[tuple[str, str], threading.Lock] = WeakValueDictionary()
        self._registering = threading.Lock()
        self._upkeep = Upkeep()

    @classmethod
    def open(cls, settings: Settings) -> Self:
        with ExitStack() as on_failure:
            bot = cls(on_failure.enter_context(Store.open(settings)))
            on_failure.pop_all()
        return bot

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._upkeep.stop()
        self.store.close()

    @property
    def faq(self) -> "Faq":
        return self._knowledge.faq

    def handle(
        self, incoming: Incoming, *, within: Within | None = None, system: str | None = None
    ) -> Reply:
        """Take a turn, which is stored before this returns.

        `within` runs last in the turn's transaction, unless the message is a repeat. `system`
        stands in for the bot's last reply as the tracker's context.
        """
        incoming = _checked(incoming)
        with self._registering:
            talking = self._talking.setdefault(
                (incoming.channel, incoming.sender), threading.Lock()
            )
        with talking:
            while True:
                try:
                    return self._attempt(incoming, within, system)
                except _OvertakenError:
                    continue

    def _attempt(self, incoming: Incoming, within: Within | None, system: str | None) -> Reply:
        """The models run before the transaction, which commits only if their input still holds."""
        with self.store.read() as connection:
            seen = turns.read_snapshot(connection, incoming)
            if repeat := turns.stored_reply(connection, incoming):
                return repeat
        conversation = _conversation(seen, incoming)
        incoming = replace(incoming, text=mask(incoming.text, conversation.awaits_contact))
        manager, now = self._knowledge.manager, self.settings.local_time()
        understood = manager.understand(conversation, incoming, now, system)
        with self.store.write() as connection:
            ledger = Ledger(connection, incoming.channel, incoming.sender, now)
            outcome = manager.respond(conversation, understood, now, ledger)
            if not turns.advance(connection, incoming, seen, outcome.conversation.to_json(), now):
                raise _OvertakenError
            if forgotten := Forget() in outcome.events:
                erasure.erase(connection, incoming.channel, incoming.sender, now)
                reply = Reply(outcome.route, outcome.messages, None, {}, ())
            else:
                reply = _reply(connection, incoming, seen, outcome, ledger)
                turns.add_turn(connection, incoming, reply, now)
                _add_events(connection, incoming, outcome.events, now)
            if within:
                within(connection, reply)
        if forgotten:
            self._after_forgetting(incoming)
        return reply

    def _after_forgetting(self, incoming: Incoming) -> None:
        """The turn is committed, so a failure here must not be reported as its failure."""
        try:
            erasure.scrub(self.store)
        except StoreError as error:
            logger.warning("%s", error)

    def reload(self) -> None:
        """Switch to the current files and approvals. If that fails, nothing changes."""
        with self._reloading:
            self._tried = Version.current(self.store)
            if self._tried != self._knowledge.version:
                fresh = Knowledge.load(self.store)
                fresh.warm()
                self._knowledge = fresh

    def start_upkeep(self, *, warm: bool = True) -> None:
        """Watch files and approvals, expire transcripts and send webhooks until `close`."""
        if warm:
            self._knowledge.warm()
        self._upkeep.repeat(self._watch, WATCH_SECONDS)
        self._upkeep.repeat(self.store.expire, EXPIRY_SECONDS, at_once=True)
        if self._webhook:
            self._upkeep.repeat(self.send_webhook, WEBHOOK_SECONDS, at_once=True)

    def send_webhook(self) -> bool:
        """Deliver one waiting booking event, and tell whether there may be more."""
        return self._webhook is not None and self._webhook.send_next(self.store)

    def _watch(self) -> None:
        """Reload once the files have stopped changing, so that none is read half-saved."""
        before, self._seen = self._seen, Version.current(self.store)
        if self._seen.files != before.files or self._seen == self._tried:
            return
        try:
            self.reload()
        except StoreError:
            self._tried = self._knowledge.version
            raise
        except BalcaoError as error:
            logger.warning("The knowledge base stays as it was. %s", error)


def _checked(incoming: Incoming) -> Incoming:
    if len(incoming.text) > MAX_MESSAGE_CHARACTERS:
        raise InputError(
            f"The message has {len(incoming.text):,} characters; "
            f"the limit is {MAX_MESSAGE_CHARACTERS:,}."
        )
    for name, value in (("sender", incoming.sender), ("message_id", incoming.message_id)):
        if value is not None and (
            not 0 < len(value) <= MAX_ID_CHARACTERS or _UNSTORABLE.search(value)
        ):
            raise InputError(f"The {name} must be text of 1 to {MAX_ID_CHARACTERS} characters.")
    text = clean(incoming.text)
    if not text and incoming.kind != "media":
        raise InputError("The message is empty.")
    return replace(incoming, text=text)


def _conversation(seen: turns.Snapshot, incoming: Incoming) -> Conversation:
    if seen.state is None:
        return Conversation()
    try:
        return Conversation.from_json(seen.state)
    except StoreError as error:
        if incoming.text in ("/recomecar", "/start"):
            return Conversation()
        raise UnreadableConversationError(f"{error} Send /recomecar to start afresh.") from None


def _reply(
    connection: Connection,
    incoming: Incoming,
    seen: turns.Snapshot,
    outcome: Outcome,
    ledger: Ledger,
) -> Reply:
    messages = outcome.messages
    if seen.has_notices:
        waiting = take_notices(connection, incoming.channel, incoming.sender, record=False)
        messages = (*(Message(notice.text) for notice in waiting), *messages)
    faq = outcome.faq.as_json() if outcome.faq else None
    return Reply(outcome.route, messages, faq, outcome.state, ledger.bookings())


def _add_events(
    connection: Connection, incoming: Incoming, events: Iterable[Event], now: datetime
) -> None:
    for event in events:
        kind = type(event).__name__.lower()
        if isinstance(event, Vote):
            kind = "up" if event.up else "down"
        fields = asdict(event)
        text = fields.get("text", incoming.text)
        turns.add_event(connection, incoming, now, kind, text, fields.get("entry_id"))
