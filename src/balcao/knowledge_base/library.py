"""Which FAQs, venues and timetable the settings select: built-in, sample or the operator's own."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from balcao.errors import InputError
from balcao.knowledge_base.catalogue import Catalogue
from balcao.knowledge_base.downloads import fetch
from balcao.knowledge_base.entries import Entry, Source
from balcao.knowledge_base.faq import read_faq
from balcao.knowledge_base.sources import KNOWN_SOURCES
from balcao.knowledge_base.timetable import Timetable
from balcao.knowledge_base.venues import open_venues, read_stations
from balcao.progress import notify
from balcao.settings import Settings

SAMPLE = Path(__file__).with_name("sample")
AIA_BDE = "aia-bde/AIA-BDE_v2.1.txt"
BACEN_FAQ = "bacen/faqperguntas.json"
VENUE_FILES = tuple(
    f"multiwoz-pt/services/{name}.json" for name in ("restaurants", "hotels", "attractions")
)
STATIONS = "multiwoz-pt/services/trains.json"
GTFS = "cp/gtfs.zip"
SHIPPED = (AIA_BDE, BACEN_FAQ, *VENUE_FILES, STATIONS, GTFS)


def faq_paths(settings: Settings) -> list[Path]:
    if settings.faq and not settings.builtin:
        return list(settings.faq)
    return [*settings.faq, *_packaged(settings, "faq.csv", AIA_BDE, BACEN_FAQ)]


def venue_paths(settings: Settings) -> list[Path]:
    if _stands_alone(settings) or (settings.venues and not settings.builtin):
        return list(settings.venues)
    return [*settings.venues, *_packaged(settings, "venues.csv", *VENUE_FILES)]


def timetable_path(settings: Settings) -> Path | None:
    if "train" not in settings.domains:
        return None
    if settings.timetable or _stands_alone(settings):
        return settings.timetable
    return _packaged(settings, "gtfs", GTFS)[0]


def watched_paths(settings: Settings) -> list[Path]:
    """Every file in use, so that a server can tell when to reload."""
    timetable = timetable_path(settings)
    feed = sorted(timetable.iterdir()) if timetable and timetable.is_dir() else [timetable]
    return [*faq_paths(settings), *venue_paths(settings), *filter(None, feed)]


def fetch_builtin(settings: Settings) -> None:
    """Download whatever chatting needs, so that a `DownloadError` comes before any other work."""
    watched_paths(settings)
    if _uses_builtin_timetable(settings):
        fetch(settings, STATIONS)


def read_entries(settings: Settings) -> list[Entry]:
    """Every entry, answered or not. An id that an earlier file took gets its file's name first."""
    entries: dict[str, Entry] = {}
    for path in dict.fromkeys(faq_paths(settings)):
        for entry in _read(settings, read_faq, path):
            while entry.id in entries:
                entry = replace(entry, id=f"{path.stem}:{entry.id}")
            entries[entry.id] = entry
    return list(entries.values())


def load_entries(settings: Settings) -> list[Entry]:
    """The entries that the bot can answer with."""
    entries = read_entries(settings)
    answered = [entry for entry in entries if entry.answer]
    if not answered:
        raise InputError(f"No entry in {', '.join(map(str, faq_paths(settings)))} has an answer.")
    if empty := len(entries) - len(answered):
        notify(f"Entries left out for lack of an answer: {empty}. 'balcao data check' lists them.")
    return answered


def load_sources(entries: Iterable[Entry]) -> dict[str, Source]:
    names = dict.fromkeys(entry.source for entry in entries)
    return {name: KNOWN_SOURCES.get(name) or Source(name) for name in names}


def load_catalogue(settings: Settings) -> Catalogue:
    reader = partial(open_venues, cache=settings.cache)
    files = (_read(settings, reader, path) for path in venue_paths(settings))
    venues = [venue for file in files for venue in file if venue.domain in settings.domains]
    if _uses_builtin_timetable(settings):
        return Catalogue(venues, _read(settings, read_stations, fetch(settings, STATIONS)))
    timetable = None if settings.timetable else load_timetable(settings)
    return Catalogue(venues, timetable.stations if timetable else ())


def load_timetable(settings: Settings) -> Timetable | None:
    path = timetable_path(settings)
    return _read(settings, partial(Timetable.open, cache=settings.cache), path) if path else None


def _stands_alone(settings: Settings) -> bool:
    """An operator's FAQ brings no bookings in Coimbra with it, unless they are asked for."""
    return bool(settings.faq) and not settings.builtin and not settings.sample


def _uses_builtin_timetable(settings: Settings) -> bool:
    return not settings.sample and not settings.timetable and bool(timetable_path(settings))


def _packaged(settings: Settings, sample: str, *corpora: str) -> list[Path]:
    return [SAMPLE / sample] if settings.sample else [fetch(settings, name) for name in corpora]


def _read[T](settings: Settings, reader: Callable[[Path], T], path: Path) -> T:
    try:
        return reader(path)
    except InputError as error:
        if path.is_relative_to(settings.home / "data") and path not in settings.faq:
            raise InputError(f"{error} Run 'balcao data refresh' to download it again.") from error
        raise
