"""The whole bot on a throw-away database, so that no trial touches real bookings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import SecretStr

from balcao.bot.engine import Bot
from balcao.bot.messages import Incoming
from balcao.bot.reply import Reply
from balcao.bot.store import erasure
from balcao.settings import Settings

CHANNEL = "test"
SENDER = "user"
MONDAY_MORNING = datetime(2026, 10, 12, 10, 0)


class Sandbox:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._settings = bot.settings
        self._senders: set[str] = set()

    def say(
        self,
        text: str,
        sender: str = SENDER,
        kind: Literal["text", "edit", "media"] = "text",
        system: str | None = None,
    ) -> Reply:
        self._senders.add(sender)
        return self._bot.handle(Incoming(CHANNEL, sender, text, kind), system=system)

    def set_clock(self, now: datetime) -> None:
        self._bot.settings = self._settings.model_copy(update={"now": now})

    def reset(self) -> None:
        """Erase every conversation and booking, and put the clock back."""
        self._bot.settings = self._settings
        with self._bot.store.write() as connection:
            while self._senders:
                erasure.erase(connection, CHANNEL, self._senders.pop(), self._settings.local_time())


@contextmanager
def open_sandbox(settings: Settings, now: datetime = MONDAY_MORNING) -> Iterator[Sandbox]:
    """The clock stands at `now`, unless the settings fix it. No webhook is told of anything."""
    with TemporaryDirectory(prefix="balcao-") as folder:
        apart = {
            "db": SecretStr(f"sqlite:///{Path(folder) / 'sandbox.db'}"),
            "booking_webhook": None,
            "booking_webhook_secret": None,
            "now": settings.now or now,
        }
        with Bot.open(settings.model_copy(update=apart)) as bot:
            yield Sandbox(bot)


def reply_text(reply: Reply) -> str:
    return "\n".join(message.text for message in reply.messages)


def button_titles(reply: Reply) -> list[str]:
    return [button.title for message in reply.messages for button in message.buttons]
