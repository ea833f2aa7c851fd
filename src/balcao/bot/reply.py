"""The outcome of a turn, as a channel receives it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from balcao.actions.ledger import Booking
from balcao.bot.messages import Button, Message, Pin, Route


@dataclass(frozen=True, slots=True)
class Reply:
    route: Route
    messages: tuple[Message, ...]
    faq: Mapping[str, Any] | None
    """The retrieval's decision, source and candidates, as JSON."""
    state: Mapping[str, str]
    bookings: tuple[Booking, ...]
    repeated: bool = False
    """The message had been handled before, and this is the reply that it got."""

    def as_json(self) -> dict[str, Any]:
        return {
            "route": self.route,
            "messages": [message_to_json(message) for message in self.messages],
            "faq": self.faq,
            "state": dict(self.state),
            "bookings": [booking.as_json() for booking in self.bookings],
        }


def message_to_json(message: Message) -> dict[str, Any]:
    buttons = [{"title": button.title, "payload": button.payload} for button in message.buttons]
    stored: dict[str, Any] = {"text": message.text, "buttons": buttons}
    if message.pin:
        stored["pin"] = asdict(message.pin)
    return stored


def message_from_json(stored: Mapping[str, Any]) -> Message:
    buttons = tuple(Button(**button) for button in stored["buttons"])
    return Message(stored["text"], buttons, Pin(**stored["pin"]) if "pin" in stored else None)
