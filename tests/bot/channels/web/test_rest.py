import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families

from balcao.bot.channels.server import MAX_BODY_BYTES
from balcao.bot.messages import MAX_MESSAGE_CHARACTERS
from balcao.errors import StoreError
from tests.support.museum import HOURS
from tests.support.serving import WEBHOOK, text_of

QUESTION = "Qual é o horário do museu?"
JSON = {"Content-Type": "application/json"}


def turns_of(site, sender):
    return [line.text for line in site.store.transcript("rest", sender)]


def test_speaks_rasas_protocol(site):
    assert site.client.get("/webhooks/rest/").json() == {"status": "ok"}
    response = site.post("ana", QUESTION, metadata={"page": "/"}, input_channel="rest")
    assert HOURS in text_of(response)
    *others, last = response.json()
    assert all(message.keys() == {"recipient_id", "text"} for message in others)
    assert last["recipient_id"] == "ana"
    assert [button.keys() for button in last["buttons"]] == [{"title", "payload"}] * 2
    assert site.post("ana", last["buttons"][0]["payload"]).status_code == 200


def test_streams_a_message_a_line(site):
    response = site.client.post(f"{WEBHOOK}?stream=true", json={"sender": 7, "message": QUESTION})
    messages = [json.loads(line) for line in response.text.splitlines()]
    assert HOURS in messages[0]["text"]
    assert messages[0]["recipient_id"] == "7"


@pytest.mark.parametrize(
    ("payload", "command"),
    [
        ("/restart", "/recomecar"),
        ("/session_start", "/start"),
        ("/get_started", "/start"),
        ('/greet{"language": "pt"}', "/start"),
    ],
)
def test_takes_the_payloads_of_rasa_and_its_widgets(site, payload, command):
    assert site.say("ana", payload) == site.say("rui", command)


def test_a_retry_with_the_same_id_is_one_turn(site):
    first, again = (site.post("ana", QUESTION, message_id="m1").json() for _ in range(2))
    site.post("rui", "olá", message_id="m1")
    assert first == again
    assert (turns_of(site, "ana"), turns_of(site, "rui")) == ([QUESTION], ["olá"])


def test_bad_requests_name_their_cause_and_store_nothing(site):
    too_long = json.dumps({"sender": "ana", "message": "a" * (MAX_MESSAGE_CHARACTERS + 1)})
    for body, cause in {
        '{"message": "olá"}': "sender",
        '{"sender": "ana"}': "message",
        '{"sender": "ana", "message": null}': "message",
        '{"sender": "ana", "message": "  "}': "empty",
        '{"sender": "ana", "message": "\\ud83d"}': "message",
        '{"sender": "a\\u0000", "message": "olá"}': "sender",
        '{"sender": ["ana"], "message": "olá"}': "sender",
        '["olá"]': "JSON object",
        '{"sender": "ana"': "JSON object",
        "": "JSON object",
        too_long: "4096",
    }.items():
        response = site.client.post(WEBHOOK, content=body, headers=JSON)
        assert response.status_code == 422, body
        assert cause in response.json()["detail"]
    assert turns_of(site, "ana") == []


def test_the_longest_message_fits_however_it_is_escaped(site):
    body = json.dumps({"sender": "ana", "message": "😀" * MAX_MESSAGE_CHARACTERS})
    assert site.client.post(WEBHOOK, content=body, headers=JSON).status_code == 200


@pytest.mark.parametrize("chunked", [False, True])
def test_refuses_a_large_body(site, chunked, caplog):
    body = b" " * (MAX_BODY_BYTES + 1)
    response = site.client.post(WEBHOOK, content=iter([body]) if chunked else body, headers=JSON)
    assert response.status_code == 413
    assert site.client.post(WEBHOOK, json={"sender": "ana", "message": "olá"}).status_code == 200
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


_VALUES = st.recursive(st.none() | st.booleans() | st.floats() | st.text(), st.lists, max_leaves=3)
_BODIES = st.fixed_dictionaries({"sender": _VALUES, "message": _VALUES, "message_id": _VALUES})


@settings(
    derandomize=True,
    max_examples=60,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(body=st.binary() | _BODIES.map(json.dumps))
def test_no_body_makes_the_server_fail(site, body):
    assert site.client.post(WEBHOOK, content=body, headers=JSON).status_code in (200, 400, 422)


def test_limits_each_senders_rate(start):
    site = start(rate_limit=2)
    responses = [site.post("ana", "olá") for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert 1 <= int(responses[2].headers["Retry-After"]) <= 30
    assert site.post("rui", "olá").status_code == 200


@pytest.mark.parametrize(
    ("error", "status"),
    [(StoreError("/var/lib/balcao.db is away"), 503), (KeyError("meu NIF"), 500)],
)
def test_a_failure_leaks_nothing(site, monkeypatch, caplog, error, status):
    def fail(*_):
        raise error

    monkeypatch.setattr(site.bot, "handle", fail)
    monkeypatch.setattr(site.store, "ping", fail)
    response = site.post("ana", "olá")
    assert response.status_code == site.client.get("/ready").status_code == status
    assert error.args[0] not in response.text
    assert caplog.records
    assert "meu NIF" not in caplog.text
    assert site.client.get("/health").status_code == 200


def test_reports_readiness_and_metrics(site):
    assert site.client.get("/ready").json() == {"status": "ok"}
    site.say("ana", QUESTION)
    site.post("ana", "")
    families = text_string_to_metric_families(site.client.get("/metrics").text)
    samples = {(s.name, *sorted(s.labels.values())): s.value for f in families for s in f.samples}
    assert samples["balcao_turns_total", "answer", "faq", "rest"] == 1
    assert samples["balcao_turn_seconds_count",] == 1
    assert samples["balcao_requests_refused_total", "422"] == 1
    assert samples["balcao_turns_in_hand",] == 0


def test_describes_itself_in_openapi(site):
    document = site.client.get("/openapi.json").json()
    assert document["paths"].keys() == {"/webhooks/rest/", WEBHOOK, "/health", "/ready", "/metrics"}
    request = document["components"]["schemas"]["RestMessage"]
    assert sorted(request["required"]) == ["message", "sender"]
    assert request["properties"]["message"]["maxLength"] == MAX_MESSAGE_CHARACTERS
