"""Keeps other websites out, and tells browsers to load nothing from elsewhere."""

import re

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from balcao.bot.channels.server import is_loopback
from balcao.errors import InputError
from balcao.settings import Settings

REST_PATH = "/webhooks/rest"
OPERATOR_PATH = "/operator"

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors "
)


def is_local(settings: Settings) -> bool:
    """Whether the server is meant to be reached from this machine alone."""
    return is_loopback(settings.host) and not settings.proxies


def read_origins(settings: Settings) -> list[str]:
    """The listed websites, written as browsers name them in the Origin header."""
    origins = []
    for listed in settings.origins:
        origin = listed.lower().rstrip("/")
        if not _ORIGIN.fullmatch(origin):
            raise InputError(f"Bad setting: origins: {listed} is not like https://www.example.pt.")
        origins.append(origin.removesuffix(":443" if origin.startswith("https:") else ":80"))
    return origins


class Guard:
    """Listed websites may call the REST channel and frame the chat page; others get nothing."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._local = is_local(settings)
        self._origins = read_origins(settings)
        self._cors = CORSMiddleware(
            app,
            allow_origins=self._origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
            allow_private_network=True,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        path = scope["path"]
        app = self._choose(path, Headers(scope=scope))
        framers = " ".join(self._origins) if path == "/" else ""

        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_protections(path, framers)]
            await send(message)

        await app(scope, receive, send if path.startswith(REST_PATH) else send_protected)

    def _choose(self, path: str, headers: Headers) -> ASGIApp:
        host = headers.get("host", "").lower()
        # A website can point its own name at 127.0.0.1, and so become "the same origin".
        if self._local and host and not is_loopback(re.sub(r":\d+$", "", host).strip("[]")):
            return _refusal("This server answers only as localhost. Behind a proxy, set 'proxies'.")
        origin = headers.get("origin")
        if origin is None or origin.partition("://")[2] == host:
            return self._app
        if headers.get("sec-fetch-site") == "same-origin":  # a proxy has rewritten Host
            return self._app
        if origin in self._origins and path.startswith(REST_PATH):
            return self._cors
        return _refusal("Other websites may call only the REST channel, if listed in 'origins'.")


def _refusal(detail: str) -> ASGIApp:
    return JSONResponse({"detail": detail}, 403)


def _protections(path: str, framers: str) -> list[tuple[bytes, bytes]]:
    return [
        (b"content-security-policy", (_POLICY + (framers or "'none'")).encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"referrer-policy", b"same-origin"),
        (b"cache-control", b"no-cache" if path.startswith("/static/") else b"no-store"),
    ]
