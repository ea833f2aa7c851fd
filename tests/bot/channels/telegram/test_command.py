"""`balcao telegram` as a process."""

import signal
import subprocess
import sys

import pytest

from tests.support.bot_api import TOKEN, Refusal
from tests.support.processes import Server
from tests.support.telegram_updates import message


@pytest.fixture
def environment(environment, api):
    own = {"BALCAO_TELEGRAM_TOKEN": TOKEN, "BALCAO_TELEGRAM_API": api.url, "BALCAO_SAMPLE": "1"}
    return environment | own


def test_it_answers_and_stops_cleanly(api, environment):
    server = Server("telegram", environment)
    api.fail("getMe", Refusal(502))
    server.start()
    try:
        server.wait_until_ready()
        api.push(message(11, "olá, tenho um segredo"))
        api.wait_for(lambda: api.sent[11])
    finally:
        status = server.stop(signal.SIGTERM)
    assert status == 0
    assert not any("SECRET" in line or "segredo" in line for line in server.log)


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"BALCAO_TELEGRAM_TOKEN": ""}, "No bot token"),
        ({"BALCAO_TELEGRAM_TOKEN": "1:SECRET with spaces"}, "malformed"),
        ({"BALCAO_TELEGRAM_TOKEN": "1:wrong-SECRET"}, "rejected the bot token"),
        ({"BALCAO_TELEGRAM_WEBHOOK": "https://127.0.0.1/telegram"}, "needs a secret token"),
    ],
)
def test_a_bad_setting_gets_one_clear_line(environment, changes, advice):
    command = [sys.executable, "-m", "balcao", "telegram"]
    done = subprocess.run(command, env=environment | changes, capture_output=True, text=True)
    assert done.returncode == 1
    assert advice in done.stderr.splitlines()[-1]
    assert "SECRET" not in (done.stdout + done.stderr).replace("BALCAO_TELEGRAM_SECRET", "")
    assert "Traceback" not in done.stderr
