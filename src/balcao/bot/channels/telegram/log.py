"""The channel's log, which holds neither the token nor what people wrote."""

import logging
import traceback
from typing import Any

REPEAT_SECONDS = 10

logger = logging.getLogger("balcao.telegram")


class _Throttle(logging.Filter):
    """In an outage every chat fails alike, and one line every few seconds says as much."""

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        origin = record.pathname, record.lineno
        if record.created - self._last.get(origin, 0) < REPEAT_SECONDS:
            return False
        self._last[origin] = record.created
        return True


logger.addFilter(_Throttle())


def hide_token(text: str, token: str) -> str:
    """Only the part after the bot's id is secret, and a quoted URL may have the colon escaped."""
    return text.replace(token.rpartition(":")[2] or token, "<token>")


def hide_from_logs(token: str) -> None:
    """Hide the token in every logger's records: httpx logs each URL, and an error may quote one."""
    make_record = logging.getLogRecordFactory()

    def make_safe_record(*arguments: Any, **keywords: Any) -> logging.LogRecord:
        record = make_record(*arguments, **keywords)
        message = record.getMessage()
        if (safe := hide_token(message, token)) != message:
            record.msg, record.args = safe, ()
        if record.exc_info:
            trace = "".join(traceback.format_exception(*record.exc_info)).rstrip()
            record.exc_info, record.exc_text = None, hide_token(trace, token)
        return record

    logging.setLogRecordFactory(make_safe_record)
