"""`balcao actions` as a process, called through the SDK's webhook as Rasa calls it."""

import itertools
import json
import os
import signal
import sqlite3
import subprocess
import sys
import uuid
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import httpx
import pytest
import yaml

from balcao.knowledge_base.library import load_entries
from tests.support.processes import Server

pytestmark = pytest.mark.skipif(not find_spec("rasa_sdk"), reason="needs the 'rasa' extra")

EXAMPLE = Path(__file__).parents[4] / "examples" / "rasa"
DOMAIN = yaml.safe_load((EXAMPLE / "domain.yml").read_text(encoding="utf-8"))
TABLE = {"name": "tasca do rouxinol", "day": "amanhã", "time": "oito", "people": "duas"}
_senders = itertools.count()


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("rasa") / "balcao.db"


@pytest.fixture(scope="module")
def client(sample_settings, database):
    settings = {
        "BALCAO_HOME": str(sample_settings.home),
        "BALCAO_NOW": sample_settings.now.isoformat(),
        "BALCAO_DB": f"sqlite:///{database}",
        "BALCAO_SAMPLE": "1",
        "BALCAO_TOKEN": "abc",
    }
    server = Server("actions", os.environ | settings)
    server.start()
    try:
        server.wait_until_ready()
        url = f"http://127.0.0.1:{server.port}"
        assert f"Listening on {url}\n" in server.log
        with httpx.Client(base_url=url, params={"token": "abc"}, timeout=60) as client:
            yield client
    finally:
        status = server.stop(signal.SIGTERM)
    assert status == 0
    assert "Traceback" not in "".join(server.log)


class Assistant:
    """Keeps a tracker as Rasa does."""

    def __init__(self, client):
        self.client, self.sender = client, f"person-{next(_senders)}"
        self.slots, self.events, self.message = dict.fromkeys(DOMAIN["slots"]), [], {}

    def hear(self, text, **slots):
        self.message = {"text": text, "message_id": uuid.uuid4().hex}
        self.events += [{"event": "action", "name": "action_listen"}, {"event": "user"}]
        self.slots |= slots
        return self

    def call(self, kind):
        tracker = {"sender_id": self.sender, "slots": self.slots, "events": self.events}
        return {
            "next_action": f"action_balcao_{kind}",
            "tracker": tracker | {"latest_message": self.message},
            "domain": DOMAIN,
            "version": "3.6.21",
        }

    def run(self, kind):
        """The text of the reply."""
        result = self.client.post("/webhook", json=self.call(kind)).raise_for_status().json()
        self.events.append({"event": "action", "name": f"action_balcao_{kind}"})
        self.slots |= {event["name"]: event["value"] for event in result["events"]}
        responses = result["responses"]
        self.buttons = {b["title"]: b["payload"] for r in responses for b in r["buttons"]}
        return "\n".join(response["text"] for response in responses)

    @property
    def bookings(self):
        return self.slots["balcao_bookings"]


@pytest.fixture
def rasa(client):
    return Assistant(client)


def test_the_example_lists_the_served_actions(client):
    rules = yaml.safe_load((EXAMPLE / "data" / "rules.yml").read_text(encoding="utf-8"))["rules"]
    served = [action["name"] for action in client.get("/actions").json()]
    assert served == DOMAIN["actions"] == [rule["steps"][-1]["action"] for rule in rules]


def test_faq(rasa, sample_settings):
    entry = load_entries(sample_settings)[0]
    assert entry.answer[:40] in rasa.hear(entry.question).run("faq")
    assert rasa.slots["balcao_decision"] == "answer"
    rasa.hear("Que licença preciso para ter um dragão?").run("faq")
    assert rasa.slots["balcao_decision"] != "answer"
    assert "vazia" in rasa.hear("").run("faq")


@pytest.mark.parametrize(
    "slots",
    [
        {"domain": "restaurante", "food": "italiano", "area": "centro"},
        {"domain": "restaurant", "food": "italian", "area": "centre"},
    ],
)
def test_search_reads_portuguese_and_multiwoz_values(rasa, slots):
    text = rasa.hear("/search", **slots).run("search")
    assert "Forno da Nonna" in text
    assert "Trattoria Girassol" not in text
    assert rasa.slots["food"] is None


def test_a_train_is_found_picked_and_booked(rasa):
    journey = {"domain": "comboio", "departure": "coimbra", "destination": "aveiro"}
    rasa.hear("comboio", **journey, day="sexta", time="9h", people=2).run("search")
    rasa.hear(next(iter(rasa.buttons.values()))).run("reply")
    rasa.hear("sim").run("reply")
    assert [(b["domain"], b["date"]) for b in rasa.bookings] == [("train", "2026-10-16")]


def test_without_slots_the_message_itself_is_read(rasa):
    assert "Sakura do Rio" in rasa.hear("Procuro um restaurante japonês").run("search")


