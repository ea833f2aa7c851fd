"""What passes between a channel and the bot."""

from dataclasses import dataclass
from typing import Literal

Route = Literal["faq", "booking", "smalltalk", "out_of_domain"]

MAX_MESSAGE_CHARACTERS = 4096
MAX_PAYLOAD_BYTES = 56  # Telegram allows 64, and its channel adds whose button it is


@dataclass(frozen=True, slots=True)
class Incoming:
    """One message. A pressed button arrives as its payload in `text`."""

    channel: str
    sender: str
    text: str
    kind: Literal["text", "edit", "media"] = "text"
    message_id: str | None = None
    """Set by a client that may send a message twice: a repeat gets the stored reply."""


@dataclass(frozen=True, slots=True)
class Button:
    title: str
    payload: str
    """ASCII that starts with a slash, of at most `MAX_PAYLOAD_BYTES`."""


@dataclass(frozen=True, slots=True)
class Pin:
    name: str
    address: str
    latitude: float
    longitude: float


@dataclass(frozen=True, slots=True)
class Message:
    """Plain text, never markup, that is complete without its pin."""

    text: str
    buttons: tuple[Button, ...] = ()
    pin: Pin | None = None
