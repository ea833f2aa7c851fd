"""Who may use the REST channel and read the metrics."""

import hmac

from fastapi import HTTPException, Request

from balcao.bot.channels.web.guard import is_local
from balcao.errors import InputError
from balcao.settings import Settings

_PROXY_HEADERS = frozenset({b"forwarded", b"x-forwarded-for", b"x-real-ip"})


class ApiAccess:
    """Whoever sends the token; or, where none is set, any program on this machine."""

    def __init__(self, settings: Settings) -> None:
        if settings.token is None and not is_local(settings):
            raise InputError(
                "The REST channel trusts 'sender', so off loopback or behind a proxy it needs a "
                "token. Set BALCAO_TOKEN to a long random text."
            )
        self._token = settings.token.get_secret_value().encode() if settings.token else None

    def check(self, request: Request) -> None:
        if self._token is None:
            if any(name in _PROXY_HEADERS for name, _ in request.scope["headers"]):
                raise HTTPException(403, "Behind a proxy, set 'proxies' and 'token'.")
            return
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            given = request.query_params.get("token", "")
        if not hmac.compare_digest(given.encode(), self._token):
            detail = "Send the token as 'Authorization: Bearer TOKEN'."
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
