"""The manager with real models: its settings, its events, and what holds on any conversation."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from balcao.actions.ledger import Ledger
from balcao.bot.dialogue.events import Chosen, Handover, Miss, Vote
from balcao.bot.dialogue.state import Conversation
from balcao.bot.knowledge import Knowledge
from balcao.bot.messages import MAX_PAYLOAD_BYTES, Incoming
from balcao.bot.store import Store
from balcao.errors import StoreError

TABLE = "Mesa para 2 na Tasca do Rouxinol amanhã às 20h"
LONG_ANSWER = " ".join(f"A regra número {n} aplica-se a todos os leitores." for n in range(90))
FAQ = f"""id,pergunta,resposta
regras,Quais são as regras da biblioteca?,{LONG_ANSWER}
cancelar,Cancelar reserva,Cancele a reserva do livro no balcão.
sala-a,Qual é o horário?,A sala de leitura abre às 9h.
sala-b,Qual é o horário?,A sala infantil abre às 14h.
"""
GYM = """id,pergunta,resposta,categoria
piscina,Qual é a idade mínima?,"Na piscina, 3 anos, com um adulto.",Piscina
sala,Qual é a idade mínima?,"Na sala de musculação, 16 anos.",Musculação
pt,Quanto custa a mensalidade?,35 euros.,Portugal
br,Quanto custa a mensalidade?,150 reais.,Brasil
cacifo,Como alugo um cacifo?,Peça a chave na receção.,
"""


class Person:
    """Talks to a manager, and stores the conversation as JSON between turns."""

    def __init__(self, store):
        self.store, self.manager = store, Knowledge.load(store).manager
        self.stored = json.dumps(Conversation().to_json())

    def say(self, text, kind="text"):
        conversation = Conversation.from_json(json.loads(self.stored))
        now = self.store.settings.local_time()
        understood = self.manager.understand(conversation, Incoming("t", "ana", text, kind), now)
        with self.store.write() as connection:
            ledger = Ledger(connection, "t", "ana", now)
            self.outcome = self.manager.respond(conversation, understood, now, ledger)
            self.bookings = ledger.bookings()
        self.stored = json.dumps(self.outcome.conversation.to_json())
        assert Conversation.from_json(json.loads(self.stored)) == self.outcome.conversation
        return "\n".join(message.text for message in self.outcome.messages)


@pytest.fixture
def person(sample_settings, tmp_path):
    stores = []

    def start(**changes):
        given = sample_settings.model_dump() | {"db": f"sqlite:///{tmp_path / 'bot.db'}"}
        stores.append(Store.open(type(sample_settings)(**given | changes)))
        return Person(stores[-1])

    yield start
    for store in stores:
        store.close()


@pytest.fixture
def reader(person, tmp_path):
    path = tmp_path / "biblioteca.csv"
    path.write_text(FAQ, encoding="utf-8")
    return person(sample=False, faq=[path], name="Bibi")


def test_a_pure_faq_bot_offers_no_bookings(reader):
    replies = [reader.say(text) for text in ("/start", "/ajuda", TABLE, "quero um táxi", "sim")]
    assert "Chamo-me Bibi" in replies[0]
    assert not re.search("restaurante|táxi|Confirma|dados de exemplo", " ".join(replies))
    assert (reader.bookings, reader.outcome.state) == ((), {})
    assert reader.say("cancelar reserva").endswith("livro no balcão.")


def test_a_long_answer_comes_in_parts_that_lose_nothing(reader):
    parts = [reader.say("Quais são as regras da biblioteca?")]
    while reader.outcome.messages[-1].buttons[0].title == "Ver mais":
        parts.append(reader.say("ver mais"))
    assert len(parts) == 3
    assert re.findall(r"A regra .*?\.", " ".join(parts)) == re.findall(
        r"A regra .*?\.", LONG_ANSWER
    )
    assert "a resposta toda" in reader.say("ver mais")


def test_what_review_learns_from(reader):
    question = "Qual é o horário?"
    reader.say(question)
    first, second, _ = reader.outcome.messages[-1].buttons
    assert first.title != second.title
    assert reader.outcome.events == (Miss(question),)
    reader.say(first.payload)
    reader.say(second.payload)
    chosen = reader.outcome.faq.candidates[0].entry.id
    assert reader.outcome.events == (Chosen(question, chosen),)
    reader.say("não ajudou")
    assert reader.outcome.events == (Vote(question, chosen, False),)
    reader.say("quero falar com alguém")
    assert reader.outcome.events == (Handover(),)


@pytest.fixture
def member(person, tmp_path):
    path = tmp_path / "ginasio.csv"
    path.write_text(GYM, encoding="utf-8")
    return person(sample=False, faq=[path])


def events_after(person, first, reply):
    person.stored = json.dumps(Conversation().to_json())
    person.say(first)
    person.say(reply)
    return person.outcome.events


def test_a_suggestion_is_chosen_by_what_sets_its_label_apart(member):
    age, price = "Qual é a idade mínima?", "Quanto custa a mensalidade?"
    for question, entry, replies in (
        (age, "piscina", ("Piscina", "na piscina", "a da piscina, por favor", "e nas piscinas?")),
        (age, "sala", ("musculação", "musculacao", "na sala de musculação", "a segunda")),
        (price, "pt", ("Portugal", "estou em Portugal")),
        (price, "br", ("Brasil", "no Brasil")),
    ):
        for reply in replies:
            assert events_after(member, question, reply) == (Chosen(question, entry),), reply


def test_a_new_question_or_an_unclear_reply_chooses_no_suggestion(member):
    questions = ("Quanto custa a piscina?", "Têm piscina?", "há piscina", "a piscina é aquecida?")
    for reply in (*questions, "piscina não", "piscina e musculação", "idade mínima", "adulto"):
        events = events_after(member, "Qual é a idade mínima?", reply)
        assert not any(isinstance(event, Chosen) for event in events), reply


def test_a_follow_up_on_an_unknown_topic_is_a_miss(member):
    locker = "Como alugo um cacifo?"
    for reply in ("e a sauna?", "e um secador?", "E uma bebida?", "e uma toalha?"):
        assert events_after(member, locker, reply) == (Miss(reply),), reply
    assert "Não sei responder" in member.outcome.messages[0].text
    member.say("e uma touca?")
    assert member.outcome.events == (Miss("e uma touca?"),)
    for reply in ("e tu?", "e você?", "e contigo?", "e agora?", "e aí, beleza?"):
        assert events_after(member, locker, reply) == (), reply
        assert member.outcome.route == "smalltalk"


@pytest.mark.parametrize("other", ["Como renovo o passaporte?", "Qual é a idade mínima?"])
@pytest.mark.parametrize("order", ["{locker} {other}", "{other} {locker}"])
def test_the_question_with_no_answer_beside_one_with_is_named(member, other, order):
    reply = member.say(order.format(locker="Como alugo um cacifo?", other=other))
    assert reply.index("Peça a chave") < reply.index(f"Quanto a «{other}»")
    assert member.outcome.events == (Miss(other),)
    if "idade" in other:
        assert "3 anos" in member.say("a da piscina")
    else:
        assert "Não sei responder" in reply


def test_a_question_with_no_subject_of_its_own_is_not_taken_apart(member):
    assert "Quanto a" not in member.say("Como alugo um cacifo? Como posso fazer isso?")
    assert member.outcome.faq.candidates[0].entry.id == "cacifo"


def test_a_question_with_no_answer_beside_a_request_is_named(person):
    diner, question = person(), "Como posso registar uma patente?"
    assert f"Quanto a «{question}»" in diner.say(f"{TABLE}. {question}")
    assert diner.outcome.events == (Miss(question),)
    assert diner.outcome.conversation.awaits_consent


def test_values_count_wherever_they_stand_in_a_long_message(person):
    diner = person()
    diner.say("Quero reservar uma mesa")
    diner.say(f"Mesa na Tasca do Rouxinol. {'Gostamos muito disso. ' * 120}Amanhã às 20h, somos 2.")
    assert diner.outcome.state["restaurant-booktime"] == "20:00"
    assert diner.outcome.conversation.awaits_consent


def test_the_greeting_city_and_domains_are_settings(person):
    ana = person(greeting="Viva {nome}!", city="Braga", domains=["hotel"])
    assert ana.say("olá").endswith("Viva {nome}!")
    assert "Aqui não trato de restaurantes" in ana.say(TABLE)
    assert "Em Braga, ajudo com alojamentos." in ana.say("/ajuda")


def test_a_contact_is_asked_once_when_the_operator_wants_one(person):
    ana = person(ask_contact=True)
    assert "número de telefone" in ana.say(TABLE)
    assert "Preciso de um nome" in ana.say("912345678")
    assert "contacto: Ana Silva, 912 345 678" in ana.say("Chamo-me Ana Silva, 912 345 678")
    ana.say("sim")
    assert ana.bookings[0].details["contact"] == "Ana Silva, 912 345 678"
    assert "Confirma?" in ana.say("Mesa para 4 no Forno da Nonna na sexta às 21h")


def test_it_writes_brazilian_portuguese_by_a_setting(person):
    ana = person(locale="pt-BR")
    assert "Trens Coimbra → Pombal" in ana.say("trem de Coimbra pra Pombal amanhã")


def test_a_newer_or_damaged_conversation_is_refused():
    stored = replace(Conversation(), misses=1).to_json()
    with pytest.raises(StoreError, match="newer release"):
        Conversation.from_json(stored | {"format": 2})
    with pytest.raises(StoreError, match="damaged"):
        Conversation.from_json(stored | {"tasks": 3})


WANDERING = f"""{TABLE}|Mesa para 6 no Sakura do Rio sexta às 20h
|quarto no Hotel Andorinha|hotel barato
|comboio de Coimbra para Pombal|amanhã às 9h|táxi do hotel para lá às 19h|que museus há?|restaurante
|para 3 pessoas|2 noites|sexta|ontem|31 de fevereiro|1|2|4|o primeiro|o último|mais|mais cedo|outro
|o mais barato|perto do hotel|morada|quanto custa?|referência|não|espera|tanto faz|esquece|continuar
|cancela a reserva|muda a hora|afinal somos 5|e o regresso?|/estado|/reservas|repete|obrigado|adeus
|O que é o Pix?|empresa|👍|xpto|{{x}}|reservar|sim|sim|sim|sim|sim|sim""".replace("\n", "").split(
    "|"
)


def test_any_conversation_gets_replies_and_books_only_what_was_just_put_to_it(person):
    ana, rng = person(), Random(0)
    reply, payloads, changes = ana.say("olá"), ["/b_0"], 0
    for _ in range(500):
        before, asked = ana.bookings, reply
        text = rng.choice(payloads[-8:] if rng.random() < 0.15 else WANDERING)
        kind = "edit" if rng.random() < 0.05 else "text"
        reply = ana.say(text, kind)
        *earlier, last = ana.outcome.messages
        payloads += [button.payload for button in last.buttons]
        assert all(message.text for message in ana.outcome.messages)
        assert not any(message.buttons for message in earlier)
        assert len(ana.stored) < 16_000
        if ana.bookings != before:
            changes += 1
            assert asked.endswith("Confirma?") or "Quer cancelar a reserva" in asked
            assert kind == "text"
            assert text in ("sim", "1", "reservar", "cancela a reserva") or text.startswith("/b_")
    assert changes >= 3
    assert max(map(len, payloads)) <= MAX_PAYLOAD_BYTES


def test_a_question_after_a_request_and_a_comma_is_answered(person, tmp_path):
    path = tmp_path / "casa.csv"
    path.write_text("pergunta,resposta\nPosso levar o meu cão?,Aceitamos animais.\n", "utf-8")
    reply = person(faq=[path]).say(
        "mesa na tasca do rouxinol amanha 13h 2 pessoas, posso levar o cao?"
    )
    assert "Aceitamos animais." in reply
    assert "Confirma?" in reply


def test_an_area_of_the_operator_is_no_unknown_venue(person, tmp_path):
    path = tmp_path / "restaurantes.csv"
    path.write_text("nome,zona\nCasa do Rio,ribeira\nAlto Mar,centro\n", "utf-8")
    reply = person(venues=[path]).say("quero um restaurante na Ribeira")
    assert "Casa do Rio" in reply
    assert "Não conheço" not in reply
