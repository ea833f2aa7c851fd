"""What was acknowledged survives, and what was not stored is not acknowledged."""

import json
import resource
import subprocess

import pytest

from balcao.bot.engine import Bot
from balcao.bot.store import Store
from balcao.errors import StoreError
from tests.support.databases import with_database
from tests.support.person import BALCAO, Person, line, table_request


@pytest.fixture
def chat(environment):
    """Starts `chat --jsonl` on a database."""
    started = []

    def start(url):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*BALCAO, "chat", "--jsonl", "--sample", "--db", url]
        started.append(subprocess.Popen(command, env=environment, bufsize=0, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def exchange(process, request):
    process.stdin.write(request)
    return json.loads(process.stdout.readline())


def test_a_killed_process_loses_no_acknowledged_turn(chat, database_url, stored_settings):
    script = [
        (f"p{number}", text, f"m{step}")
        for number in range(4)
        for step, text in enumerate([table_request(1), "sim"])
    ]
    process = chat(database_url)
    process.stdin.write(b"".join(line(text, who, message_id=id) for who, text, id in script))
    acknowledged = [json.loads(process.stdout.readline()) for _ in range(3)]
    process.kill()
    process.wait()
    with Bot.open(stored_settings) as bot:
        again = [Person(bot, who, "jsonl").say(text, id) for who, text, id in script]
        assert [reply.repeated for reply in again[:3]] == [True] * 3
        assert again[1].as_json() == acknowledged[1]
        assert [booking.sender for booking in bot.store.bookings()] == ["p0", "p1", "p2", "p3"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_disk_that_takes_no_more_books_nothing_and_recovers(chat, sample_settings, tmp_path):
    url = f"sqlite:///{tmp_path}/balcao.db"
    process = chat(url)
    exchange(process, line(table_request()))
    usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    refusal = exchange(process, line("sim"))
    assert list(refusal) == ["error"]
    assert "disk" in refusal["error"]
    with Store.open(with_database(sample_settings, url)) as store:
        assert store.bookings() == []
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
    assert len(exchange(process, line("sim"))["bookings"]) == 1


def test_the_bot_outlives_a_crash_of_postgresql(postgres, sample_settings):
    with Bot.open(with_database(sample_settings, postgres.new_database())) as bot:
        ana = Person(bot)
        ana.say(table_request())
        try:
            with pytest.raises(StoreError):
                ana.say("sim", within=lambda *_: postgres.stop())
            with pytest.raises(StoreError, match="connection"):
                ana.say("sim")
        finally:
            postgres.start()
        assert bot.store.bookings() == []
        booked = ana.say("sim").bookings
        postgres.restart()
        assert len(booked) == 1
        assert ana.say("olá").bookings == booked
