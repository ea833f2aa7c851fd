"""The operator's login: a signed cookie, which every replica with the same password accepts."""

import hashlib
import hmac
import secrets
import time

from balcao.bot.channels.web.rates import RateLimit
from balcao.errors import InputError

MIN_PASSWORD_CHARACTERS = 8
LOGIN_SECONDS = 12 * 3600
TRIES_PER_MINUTE = 5
TRIES_PER_MINUTE_IN_ALL = 60


class Tickets:
    def __init__(self, password: str) -> None:
        if len(password) < MIN_PASSWORD_CHARACTERS:
            raise InputError(
                f"Bad setting: operator_password is under {MIN_PASSWORD_CHARACTERS} characters."
            )
        self._password = password
        # A slow hash, so that a leaked cookie is no quick way to test guesses of the password.
        self._key = hashlib.scrypt(password.encode(), salt=b"balcao operator", n=2**14, r=8, p=1)
        self._tries = RateLimit(TRIES_PER_MINUTE)
        self._all_tries = RateLimit(TRIES_PER_MINUTE_IN_ALL)

    def attempt(self, password: str, address: str) -> str | None:
        """A ticket for the right password. Past the limit on tries, any password gets a 429."""
        self._tries.spend(address)
        self._all_tries.spend("")
        if not _same(password, self._password):
            return None
        claim = f"{int(time.time()) + LOGIN_SECONDS}.{secrets.token_hex(8)}"
        return f"{claim}.{self._sign('ticket', claim)}"

    def accepts(self, ticket: str) -> bool:
        claim, _, signature = ticket.rpartition(".")
        signed = _same(signature, self._sign("ticket", claim))
        return signed and int(claim.partition(".")[0]) > time.time()

    def form_token(self, ticket: str) -> str:
        """What every form carries, and another website cannot know."""
        return self._sign("form", ticket)

    def accepts_form(self, ticket: str, token: str) -> bool:
        return _same(token, self.form_token(ticket))

    def _sign(self, purpose: str, text: str) -> str:
        return hmac.new(self._key, f"{purpose}:{text}".encode(), "sha256").hexdigest()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())
