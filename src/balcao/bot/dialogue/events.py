"""What a turn asks the engine to record or do, besides storing the conversation."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Miss:
    """A question that got no answer."""

    text: str


@dataclass(frozen=True, slots=True)
class Chosen:
    """The person picked this entry among those suggested for their question."""

    text: str
    entry_id: str


@dataclass(frozen=True, slots=True)
class Vote:
    """A thumbs up or down on the entry that answered this question."""

    text: str
    entry_id: str
    up: bool


@dataclass(frozen=True, slots=True)
class Handover:
    """The person asked for a human."""


@dataclass(frozen=True, slots=True)
class Forget:
    """The person confirmed that their data is to be erased, this turn included."""


Event = Miss | Chosen | Vote | Handover | Forget
