import json

import pytest

from balcao.bot.channels.web.access import ApiAccess
from balcao.bot.channels.web.chat import COOKIE
from balcao.bot.channels.web.guard import read_origins
from balcao.errors import InputError
from balcao.settings import Settings
from tests.support.serving import WEBHOOK

TOKEN = "um-token-comprido"
OURS = "https://www.museu.example"
BODY = {"sender": "ana", "message": "olá"}


@pytest.mark.parametrize(
    "exposure", [{"host": "0.0.0.0"}, {"host": "::"}, {"host": ""}, {"proxies": ["127.0.0.1"]}]
)
def test_an_exposed_server_needs_a_token(exposure):
    with pytest.raises(InputError, match="BALCAO_TOKEN"):
        ApiAccess(Settings(**exposure))
    ApiAccess(Settings(**exposure, token=TOKEN))


def test_the_token_guards_rest_and_metrics_but_not_the_chat_page(start):
    site = start(token=TOKEN)
    for wrong in ("", "Bearer x", f"Basic {TOKEN}", "Bearer é".encode()):
        assert site.post("ana", "olá", {"Authorization": wrong}).status_code == 401
    assert site.client.get("/metrics").status_code == 401
    assert site.store.transcript("rest", "ana") == []
    assert site.post("ana", "olá", {"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert site.client.post(WEBHOOK, params={"token": TOKEN}, json=BODY).status_code == 200
    site.client.post("/chat/session")
    assert site.client.post("/chat/messages", json=BODY).status_code == 200


def test_other_websites_cannot_call_a_loopback_server(site):
    for headers in (
        {"Origin": "https://outro.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "outro.example", "Origin": "http://outro.example"},
        {"Host": "127.0.0.1.outro.example:5005"},
    ):
        for path in (WEBHOOK, "/chat/session", "/operator/login"):
            assert site.client.post(path, json=BODY, headers=headers).status_code == 403
    for kind in ("text/plain", "application/x-www-form-urlencoded", ""):
        response = site.client.post(
            WEBHOOK, content=json.dumps(BODY), headers={"Content-Type": kind}
        )
        assert response.status_code == 415
    assert site.store.transcript("rest", "ana") == []
    for headers in ({"Origin": site.url}, {"Host": "localhost:5005"}, {"Host": "[::1]:5005"}):
        assert site.post("ana", "olá", headers).status_code == 200


def test_a_proxy_that_was_not_declared_does_not_open_the_rest_channel(site):
    assert site.post("ana", "olá", {"X-Forwarded-For": "192.0.2.1"}).status_code == 403


def test_behind_a_declared_proxy_visitors_are_told_apart(start):
    site = start(token=TOKEN, proxies=["127.0.0.1"], rate_limit=1)
    public = {"Host": "museu.example", "Origin": "https://museu.example"}
    session = site.client.post("/chat/session", headers=public | {"X-Forwarded-Proto": "https"})
    assert "Secure" in session.headers["Set-Cookie"]
    public["Cookie"] = f"{COOKIE}={session.cookies[COOKIE]}"
    statuses = [
        site.client.post("/chat/messages", json=BODY, headers=public | {"X-Forwarded-For": address})
        for address in ("192.0.2.1", "192.0.2.2", "192.0.2.1")
    ]
    assert [response.status_code for response in statuses] == [200, 200, 429]


def test_a_listed_website_gets_the_rest_channel_and_no_more(start):
    site = start(origins=[f"{OURS.upper()}:443/"])
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    for response in (
        site.client.options(WEBHOOK, headers={"Origin": OURS} | asking),
        site.post("ana", "olá", {"Origin": OURS}),
    ):
        assert response.status_code == 200
        assert response.headers["Access-Control-Allow-Origin"] == OURS
    assert site.client.post("/operator/login", headers={"Origin": OURS}).status_code == 403
    assert site.client.get("/").headers["Content-Security-Policy"].endswith(f"ancestors {OURS}")
    assert site.client.get("/operator").headers["Content-Security-Policy"].endswith("'none'")


@pytest.mark.parametrize("origin", ["*", "museu.example", f"{OURS}/chat", f"{OURS}; script-src *"])
def test_refuses_an_origin_that_is_not_one(origin):
    with pytest.raises(InputError, match="origins"):
        read_origins(Settings(origins=[origin]))


def history(client):
    return [turn["text"] for turn in client.post("/chat/session").json()]


def test_visitors_and_channels_are_kept_apart(site):
    assert site.client.post("/chat/messages", json=BODY).status_code == 401
    cookie = site.client.post("/chat/session").headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    site.client.post("/chat/messages", json={"message": "quero falar com uma pessoa"})
    assert history(site.new_client()) == []

    with site.store.read() as connection:
        sender = connection.exec_driver_sql("SELECT sender FROM turns").scalar_one()
    site.post(sender, "olá", input_channel="web")
    assert history(site.client) == ["quero falar com uma pessoa"]
    # Whoever reads the sender in an export cannot turn it into the session.
    assert sender not in cookie
    assert (
        site.new_client().post("/chat/session", headers={"Cookie": f"{COOKIE}={sender}"}).json()
        == []
    )


def test_a_replica_takes_over_sessions_and_logins(start):
    first, second = start(), start()
    first.client.post("/chat/session")
    first.client.post("/chat/messages", json=BODY)
    first.log_in()
    second.client.cookies = first.client.cookies
    assert history(second.client) == ["olá"]
    assert second.client.get("/operator").status_code == 200
