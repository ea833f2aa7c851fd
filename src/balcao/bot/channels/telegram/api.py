"""The calls that the bot makes to the Bot API, through python-telegram-bot."""

import asyncio
import logging
import os
import re
import warnings
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, cast

import telegram
from telegram.constants import ChatAction
from telegram.error import EndPointNotFound, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from balcao.bot.channels.telegram.address import Address
from balcao.bot.channels.telegram.log import hide_from_logs, hide_token
from balcao.bot.channels.telegram.replies import Body
from balcao.bot.channels.telegram.updates import ALLOWED_UPDATES
from balcao.errors import InputError
from balcao.settings import Settings

MAX_CALLS = 32
MAX_HINTS = 256
POLL_SECONDS = 10
TIMEOUT_SECONDS = 15
FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 10.0
_TOKEN = re.compile(r"[\w:-]+", re.ASCII)

# The library reports a revoked token as a missing endpoint when it is called by name.
REJECTED_TOKEN = (InvalidToken, EndPointNotFound)


class Api:
    """Raises the library's errors. Once it exists, no log record holds the token."""

    def __init__(self, settings: Settings) -> None:
        token = _read_token(settings)
        hide_from_logs(token)
        # It logs a traceback for each error page of a proxy, and then raises the error too.
        logging.getLogger("telegram.request.BaseRequest").setLevel(logging.CRITICAL)
        os.environ["PTB_TIMEDELTA"] = "1"
        warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'", PTBUserWarning)
        self._bot = telegram.Bot(
            token,
            base_url=f"{settings.telegram_api.rstrip('/').removesuffix('/bot')}/bot",
            request=HTTPXRequest(MAX_CALLS, read_timeout=TIMEOUT_SECONDS),
        )
        self._calls = asyncio.Semaphore(MAX_CALLS)
        self._hints: set[asyncio.Task[None]] = set()

    @property
    def username(self) -> str:
        return self._bot.username

    def describe(self, error: TelegramError) -> str:
        return hide_token(str(error), self._bot.token)

    async def connect(self) -> None:
        await self._bot.initialize()

    async def set_menu(self, menu: Mapping[str, str]) -> None:
        await self._bot.set_my_commands([(name.lstrip("/"), about) for name, about in menu.items()])

    async def aclose(self) -> None:
        for hint in self._hints:
            hint.cancel()
        await self._bot.shutdown()

    async def use_polling(self) -> None:
        await self._bot.delete_webhook()

    async def use_webhook(self, url: str, secret: str) -> None:
        await self._bot.set_webhook(url, allowed_updates=ALLOWED_UPDATES, secret_token=secret)

    async def poll(self, offset: int | None) -> list[dict[str, Any]]:
        """Acknowledge the updates before `offset`, and wait for more."""
        parameters = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": ALLOWED_UPDATES}
        return await self._bot.do_api_request(
            "getUpdates", parameters, read_timeout=POLL_SECONDS + TIMEOUT_SECONDS
        )

    async def send(self, chat_id: int, body: Body) -> None:
        async with self._calls:
            if "text" in body:
                await self._bot.send_message(chat_id, body["text"], api_kwargs=body)
            else:
                await self._bot.send_venue(chat_id, **body)

    def show_typing(self, address: Address) -> None:
        if not self._calls.locked():
            action = partial(self._bot.send_chat_action, address.chat_id, ChatAction.TYPING)
            self._hint(partial(action, message_thread_id=address.thread_id))

    def answer_press(self, press_id: str, text: str | None = None) -> None:
        """Stop the button's spinner, showing `text` to the presser alone."""
        self._hint(partial(self._bot.answer_callback_query, press_id, text))

    def _hint(self, call: Callable[[], Awaitable[bool]]) -> None:
        """Make a call that no reply waits for, and whose loss does no harm."""

        async def attempt() -> None:
            with suppress(TelegramError):
                async with self._calls:
                    await call()

        if len(self._hints) < MAX_HINTS:
            task = asyncio.create_task(attempt())
            self._hints.add(task)
            task.add_done_callback(self._hints.discard)


def pauses() -> Iterator[float]:
    """The seconds to wait after each failure in a row."""
    pause = FIRST_PAUSE_SECONDS
    while True:
        yield pause
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


def pause_after(error: Exception, backoff: Iterator[float]) -> float:
    if isinstance(error, RetryAfter):
        return cast(timedelta, error.retry_after).total_seconds()
    return next(backoff)


def _read_token(settings: Settings) -> str:
    if settings.telegram_token is None:
        raise InputError("No bot token. Get one from @BotFather and set BALCAO_TELEGRAM_TOKEN.")
    token = settings.telegram_token.get_secret_value().strip()
    if not _TOKEN.fullmatch(token):
        raise InputError("The bot token is malformed. @BotFather's look like 123456:ABC-def_789.")
    return token
