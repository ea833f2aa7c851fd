"""Who wrote, and where the answer goes."""

from dataclasses import dataclass
from hashlib import sha256

from telegram.constants import InlineKeyboardButtonLimit

from balcao.bot.messages import MAX_PAYLOAD_BYTES

CHANNEL = "telegram"
_TAG_BYTES = InlineKeyboardButtonLimit.MAX_CALLBACK_DATA - MAX_PAYLOAD_BYTES


@dataclass(frozen=True, slots=True)
class Address:
    chat_id: int
    user_id: int
    thread_id: int | None = None
    """The topic, in a chat that has topics."""
    message_id: int | None = None
    """The message to quote, so that a group sees whom the bot is answering."""

    @classmethod
    def of_sender(cls, sender: str) -> Address:
        chat, _, user = sender.partition(":")
        return cls(int(chat), int(user or chat))

    @property
    def is_group(self) -> bool:
        return self.chat_id != self.user_id

    @property
    def sender(self) -> str:
        """The conversation's key: each member of a group has a conversation of their own."""
        return f"{self.chat_id}:{self.user_id}" if self.is_group else str(self.user_id)

    @property
    def button_tag(self) -> str:
        """What ends the data of this person's buttons where other people can press them."""
        if not self.is_group:
            return ""
        return f"#{sha256(str(self.user_id).encode()).hexdigest()}"[:_TAG_BYTES]
