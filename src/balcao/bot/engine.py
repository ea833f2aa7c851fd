"""Runs a turn: load the conversation, understand, then respond and store in one transaction."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from typing import Self
from weakref import WeakValueDictionary

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from balcao.actions.ledger import Ledger
from balcao.actions.webhook import Webhook
from balcao.bot.dialogue.events import Event, Forget, Vote
from balcao.bot.dialogue.manager import DialogueManager, Outcome
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Understood
from balcao.bot.intake import checked
from balcao.bot.masking import mask
from balcao.bot.messages import Incoming, Message
from balcao.bot.reply import Reply
from balcao.bot.store import Store, erasure, turns
from balcao.bot.store.notices import take_notices
from balcao.bot.store.scrubbing import scrub
from balcao.bot.upkeep import Upkeep, describe
from balcao.bot.watch import Watcher
from balcao.errors import BalcaoError, StoreError
from balcao.knowledge_base.retrieval import Faq
from balcao.settings import Settings

WATCH_SECONDS = 0.5
FLUSH_SECONDS = 1.0
WEBHOOK_SECONDS = 1.0
EXPIRY_SECONDS = 600.0

Within = Callable[[Connection, Reply], None]
Understand = Callable[[DialogueManager, Conversation, Incoming, datetime], Understood]

logger = logging.getLogger(__name__)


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
        self._watcher = Watcher(store)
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
    def faq(self) -> Faq:
        return self._watcher.knowledge.faq

    def handle(
        self,
        incoming: Incoming,
        *,
        within: Within | None = None,
        system: str | None = None,
        understand: Understand | None = None,
    ) -> Reply:
        """Take a turn, which is stored before this returns.

        `within` runs last in the turn's transaction, unless the message is a repeat. `system`
        stands in for the bot's last reply as the tracker's context. `understand` stands in for the
        models, for a caller that has done their work.
        """
        incoming = checked(incoming)
        understand = understand or partial(DialogueManager.understand, system=system)
        with self._registering:
            talking = self._talking.setdefault(
                (incoming.channel, incoming.sender), threading.Lock()
            )
        with talking:
            while True:
                try:
                    return self._attempt(incoming, within, understand)
                except _OvertakenError:
                    continue

    def _attempt(self, incoming: Incoming, within: Within | None, understand: Understand) -> Reply:
        """The models run before the transaction, which commits only if their input still holds."""
        with self.store.read() as connection:
            seen = turns.read_snapshot(connection, incoming)
            if repeat := turns.stored_reply(connection, incoming):
                return repeat
        conversation = _conversation(seen, incoming)
        incoming = replace(incoming, text=mask(incoming.text, conversation.awaits_contact))
        manager, now = self._watcher.knowledge.manager, self.settings.local_time()
        with _discreetly():
            understood = understand(manager, conversation, incoming, now)
        with self.store.write(flush=conversation.awaits_consent) as connection:
            # Only a turn makes a booking, and one taken since the snapshot would void this one.
            empty = not seen.has_bookings
            ledger = Ledger(connection, incoming.channel, incoming.sender, now, empty=empty)
            with _discreetly():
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
            self._scrub()
        return reply

    def _scrub(self) -> None:
        """The turn is committed, so a failure here must not be reported as its failure."""
        try:
            scrub(self.store)
        except StoreError as error:
            logger.warning("%s", error)

    def reload(self) -> None:
        """Switch to the current files and approvals. If that fails, nothing changes."""
        self._watcher.reload()

    def start_upkeep(self, *, warm: bool = True) -> None:
        """Watch files and approvals, flush, expire transcripts and send webhooks until `close`."""
        if warm:
            self._watcher.knowledge.warm()
        self._upkeep.repeat(self._watcher.poll, WATCH_SECONDS)
        self._upkeep.repeat(self.store.flush, FLUSH_SECONDS)
        self._upkeep.repeat(self.store.expire, EXPIRY_SECONDS)
        if self._webhook:
            send = partial(self._webhook.send_next, self.store)
            self._upkeep.repeat(send, WEBHOOK_SECONDS, drain=True)


@contextmanager
def _discreetly() -> Iterator[None]:
    """Keep a bug from ending the process, or from quoting the message in a traceback."""
    try:
        yield
    except BalcaoError, DBAPIError:
        raise
    except Exception as error:
        logger.error("%s", describe(error))
        raise BalcaoError("The turn failed, and nothing was stored. The log says where.") from None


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
