"""The JSON-lines loop: each input line gets exactly one output line, flushed at once."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO

from balcao.errors import BalcaoError, InputError

MAX_LINE_BYTES = 1 << 20


def answer_lines(answer: Callable[[dict[str, Any]], Mapping[str, Any]]) -> None:
    """Answer each object on standard input. A line that fails gets {"error": ...}."""
    for line in read_lines(sys.stdin.buffer):
        try:
            result = answer(_parse(line))
        except BalcaoError as error:
            result = {"error": str(error)}
        write_line(result)


def write_line(value: Mapping[str, Any]) -> None:
    # ASCII, so that no reader's encoding or idea of a line break can split or garble it.
    sys.stdout.write(json.dumps(value) + "\n")
    sys.stdout.flush()


def text_field(request: Mapping[str, Any], name: str) -> str:
    value = request.get(name)
    if not isinstance(value, str):
        raise InputError(f'The line needs "{name}", as a string.')
    return value


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line. One that is past the limit is cut just after it, and `decode_line` refuses it."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES + 1)
        yield line


def decode_line(line: bytes) -> str:
    if len(line) > MAX_LINE_BYTES:
        raise InputError(f"The line is longer than {MAX_LINE_BYTES:,} bytes.")
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The line is not valid UTF-8.") from None


def _parse(line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(decode_line(line), strict=False)
    except ValueError, RecursionError:
        request = None
    if not isinstance(request, dict):
        raise InputError(
            'The line is not a JSON object, such as {"sender": "a", "message": "olá"}.'
        )
    return request
