"""What people see, with the real bot and the real library."""

import threading

from balcao.bot.channels.telegram import worker
from balcao.bot.channels.telegram.chats import NOT_YOURS
from balcao.bot.dialogue.commands import MENU
from balcao.bot.engine import Bot
from tests.support.bot_api import buttons
from tests.support.telegram_bot import TABLE, Person, serving, telegram_settings, text_of
from tests.support.telegram_updates import edit, message

GROUP = -1001


def test_a_greeting_comes_with_the_menu_set(ana, api):
    assert "Balcão" in text_of(ana.say("/start"))
    assert [f"/{entry['command']}" for entry in api.commands] == list(MENU)


def test_typing_is_shown_only_while_a_turn_is_slow(ana, api, bot, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(worker, "TYPING_AFTER_SECONDS", 3600)
        assert ana.say("olá")
        assert api.hints == []
    handle = bot.handle

    def slow(incoming, **options):
        api.wait_for(lambda: api.hints)
        return handle(incoming, **options)

    monkeypatch.setattr(bot, "handle", slow)
    assert ana.say("olá")
    assert api.hints == [{"chat_id": ana.chat, "action": "typing"}]


def test_a_double_tap_books_once(ana, api):
    summary = ana.say(TABLE)
    taps = [ana.press_on(summary, "Confirmar") for _ in range(2)]
    reply = ana.send(*taps)
    (booking,) = ana.bookings
    assert booking.reference in text_of(reply)
    tapped = {tap["callback_query"]["id"] for tap in taps}
    api.wait_for(lambda: tapped <= {str(hint.get("callback_query_id")) for hint in api.hints})


def test_a_button_of_an_older_summary_books_nothing(ana):
    older = ana.say(TABLE)
    ana.say("afinal às 21h")
    assert ana.send(ana.press_on(older, "Confirmar"))
    assert ana.bookings == []


def test_an_edit_corrects_the_value(ana):
    ana.say("Reserve mesa na Tasca do Mondego amanhã às 20h")
    original = ana.message("somos 3")
    ana.send(original)
    ana.send(edit(original, "somos 5"))
    ana.say("sim")
    assert [booking.people for booking in ana.bookings] == [5]


def test_an_edit_never_books_again(ana):
    request, yes = ana.message(TABLE), ana.message("sim")
    ana.send(request, yes)
    ana.send(edit(request, TABLE.replace("3", "5")), edit(yes, "sim, obrigada"))
    ana.say("sim")
    assert len([booking for booking in ana.bookings if booking.status != "cancelled"]) == 1


def test_a_sticker_or_a_voice_message_gets_a_short_reply_and_keeps_the_task(ana):
    ana.say(TABLE)
    for media in ({"sticker": {"file_id": "a"}}, {"voice": {"file_id": "b", "duration": 2}}):
        assert 0 < len(text_of(ana.send(ana.message(**media)))) < 400
    assert ana.say("Ainda estás aí?")
    ana.say("sim")
    assert len(ana.bookings) == 1


def test_markup_stays_text(ana):
    assert "Sol_Mar" in text_of(ana.say("Procuro o hotel Sol_Mar 4*"))


def test_a_venue_arrives_as_a_pin(ana):
    reply = ana.say("Mostra o restaurante Tasca do Mondego no mapa")
    pin = {"latitude": 40.2111, "longitude": -8.4291, "title": "Tasca do Mondego"}
    assert any(pin.items() <= part.items() for part in reply)


def test_suggestions_are_buttons_however_long_their_ids(sample_settings, api, tmp_path):
    kinds = ("esplanada", "obras", "ruído")
    rows = [f"{'é' * 90}{kind},Como peço a licença de {kind}?,<b>{kind}</b>_*" for kind in kinds]
    (tmp_path / "faq.csv").write_text("\n".join(["id,pergunta,resposta", *rows]), encoding="utf-8")
    url = f"sqlite:///{tmp_path / 'own.db'}"
    settings = telegram_settings(sample_settings, api, url, tmp_path, faq=[tmp_path / "faq.csv"])
    with Bot.open(settings) as bot, serving(bot):
        ana = Person(api, bot.store, 11)
        reply = ana.send(ana.press_on(ana.say("licença"), "Como peço a licença de obras?"))
    assert "<b>obras</b>_*" in text_of(reply)


def test_a_long_text_arrives_whole_in_several_messages(sample_settings, api, tmp_path):
    greeting = " ".join(f"Bem-vindo pela {number}.ª vez 😀😀😀." for number in range(300))
    url = f"sqlite:///{tmp_path / 'own.db'}"
    settings = telegram_settings(sample_settings, api, url, tmp_path, greeting=greeting)
    with Bot.open(settings) as bot, serving(bot):
        reply = Person(api, bot.store, 11).say("/start")
    assert greeting in " ".join(part["text"] for part in reply)


def test_each_member_of_a_group_has_a_conversation_and_buttons_of_their_own(ana, api, bot):
    eva, rui = Person(api, bot.store, 21, GROUP), Person(api, bot.store, 22, GROUP)
    request = eva.message(TABLE, message_thread_id=7, is_topic_message=True)
    hers, his = eva.send(request), rui.say(TABLE)
    assert hers[0]["reply_parameters"]["message_id"] == request["message"]["message_id"]
    assert hers[0]["message_thread_id"] == 7

    assert rui.send(rui.press_on(hers, "Confirmar")) == []
    api.wait_for(lambda: any(hint.get("text") == NOT_YOURS for hint in api.hints))
    assert (eva.bookings, rui.bookings, rui.said) == ([], [], [TABLE])

    rui.send(rui.press_on(his, "Confirmar"))
    assert (len(eva.bookings), len(rui.bookings)) == (0, 1)


def test_many_people_at_once_are_each_answered_in_order(ana, api, bot):
    people = [Person(api, bot.store, user) for user in range(100, 110)]
    texts = ["olá", TABLE, "sim", "/reservas"]
    ana.send(*(person.message(text) for text in texts for person in people))
    for person in people:
        assert person.said == texts
        assert person.bookings[0].reference in api.sent[person.chat][-1]["text"]


def test_a_slow_turn_holds_up_its_own_chat_alone(ana, api, bot, monkeypatch):
    handle, release = bot.handle, threading.Event()

    def slow_for_ana(incoming, **options):
        if incoming.text == TABLE:
            assert release.wait(60)
        return handle(incoming, **options)

    monkeypatch.setattr(bot, "handle", slow_for_ana)
    api.push(ana.message(TABLE), ana.message("sim"), message(12, "olá"))
    api.wait_for(lambda: api.sent[12])
    assert ana.said == []
    release.set()
    ana.send()
    assert len(ana.bookings) == 1


def test_the_operators_decision_is_pushed(ana, api, bot):
    ana.send(ana.message(TABLE), ana.message("sim"))
    bot.store.decide(ana.bookings[0].reference, confirm=True)
    api.wait_for(lambda: "foi confirmada" in api.sent[ana.chat][-1].get("text", ""))


def test_forgetting_is_confirmed_and_spares_the_next_message(ana):
    ana.say(TABLE)
    question = ana.say("/esquecer")
    yes = ana.press_on(question, buttons(question[-1])[0]["text"])
    assert len(ana.send(yes, ana.message("/ajuda"))) >= 2
    assert ana.said == ["/ajuda"]
