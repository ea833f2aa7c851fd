"""What a tracker believes after a turn."""

from dataclasses import dataclass, field
from datetime import date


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
    """

    slots: dict[str, str] = field(default_factory=dict)
    dates: dict[str, date] = field(default_factory=dict)
    refused: dict[str, tuple[str, ...]] = field(default_factory=dict)
    intents: tuple[str, ...] = ()
    mentioned: tuple[str, ...] = ()
    impossible: tuple[str, ...] = ()
    domain: str | None = None
    offered: dict[str, str] = field(default_factory=dict)
