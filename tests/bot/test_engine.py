import json
import logging
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from balcao.actions.ledger import BookingRequest
from balcao.bot.dialogue.manager import DialogueManager
from balcao.bot.engine import Bot, UnreadableConversationError
from balcao.bot.messages import Incoming
from balcao.bot.store.tables import conversations
from balcao.errors import BalcaoError, InputError
from tests.support.databases import with_database
from tests.support.person import RESTAURANT, Person, table_request, text_of
from tests.support.records import DAY, book, dump, file_bytes

PATIENCE = 60


@pytest.fixture
def bot(stored_settings):
    with Bot.open(stored_settings) as bot:
        yield bot


@pytest.fixture
def replica(bot):
    with Bot.open(bot.settings) as replica:
        yield replica


@pytest.fixture
def ana(bot):
    return Person(bot)


class Pause:
    """Holds a turn in its models until it is released."""

    def __init__(self):
        self.reached, self.released = threading.Event(), threading.Event()

    def __call__(self, manager, *turn):
        self.reached.set()
        assert self.released.wait(PATIENCE)
        return manager.understand(*turn)


def overtake(slow, fast):
    """Start one turn, run `fast` from start to end while its models are busy, then finish it."""
    pause = Pause()
    with ThreadPoolExecutor(1) as pool:
        pending = pool.submit(slow, understand=pause)
        assert pause.reached.wait(PATIENCE)
        first = fast()
        pause.released.set()
        return first, pending.result()


def test_a_conversation_goes_on_in_another_process_but_not_in_another_channel(ana, replica):
    assert ana.say(table_request()).bookings == ()
    assert Person(replica, channel="web").say("sim").bookings == ()
    [booking] = Person(replica).say("sim").bookings
    assert (booking.name, booking.date, booking.time) == (RESTAURANT.name, DAY, "20:00")
    assert ana.said == [table_request(), "sim"]


def test_a_slow_turn_stops_nobody(ana, bot):
    def slow(**options):
        return ana.say(table_request(), **options)

    quick, late = overtake(slow, lambda: Person(bot, "rui").say("olá"))
    assert (quick.route, late.route) == ("smalltalk", "booking")


def test_an_overtaken_turn_is_understood_again_so_two_yeses_book_once(ana, replica):
    ana.say(table_request())
    first, second = overtake(lambda **o: ana.say("sim", **o), lambda: Person(replica).say("sim"))
    assert len(first.bookings) == 1
    assert second.bookings == first.bookings
    assert len(dump(replica.store)["webhook_outbox"]) == 1


def test_a_turn_overtaken_by_forget_brings_nothing_back(ana, replica):
    ana.say(table_request())
    _, reply = overtake(lambda **o: ana.say("sim", **o), lambda: replica.store.forget("ana"))
    assert reply.bookings == ()
    assert RESTAURANT.name not in str(dump(replica.store))


def test_a_repeat_gets_the_stored_reply_even_while_the_first_is_in_hand(ana, replica):
    calls = []

    def send(person, **options):
        return person.say(table_request(), "m1", within=lambda *_: calls.append(1), **options)

    first, repeat = overtake(lambda **o: send(ana, **o), lambda: send(Person(replica)))
    assert repeat == replace(first, repeated=True)
    assert (len(ana.said), calls) == (1, [1])
    assert not Person(replica, "rui").say("olá", "m1").repeated


def test_people_who_confirm_at_once_do_not_exceed_the_capacity(bot, replica):
    others = BookingRequest("restaurant", RESTAURANT.name, DAY, "20:00", RESTAURANT.capacity - 4)
    book(bot.store, others, sender="grupo")
    people = [Person((bot, replica)[number % 2], f"p{number}") for number in range(6)]
    for person in people:
        person.say(table_request(2))
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda person: person.say("sim"), people))
    assert sorted(len(reply.bookings) for reply in replies) == [0, 0, 0, 0, 1, 1]
    assert sum(booking.people for booking in bot.store.bookings()) == RESTAURANT.capacity


def test_a_turn_is_stored_whole_or_not_at_all(ana, bot):
    def fail(connection, reply):
        assert len(reply.bookings) == 1
        raise KeyError

    ana.say(table_request())
    before = dump(bot.store)
    with pytest.raises(KeyError):
        ana.say("sim", within=fail)
    assert dump(bot.store) == before
    assert len(ana.say("sim").bookings) == 1


def test_the_operators_decision_opens_the_next_reply_only(ana, bot):
    booking = ana.book()
    bot.store.decide(booking.reference, confirm=False)
    reply = ana.say("olá")
    assert "foi recusada" in reply.messages[0].text
    assert reply.bookings == (replace(booking, status="cancelled"),)
    assert "recusada" not in text_of(ana.say("olá"))


