"""The venues and stations that the bot can search and book."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

from balcao.knowledge_base.vocabulary import AREAS
from balcao.language.text import key

VENUE_DOMAINS = ("restaurant", "hotel", "attraction")


@dataclass(frozen=True, slots=True)
class Venue:
    """A place. What is unknown is None.

    The fields from `area` to `internet` are named and valued like the MultiWOZ slots ("centre",
    "cheap", "4", "yes"). A value that MultiWOZ has no key for stays as the operator wrote it.
    """

    domain: str
    name: str
    area: str | None = None
    pricerange: str | None = None
    food: str | None = None
    type: str | None = None
    stars: str | None = None
    parking: str | None = None
    internet: str | None = None
    address: str | None = None
    postcode: str | None = None
    phone: str | None = None
    description: str | None = None
    hours: str | None = None
    price: str | None = None
    """An entrance fee or room rates, as Portuguese text."""
    capacity: int | None = None
    """How many people it holds at once."""
    location: tuple[float, float] | None = None
    """Latitude and longitude."""


class Catalogue:
    """Venues, whose names are unique within a domain, and the stations known by name."""

    def __init__(self, venues: Iterable[Venue] = (), stations: Iterable[str] = ()) -> None:
        self._by_name = _by_unique_name(venues)
        self.venues = tuple(self._by_name.values())
        self.stations = tuple(stations)
        self._by_domain = {
            domain: tuple(venue for venue in self.venues if venue.domain == domain)
            for domain in VENUE_DOMAINS
        }

    def in_domain(self, domain: str) -> tuple[Venue, ...]:
        return self._by_domain.get(domain, ())

    def named(self, name: str, domain: str | None = None) -> Venue | None:
        """The venue of this name, whatever its case, accents and punctuation."""
        wanted = key(name)
        found = (self._by_name.get((d, wanted)) for d in ([domain] if domain else VENUE_DOMAINS))
        return next(filter(None, found), None)


def _by_unique_name(venues: Iterable[Venue]) -> dict[tuple[str, str], Venue]:
    """Merge the rows of one place, and tell a chain's branches apart by their addresses."""
    namesakes: dict[tuple[str, str], list[Venue]] = {}
    for venue in venues:
        namesakes.setdefault((venue.domain, key(venue.name)), []).append(venue)
    unique = {}
    for (domain, name), rows in namesakes.items():
        places = _places(rows) if len(rows) > 1 else rows
        if len(places) == 1:
            unique[domain, name] = places[0]
            continue
        for place in places:
            branch = replace(place, name=f"{place.name} ({_whereabouts(place)})")
            unique[domain, key(branch.name)] = branch
    return unique


def _places(rows: list[Venue]) -> list[Venue]:
    """Rows on one street are one place. The first row's values win."""
    places: dict[str, Venue] = {}
    for row in rows:
        street = key(_whereabouts(row) or _whereabouts(rows[0])).rstrip("0123456789 ")
        first = asdict(places.get(street, row))
        places[street] = replace(row, **{k: v for k, v in first.items() if v is not None})
    return list(places.values())


def _whereabouts(venue: Venue) -> str:
    area = AREAS[venue.area][0] if venue.area in AREAS else venue.area
    return venue.address or area or ""
