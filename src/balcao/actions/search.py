"""Finding venues by any mix of constraints, and the nearest alternative when none fits."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from balcao.dst.schema import DONTCARE
from balcao.knowledge_base.catalogue import VENUE_DOMAINS, Catalogue, Venue
from balcao.language.text import key

# Most important first: when they cannot all hold, the last ones give way.
CONSTRAINTS = ("food", "type", "parking", "internet", "pricerange", "stars", "area")
PAGE = 3

Point = tuple[float, float]
Order = Literal["cheap", "dear", "near"]
Mask = NDArray[np.bool_]

_UNRATED = "0"
_PRICE_LEVELS = {"free": 0, "cheap": 1, "moderate": 2, "expensive": 3}
_LEVEL_STEP = 1e6  # above any amount, so that amounts only order the venues of one level
_AMOUNT = re.compile(r"\d+(?:[.,]\d+)?")
_METRES_PER_DEGREE = 111_195


@dataclass(frozen=True, slots=True)
class Found:
    """One page of venues, out of `total`, and the constraints given up to find them."""

    venues: tuple[Venue, ...]
    total: int
    failed: tuple[str, ...] = ()


class VenueSearch:
    """A catalogue, indexed by the value of each constraint."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._shelves = {domain: _Shelf(catalogue.in_domain(domain)) for domain in VENUE_DOMAINS}

    def find(
        self,
        domain: str,
        wanted: Mapping[str, str],
        refused: Mapping[str, Iterable[str]] | None = None,
        *,
        firm: Sequence[str] = (),
        order: Order | None = None,
        near: Point | None = None,
        offset: int = 0,
        limit: int = PAGE,
    ) -> Found:
        """The venues that meet the constraints or, if none does, as many of them as can hold.

        The `firm` ones are the last to give way. A refused value or name is never returned.
        """
        shelf = self._shelves[domain]
        fitting = np.ones(len(shelf.venues), dtype=bool)
        for role, values in (refused or {}).items():
            for value in values:
                fitting &= ~shelf.having(role, value)
        failed = []
        for role in dict.fromkeys((*firm, *CONSTRAINTS)):
            value = wanted.get(role, DONTCARE)
            if value == DONTCARE:
                continue
            narrowed = fitting & shelf.having(role, value)
            if narrowed.any():
                fitting = narrowed
            elif value != "no":  # not needing a car park does not rule out a hotel with one
                failed.append(role)
        rows = np.flatnonzero(fitting)
        ranks = shelf.ranks(order, near) if order else shelf.gaps(failed, wanted)
        page = rows[: offset + limit] if ranks is None else _best(rows, ranks, offset + limit)
        return Found(tuple(shelf.venues[row] for row in page[offset:]), len(rows), tuple(failed))


def meets(venue: Venue, role: str, value: str) -> bool:
    """Whether a venue satisfies one constraint."""
    return value in (DONTCARE, "no") or _value(venue, role) == key(value)


def metres_between(here: Point, there: Point) -> float:
    return float(_metres(np.array([here]), there)[0])


def map_link(point: Point) -> str:
    latitude, longitude = (f"{degrees:.5f}" for degrees in point)
    return f"https://www.openstreetmap.org/?mlat={latitude}&mlon={longitude}&zoom=17"


class _Shelf:
    """One domain's venues as columns."""

    def __init__(self, venues: tuple[Venue, ...]) -> None:
        self.venues = venues
        self._codes: dict[str, dict[str, int]] = {}
        self._columns = {}
        for role in (*CONSTRAINTS, "name"):
            codes = self._codes[role] = {}
            column = [codes.setdefault(_value(venue, role), len(codes)) for venue in venues]
            self._columns[role] = np.array(column, dtype=np.int32)
        self._costs = np.array([_cost(venue) for venue in venues])
        self._stars = np.array([_number(venue.stars) for venue in venues])
        self._points = np.array([venue.location or (np.nan, np.nan) for venue in venues])

    def having(self, role: str, value: str) -> Mask:
        if role not in self._columns:
            return np.zeros(len(self.venues), dtype=bool)
        return self._columns[role] == self._codes[role].get(key(value), -1)

    def ranks(self, order: Order, near: Point | None) -> NDArray[np.float64] | None:
        if order == "near":
            return _metres(self._points, near) if near and self.venues else None
        return self._costs if order == "cheap" else -self._costs

    def gaps(self, failed: list[str], wanted: Mapping[str, str]) -> NDArray[np.float64] | None:
        """How far each venue is from a price range or a number of stars that none has."""
        if "pricerange" in failed and wanted["pricerange"] in _PRICE_LEVELS:
            return np.abs(self._costs // _LEVEL_STEP - _PRICE_LEVELS[wanted["pricerange"]])
        if "stars" in failed:
            return np.abs(self._stars - _number(wanted["stars"]))
        return None


def _best(rows: NDArray[np.intp], ranks: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    """The lowest-ranked rows. Ties keep the catalogue's order, and unknown ranks come last."""
    known = np.nan_to_num(ranks[rows], nan=np.inf)
    if len(rows) > count:
        close = known <= np.partition(known, count)[count]
        rows, known = rows[close], known[close]
    return rows[np.argsort(known, kind="stable")[:count]]


def _metres(points: NDArray[np.float64], origin: Point) -> NDArray[np.float64]:
    """Straight-line distances on a flat map, which is exact enough within a city."""
    north = points[:, 0] - origin[0]
    east = (points[:, 1] - origin[1]) * np.cos(np.radians(origin[0]))
    return np.sqrt(north * north + east * east) * _METRES_PER_DEGREE


def _value(venue: Venue, role: str) -> str:
    value = getattr(venue, role)
    return key(value) if value else _UNRATED if role == "stars" else ""


def _number(text: str | None) -> float:
    found = _AMOUNT.search(text or "")
    return float(found[0].replace(",", ".")) if found else 0.0


def _cost(venue: Venue) -> float:
    """The price level, then the lowest amount that the venue states."""
    level = _PRICE_LEVELS.get(venue.pricerange or "", np.nan)
    amounts = [_number(amount) for amount in _AMOUNT.findall(venue.price or "")]
    return level * _LEVEL_STEP + min([*amounts, _LEVEL_STEP - 1] if amounts else [0])
