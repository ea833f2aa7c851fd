import io
import json
from contextlib import redirect_stdout
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.bot.cli.jsonl import MAX_LINE_BYTES, answer_lines, text_field


def echo(data):
    with (
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))),
        redirect_stdout(io.StringIO()) as out,
    ):
        answer_lines(lambda request: {"said": text_field(request, "message")})
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"", "not a JSON object"),
        (b'{"message": ', "not a JSON object"),
        (b'["ol\xc3\xa1"]', "not a JSON object"),
        (b"[" * 100_000, "not a JSON object"),
        (b'{"message": "ol\xe1"}', "not valid UTF-8"),
        (b'{"message": 5}', 'needs "message"'),
        (b"a" * MAX_LINE_BYTES, "longer than"),
        (b"a" * (3 * MAX_LINE_BYTES + 2), "longer than"),
    ],
    ids=range(8),
)
def test_a_bad_line_gets_one_error_and_the_next_is_answered(line, cause):
    refusal, answer = echo(line + b'\n{"message": "ok"}')
    assert cause in refusal["error"]
    assert answer == {"said": "ok"}


def test_windows_line_ends_and_byte_order_mark_are_read():
    assert echo('\ufeff{"message": "olá\u2028"}\r\n'.encode()) == [{"said": "olá\u2028"}]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.binary() | st.text().map(lambda text: json.dumps({"message": text}).encode())))
def test_each_line_in_is_one_line_out(chunks):
    data = b"".join(chunk + b"\n" for chunk in chunks)
    assert len(echo(data)) == data.count(b"\n")
