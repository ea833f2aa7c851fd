"""A span that could fill a slot, and what is known while a text is read."""

from dataclasses import dataclass, field
from datetime import date

from balcao.dst.belief import Belief
from balcao.dst.schema import SLOTS, Kind

# What the model is told about a mention. The order is part of the trained weights.
TAGS = (
    *("restaurant", "hotel", "attraction", "train", "whole", "short", "part", "unclear"),
    *("area", "pricerange", "food", "hotel-type", "attraction-type", "misspelt"),
    *("day", "until", "range", "impossible", "time"),
    *("number", "people", "nights", "stars", "rooms"),
)


@dataclass(frozen=True, slots=True)
class Mention:
    """`values` has the value that the span would give each slot; `date` goes with a day."""

    start: int
    end: int
    tags: tuple[str, ...]
    values: dict[str, str]
    date: date | None = None

    def within(self, other: Mention) -> bool:
        """Whether it lies inside a longer mention."""
        inside = other.start <= self.start and self.end <= other.end
        return inside and self.end - self.start < other.end - other.start

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


@dataclass(frozen=True)
class Context:
    belief: Belief = field(default_factory=Belief)
    today: date | None = None
    asked: str | None = None

    def asked_for(self, kind: Kind) -> bool:
        slot = SLOTS.get(self.asked or "")
        return slot is not None and slot.kind is kind
