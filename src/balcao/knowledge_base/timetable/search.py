"""Every sensible way between two stations on one day, direct or with one change."""

from dataclasses import dataclass

import numpy as np

from balcao.knowledge_base.timetable.feed import Feed, Flags, Integers

DAY = 24 * 3600
MIN_CHANGE = 5 * 60
MAX_CHANGE = 3 * 3600
CHANGE_PENALTY = 10 * 60
"""What a change must save over a direct train to be worth it."""

_STATION_SPAN = 16 * DAY  # keeps one station's times apart from the next one's, in one sort key


@dataclass(frozen=True)
class Rides:
    """Stretches of trips. Times are seconds from the start of the day of travel."""

    board: Integers
    alight: Integers
    departure: Integers
    arrival: Integers

    def __getitem__(self, chosen: Integers | Flags) -> Rides:
        return Rides(*(column[chosen] for column in vars(self).values()))


def find_rides(feed: Feed, origin: int, destination: int, day: int) -> list[tuple[Rides, ...]]:
    """The direct rides, and the pairs of rides with a change, that set out on the day."""
    days = range(-(int(feed.departure.max()) // DAY), 2)
    running = {offset: feed.running(day + offset) for offset in days}
    outward = _rides(feed, feed.boards & (feed.call_station == origin), running, forward=True)
    outward = outward[(outward.departure >= 0) & (outward.departure < DAY)]
    inward = _rides(feed, feed.alights & (feed.call_station == destination), running, forward=False)
    reached = feed.call_station[outward.alight]
    direct = outward[reached == destination]
    first, second = _connect(feed, outward[(reached != destination) & (reached != origin)], inward)
    worthwhile = _unbeaten(direct, first, second)
    return [(direct,), (first[worthwhile], second[worthwhile])]


def _rides(feed: Feed, ends: Flags, running: dict[int, Flags], *, forward: bool) -> Rides:
    """The rides from these calls to each later one, or to them from each earlier one."""
    candidates = np.flatnonzero(ends)
    by_day = {d: candidates[trips[feed.call_trip[candidates]]] for d, trips in running.items()}
    calls = np.concatenate(list(by_day.values()))
    shift = np.repeat(np.array(list(by_day)) * DAY, [len(found) for found in by_day.values()])
    trips = feed.call_trip[calls]
    counts = feed.trip_starts[trips + 1] - calls - 1 if forward else calls - feed.trip_starts[trips]
    steps = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts) + 1
    calls, shift = np.repeat(calls, counts), np.repeat(shift, counts)
    board, alight = (calls, calls + steps) if forward else (calls - steps, calls)
    rides = Rides(board, alight, feed.departure[board] + shift, feed.arrival[alight] + shift)
    return rides[feed.boards[board] & feed.alights[alight]]


def _connect(feed: Feed, outward: Rides, inward: Rides) -> tuple[Rides, Rides]:
    """Each outward ride that has a connection, with the connection that arrives first."""
    inward = inward[np.lexsort((inward.departure, feed.call_station[inward.board]))]
    base = feed.call_station[inward.board] * _STATION_SPAN
    ready = feed.call_station[outward.alight] * _STATION_SPAN + outward.arrival
    catchable = np.searchsorted(base + inward.departure, ready + MIN_CHANGE)
    in_time = catchable < len(base)
    outward, ready, catchable = outward[in_time], ready[in_time], catchable[in_time]
    by_arrival = np.argsort(base + inward.arrival)
    best_from = by_arrival[np.minimum.accumulate(by_arrival.argsort()[::-1])[::-1]]
    best = best_from[catchable]
    onward = inward[best]
    sound = base[best] + onward.departure - ready <= MAX_CHANGE
    sound &= feed.call_trip[outward.board] != feed.call_trip[onward.board]
    return outward[sound], onward[sound]


def _unbeaten(direct: Rides, first: Rides, second: Rides) -> Integers:
    """The pairs that nothing beats by leaving no earlier and arriving no later.

    Of the stations at which the same two trains meet, the one with the most time to change is kept.
    """
    departure = np.concatenate([direct.departure, first.departure])
    arrival = np.concatenate([direct.arrival, second.arrival + CHANGE_PENALTY])
    slack = np.concatenate([np.full(len(direct.board), DAY), second.departure - first.arrival])
    order = np.lexsort((-slack, arrival, -departure))
    best_so_far = np.minimum.accumulate(arrival[order])
    kept = order[np.diff(best_so_far, prepend=_STATION_SPAN) < 0] - len(direct.board)
    return kept[kept >= 0]