@pytest.mark.parametrize(
    ("slots", "booked"),
    [
        (
            {"domain": "táxi", "departure": "Hotel Andorinha", "destination": "Sakura do Rio"}
            | {"time": "19h30"},
            {"domain": "taxi", "date": "2026-10-12", "time": "19:30"},
        ),
        (TABLE, {"name": "Tasca do Rouxinol", "date": "2026-10-13", "time": "20:00", "people": 2}),
        (
            TABLE | dict.fromkeys(("day", "time"), "2026-11-03T13:30:00.000+00:00"),
            {"date": "2026-11-03", "time": "13:30"},
        ),
        (
            {"name": "Hotel Andorinha", "day": "friday", "nights": 3.0, "people": 2},
            {"domain": "hotel", "date": "2026-10-16", "nights": 3, "people": 2},
        ),
    ],
)
def test_a_booking_needs_a_yes_and_is_made_once(rasa, slots, booked):
    rasa.hear("quero reservar", **slots).run("book")
    confirm = rasa.buttons["Confirmar"]
    assert rasa.bookings == []
    text = rasa.hear(confirm).run("reply")
    (booking,) = rasa.bookings
    assert booked.items() <= booking.items()
    assert booking["reference"] in text

    rasa.hear(confirm).run("reply")
    rasa.hear("quero reservar", **slots).run("book")
    rasa.hear("sim").run("reply")
    assert rasa.bookings == [booking]


def test_calls_that_rasa_repeats_get_one_booking_and_one_answer(rasa, client):
    rasa.hear("quero reservar", **TABLE).run("book")
    call = rasa.hear("/affirm").call("reply")
    with ThreadPoolExecutor(4) as threads:
        responses = list(threads.map(lambda _: client.post("/webhook", json=call), range(4)))
    assert len({response.raise_for_status().text for response in responses}) == 1
    rasa.run("reply")
    assert len(rasa.bookings) == 1


@pytest.mark.parametrize("text", ["não", "/deny", "não reserves ainda", "sim, só que às 21h"])
def test_what_is_not_a_plain_yes_books_nothing(rasa, text):
    rasa.hear("quero reservar", **TABLE).run("book")
    rasa.hear(text).run("reply")
    assert rasa.bookings == []


def test_only_the_reply_action_books_and_only_on_a_later_message(rasa):
    rasa.hear("sim", **TABLE).run("book")
    assert rasa.run("reply") == ""
    for kind in ("book", "search"):
        rasa.hear("sim").run(kind)
    assert rasa.bookings == []


def test_a_yes_to_another_question_of_rasas_gets_the_summary_again(rasa):
    rasa.hear("quero reservar", **TABLE).run("book")
    rasa.hear("tem novidades?").events.append({"event": "action", "name": "utter_ask_newsletter"})
    assert "Tasca do Rouxinol" in rasa.hear("sim").run("reply")
    assert rasa.bookings == []
    rasa.hear("sim").run("reply")
    assert len(rasa.bookings) == 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"day": "ontem"},
        {"day": "31 de fevereiro"},
        {"time": "25h"},
        {"people": 500},
        {"people": -2},
        {"people": ["muitas"]},
        {"domain": "restaurant", "name": "Tasca Inventada"},
    ],
)
def test_what_cannot_be_booked_gets_no_summary(rasa, wrong):
    assert rasa.hear("quero reservar", **(TABLE | wrong)).run("book")
    assert "Confirmar" not in rasa.buttons


def test_it_stays_responsive_while_a_turn_waits(rasa, client, database):
    with closing(sqlite3.connect(database)) as other, ThreadPoolExecutor(1) as thread:
        other.execute("BEGIN IMMEDIATE")
        waiting = thread.submit(rasa.hear("olá").run, "reply")
        for _ in range(50):
            assert client.get("/health").status_code == 200
        assert not waiting.done()
        other.rollback()
        assert waiting.result()


def test_strangers_and_bad_calls_are_refused(rasa, client):
    call = rasa.hear("olá").call("reply")

    def status(**request):
        return client.post("/webhook", **request).status_code

    def deflated(body):
        return status(content=zlib.compress(body), headers={"Content-Encoding": "deflate"})

    assert status(json=call, params={"token": "wrong"}) == 401
    assert status(json=call, headers={"Origin": "https://elsewhere.example"}) == 403
    assert status(json=call | {"next_action": "action_other"}) == 404
    assert status(json={"next_action": "action_balcao_faq"}) == status(content=b"{") == 422
    assert deflated(b" " * 9_000_000) == 413
    assert deflated(json.dumps(call).encode()) == 200


def test_it_needs_a_token_behind_a_proxy(environment):
    command = [sys.executable, "-m", "balcao", "actions", "--sample", "--proxies", "127.0.0.1"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert "BALCAO_TOKEN" in done.stderr
