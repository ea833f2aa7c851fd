"""One page of a long list."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

PAGE_ITEMS = 20


@dataclass(frozen=True)
class Page[T]:
    items: Sequence[T]
    number: int
    last: int
    total: int


def page_of[T](items: Sequence[T], number: int) -> Page[T]:
    """A number out of range gives the nearest page, since lists shrink as they are worked on."""
    last = max(math.ceil(len(items) / PAGE_ITEMS), 1)
    number = min(max(number, 1), last)
    return Page(items[(number - 1) * PAGE_ITEMS : number * PAGE_ITEMS], number, last, len(items))
