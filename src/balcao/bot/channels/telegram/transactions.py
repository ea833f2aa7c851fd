"""Database work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from typing import Any

from sqlalchemy import Connection

from balcao.actions.database import Database


class Transactions:
    """Calls a function in a thread, with a connection as its first argument."""

    def __init__(self, database: Database, threads: Executor | None = None) -> None:
        self._database, self._threads = database, threads

    async def read[T](self, work: Callable[..., T], *arguments: Any) -> T:
        return await self._call(self._database.read(), work, *arguments)

    async def write[T](self, work: Callable[..., T], *arguments: Any) -> T:
        return await self._call(self._database.write(), work, *arguments)

    async def _call[T](
        self, scope: AbstractContextManager[Connection], work: Callable[..., T], *arguments: Any
    ) -> T:
        def call() -> T:
            with scope as connection:
                return work(connection, *arguments)

        return await asyncio.get_running_loop().run_in_executor(self._threads, call)
