"""The booking webhook: an outbox written with each change, and its signed delivery.

Requests follow the Standard Webhooks specification (https://www.standardwebhooks.com).
"""

import base64
import hmac
import json
import logging
import time
import uuid
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, Self
from urllib.parse import urlsplit

import sqlalchemy as sa

from balcao.actions.database import Database, lock
from balcao.actions.tables import webhook_outbox as outbox
from balcao.errors import InputError
from balcao.settings import Settings

TIMEOUT_SECONDS = 5
LEASE_SECONDS = 60
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 3600

logger = logging.getLogger(__name__)

_earlier = outbox.alias("earlier")
_NEXT = (
    sa.select(outbox)
    .where(
        outbox.c.due <= sa.bindparam("now"),
        ~sa.exists().where(_earlier.c.reference == outbox.c.reference, _earlier.c.id < outbox.c.id),
    )
    .order_by(outbox.c.id)
    .limit(1)
)


def announce(
    connection: sa.Connection, event: str, booking: Mapping[str, Any], now: datetime
) -> None:
    """Queue an event about a booking, in the transaction that caused it."""
    body = {"type": f"booking.{event}", "timestamp": now.isoformat(), "data": booking}
    row = {name: booking.get(name) for name in ("reference", "channel", "sender")}
    row |= {"key": uuid.uuid4().hex, "at": now, "body": json.dumps(body), "attempts": 0, "due": 0}
    connection.execute(outbox.insert(), row)


class Webhook:
    """Delivers each event at least once, and the events of one booking in order."""

    def __init__(self, url: str, secret: str, clock: Callable[[], float] = time.time) -> None:
        self._url = url
        self._clock = clock
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InputError("Bad setting: booking_webhook must be an http:// or https:// URL.")
        self._key = _signing_key(secret)

    @classmethod
    def from_settings(cls, settings: Settings) -> Self | None:
        url, secret = settings.booking_webhook, settings.booking_webhook_secret
        if url is None:
            return None
        if secret is None:
            raise InputError("Bad setting: booking_webhook needs booking_webhook_secret.")
        return cls(url.get_secret_value(), secret.get_secret_value())

    def send_next(self, database: Database) -> bool:
        """Try the oldest event that is due, and tell whether one was delivered."""
        event = self._claim(database)
        if event is None:
            return False
        failure = self._post(event.key, event.body)
        this = outbox.c.key == event.key, outbox.c.id == event.id
        with database.write() as connection:
            if failure is None:
                connection.execute(outbox.delete().where(*this))
                return True
            wait = min(FIRST_RETRY_SECONDS * 2**event.attempts, LONGEST_RETRY_SECONDS)
            retry = {"attempts": event.attempts + 1, "due": self._clock() + wait}
            connection.execute(outbox.update().where(*this).values(retry))
        logger.warning("The booking webhook failed (%s); trying again in %d s.", failure, wait)
        return False

    def _claim(self, database: Database) -> sa.Row[Any] | None:
        """Lease an event, so that no other process sends it unless this one dies."""
        now = self._clock()
        with database.read() as connection:
            if connection.execute(_NEXT, {"now": now}).first() is None:
                return None
        with database.write() as connection:
            lock(connection, "webhook")
            event = connection.execute(_NEXT, {"now": now}).first()
            if event is not None:
                lease = outbox.update().where(outbox.c.id == event.id)
                connection.execute(lease.values(due=now + LEASE_SECONDS))
            return event

    def _post(self, key: str, body: str) -> str | None:
        """Why the request failed, in words that do not reveal the URL; None if it did not."""
        import httpx

        logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each URL at INFO
        sent = str(int(self._clock()))
        signature = hmac.digest(self._key, f"{key}.{sent}.{body}".encode(), "sha256")
        headers = {
            "Content-Type": "application/json",
            "Idempotency-Key": key,
            "webhook-id": key,
            "webhook-timestamp": sent,
            "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
        }
        try:
            with httpx.stream(
                "POST", self._url, content=body, headers=headers, timeout=TIMEOUT_SECONDS
            ) as response:
                return None if response.is_success else f"HTTP {response.status_code}"
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            return type(error).__name__


def _signing_key(secret: str) -> bytes:
    if not secret.startswith("whsec_"):
        return secret.encode()
    try:
        return base64.b64decode(secret.removeprefix("whsec_"), validate=True)
    except ValueError:
        raise InputError(
            "Bad setting: what follows whsec_ in booking_webhook_secret must be base64."
        ) from None
