import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.language.numbers import LAST, find_numbers, find_ordinals
from balcao.language.quantities import Quantity, find_quantities
from tests.support.spelling import spell


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 999_999), st.booleans())
def test_every_spelt_number_is_read_back(value, brazilian):
    written = spell(value, brazilian)
    text = f"São  {written.upper()}, obrigado"
    [found] = find_numbers(text)
    assert (found.value, text[found.start : found.end]) == (value, written.upper())


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("vinte e trinta", [20, 30]),
        ("dois e três", [2, 3]),
        ("1.500 pessoas", [1500]),
        ("2,5 km no TR1234", []),
        ("a 3.ª opção", []),
    ],
)
def test_numbers_are_kept_apart(text, values):
    assert [found.value for found in find_numbers(text)] == values


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Fico com a segunda, para segunda.", [2]),
        ("o primeiro", [1]),
        ("pode ser a 3.ª", [3]),
        ("o 2º", [2]),
        ("na segunda opção", [2]),
        ("qual é a morada da segunda?", [2]),
        ("opção dois", [2]),
        ("o último", [LAST]),
        ("quero o quarto", [4]),
        ("o quarto tem wifi?", []),
        ("um quarto para a segunda-feira", []),
        ("3.ª feira", []),
        ("primeiro quero jantar", []),
        ("é a primeira vez", []),
        ("dia primeiro de maio", []),
        ("segunda", []),
    ],
)
def test_ordinals(text, places):
    assert [found.value for found in find_ordinals(text)] == places


def test_a_bare_ordinal_picks_from_a_list_just_shown():
    assert [found.value for found in find_ordinals("segunda", asked=True)] == [2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hotel por três noites para duas pessoas.", "3 nights, 2 people"),
        ("Mesa para um às dezenove.", "1 people"),
        ("Mesa no ____ para oito, na quinta.", "8 people"),
        ("mesa pra 2 amanha as 8", "2 people"),
        ("mesa p/ 4 sexta 20h", "4 people"),
        ("mesa para 2 a 5 de novembro", "2 people"),
        ("mesa para dez para as oito", "10 people"),
        ("às 8 e 4 pessoas", "4 people"),
        ("dia 15 2 pessoas", "2 people"),
        ("afinal somos vinte e dois", "22 people"),
        ("Apenas um quarto para nós os 7.", "7 people"),
        ("2 adultos e uma criança", "3 people"),
        ("dois casais", "4 people"),
        ("eu e a minha mulher", "2 people"),
        ("eu e mais 3", "4 people"),
        ("vou com 3 filhos", "4 people"),
        ("levo as minhas duas filhas", "3 people"),
        ("para mim e dois amigos", "3 people"),
        ("Sou só eu, por uma semana", "1 people, 7 nights"),
        ("meia dúzia de pessoas", "6 people"),
        ("hotel 4* com 2 quartos", "4 stars, 2 rooms"),
        ("pessoas: 3", "3 people"),
        ("para -2 pessoas", "-2 people"),
        ("so eu", "1 people"),
        ("jantar com a minha mulher, por um dia", "2 people, 1 nights"),
        ("mesa para 4 com a minha mulher", "4 people"),
        ("vamos em 4", "4 people"),
        ("uma semana e meia", ""),
        ("4", "4 None"),
        ("só uma", "1 None"),
        ("Sim, para um, por favor.", "1 None"),
        ("reserva para um restaurante com um quarto de casal", ""),
        ("de 3 a 5 de novembro às 20h30", ""),
        ("daqui a 3 dias, até 50 euros", ""),
    ],
)
def test_quantities(text, expected):
    found = [f"{item.value.count} {item.value.unit}" for item in find_quantities(text)]
    assert ", ".join(found) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mais uma noite", Quantity(1, "nights", relative=True)),
        ("duas pessoas a menos", Quantity(-2, "people", relative=True)),
        ("pelo menos 3 estrelas", Quantity(3, "stars")),
    ],
)
def test_a_change_to_a_count_is_told_from_a_count(text, expected):
    assert [found.value for found in find_quantities(text)] == [expected]
