"""Work that goes on beside the turns. Each job has a thread, so that none delays another."""

import logging
import math
import threading
import time
import traceback
from collections.abc import Callable

from balcao.errors import BalcaoError

STOP_SECONDS = 6
BREATH_SECONDS = 0.02

logger = logging.getLogger(__name__)


class Upkeep:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._deadline = math.inf
        self._threads: list[threading.Thread] = []

    def repeat(self, job: Callable[[], object], seconds: float, *, drain: bool = False) -> None:
        """Run a job now and every few seconds, and straight away while it returns a true value.

        With `drain`, `stop` gives it a last chance, so that a short-lived process does it too.
        """
        thread = threading.Thread(target=self._run, args=(job, seconds, drain), daemon=True)
        self._threads.append(thread)
        thread.start()

    def stop(self) -> None:
        self._deadline = time.monotonic() + STOP_SECONDS
        self._stopping.set()
        for thread in self._threads:
            thread.join(max(self._deadline - time.monotonic(), 0))

    def _run(self, job: Callable[[], object], seconds: float, drain: bool) -> None:
        reported = None
        while time.monotonic() < self._deadline:
            last = self._stopping.is_set()
            try:
                more, reported = job(), None
            except Exception as error:
                more, problem = False, describe(error)
                if problem != reported:
                    logger.warning("%s", problem)
                reported = problem
            if more:
                time.sleep(BREATH_SECONDS)  # lets other processes take SQLite's write lock
            elif last or (self._stopping.wait(seconds) and not drain):
                return


def describe(error: Exception) -> str:
    """A failure, fit for a log. Of an unforeseen one, which may quote a user, only its place."""
    if isinstance(error, BalcaoError | OSError):
        return str(error)
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Unexpected {type(error).__name__}, which is a bug in Balcão:\n{frames}".rstrip()
