"""The one place where failures become statuses. No response or log quotes a message."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from balcao.bot.channels.web.guard import OPERATOR_PATH
from balcao.bot.channels.web.metrics import Metrics
from balcao.bot.channels.web.pages import render
from balcao.bot.channels.web.turns import RETRY_SOON
from balcao.bot.engine import UnreadableConversationError
from balcao.bot.review.refusal import RefusedError
from balcao.bot.upkeep import describe
from balcao.errors import InputError, StoreError
from balcao.settings import Settings

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Failure:
    status: int
    detail: str
    headers: Mapping[str, str] | None = None
    portuguese: str = ""


def handle_failures(app: FastAPI, settings: Settings, metrics: Metrics) -> None:
    async def respond(request: Request, error: Exception) -> Response:
        failure = _failure(error)
        response: Response = JSONResponse({"detail": failure.detail}, failure.status)
        if request.scope["path"].startswith(OPERATOR_PATH):
            response = render("failure.html", settings, failure.status, failure=failure)
        if failure.status >= 400:
            metrics.refused.labels(failure.status).inc()
        response.headers.update(failure.headers or {})
        return response

    def catch_the_rest(inner: ASGIApp) -> ASGIApp:
        """Starlette's own handler raises again, and uvicorn then logs the exception's text."""

        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            started = False

            async def watched(message: Message) -> None:
                nonlocal started
                started = True
                await send(message)

            try:
                await inner(scope, receive, watched)
            except Exception as error:
                # The body limit ends a response by raising, once it has sent its own.
                if started or scope["type"] != "http":
                    raise
                await (await respond(Request(scope), error))(scope, receive, send)

        return guarded

    app.add_exception_handler(HTTPException, respond)
    app.add_exception_handler(RequestValidationError, respond)
    app.add_middleware(catch_the_rest)


def _failure(error: Exception) -> _Failure:
    match error:
        case HTTPException():
            return _Failure(error.status_code, error.detail, error.headers)
        case RequestValidationError(body=bytes()):
            return _Failure(415, "Send the body as 'Content-Type: application/json'.")
        case RequestValidationError():
            return _Failure(422, "; ".join(map(_problem, error.errors())) + ".")
        case RefusedError():
            return _Failure(422, str(error), portuguese=error.portuguese)
        case InputError():
            return _Failure(422, str(error))
        case UnreadableConversationError():
            return _Failure(409, str(error))
        case ClientDisconnect():
            return _Failure(400, "The request was cut short.")
    logger.error("%s", describe(error))
    if isinstance(error, StoreError):
        return _Failure(
            503, "The database is not available. The server's log says why.", RETRY_SOON
        )
    return _Failure(500, "The server failed. Its log says where.")


def _problem(error: Mapping[str, object]) -> str:
    match error["loc"]:
        case (_, str(field), *_):
            return f"{field}: {error['msg']}"
    return "The body must be a JSON object"
