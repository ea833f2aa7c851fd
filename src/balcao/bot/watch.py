"""Keeps the knowledge in step with its files and the operator's approvals."""

import logging
import threading

from balcao.bot.knowledge import Knowledge, Version
from balcao.bot.store import Store
from balcao.bot.upkeep import describe
from balcao.errors import StoreError

logger = logging.getLogger(__name__)


class Watcher:
    """A turn reads `knowledge` once, so it never sees half of a switch."""

    def __init__(self, store: Store) -> None:
        self.knowledge = Knowledge.load(store)
        self._store = store
        self._reloading = threading.Lock()
        self._seen = self.knowledge.version
        self._refused: Version | None = None

    def reload(self) -> None:
        with self._reloading:
            if Version.current(self._store) != self.knowledge.version:
                fresh = Knowledge.load(self._store)
                fresh.warm()
                if Version.current(self._store).files == fresh.version.files:
                    self.knowledge = fresh

    def poll(self) -> None:
        """Reload once the files have stopped changing, so that none is read half-saved."""
        before, self._seen = self._seen, Version.current(self._store)
        if self._seen.files != before.files or self._seen in (
            self.knowledge.version,
            self._refused,
        ):
            return
        try:
            self.reload()
        except StoreError:
            raise  # not the files' fault, so the next poll tries again
        except Exception as error:
            self._refused = self._seen
            logger.warning("The knowledge base stays as it was. %s", describe(error))
