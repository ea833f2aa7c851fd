"""Runs an ASGI application with a limit on request bodies and a graceful stop."""

import ipaddress
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp

from balcao.errors import BalcaoError
from balcao.progress import notify
from balcao.settings import Settings

MAX_BODY_BYTES = 64 * 1024
STOP_SECONDS = 25
KEEP_ALIVE_SECONDS = 75
"""Longer than proxies keep an idle connection, so that they never send on one being closed."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class HttpServer(uvicorn.Server):
    """Call `run` or await `serve`. On SIGTERM or Ctrl-C they finish their requests and return."""

    def __init__(
        self, app: ASGIApp, settings: Settings, default_port: int, max_body: int = MAX_BODY_BYTES
    ) -> None:
        config = uvicorn.Config(
            RequestBodyLimitMiddleware(app, max_body),
            settings.host,
            default_port if settings.port is None else settings.port,
            ws="none",
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.proxies),
            forwarded_allow_ips=settings.proxies,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=STOP_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        host, port = self.config.host, self.config.port
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family)
        except OSError as error:
            raise BalcaoError(
                f"Cannot listen on {host}, port {port}: {error}. Set --host or --port."
            ) from error
        await super().startup([listener])
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        notify(f"Listening on {self.url}")

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn raises the signal again once stopped, which would skip the caller's clean-up."""
        with super().capture_signals():
            yield
            self._captured_signals.clear()
