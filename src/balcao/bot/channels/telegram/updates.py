"""Reads a Bot API update into the little that the bot keeps of it.

The library's own `Update` parses every field, so one that it does not know fails the whole batch.
"""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from balcao.bot.channels.telegram.address import Address
from balcao.bot.channels.telegram.log import logger
from balcao.bot.masking import mask
from balcao.language.text import clean

ALLOWED_UPDATES = ("message", "edited_message", "callback_query")
_MEDIA = (
    *("animation", "audio", "contact", "dice", "document", "location", "photo", "poll"),
    *("sticker", "story", "venue", "video", "video_note", "voice"),
)
_ADDRESSED_COMMAND = re.compile(r"/\w+@(\w+)")
_Id = Annotated[int, Field(gt=-(2**63), lt=2**63)]

Kind = Literal["text", "edit", "media"]


class _Party(BaseModel):
    id: _Id
    is_bot: bool = False


class _Message(BaseModel, extra="allow"):
    message_id: _Id
    chat: _Party
    author: _Party | None = Field(None, alias="from")
    date: int = 0
    edit_date: int = 0
    text: str = ""
    caption: str = ""
    message_thread_id: _Id | None = None
    is_topic_message: bool = False

    @property
    def topic(self) -> int | None:
        """A chain of replies has a thread id too, but only a topic can be sent to."""
        return self.message_thread_id if self.is_topic_message else None


class _Press(BaseModel):
    id: str
    author: _Party = Field(alias="from")
    message: _Message
    data: str


class _Update(BaseModel):
    update_id: int
    message: _Message | None = None
    edited_message: _Message | None = None
    callback_query: _Press | None = None


@dataclass(frozen=True, slots=True)
class Received:
    """A message for the bot, with its text already masked."""

    digest: str
    """The same for a repeat, and different for a new update that reuses an id."""
    address: Address
    kind: Kind
    text: str
    press_id: str | None = None


@dataclass(frozen=True, slots=True)
class ForeignPress:
    """A press on a button that was offered to another member of the group."""

    press_id: str


def read_update(raw: Any, username: str) -> Received | ForeignPress | None:
    """What the update asks of the bot called `username`, or None if it asks nothing."""
    try:
        update = _Update.model_validate(raw)
    except ValidationError:
        logger.warning("Skipped an update that lacks the fields of a message or a button press.")
        return None
    if update.callback_query:
        return _read_press(update.update_id, update.callback_query)
    if message := update.message or update.edited_message:
        return _read_message(update.update_id, message, update.message is None, username)
    return None


def _read_press(update_id: int, press: _Press) -> Received | ForeignPress:
    address = Address(press.message.chat.id, press.author.id, press.message.topic)
    if not press.data.endswith(address.button_tag):
        return ForeignPress(press.id)
    payload = mask(clean(press.data.removesuffix(address.button_tag)), contact=True)
    return Received(_digest(update_id, press.id), address, "text", payload, press.id)


def _read_message(
    update_id: int, message: _Message, edited: bool, username: str
) -> Received | None:
    if message.author is None or message.author.is_bot:
        return None
    text = clean(message.text or message.caption)
    command = _ADDRESSED_COMMAND.match(text)
    if command and command[1].lower() != username.lower():
        return None
    kind: Kind = "edit" if edited else "text"
    if text:
        # Only the turn knows whether a phone number was asked for, and it masks again.
        text = mask(_without_name(text, username), contact=True)
    elif not edited and any(name in (message.model_extra or {}) for name in _MEDIA):
        kind = "media"
    else:
        return None  # Someone joined, a message was pinned, a live location moved.
    chat, author = message.chat.id, message.author.id
    quoted = message.message_id if chat != author else None
    digest = _digest(update_id, chat, message.message_id, message.date, message.edit_date, text)
    return Received(digest, Address(chat, author, message.topic, quoted), kind, text)


def _without_name(text: str, username: str) -> str:
    """A bare mention is a greeting, and so is the "/start CODE" that a link to the bot sends."""
    mention = rf"(?:^(/\w+)|(?<!\w))@{re.escape(username)}\b,?"
    text = re.sub(mention, r"\1", text, flags=re.IGNORECASE).strip()
    return "/start" if not text or text.startswith("/start ") else text


def _digest(*parts: int | str) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]
