from balcao.bot.store import Store
from balcao.settings import Settings
from tests.support.person import line, objects, run, table_request
from tests.support.receiver import Receiver


def chat(environment, *lines, flags=("--sample",)):
    return run(environment, "chat", "--jsonl", *flags, stdin=b"".join(lines))


def test_bad_lines_lose_nothing_and_the_booking_is_there_on_return(environment):
    bad = [line(""), line("a" * 100_000), line("\0\x1b"), b"{\n", b"\xff\n", b'{"message": "a"}\n']
    with Receiver() as receiver:
        hook = ["--sample", "--booking-webhook", receiver.url, "--booking-webhook-secret", "k"]
        done = chat(environment, line(table_request()), *bad, line("sim"), flags=hook)
    summary, *errors, booked = objects(done)
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert list(summary) == ["route", "messages", "faq", "state", "bookings"]
    assert summary["state"]["restaurant-booktime"] == "20:00"
    assert [event["data"] for event in receiver.events] == booked["bookings"] != []
    mine, theirs = objects(chat(environment, line("/reservas"), line("/reservas", "rui")))
    assert booked["bookings"][0]["reference"] in str(mine["messages"])
    assert (mine["bookings"], theirs["bookings"]) == (booked["bookings"], [])


def test_piped_text_is_answered_line_by_line(environment):
    typed = f"{table_request()}\r\n\n{'a' * 100_000}\n".encode() + b"\xff\n1\n/sair\nol\xc3\xa1\n"
    replies = run(environment, "chat", "--sample", stdin=typed).stdout.split("Balcão: ")[1:]
    expected = ["[1] Confirmar", "vazia", "demasiado longa", "UTF-8", "eferência"]
    assert [part in reply for part, reply in zip(expected, replies, strict=True)] == [True] * 5


def test_chat_goes_on_with_the_sample_when_the_corpora_are_missing(environment, tmp_path):
    done = chat(environment, line(table_request()), flags=["--mirror", tmp_path])
    assert objects(done)[0]["state"]["restaurant-name"]
    assert "BALCAO_MIRROR" in done.stderr
    assert "sample pack" in done.stderr


def test_a_corrupt_database_gets_one_message(environment, tmp_path):
    (tmp_path / "balcao.db").write_text("estragado" * 100)
    done = chat(environment, line("olá"))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "balcao restore" in done.stderr


def test_a_database_that_cannot_be_written_gets_one_error_a_line(environment, tmp_path):
    Store.open(Settings(db=environment["BALCAO_DB"])).close()
    with (tmp_path / "balcao.db").open("r+b") as file:  # unlike a file's mode, this binds root too
        file.seek(18)
        file.write(b"\x03")  # a write version that SQLite opens read-only
    done = chat(environment, line("olá"), line("olá"))
    assert ["readonly" in reply["error"] for reply in objects(done)] == [True, True]


def test_chat_expires_old_transcripts(environment):
    chat(environment, line("olá"))
    chat(environment, line("olá", "rui"), flags=["--sample", "--now", "2027-02-01T10:00"])
    with Store.open(Settings(db=environment["BALCAO_DB"])) as store:
        assert (store.channels_of("ana"), store.channels_of("rui")) == ([], ["jsonl"])
