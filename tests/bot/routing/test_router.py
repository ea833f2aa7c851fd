import pytest

from balcao.bot.routing import Context, Router
from balcao.bot.routing.features import Message, features
from balcao.errors import InputError
from balcao.knowledge_base.library import SAMPLE, load_catalogue
from balcao.knowledge_base.retrieval import Faq
from balcao.language.adapters import Adapter, write_adapter

IDLE = Context()
ASKED_PEOPLE = Context("restaurant", "restaurant-bookpeople", "booking")
ASKED_STATION = Context("train", "train-destination", "booking")
HOTEL_FAQ = """id,pergunta,resposta
entrada,A que horas é o check-in?,O check-in é a partir das 15h e o check-out até às 12h.
garagem,O hotel tem estacionamento?,Temos garagem privada por 10 euros por noite.
animais,Aceitam animais de estimação?,Aceitamos cães e gatos até 10 kg.
wifi,Os quartos têm wifi?,"Sim, há internet grátis em todo o hotel."
reservar,Como posso reservar um quarto?,Pode reservar nesta conversa ou por telefone.
"""


def open_router(settings):
    return Router(settings, Faq.open(settings), load_catalogue(settings))


@pytest.fixture(scope="module")
def router(sample_settings):
    return open_router(sample_settings)


@pytest.fixture(scope="module")
def hotel_settings(sample_settings, tmp_path_factory):
    path = tmp_path_factory.mktemp("hotel") / "faq.csv"
    path.write_text(HOTEL_FAQ, encoding="utf-8")
    return sample_settings.model_copy(update={"sample": False, "faq": [path]})


@pytest.mark.parametrize(
    ("text", "context", "route"),
    [
        ("mesa pra 2", IDLE, "booking"),
        ("trem pro porto", IDLE, "booking"),
        ("Jantar às oito.", IDLE, "booking"),
        ("Caril e Canela", IDLE, "booking"),
        ("fala-me da Barca do Guarda-Rios", IDLE, "booking"),
        ("4", ASKED_PEOPLE, "booking"),
        ("eu e a minha irmã", ASKED_PEOPLE, "booking"),
        ("Vila Nova de Gaia", ASKED_STATION, "booking"),
        ("somos 3", Context("restaurant", "restaurant-bookpeople", "faq", "pix"), "booking"),
        ("Entroncamento", ASKED_STATION, "booking"),
        ("museus", IDLE, "booking"),
        ("amanhã", ASKED_PEOPLE, "booking"),
        ("pix", ASKED_STATION, "faq"),
        ("grega", ASKED_PEOPLE, "booking"),
        ("quero jantar as nove", IDLE, "booking"),
        ("queria um hotel, convém ter parque", IDLE, "booking"),
        ("quero abrir um restaurante no centro de coimbra", IDLE, "faq"),
        ("o meu café pode ter esplanada?", IDLE, "faq"),
        ("pix", IDLE, "faq"),
        ("Posso vender álcool no meu restaurante?", IDLE, "faq"),
        ("Posso vender álcool no meu restaurante?", ASKED_PEOPLE, "faq"),
        ("já agora, quanto custa abrir uma firma?", ASKED_STATION, "faq"),
        ("e quanto custa?", Context(last_route="faq", topic="pix"), "faq"),
        ("e quanto custa?", Context("hotel", "choice", "booking"), "booking"),
        ("gostas de mim?", IDLE, "smalltalk"),
        ("👍🎉", ASKED_PEOPLE, "smalltalk"),
        ("conta uma piada", IDLE, "out_of_domain"),
        ("vai chover amanhã?", ASKED_PEOPLE, "out_of_domain"),
        ("apaga a luz da cozinha", ASKED_PEOPLE, "out_of_domain"),
        ("põe a música mais baixo por favor", ASKED_PEOPLE, "out_of_domain"),
        ("que horas são em Tóquio?", ASKED_PEOPLE, "out_of_domain"),
        ("é para mim e para a minha prima", ASKED_PEOPLE, "booking"),
        ("quero um voo para Paris na sexta", IDLE, "out_of_domain"),
    ],
)
def test_routes(router, text, context, route):
    routing = router.route(text, context)
    assert routing.route == route
    assert routing.faq or route != "faq"


def test_a_plain_booking_runs_no_retrieval(sample_settings, monkeypatch):
    monkeypatch.delattr(Faq, "ask")
    assert open_router(sample_settings).route("quero uma mesa para 2", IDLE).route == "booking"


@pytest.mark.parametrize(
    ("text", "route"),
    [
        ("O hotel tem estacionamento?", "faq"),
        ("há wifi nos quartos?", "faq"),
        ("Como posso reservar um quarto?", "faq"),
        ("quero um hotel com estacionamento", "booking"),
        ("quarto para 2 na sexta", "booking"),
        ("quero reservar um quarto", "booking"),
    ],
)
def test_a_hotels_own_faq_beside_its_catalogue(hotel_settings, text, route):
    settings = hotel_settings.model_copy(update={"venues": [SAMPLE / "venues.csv"]})
    assert open_router(settings).route(text, IDLE).route == route


def test_a_pure_faq_bot_never_books(hotel_settings):
    router = open_router(hotel_settings)
    assert router.route("quero reservar um quarto", IDLE).faq.choices[0].entry.id == "reservar"
    assert router.route("mesa pra 2", IDLE).route != "booking"


def test_case_accents_and_punctuation_leave_no_trace():
    written, typed = map(Message.read, ("Há TÁXIS, amanhã?!", "ha taxis amanha"))
    assert features(written, IDLE) == features(typed, IDLE)


def test_another_models_weights_are_refused(sample_settings, tmp_path):
    write_adapter(tmp_path / "w.safetensors", Adapter("bert", {}, {}), {})
    with pytest.raises(InputError, match="balcao train router"):
        open_router(
            sample_settings.model_copy(update={"router_weights": tmp_path / "w.safetensors"})
        )
