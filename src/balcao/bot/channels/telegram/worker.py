"""Works through one chat: send what is unsent, then read the next message, and so on."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import Connection
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from balcao.bot.channels.telegram import inbox
from balcao.bot.channels.telegram.api import REJECTED_TOKEN, Api, pause_after, pauses
from balcao.bot.channels.telegram.inbox import AlreadyHandledError, Waiting
from balcao.bot.channels.telegram.log import logger
from balcao.bot.channels.telegram.outbox import Outbox, Unsent
from balcao.bot.channels.telegram.transactions import Transactions
from balcao.bot.engine import Bot, UnreadableConversationError
from balcao.bot.intake import MessageError
from balcao.bot.messages import Message
from balcao.bot.upkeep import describe
from balcao.errors import StoreError

TURN_THREADS = 6
TYPING_AFTER_SECONDS = 0.25
DAMAGED = Message("Não consigo retomar esta conversa. Envie /recomecar para começar de novo.")
FAILED = Message("Ocorreu um erro e essa mensagem não teve efeito. Tente de novo, por favor.")


class Worker:
    """Any number of replicas may work on one chat: each step succeeds in only one of them."""

    def __init__(self, bot: Bot, api: Api, outbox: Outbox) -> None:
        self._bot, self._api, self._outbox = bot, api, outbox
        self._database = Transactions(bot.store)
        self._threads = ThreadPoolExecutor(TURN_THREADS, "turn")

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)

    async def step(self, chat_id: int) -> bool:
        """Do the chat's next job, and tell whether this process had one."""
        job = await self._database.read(self._next_job, chat_id)
        if isinstance(job, Unsent):
            return await self._deliver(job)
        if job:
            await self._answer(job)
        return job is not None

    async def _answer(self, waiting: Waiting) -> None:
        """Only a slow turn shows "typing", which a quick one's reply would overtake."""
        loop = asyncio.get_running_loop()
        typing = loop.call_later(TYPING_AFTER_SECONDS, self._api.show_typing, waiting.address)
        try:
            await loop.run_in_executor(self._threads, self._take_turn, waiting)
        finally:
            typing.cancel()

    def _next_job(self, connection: Connection, chat_id: int) -> Unsent | Waiting | None:
        # In this order, a turn that another replica commits in between shows in the outbox.
        waiting = inbox.first(connection, chat_id)
        return self._outbox.first(connection, chat_id) or waiting

    def _take_turn(self, waiting: Waiting) -> None:
        def settle(connection: Connection, *messages: Message) -> None:
            inbox.remove(connection, waiting)
            self._outbox.add(connection, waiting.address, messages)

        try:
            self._bot.handle(waiting.incoming, within=lambda c, reply: settle(c, *reply.messages))
            return
        except AlreadyHandledError:
            return
        except UnreadableConversationError as error:
            logger.error("%s", error)
            apology = DAMAGED
        except StoreError:
            raise
        except MessageError as error:
            apology = Message(error.spoken)
        except Exception as error:  # One message must not block its chat for ever.
            logger.error("%s", describe(error))
            apology = FAILED
        with suppress(AlreadyHandledError), self._bot.store.write() as connection:
            settle(connection, apology)

    async def _deliver(self, reply: Unsent) -> bool:
        outbox = self._outbox
        if outbox.is_held_by_another(reply):
            return False
        if reply.holder is None and (wait := reply.held_until - time.time()) > 0:
            await asyncio.sleep(wait)
        elif outbox.is_safely_held(reply) or await self._database.write(outbox.take, reply):
            await self._send(reply)
        return True

    async def _send(self, reply: Unsent) -> None:
        outbox, write = self._outbox, self._database.write
        try:
            await self._api.send(reply.chat_id, reply.body)
        except REJECTED_TOKEN:
            raise
        except RetryAfter as error:
            until = time.time() + pause_after(error, pauses())
            with suppress(StoreError):
                await write(outbox.postpone, reply, until)
            await asyncio.sleep(until - time.time())
        except ChatMigrated as error:
            await write(outbox.redirect, reply.chat_id, error.new_chat_id)
        except Forbidden:  # The person blocked the bot, or the group removed it.
            await write(outbox.clear, reply.chat_id)
        except BadRequest as error:  # A NetworkError, but the same call would fail again.
            logger.warning("Telegram refused a reply, which was dropped: %s", error)
            await self._strike_off(reply)
        except TelegramError:
            raise
        except Exception as error:  # It was sent, and the library could not read the receipt.
            logger.error("%s", describe(error))
            await self._strike_off(reply)
        else:
            await self._strike_off(reply)

    async def _strike_off(self, reply: Unsent) -> None:
        """Keep trying, since a reply that stays in the outbox is sent again."""
        for pause in pauses():
            with suppress(StoreError):
                await self._database.write(self._outbox.remove, reply)
                return
            await asyncio.sleep(pause)
