"""What a tracker believes after a turn."""

from dataclasses import dataclass, field, fields, replace
from datetime import date
from typing import Any

MAX_REFUSED = 8


@dataclass(frozen=True)
class Belief:
    """The state of a conversation's tasks. Its size does not grow with the conversation.

    slots: every value so far, under its MultiWOZ name. Days are English weekdays.
    dates: the calendar date of a day slot, when it was given as more than a bare weekday.
    refused: values that the person ruled out, by slot.
    intents: this turn's.
    mentioned: the slots stated this turn, even if their value did not change.
    impossible: dates of this turn that do not exist, as written.
    domain: the domain last talked about.
    offered: by domain, the venue that the system last put forward.
    history: the end of the previous exchange, which the model reads as context.
    """

    slots: dict[str, str] = field(default_factory=dict)
    dates: dict[str, date] = field(default_factory=dict)
    refused: dict[str, tuple[str, ...]] = field(default_factory=dict)
    intents: tuple[str, ...] = ()
    mentioned: tuple[str, ...] = ()
    impossible: tuple[str, ...] = ()
    domain: str | None = None
    offered: dict[str, str] = field(default_factory=dict)
    history: tuple[str, ...] = ()

    def without(self, *names: str) -> "Belief":
        """Forget these slots, or every slot of these domains."""

        def kept(values: dict[str, Any]) -> dict[str, Any]:
            return {
                slot: value
                for slot, value in values.items()
                if slot not in names and slot.partition("-")[0] not in names
            }

        return replace(
            self,
            slots=kept(self.slots),
            dates=kept(self.dates),
            refused=kept(self.refused),
            offered=kept(self.offered),
        )

    def to_json(self) -> dict[str, Any]:
        stored = {part.name: getattr(self, part.name) for part in fields(self)}
        return stored | {"dates": {slot: day.isoformat() for slot, day in self.dates.items()}}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Belief":
        parts = {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}
        parts["dates"] = {slot: date.fromisoformat(day) for slot, day in stored["dates"].items()}
        parts["refused"] = {slot: tuple(values) for slot, values in stored["refused"].items()}
        return cls(**parts)
