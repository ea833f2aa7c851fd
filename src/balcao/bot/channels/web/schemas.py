"""The JSON that the server takes and gives, as its OpenAPI document describes it."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from balcao.bot.intake import MAX_ID_CHARACTERS
from balcao.bot.messages import MAX_MESSAGE_CHARACTERS, Button

_Id = Annotated[str, Field(min_length=1, max_length=MAX_ID_CHARACTERS)]


class ChatMessage(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    message: str = Field(
        min_length=1,
        max_length=MAX_MESSAGE_CHARACTERS,
        description="What the person wrote, or the payload of the button that they pressed.",
    )
    message_id: _Id | None = Field(
        None, description="A message sent again with this id gets its first reply, and no new turn."
    )


class RestMessage(ChatMessage):
    sender: _Id = Field(description="Names the conversation. The server trusts it.")


class RestReply(BaseModel):
    recipient_id: str
    text: str = Field(description="Plain text, which a page must not read as markup.")
    buttons: list[Button] = []


class Status(BaseModel):
    status: str = "ok"


class Problem(BaseModel):
    detail: str


def problems(causes: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    """A route's error responses, for the OpenAPI document."""
    return {status: {"model": Problem, "description": cause} for status, cause in causes.items()}
