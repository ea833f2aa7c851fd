"""The checks that a message passes before anything reads or stores it."""

import re
from dataclasses import replace

from balcao.bot.messages import MAX_MESSAGE_CHARACTERS, Incoming
from balcao.errors import InputError
from balcao.language.text import clean

MAX_ID_CHARACTERS = 256

_ID = re.compile(f"[^\x00\ud800-\udfff]{{1,{MAX_ID_CHARACTERS}}}")


class MessageError(InputError):
    """A message that the person can put right. `spoken` tells them how, in Portuguese."""

    def __init__(self, reason: str, spoken: str) -> None:
        super().__init__(reason)
        self.spoken = spoken


def checked(incoming: Incoming) -> Incoming:
    """The message without control characters, if it is within the limits."""
    if (length := len(incoming.text)) > MAX_MESSAGE_CHARACTERS:
        raise MessageError(
            f"The message is too long: {length} characters, of at most {MAX_MESSAGE_CHARACTERS}.",
            f"A mensagem é demasiado longa: o limite é de {MAX_MESSAGE_CHARACTERS} caracteres.",
        )
    check_id("sender", incoming.sender)
    if incoming.message_id is not None:
        check_id("message_id", incoming.message_id)
    text = clean(incoming.text)
    if not text and incoming.kind != "media":
        raise MessageError(
            "The message is empty, or holds only spaces and control characters.",
            "A mensagem está vazia. Escreva a sua pergunta, ou /ajuda.",
        )
    return replace(incoming, text=text)


def check_id(name: str, value: str) -> None:
    if not _ID.fullmatch(value):
        raise InputError(f"The {name} must be text of 1 to {MAX_ID_CHARACTERS} characters.")
