"""Turns the bot's messages into outbox bodies, each of which is one Bot API call.

A body holds the parameters of sendMessage or, if it has no `text`, of sendVenue. None has a
`parse_mode`, so no text is ever read as markup.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from telegram.constants import MessageLimit

from balcao.bot.channels.telegram.address import Address
from balcao.bot.messages import Button, Message, Pin

Body = dict[str, Any]

MAX_UNITS = int(MessageLimit.MAX_TEXT_LENGTH)
_SHORT_TITLE = 3
_SHORT_BUTTONS_IN_A_ROW = 6
_BREAKS = (
    re.compile(r"""[.!?…]["'»”)]*(?=\s+[^\sa-zà-ÿ\d])|(?=\n)"""),
    re.compile(r"""[.!?…;]["'»”)]*(?=\s)"""),
    re.compile(r"(?=\s)"),
)


def render(messages: Iterable[Message], address: Address) -> list[Body]:
    bodies: list[Body] = []
    for message in messages:
        parts: list[Body] = [
            {"text": part, "link_preview_options": {"is_disabled": True}}
            for part in split_text(message.text)
        ]
        if parts and message.buttons:
            parts[-1]["reply_markup"] = _keyboard(message.buttons, address.button_tag)
        bodies += [*parts, _venue(message.pin)] if message.pin else parts
    if bodies and address.message_id is not None:
        quote = {"message_id": address.message_id, "allow_sending_without_reply": True}
        bodies[0]["reply_parameters"] = quote
    if address.thread_id is not None:
        return [body | {"message_thread_id": address.thread_id} for body in bodies]
    return bodies


def split_text(text: str, limit: int = MAX_UNITS) -> Iterator[str]:
    """Parts of at most `limit` UTF-16 units, cut at a sentence end, else between words."""
    while text := text.strip():
        fits = len(text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore"))
        cut = fits if fits == len(text) else _last_break(text, fits)
        yield text[:cut].rstrip()
        text = text[cut:]


def _last_break(text: str, fits: int) -> int:
    for pattern in _BREAKS:
        # Two more characters show whether a sentence ends exactly at the limit.
        ends = [found.end() for found in pattern.finditer(text, 0, fits + 2)]
        if cut := max((end for end in ends if end <= fits), default=0):
            return cut
    return fits


def _keyboard(buttons: Iterable[Button], tag: str) -> Body:
    """One button a row, since Telegram cuts titles that do not fit; 👍 and 👎 share theirs."""
    rows: list[list[Body]] = []
    for button in buttons:
        key = {"text": button.title, "callback_data": button.payload + tag}
        row = [*rows[-1], key] if rows else []
        if 0 < len(row) <= _SHORT_BUTTONS_IN_A_ROW and all(
            len(other["text"]) <= _SHORT_TITLE for other in row
        ):
            rows[-1] = row
        else:
            rows.append([key])
    return {"inline_keyboard": rows}


def _venue(pin: Pin) -> Body:
    return {
        "latitude": pin.latitude,
        "longitude": pin.longitude,
        "title": pin.name,
        "address": pin.address or pin.name,
    }
