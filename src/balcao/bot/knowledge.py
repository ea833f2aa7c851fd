"""The dialogue manager with all that it knows, replaced whole when files or approvals change."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from balcao.bot.dialogue.manager import DialogueManager
from balcao.bot.review import approvals
from balcao.bot.routing import Router
from balcao.bot.store import Store
from balcao.dst.belief import Belief
from balcao.dst.tracker import Tracker, load_tracker
from balcao.knowledge_base import library
from balcao.knowledge_base.catalogue import Catalogue
from balcao.knowledge_base.retrieval import Faq
from balcao.settings import Settings

Stamp = frozenset[tuple[Path, int, int, int]]


class LazyTracker:
    """A tracker that loads when it is first needed, so that a question does not wait for it."""

    def __init__(self, settings: Settings, catalogue: Catalogue, stations: Iterable[str]) -> None:
        self._arguments = settings, catalogue, stations
        self._loading = threading.Lock()
        self._tracker: Tracker | None = None

    def load(self) -> Tracker:
        with self._loading:
            self._tracker = self._tracker or load_tracker(*self._arguments)
            return self._tracker

    def update(self, belief: Belief, system: str, user: str, **context: Any) -> Belief:
        return self.load().update(belief, system, user, **context)


@dataclass(frozen=True, slots=True)
class Version:
    """Everything that the knowledge depends on."""

    files: Stamp
    approvals: int

    @staticmethod
    def current(store: Store) -> Version:
        with store.read() as connection:
            revision = approvals.revision(connection)
        return Version(frozenset(_stamps(library.watched_paths(store.settings))), revision)


@dataclass(frozen=True, slots=True)
class Knowledge:
    version: Version
    faq: Faq
    manager: DialogueManager
    tracker: LazyTracker

    @staticmethod
    def load(store: Store) -> Knowledge:
        settings = store.settings
        version = Version.current(store)  # first, so that an edit made meanwhile is seen later
        with store.read() as connection:
            additions = approvals.additions(connection)
        catalogue = library.load_catalogue(settings)
        timetable = library.load_timetable(settings)
        faq = Faq.open(settings, additions)
        stations = timetable.stations if timetable else ()
        tracker = LazyTracker(settings, catalogue, stations)
        router = Router(settings, faq, catalogue, stations)
        manager = DialogueManager(settings, faq, router, tracker, catalogue, timetable)
        return Knowledge(version, faq, manager, tracker)

    def warm(self) -> None:
        """Load the models now, so that no turn waits for them."""
        self.faq.ask("Qual é o horário?")
        if self.manager.domains:
            self.tracker.update(Belief(), "", "Quero reservar uma mesa.")


def _stamps(paths: Iterable[Path]) -> Iterator[tuple[Path, int, int, int]]:
    for path in paths:
        with suppress(OSError):  # a missing file changes the stamp by its absence
            status = path.stat()
            yield path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
