"""Long polling. The next poll is what acknowledges a batch, so it waits until that is stored."""

import asyncio
import time
from collections import deque

from telegram.error import Conflict, TelegramError

from balcao.bot.channels.telegram.api import REJECTED_TOKEN, Api, pause_after, pauses
from balcao.bot.channels.telegram.chats import SWEEP_SECONDS, Chats
from balcao.bot.channels.telegram.log import logger
from balcao.errors import BalcaoError, StoreError

SETTLING_SECONDS = 10
TOLERATED_CONFLICTS = 3
CONFLICT_WINDOW_SECONDS = 60


class Rivalry:
    """Telegram ends the older of two polls. The older bot insists, so that the newer one stops."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._conflicts: deque[float] = deque(maxlen=TOLERATED_CONFLICTS + 1)

    def must_yield(self) -> bool:
        now = time.monotonic()
        self._conflicts.append(now)
        recent = sum(now - moment < CONFLICT_WINDOW_SECONDS for moment in self._conflicts)
        return now - self._started < SETTLING_SECONDS or recent > TOLERATED_CONFLICTS


async def poll(api: Api, chats: Chats) -> None:
    offset, backoff, rivalry = None, pauses(), Rivalry()
    while True:
        while chats.is_full:
            logger.warning("Too many messages are waiting; new ones stay with Telegram for now.")
            await asyncio.sleep(SWEEP_SECONDS)
        try:
            updates = await api.poll(offset)
            await chats.accept(updates)
        except REJECTED_TOKEN:
            raise
        except Conflict:
            if rivalry.must_yield():
                raise BalcaoError(
                    "Conflict: another process is polling with this token, or has set a webhook. "
                    "Stop it; to run several replicas, set --telegram-webhook."
                ) from None
            logger.warning("Another process is polling with this token.")
        except (TelegramError, StoreError) as error:
            logger.warning("Updates are waiting at Telegram. %s", error)
            await asyncio.sleep(pause_after(error, backoff))
        else:
            # Ids restart after a quiet week, so an offset is kept no longer than it is needed.
            offset = updates[-1]["update_id"] + 1 if updates else None
            backoff = pauses()
