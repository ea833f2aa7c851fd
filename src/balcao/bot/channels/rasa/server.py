"""The SDK's own application, behind the same guards as `balcao serve`."""

import logging
import zlib
from http import HTTPStatus
from typing import Any

import sanic
from pydantic import BaseModel, ValidationError
from rasa_sdk.endpoint import create_app
from rasa_sdk.executor import ActionExecutor
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from balcao.bot.channels.rasa.actions import BalcaoAction
from balcao.bot.channels.server import HttpServer
from balcao.bot.channels.web.access import ApiAccess
from balcao.bot.channels.web.guard import Guard
from balcao.bot.channels.web.turns import RETRY_SOON, turn_threads
from balcao.bot.engine import Bot
from balcao.bot.upkeep import describe
from balcao.errors import InputError, StoreError
from balcao.settings import Settings

DEFAULT_PORT = 5055
MAX_BODY_BYTES = 8 * 1024 * 1024
"""Rasa sends the whole conversation and the domain with every call."""
MAX_IN_HAND = 256

logger = logging.getLogger(__name__)


class _Tracker(BaseModel):
    sender_id: str
    slots: dict[str, Any] = {}
    latest_message: dict[str, Any] | None = None
    events: list[dict[str, Any]] = []


class _Call(BaseModel):
    next_action: str
    tracker: _Tracker
    version: str | None = None


def run(settings: Settings) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    access = ApiAccess(settings)
    with Bot.open(settings) as bot, turn_threads(bot) as threads:
        bot.start_upkeep()
        executor = ActionExecutor()
        for action in BalcaoAction.all(bot, threads):
            executor.register_action(action)
        app = create_app(executor, cors_origins=None)
        app.config.MOTD = False
        app.on_request(_check_body)
        # The SDK's own handler logs the exception and answers with the whole request.
        app.error_handler.cached_handlers.clear()
        app.error_handler.add(Exception, _report)
        HttpServer(
            Guard(_Gate(app, access), settings), settings, DEFAULT_PORT, MAX_BODY_BYTES
        ).run()


class _Gate:
    """Asks for the token, and refuses a call at once when too many are waiting."""

    def __init__(self, app: ASGIApp, access: ApiAccess) -> None:
        self._app, self._access = app, access
        self._in_hand = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] == "/health":
            return await self._app(scope, receive, send)
        try:
            self._access.check(Request(scope))
            if self._in_hand >= MAX_IN_HAND:
                raise HTTPException(
                    HTTPStatus.SERVICE_UNAVAILABLE, "The server is busy.", RETRY_SOON
                )
        except HTTPException as error:
            refusal = JSONResponse({"error": error.detail}, error.status_code, error.headers)
            return await refusal(scope, receive, send)
        self._in_hand += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._in_hand -= 1


async def _check_body(request: sanic.Request) -> None:
    """The SDK would inflate a compressed body without limit, and trusts its shape."""
    if request.method != "POST":
        return
    body = request.body
    try:
        if request.headers.get("Content-Encoding") == "deflate":
            body = zlib.decompressobj().decompress(body, MAX_BODY_BYTES + 1)
        if len(body) > MAX_BODY_BYTES:
            raise sanic.exceptions.PayloadTooLarge(f"The limit is {MAX_BODY_BYTES} bytes.")
        _Call.model_validate_json(body)
    except zlib.error, ValidationError:
        raise InputError("The body must be JSON with 'next_action' and a 'tracker'.") from None


async def _report(request: sanic.Request, error: Exception) -> sanic.HTTPResponse:
    """Rasa reads a 400 as the action declining to run, so bad input is a 422."""
    if isinstance(error, sanic.SanicException):
        return sanic.json({"error": str(error)}, error.status_code)
    if isinstance(error, InputError):
        return sanic.json({"error": str(error)}, HTTPStatus.UNPROCESSABLE_ENTITY)
    logger.error("%s", describe(error))
    if isinstance(error, StoreError):
        problem = {"error": "The database is away. Nothing was stored."}
        return sanic.json(problem, HTTPStatus.SERVICE_UNAVAILABLE, RETRY_SOON)
    return sanic.json({"error": "The action failed."}, HTTPStatus.INTERNAL_SERVER_ERROR)
