"""Work that goes on beside the turns. Each job has a thread, so that none delays another."""

import logging
import threading
import traceback
from collections.abc import Callable

from balcao.errors import BalcaoError

STOP_SECONDS = 6

logger = logging.getLogger(__name__)


class Upkeep:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def repeat(self, job: Callable[[], object], seconds: float, *, at_once: bool = False) -> None:
        """Run a job every few seconds, and again without a pause while it returns a true value."""
        thread = threading.Thread(target=self._run, args=(job, seconds, at_once), daemon=True)
        self._threads.append(thread)
        thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join(STOP_SECONDS)

    def _run(self, job: Callable[[], object], seconds: float, busy: object) -> None:
        reported = None
        while not self._stopping.wait(0.01 if busy else seconds):
            try:
                busy, reported = job(), None
            except Exception as error:
                busy, problem = False, describe(error)
                if problem != reported:
                    logger.warning("%s", problem)
                reported = problem


def describe(error: Exception) -> str:
    """A failure, fit for a log. Of an unforeseen one, which may quote a user, its place."""
    if isinstance(error, BalcaoError):
        return str(error)
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Unexpected {type(error).__name__}, which is a bug in Balcão:\n{frames}".rstrip()
