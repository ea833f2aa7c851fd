from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.language.dates import Day, find_dates
from balcao.language.found import Impossible
from tests.support.spelling import spell

MONDAY = date(2026, 10, 12)
MONTHS = "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro"
DAYS = st.dates(date(2024, 1, 1), date(2040, 1, 1))


def read(text, today=MONDAY, **hints):
    def show(day):
        if isinstance(day, Impossible):
            return f"no such {day.reason}"
        return "until " * day.until + f"{day.date:%d/%m}" + f"+{day.nights}" * bool(day.nights)

    return ", ".join(show(found.value) for found in find_dates(text, today, **hints))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fico com a segunda, para segunda.", "12/10"),
        *[(f"Comboio na {day}", "13/10") for day in ("terça", "terca", "3.ª feira", "3a", "3ªf")],
        ("TERÇA-FEIRA", "13/10"),
        ("sex às 20h", "16/10"),
        ("muda para a sexta", "16/10"),
        ("na quinta de Coimbra para o Porto", "15/10"),
        ("na quinta de manhã", "15/10"),
        ("na próxima segunda", "19/10"),
        ("sexta da semana que vem", "23/10"),
        ("para a semana, na terça", "20/10"),
        ("sexta passada", "09/10"),
        ("no fim-de-semana", "17/10"),
        ("Entro no hotel a 03/11.", "03/11"),
        ("dia 3.11", "03/11"),
        ("2026-11-03", "03/11"),
        ("dia três do onze", "03/11"),
        ("3 de dez", "03/12"),
        ("dez de dezembro", "10/12"),
        ("1.º de maio", "01/05"),
        ("dia 5", "05/11"),
        ("em dezembro, dia 3", "03/12"),
        ("daqui a dois meses", "12/12"),
        ("hoje a oito dias", "19/10"),
        ("5 pessoas sex", "16/10"),
        ("dia 20 do mês que vem", "20/11"),
        ("sexta, dia 23", "23/10"),
        ("amanhã, terça", "13/10"),
        ("Vou de comboio depois de amanhã.", "14/10"),
        ("hj à noite", "12/10"),
        ("logo às 21h30", "12/10"),
        ("amanhã, logo às 8", "13/10"),
        ("nesta noite", "12/10"),
        ("20h30 dia 5", "05/11"),
        ("depois d'amanhã", "14/10"),
        ("dps de amanha", "14/10"),
        ("quarto para 10.11", "10/11"),
        ("ontem", "11/10"),
        ("daqui a duas semanas", "26/10"),
        ("de hoje a oito", "19/10"),
        ("na véspera de Natal", "24/12"),
        ("de 3 a 5 de novembro", "03/11+2"),
        ("hotel 3-5 nov", "03/11+2"),
        ("entre 30 e 2 de novembro", "30/10+3"),
        ("do dia 20 ao 23", "20/10+3"),
        ("de 30/12 até 2/1", "30/12+3"),
        ("de sexta a domingo", "16/10+2"),
        ("de segunda a sexta", "12/10+4"),
        ("entro sábado e saio na terça", "17/10, until 20/10"),
        ("mesa para 2 a 5 de novembro", "05/11"),
        ("de sexta para sábado", "16/10, 17/10"),
        ("31 de fevereiro", "no such date"),
        ("29/02", "no such date"),
        ("11/13", "no such date"),
        ("dia 32", "no such date"),
        ("de 5/11 a 3/11", "no such date"),
        ("sexta, 17 de outubro", "no such weekday"),
    ],
)
def test_dates(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "O hotel tem de ter estacionamento.",
        "para ter 4 estrelas",
        "mesa para dez",
        "dia 3 pessoas",
        "2-3 noites",
        "às 20.30",
        "1/2 hora",
        "quero a segunda",
        "a segunda via do cartão",
        "Quinta das Lágrimas",
        "no Dom Pedro",
        "nessa noite",
        "reservar-me na Quinta Dona Iria",
        "bom dia 2 bilhetes",
        "ao meio-dia e meia",
        "15",
    ],
)
def test_what_is_no_date(text):
    assert read(text) == ""


@pytest.mark.parametrize(
    ("text", "expected"), [("15", "15/10"), ("ter", "13/10"), ("a quinta", "15/10")]
)
def test_terse_answers_when_a_day_was_asked_for(text, expected):
    assert read(text, asked=True) == expected


def test_a_date_just_gone_is_not_moved_to_next_year():
    assert find_dates("5 de outubro", MONDAY)[0].value.date == date(2026, 10, 5)
    assert find_dates("5 de março", MONDAY)[0].value.date == date(2027, 3, 5)


def test_weekdays_need_no_calendar():
    assert [found.value for found in find_dates("de sexta a domingo ou amanhã", None)] == [
        Day(4, None, bare=True, nights=2),
        Day(None, None),
    ]


@settings(derandomize=True, deadline=None)
@given(DAYS, st.integers(0, 330), st.integers(0, 5))
def test_every_coming_date_is_read_back(today, ahead, style):
    day = today + timedelta(ahead)
    month = MONTHS.split()[day.month - 1]
    written = [
        f"{day:%d/%m}",
        f"{day:%d-%m-%Y}",
        f"{day.day}/{day.month}/{day:%y}",
        f"{day.day} {month[:3]}",
        f"{spell(day.day)} de {month}",
        f"dia {spell(day.day, brazilian=True)} de {month} de {spell(day.year)}",
    ][style]
    text = f"Para duas pessoas, {written}, às oito."
    [found] = find_dates(text, today)
    assert (found.value, text[found.start : found.end]) == (Day(day.weekday(), day), written)


@settings(derandomize=True, deadline=None)
@given(DAYS, st.integers(0, 200), st.integers(1, 27))
def test_a_range_has_its_nights(today, ahead, nights):
    first = today + timedelta(ahead)
    last = first + timedelta(nights)
    text = f"de {first.day} a {last.day} de {MONTHS.split()[last.month - 1]}"
    assert [f.value for f in find_dates(text, today)] == [
        Day(first.weekday(), first, nights=nights)
    ]
