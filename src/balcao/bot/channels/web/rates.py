"""A limit on how often one sender or address may act."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable

from fastapi import HTTPException

MAX_TRACKED = 50_000


class RateLimit:
    """A token bucket for each key: a minute's allowance at once, then a steady refill."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def spend(self, key: str) -> None:
        """Count one act, or raise a 429 that says when to try again."""
        if not self._per_minute:
            return
        now = self._clock()
        debt = max(self._full_at.get(key, now) - now, 0) + 60 / self._per_minute
        if (wait := round(debt - 60, 6)) > 0:
            detail = f"The limit is {self._per_minute} a minute."
            raise HTTPException(429, detail, {"Retry-After": str(math.ceil(wait))})
        self._full_at[key] = now + debt
        self._full_at.move_to_end(key)
        if len(self._full_at) > MAX_TRACKED:
            self._full_at.popitem(last=False)
