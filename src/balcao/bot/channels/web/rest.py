"""Rasa's REST channel protocol."""

import json
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from balcao.bot.channels.server import MAX_BODY_BYTES
from balcao.bot.channels.web.access import ApiAccess
from balcao.bot.channels.web.guard import REST_PATH
from balcao.bot.channels.web.rates import RateLimit
from balcao.bot.channels.web.schemas import RestMessage, RestReply, Status, problems
from balcao.bot.channels.web.turns import TurnQueue
from balcao.bot.messages import Incoming, Message
from balcao.bot.reply import message_to_json

CHANNEL = "rest"

# Rasa's own payloads, then those that widgets send when they open.
_RASA_COMMANDS = {
    "/restart": "/recomecar",
    "/session_start": "/start",
    "/get_started": "/start",
    "/greet": "/start",
}
_ERRORS = {
    401: "The token is missing or wrong.",
    403: "The request came from another website, or through a proxy that was not declared.",
    409: "The stored conversation cannot be read. Send /recomecar.",
    413: f"The body is over {MAX_BODY_BYTES} bytes.",
    415: "The body is not application/json.",
    422: "A field is missing, empty or too long.",
    429: "The sender is over the rate limit. See Retry-After.",
    503: "The server is busy or its database is away. See Retry-After.",
}


def rest_routes(turns: TurnQueue, access: ApiAccess, rate: RateLimit) -> APIRouter:
    router = APIRouter(prefix=REST_PATH)

    @router.get("/")
    async def channel_status() -> Status:
        return Status()

    @router.post("/webhook", response_model=list[RestReply], responses=problems(_ERRORS))
    async def send_message(request: Request, body: RestMessage, stream: bool = False) -> Response:
        """Send one message and get the bot's. With `stream`, each comes on a line of its own."""
        access.check(request)
        rate.spend(body.sender)
        text = _RASA_COMMANDS.get(body.message.partition("{")[0].strip(), body.message)
        reply = await turns.take(Incoming(CHANNEL, body.sender, text, message_id=body.message_id))
        messages = [_as_rasa(body.sender, message) for message in reply.messages]
        if stream:
            lines = "".join(f"{json.dumps(message)}\n" for message in messages)
            return Response(lines, media_type="text/event-stream")
        return JSONResponse(messages)

    return router


def _as_rasa(sender: str, message: Message) -> dict[str, Any]:
    sent = {"recipient_id": sender, "text": message.text}
    return sent | {"buttons": message_to_json(message)["buttons"]} if message.buttons else sent
