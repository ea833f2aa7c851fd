import re
import time

import pytest

from balcao.bot.channels.web.operator import tickets
from balcao.bot.channels.web.operator.login import COOKIE
from balcao.bot.channels.web.operator.paging import PAGE_ITEMS
from balcao.bot.review.approvals import digest, standing
from balcao.errors import InputError
from tests.support import museum
from tests.support.records import book, ledger, table_for
from tests.support.serving import PASSWORD

PAGES = ("", "/conversations", "/bookings", "/activity", "/decisions", "/faq.csv")
FORMS = ("/misses", "/decisions/1/undo", "/conversations/1/close", "/bookings", "/logout")
MISS = "quanto se paga para entrar"


def decisions(site):
    with site.store.read() as connection:
        return standing(connection)


def test_is_off_without_a_password(start):
    site = start(operator_password=None)
    assert {site.client.get(p).status_code for p in ("/operator", "/operator/login")} == {404}


def test_refuses_a_short_password():
    with pytest.raises(InputError, match="operator_password"):
        tickets.Tickets("1234")


def test_everything_is_behind_the_login(site):
    forged = tickets.Tickets("outra palavra-passe").attempt("outra palavra-passe", "")
    for cookie in ("", "9999999999.x.y", forged):
        headers = {"Cookie": f"{COOKIE}={cookie}"}
        responses = [site.client.get(f"/operator{path}", headers=headers) for path in PAGES]
        responses += [site.client.post(f"/operator{path}", headers=headers) for path in FORMS]
        assert {response.headers["Location"] for response in responses} == {"/operator/login"}
    token = site.log_in()
    assert {site.client.get(f"/operator{path}").status_code for path in PAGES} == {200}
    site.client.post("/operator/logout", data={"token": token})
    assert site.client.get("/operator").status_code == 303


def test_a_login_expires(monkeypatch):
    issuer = tickets.Tickets(PASSWORD)
    ticket = issuer.attempt(PASSWORD, "")
    assert issuer.accepts(ticket)
    later = time.time() + tickets.LOGIN_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert not issuer.accepts(ticket)


def test_guessing_is_throttled_even_for_the_right_password(site):
    guesses = ["errada"] * tickets.TRIES_PER_MINUTE + [PASSWORD]
    responses = [site.client.post("/operator/login", data={"password": guess}) for guess in guesses]
    assert [r.status_code for r in responses] == [401] * tickets.TRIES_PER_MINUTE + [429]
    assert COOKIE not in site.client.cookies


def test_a_form_needs_its_token_and_our_origin(site):
    museum.record(site.store, MISS)
    earlier, token = site.log_in(), site.log_in()
    form = {"wording": digest(MISS), "attach": "bilhetes"}
    for fields, headers in (
        ({}, {}),
        ({"token": earlier}, {}),
        ({"token": token}, {"Origin": "https://outro.example"}),
    ):
        response = site.client.post("/operator/misses", data=form | fields, headers=headers)
        assert response.status_code == 403
    assert decisions(site) == {}
    assert site.client.post("/operator/misses", data=form | {"token": token}).status_code == 303
    assert museum.TICKETS in site.say("rui", MISS)


def test_a_decision_is_kept_when_the_faq_file_is_broken(start, tmp_path):
    site = start(faq=[museum.write_faq(tmp_path)])
    museum.record(site.store, MISS)
    form = {"wording": digest(MISS), "attach": "bilhetes", "token": site.log_in()}
    museum.write_faq(tmp_path, "sem cabeçalho")
    page = site.client.post("/operator/misses", data=form, follow_redirects=True)
    assert "ficou guardada" in page.text
    assert len(decisions(site)) == 1


def test_a_booking_that_changed_after_it_was_shown_is_not_confirmed(site):
    booking = book(site.store)
    token = site.log_in()
    shown = re.search(r'name="confirm" value="(\w+)"', site.client.get("/operator/bookings").text)
    with site.store.write() as connection:
        ledger(site.store, connection).change(booking.reference, table_for(people=12))
    response = site.client.post("/operator/bookings", data={"confirm": shown[1], "token": token})
    assert response.status_code == 422
    assert site.store.bookings()[0].status == "requested"


def test_a_long_list_has_pages(site):
    references = [book(site.store).reference for _ in range(PAGE_ITEMS + 1)]
    site.log_in()
    first, last = (site.client.get(f"/operator/bookings?page={n}").text for n in (-1, 9))
    assert [reference in first for reference in references] == [True] * PAGE_ITEMS + [False]
    assert [reference in last for reference in references] == [False] * PAGE_ITEMS + [True]


@pytest.mark.parametrize(
    ("path", "fields", "advice"),
    [
        ("/misses", {"attach": "nenhuma"}, "já não está na FAQ"),
        ("/misses", {"attach": "bilhetes"}, "Marque pelo menos"),
        ("/misses", {"dismiss": "", "wording": "0"}, "já foi decidida"),
        ("/misses", {"add": "", "question": "?"}, "Escreva uma pergunta"),
        ("/misses", {"add": "", "question": "Há wifi?"}, "Escreva uma resposta"),
        ("/misses", {"add": "", "question": "Há wifi?", "answer": "Sim", "link": "x"}, "O link"),
        ("/misses", {"add": "", "question": "Quanto custa o bilhete?", "answer": "6"}, "já tem"),
        ("/misses", {"token": "de outra sessão"}, "outra sessão"),
        ("/decisions/7/undo", {}, "não está em vigor"),
        ("/conversations/7/close", {}, "já foi fechada"),
        ("/bookings", {"confirm": "0"}, "alterada ou decidida"),
    ],
)
def test_a_refusal_is_explained_in_portuguese(site, path, fields, advice):
    page = site.client.post(f"/operator{path}", data={"token": site.log_in()} | fields)
    assert advice in page.text
    assert 'lang="en"' not in page.text
