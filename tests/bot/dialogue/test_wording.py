import re
from datetime import date
from string import Formatter

import pytest

from balcao.bot.dialogue.phrasing import Phrasing, load_wording
from balcao.bot.dialogue.state import Task
from balcao.knowledge_base.catalogue import Catalogue, Venue

EUROPEAN = r"comboio|\bregist[oa]|contacto|morada|equipa\b|sítio|bilhete|percebi|alojamento|«"


def phrasing(locale="pt-PT"):
    return Phrasing(load_wording(locale), Catalogue(), date(2026, 10, 12), {})


def fields(template):
    return sorted({(name, form) for _, name, form, _ in Formatter().parse(template) if name})


def test_brazilian_wording_has_the_same_keys_and_facts():
    european, brazilian = load_wording("pt-PT"), load_wording("pt-BR")
    assert brazilian.keys() == european.keys()
    texts = {key: text for key, text in brazilian.items() if isinstance(text, str)}
    assert {key for key, text in texts.items() if fields(text) != fields(european[key])} == set()


def test_brazilian_wording_keeps_no_european_word():
    wording = load_wording("pt-BR")
    assert [key for key, text in wording.items() if re.search(EUROPEAN, str(text), re.I)] == []


@pytest.mark.parametrize(
    ("domain", "name", "expected"),
    [
        ("hotel", "Hotel Oslo", "no Hotel Oslo"),
        ("hotel", "Quinta Dona Iria", "na Quinta Dona Iria"),
        ("hotel", "NN Guest House", "na NN Guest House"),
        ("restaurant", "Toscana", "no Toscana"),
        ("restaurant", "O Açude", "no restaurante O Açude"),
        ("attraction", "LIT", "na atração LIT"),
    ],
)
def test_a_name_takes_its_contraction(domain, name, expected):
    assert phrasing().format_field(Venue(domain, name), "no") == expected


@pytest.mark.parametrize(
    ("locale", "kind", "count", "expected"),
    [
        ("pt-PT", "guesthouse", 1, "1 residencial barata"),
        ("pt-PT", "guesthouse", 2, "2 residenciais baratas"),
        ("pt-PT", "hotel", 2, "2 hotéis baratos"),
        ("pt-BR", "guesthouse", 2, "2 pousadas baratas"),
        ("pt-PT", "iurta", 2, "2 alojamentos do tipo iurta baratos"),
    ],
)
def test_gender_and_number_agree(locale, kind, count, expected):
    task = Task("hotel", {"type": kind, "pricerange": "cheap"})
    assert phrasing(locale).format_field((task, count), "counted") == expected


@pytest.mark.parametrize(
    ("day", "start"), [(13, "amanhã, terça"), (16, "na sexta"), (17, "no sábado")]
)
def test_a_day_takes_its_contraction(day, start):
    assert phrasing().format_field(date(2026, 10, day), "on").startswith(start)


def test_a_fact_is_not_read_as_a_template():
    assert "«{name.__class__} {0}»" in phrasing().say("train.unknown", name="{name.__class__} {0}")
