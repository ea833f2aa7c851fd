"""Takes turns off the event loop: a bounded queue that keeps each conversation in order."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from fastapi import HTTPException

from balcao.bot.channels.web.metrics import Metrics
from balcao.bot.engine import Bot
from balcao.bot.messages import Incoming
from balcao.bot.reply import Reply

MAX_IN_HAND = 512
MAX_IN_HAND_PER_SENDER = 64
MAX_WAIT_SECONDS = 20
RETRY_SOON = {"Retry-After": "1"}


def turn_threads(bot: Bot) -> ThreadPoolExecutor:
    """More threads than cores only fight for the interpreter, unless turns wait on a network."""
    fewest = 2 if bot.store.file else 4
    return ThreadPoolExecutor(max(fewest, bot.settings.threads), "turn")


@dataclass(slots=True)
class _Lane:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # wakes its waiters in order
    in_hand: int = 0


class TurnQueue:
    def __init__(self, bot: Bot, metrics: Metrics) -> None:
        self._bot = bot
        self._metrics = metrics
        self._workers = turn_threads(bot)
        self._lanes: dict[tuple[str, str], _Lane] = {}
        self._in_hand = 0
        metrics.in_hand.set_function(lambda: self._in_hand)

    def close(self) -> None:
        self._workers.shutdown()

    async def take(self, incoming: Incoming) -> Reply:
        arrived = time.monotonic()
        reply = await self.run(
            incoming.channel, incoming.sender, partial(self._bot.handle, incoming)
        )
        self._metrics.count_turn(incoming.channel, reply, time.monotonic() - arrived)
        return reply

    async def run[T](self, channel: str, sender: str, job: Callable[[], T]) -> T:
        """Run a job after this person's earlier ones. One refused here has not been started."""
        if self._in_hand >= MAX_IN_HAND:
            raise _busy()
        lane = self._lanes.setdefault((channel, sender), _Lane())
        if lane.in_hand >= MAX_IN_HAND_PER_SENDER:
            raise HTTPException(429, "Too many of this sender's messages are waiting.", RETRY_SOON)
        deadline = time.monotonic() + MAX_WAIT_SECONDS
        self._in_hand += 1
        lane.in_hand += 1
        try:
            async with lane.lock:
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._workers, _unless_late, job, deadline)
        finally:
            self._in_hand -= 1
            lane.in_hand -= 1
            if not lane.in_hand:
                del self._lanes[channel, sender]


def _unless_late[T](job: Callable[[], T], deadline: float) -> T:
    if time.monotonic() > deadline:
        raise _busy()
    return job()


def _busy() -> HTTPException:
    return HTTPException(503, "The server is busy.", RETRY_SOON)
