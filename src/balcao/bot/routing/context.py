"""What the router knows of the conversation so far."""

from dataclasses import dataclass

from balcao.bot.messages import Route
from balcao.dst.schema import SLOTS


@dataclass(frozen=True, slots=True)
class Context:
    task: str | None = None
    """The booking domain under discussion."""
    asked: str | None = None
    """The slot that the last reply asked for, or the kind of question that it put."""
    last_route: Route | None = None
    topic: str | None = None
    """The id of the FAQ entry last answered."""

    @property
    def asks_for_a_place(self) -> bool:
        slot = SLOTS.get(self.asked or "")
        return slot is not None and slot.is_place
