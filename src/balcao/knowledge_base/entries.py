"""An FAQ entry and the source that it comes from."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Variation:
    """Another way to ask an entry's question."""

    text: str
    kind: str = ""
    """AIA-BDE's tag (VG1, VG2, VUC, VIN, VMT) or an augmentation's name; else empty."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A stored answer, in plain text. An entry without a question is found by its answer."""

    id: str
    question: str
    answer: str
    source: str = ""
    variations: tuple[Variation, ...] = ()
    category: str = ""
    link: str = ""


@dataclass(frozen=True, slots=True)
class Source:
    """Who publishes some entries. Of an operator's own source, only the name is known."""

    name: str
    service: str = ""
    """The body to refer a person to."""
    link: str = ""
    country: str = ""
    """Portugal or Brasil, as the bot writes it."""
