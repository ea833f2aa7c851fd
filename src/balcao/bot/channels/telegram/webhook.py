"""The webhook. A 200 acknowledges an update; after any other status Telegram sends it again."""

import re
from hmac import compare_digest
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from balcao.bot.channels.telegram.chats import Chats
from balcao.bot.channels.telegram.log import logger
from balcao.errors import InputError, StoreError
from balcao.settings import Settings

DEFAULT_PORT = 8080
MAX_BODY_BYTES = 1024 * 1024
MAX_REQUESTS = 100
"""The most connections that Telegram can be asked to open."""
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_SECRET = re.compile(r"[A-Za-z0-9_-]{1,256}")


def read_secret(settings: Settings) -> str:
    secret = settings.telegram_secret.get_secret_value() if settings.telegram_secret else ""
    if not _SECRET.fullmatch(secret):
        raise InputError(
            "A webhook needs a secret token of 1 to 256 letters, digits, _ and -. "
            "Set BALCAO_TELEGRAM_SECRET, for instance to the output of: openssl rand -hex 32"
        )
    return secret


class Webhook:
    def __init__(self, chats: Chats, secret: str) -> None:
        self._chats, self._secret = chats, secret.encode()
        self._requests = 0
        # Any path will do, since a proxy may or may not keep the public URL's.
        receive = Route("/{path:path}", self._receive, methods=["POST"])
        self.app = Starlette(routes=[Route("/health", _health), receive])

    async def _receive(self, request: Request) -> Response:
        if not compare_digest(request.headers.get(SECRET_HEADER, "").encode(), self._secret):
            return Response(status_code=HTTPStatus.FORBIDDEN)
        try:
            update = await request.json()
        except ValueError, RecursionError, ClientDisconnect:
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        if self._chats.is_full or self._requests >= MAX_REQUESTS:
            return _come_back_later()
        self._requests += 1
        try:
            await self._chats.accept([update])
        except StoreError as error:
            logger.warning("Updates are waiting at Telegram. %s", error)
            return _come_back_later()
        finally:
            self._requests -= 1
        return Response()


async def _health(_: Request) -> Response:
    return JSONResponse({"status": "ok"})


def _come_back_later() -> Response:
    return Response(status_code=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "1"})