def test_misses_and_handovers_are_recorded(ana, bot):
    ana.say("Que licença preciso para ter um dragão?")
    ana.say("Quero falar com uma pessoa")
    assert [(row.kind, row.text) for row in dump(bot.store)["events"]] == [
        ("miss", "Que licença preciso para ter um dragão?"),
        ("handover", "Quero falar com uma pessoa"),
    ]


def test_numbers_are_masked_everywhere_and_a_contact_is_kept(stored_settings, database_url, caplog):
    caplog.set_level(logging.DEBUG)
    with Bot.open(with_database(stored_settings, database_url, ask_contact=True)) as bot:
        ana = Person(bot)
        ana.say("Que licença preciso para um dragão com NIF 123456789?", "m1")
        ana.say(f"{table_request()}, pago com 4111 1111 1111 1111")
        ana.say("Ana Silva, 239857003, CPF 529.982.247-25")
        [booking] = ana.say("sim").bookings
        stored = str(dump(bot.store))
    assert "239857003" in json.dumps(booking.as_json())
    assert not any(number in stored for number in ("123456789", "4111 1111", "982.247"))
    assert "dragão" not in caplog.text


def test_esquecer_erases_the_person_and_its_own_turns(ana, bot):
    Person(bot, "rui").say("olá")
    ana.sender = "ana-segredo"
    ana.book()
    ana.say("/esquecer")
    assert len(bot.store.bookings()) == 1
    reply = ana.say("sim")
    assert (reply.bookings, reply.state) == ((), {})
    assert "segredo" not in str(dump(bot.store))
    assert not bot.store.file or b"segredo" not in file_bytes(bot.store.file)
    assert Person(bot, "rui").said == ["olá"]


def test_bad_messages_are_refused_and_the_task_is_kept(ana, bot):
    ana.say(table_request())
    for text, cause in [(" ", "empty"), ("\0\x1b\u200b\ud800", "empty"), ("a" * 10**5, "too long")]:
        with pytest.raises(InputError, match=cause):
            ana.say(text)
    for sender in ["", "a\0", "\ud800", "a" * 257]:
        with pytest.raises(InputError, match="sender must be"):
            Person(bot, sender).say("olá")
    assert len(ana.say("s\0im\x07").bookings) == 1


def test_a_bug_is_reported_without_the_message(ana, caplog, monkeypatch):
    monkeypatch.setattr(DialogueManager, "understand", lambda _, c, incoming, *a, **k: {}[incoming])
    secret = "segredo".upper()
    with pytest.raises(BalcaoError, match="nothing was stored") as raised:
        ana.say(secret)
    assert "KeyError" in caplog.text
    assert secret not in caplog.text + "".join(traceback.format_exception(raised.value))


def test_an_unreadable_conversation_can_be_started_afresh(ana, bot):
    booking = ana.book()
    with bot.store.write() as connection:
        connection.execute(conversations.update().values(state={"format": 9999}))
    with pytest.raises(UnreadableConversationError, match="/recomecar"):
        ana.say("olá")
    assert ana.say("/recomecar").bookings == (booking,)


def test_no_statement_of_a_turn_scans_a_table(sample_settings, tmp_path):
    with Bot.open(with_database(sample_settings, f"sqlite:///{tmp_path}/b.db")) as bot:
        statements = []
        sa.event.listen(bot.store.engine, "before_cursor_execute", lambda *a: statements.append(a))
        bot.store.decide(Person(bot).book().reference, confirm=True)
        Person(bot).say("olá", "m1")
        with bot.store.read() as connection:
            plans = [
                step.detail
                for _, _, sql, parameters, *_ in list(statements)
                for step in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", parameters)
            ]
    assert any("SEARCH turns" in plan and "message_id=?" in plan for plan in plans)
    assert {plan for plan in plans if plan.startswith("SCAN")} <= {"SCAN CONSTANT ROW"}


def test_only_a_turn_that_may_book_waits_for_the_disk(sample_settings, tmp_path):
    full, levels = 2, []

    def note(connection, reply):
        level = connection.exec_driver_sql("PRAGMA synchronous").scalar()
        levels.append((level == full, [booking.status for booking in reply.bookings]))

    with Bot.open(with_database(sample_settings, f"sqlite:///{tmp_path}/x.db")) as bot:
        for text in (
            table_request(),
            "sim",
            "cancela a reserva",
            "sim",
        ):
            bot.handle(Incoming("test", "ana", text), within=note)
    assert levels == [
        (False, []),
        (True, ["requested"]),
        (False, ["requested"]),
        (True, ["cancelled"]),
    ]
