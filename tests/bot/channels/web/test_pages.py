"""The chat page and the operator page, in Chromium."""

import pytest

from balcao.bot.store.tables import turns
from tests.support import museum
from tests.support.serving import PASSWORD

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=60_000)

MARKUP = "<img src=x onerror=alert(1)> <b>xilofone</b> javascript:alert(1)"


def write(page, text):
    """Send a message by keyboard, and wait for its reply."""
    expect(page.locator(".bot").first).to_be_visible()
    page.get_by_label("Mensagem").fill(text)
    with page.expect_response("**/chat/messages"):
        page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_be_empty()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def fits(page):
    wide = "[document.documentElement, document.querySelector('main')].map(e => e.scrollWidth)"
    return max(page.evaluate(wide)) <= page.viewport_size["width"]


def operator(visit, site, **options):
    page = visit(f"{site.url}/operator", **options)
    page.get_by_label("Palavra-passe").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sair")).to_be_visible()
    return page


def test_chat_by_keyboard_with_sources_buttons_and_history(visit, site):
    page = visit(site.url)
    expect(page.get_by_label("Mensagem")).to_be_focused()
    write(page, "qual e o horario do museu")
    expect(page.get_by_role("log")).to_contain_text(museum.HOURS)
    expect(page.get_by_role("link")).to_have_attribute("href", "https://museu.example/horario")
    page.keyboard.press("Shift+Tab")
    title = page.evaluate("document.activeElement.textContent")
    with page.expect_response("**/chat/messages"):
        page.keyboard.press("Enter")
    expect(page.locator(".user").last).to_have_text(f"Eu: {title}")
    expect(page.get_by_label("Mensagem")).to_be_focused()
    expect(page.locator(".bubble").last).to_have_class("bubble bot")

    before = page.locator(".bubble").all_text_contents()
    page.reload()
    expect(page.locator(".bubble")).to_have_text(before)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert loaded
    assert all(url.startswith(site.url) for url in loaded)


def test_text_stays_text_and_fits_a_phone(visit, site):
    page = visit(site.url, phone=True)
    write(page, MARKUP)
    write(page, "x" * 300)
    write(page, "Posso tirar fotografias?")
    expect(page.get_by_role("log")).to_contain_text(MARKUP)
    expect(page.get_by_role("log")).to_contain_text("<b>Tripés</b>")
    expect(page.locator("#log img, #log b, #log a[href^=javascript]")).to_have_count(0)
    expect(page.get_by_role("button", name="Enviar")).to_be_in_viewport()
    assert fits(page)


def test_a_lost_reply_is_fetched_again_without_a_second_turn(visit, site):
    page = visit(site.url)
    expect(page.locator(".bot").first).to_be_visible()
    page.route("**/chat/messages", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Mensagem").fill("Quanto custa o bilhete?")
    page.keyboard.press("Enter")
    press(page, "Tentar de novo")
    expect(page.get_by_role("log")).to_contain_text(museum.TICKETS)
    with site.store.read() as connection:
        texts = [turn.text for turn in connection.execute(turns.select())]
    assert texts == ["/start", "Quanto custa o bilhete?"]


def test_a_booking_goes_to_the_operator_and_the_decision_comes_back(visit, start):
    site = start(sample=True, faq=[])
    chat = visit(site.url, phone=True)
    write(chat, "Mesa para 2 na Tasca do Rouxinol amanhã às 20h")
    chat.get_by_role("button", name="Confirmar").dblclick()
    expect(chat.locator(".user")).to_have_count(2)
    expect(chat.locator(".bubble").last).to_have_class("bubble bot")
    (booking,) = site.store.bookings()

    desk = operator(visit, site)
    desk.get_by_role("link", name="Reservas").click()
    expect(desk.get_by_role("main")).to_contain_text(booking.reference)
    press(desk, "Confirmar")
    expect(desk.get_by_role("status")).to_contain_text("Reserva confirmada")
    for _ in range(2):
        expect(chat.get_by_text("foi confirmada")).to_have_count(1)
        chat.reload()


def test_the_operator_attaches_adds_dismisses_and_undoes(visit, site):
    museum.record(site.store, "têm estacionamento?", 3)
    museum.record(site.store, "tem estacionamento gratuito", 2)
    museum.record(site.store, "quanto se paga para entrar", 2)
    museum.record(site.store, MARKUP)
    page = operator(visit, site, phone=True)
    cards = page.get_by_role("article")
    expect(cards.locator("h3")).to_contain_text(["5 vezes", "2 vezes", MARKUP])
    assert fits(page)

    cards.first.get_by_text("Escrever uma resposta nova").click()
    cards.first.get_by_label("Resposta", exact=True).fill("O parque fica nas traseiras.")
    cards.first.get_by_label("Pergunta", exact=True).press("Enter")  # must not attach or add
    press(page, "Criar entrada")
    expect(page.get_by_role("status")).to_contain_text("Entrada criada")
    assert "nas traseiras" in site.say("rui", "tem estacionamento gratuito")

    cards.first.get_by_role("searchbox").fill("bilhetes")
    page.keyboard.press("Enter")
    expect(cards).to_have_count(1)
    press(page, "Associar")
    expect(page.get_by_role("status")).to_contain_text("Associado")
    assert museum.TICKETS in site.say("rui", "quanto se paga para entrar")

    press(page, "Ignorar")
    expect(page.get_by_role("main")).to_contain_text("Não há perguntas por rever")
    page.get_by_role("link", name="Decisões").click()
    press(page, "Desfazer")
    page.get_by_role("link", name="Sem resposta").click()
    expect(cards).to_contain_text([MARKUP])


def test_the_operator_answers_a_flagged_conversation_and_sees_the_plots(visit, site):
    site.say("ana", "Quanto custa o bilhete?")
    site.say("ana", "quero falar com uma pessoa")
    page = operator(visit, site)
    page.get_by_role("link", name="Conversas").click()
    expect(page.get_by_role("region", name="Transcrição")).to_contain_text(museum.TICKETS)
    page.get_by_label("Resposta à pessoa").fill("Ligamos-lhe hoje.")
    press(page, "Fechar a conversa")
    expect(page.get_by_role("main")).to_contain_text("Ninguém está à espera")
    assert "Ligamos-lhe hoje." in site.say("ana", "obrigada")

    page.get_by_role("link", name="Atividade").click()
    expect(page.get_by_role("img", name="Mensagens por dia").locator("title").last).to_have_text(
        "12/10: 3"
    )
    expect(page.get_by_role("img", name="resposta direta").locator("title")).to_have_text(
        "12/10: 100%"
    )
