"""Database work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from sqlalchemy import Connection

from balcao.actions.database import Database

T = TypeVar("T")


class Transactions:
    """Calls a function in a thread, with a connection as its first argument."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.to_thread(_call, self._database.read(), work, *arguments)

    async def write(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.to_thread(_call, self._database.write(), work, *arguments)


def _call(scope: AbstractContextManager[Connection], work: Callable[..., T], *arguments: Any) -> T:
    with scope as connection:
        return work(connection, *arguments)
