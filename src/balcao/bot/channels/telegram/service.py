"""Starts the channel, and stops it without losing anything."""

import asyncio
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial

from telegram.error import BadRequest, Forbidden, TelegramError

from balcao.bot.channels.telegram.api import REJECTED_TOKEN, Api, pause_after, pauses
from balcao.bot.channels.telegram.chats import Chats
from balcao.bot.channels.telegram.polling import poll
from balcao.bot.channels.telegram.webhook import DEFAULT_PORT, MAX_BODY_BYTES, Webhook, read_secret
from balcao.bot.dialogue.commands import MENU
from balcao.bot.engine import Bot
from balcao.errors import BalcaoError
from balcao.progress import notify
from balcao.settings import Settings

START_ATTEMPTS = 6


def run(settings: Settings) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    asyncio.run(_check_settings(settings))
    with Bot.open(settings) as bot:
        bot.start_upkeep()
        asyncio.run(_serve_until_signalled(settings, bot))


async def serve(settings: Settings, bot: Bot, stop: asyncio.Event) -> None:
    """Serve until `stop` is set."""
    async with _connected(settings) as api:
        await _insist(partial(api.set_menu, MENU))
        await _serve_chats(settings, api, Chats(bot, api), stop)


async def _check_settings(settings: Settings) -> None:
    """Fail before the models load, which the first time means a download."""
    if settings.telegram_webhook:
        read_secret(settings)
    async with _connected(settings):
        pass


async def _serve_until_signalled(settings: Settings, bot: Bot) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(_set_from_signal, asyncio.get_running_loop(), stop))
    await serve(settings, bot, stop)


@asynccontextmanager
async def _connected(settings: Settings) -> AsyncIterator[Api]:
    """The library's errors can quote the token, so none leaves this block."""
    async with aclosing(Api(settings)) as api:
        try:
            await _insist(api.connect)
            yield api
        except REJECTED_TOKEN:
            raise BalcaoError(
                "Telegram rejected the bot token. Copy it again from @BotFather."
            ) from None
        except TelegramError as error:
            raise BalcaoError(
                f"Cannot start on the Bot API at {settings.telegram_api}: {api.describe(error)}"
            ) from None


async def _serve_chats(settings: Settings, api: Api, chats: Chats, stop: asyncio.Event) -> None:
    receive = _listen if settings.telegram_webhook else _poll
    watching = asyncio.create_task(chats.watch())
    watching.add_done_callback(lambda _: stop.set())
    try:
        await receive(settings, api, chats, stop)
    finally:
        await chats.close()
        await _end(watching)


async def _poll(settings: Settings, api: Api, chats: Chats, stop: asyncio.Event) -> None:
    await _insist(api.use_polling)
    notify(f"Polling as @{api.username}")
    polling = asyncio.create_task(poll(api, chats))
    polling.add_done_callback(lambda _: stop.set())
    await stop.wait()
    await _end(polling)


async def _listen(settings: Settings, api: Api, chats: Chats, stop: asyncio.Event) -> None:
    from balcao.bot.channels.server import HttpServer

    secret = read_secret(settings)
    server = HttpServer(Webhook(chats, secret).app, settings, DEFAULT_PORT, MAX_BODY_BYTES)
    serving = asyncio.create_task(server.serve())
    serving.add_done_callback(lambda _: stop.set())
    try:
        while not (server.started or serving.done()):
            await asyncio.sleep(0.01)
        if server.started:
            await _insist(partial(api.use_webhook, str(settings.telegram_webhook), secret))
            notify(f"Receiving by webhook as @{api.username}")
            await stop.wait()
    finally:
        # The webhook stays set: other replicas may be up, and Telegram keeps what none takes.
        server.should_exit = True
        await serving


async def _insist(call: Callable[[], Awaitable[None]]) -> None:
    """Make a start-up call, riding out a flood limit or a brief outage."""
    backoff = pauses()
    for _ in range(START_ATTEMPTS - 1):
        try:
            return await call()
        except (BadRequest, Forbidden, *REJECTED_TOKEN):
            raise
        except TelegramError as error:
            await asyncio.sleep(pause_after(error, backoff))
    return await call()


async def _end(task: asyncio.Task[None]) -> None:
    """Cancel a task, or raise the error that it ended with."""
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


def _set_from_signal(loop: asyncio.AbstractEventLoop, stop: asyncio.Event, *_: object) -> None:
    if not loop.is_closed():
        loop.call_soon_threadsafe(stop.set)
