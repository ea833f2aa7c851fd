"""The chat page. A visitor's session is a random cookie, so any replica can serve it."""

import hashlib
import re
import secrets
from functools import partial
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from balcao.actions.ledger import lock_person
from balcao.bot.channels.web.pages import address, render, set_cookie
from balcao.bot.channels.web.rates import RateLimit
from balcao.bot.channels.web.schemas import ChatMessage
from balcao.bot.channels.web.turns import TurnQueue
from balcao.bot.messages import MAX_MESSAGE_CHARACTERS, Incoming
from balcao.bot.reply import message_to_json
from balcao.bot.store import Store
from balcao.bot.store.notices import has_notices, take_notices

CHANNEL = "web"
COOKIE = "balcao_visitor"
HISTORY_TURNS = 50

_SESSION = re.compile(r"[0-9a-f]{64}")


def chat_routes(store: Store, turns: TurnQueue, rate: RateLimit) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    settings = store.settings

    @router.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return render("chat.html", settings, limit=MAX_MESSAGE_CHARACTERS)

    @router.post("/chat/session")
    async def resume(request: Request) -> Response:
        """Start or renew a session, and give its history."""
        session = _session(request) or secrets.token_hex(32)
        sender = _sender(session)
        response = JSONResponse(await turns.run(CHANNEL, sender, partial(_history, store, sender)))
        seconds = settings.retention_days * 24 * 3600
        set_cookie(request, response, COOKIE, session, seconds, "/chat")
        return response

    @router.post("/chat/messages")
    async def send(request: Request, body: ChatMessage) -> Response:
        sender = _visitor(request)
        rate.spend(address(request))  # by address, because a new session costs nothing
        reply = await turns.take(
            Incoming(CHANNEL, sender, body.message, message_id=body.message_id)
        )
        return JSONResponse([message_to_json(message) for message in reply.messages])

    @router.post("/chat/notices")
    async def collect_notices(request: Request) -> Response:
        sender = _visitor(request)
        return JSONResponse(await turns.run(CHANNEL, sender, partial(_notices, store, sender)))

    return router


def _history(store: Store, sender: str) -> list[dict[str, Any]]:
    return [
        {"text": line.text, "messages": [message_to_json(one) for one in line.messages]}
        for line in store.transcript(CHANNEL, sender, HISTORY_TURNS)
    ]


def _notices(store: Store, sender: str) -> list[dict[str, str]]:
    with store.read() as connection:
        if not has_notices(connection, CHANNEL, sender):
            return []
    with store.write() as connection:
        lock_person(connection, CHANNEL, sender)
        return [{"text": notice.text} for notice in take_notices(connection, CHANNEL, sender)]


def _session(request: Request) -> str | None:
    session = request.cookies.get(COOKIE, "")
    return session if _SESSION.fullmatch(session) else None


def _visitor(request: Request) -> str:
    if session := _session(request):
        return _sender(session)
    raise HTTPException(401, "The chat page needs its cookie.")


def _sender(session: str) -> str:
    """Senders appear in exports and webhooks, so one must not give its session away."""
    return hashlib.sha256(session.encode()).hexdigest()[:32]
