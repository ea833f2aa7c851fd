"""Measures systems in short rounds, in turn, so that a drift in the host's speed meets them all."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from statistics import harmonic_mean, median

from benchmarks.speed.clients import Request, Session, Timing, over_http, timed, turns_a_second
from benchmarks.speed.program import Program

STARTS = 3
STRETCH = 20
CLIENTS = 32
LOAD_STRETCH = 320
SETTLE_SECONDS = 0.25  # for the threads of the system before to stop spinning
Open = Callable[[Program, Request], AbstractContextManager[Session]]


@contextmanager
def running(
    programs: Mapping[str, Program], over: Open, first: Request
) -> Iterator[dict[str, Session]]:
    with ExitStack() as stack:
        yield {name: stack.enter_context(over(p, first)) for name, p in programs.items()}


def start_seconds(servers: Mapping[str, Program], first: Request) -> dict[str, float]:
    seconds: dict[str, list[float]] = {name: [] for name in servers}
    for _ in range(STARTS):
        for name, server in servers.items():
            with over_http(server, first) as session:
                seconds[name].append(session.first_reply_seconds)
    return {name: median(own) for name, own in seconds.items()}


def turns(sessions: Mapping[str, Session], requests: Sequence[Request]) -> dict[str, Timing]:
    """One request at a time."""
    timings = dict.fromkeys(sessions, Timing([], []))
    for name, stretch in _rounds(sessions, requests, STRETCH):
        timings[name] += timed(sessions[name], stretch)
    return timings


def rates(sessions: Mapping[str, Session], requests: Sequence[Request]) -> dict[str, float]:
    """Turns a second over all rounds, from many clients at once."""
    found: dict[str, list[float]] = {name: [] for name in sessions}
    for name, stretch in _rounds(sessions, requests, LOAD_STRETCH):
        found[name].append(turns_a_second(sessions[name].port, stretch, CLIENTS))
    return {name: harmonic_mean(own) for name, own in found.items()}


def _rounds(
    sessions: Mapping[str, Session], requests: Sequence[Request], size: int
) -> Iterator[tuple[str, Sequence[Request]]]:
    for start in range(0, len(requests), size):
        for name in sessions:
            time.sleep(SETTLE_SECONDS)
            yield name, requests[start : start + size]
