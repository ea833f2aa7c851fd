from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.language.dates import find_dates
from balcao.language.found import Impossible
from balcao.language.numbers import find_numbers, find_ordinals
from balcao.language.quantities import find_quantities
from balcao.language.text import clean
from balcao.language.times import Clock, find_times
from tests.support.spelling import spell


def read(text, **hints):
    def show(clock):
        return "impossible" if isinstance(clock, Impossible) else f"{clock}{'?' * clock.ambiguous}"

    return ", ".join(show(found.value) for found in find_times(text, **hints))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(f"às {t}", "20:30") for t in ("20h30", "20:30h", "20.30", "20 e 30", "20h30min")],
        ("vinte horas e trinta minutos", "20:30"),
        ("Mesa para almoçar às 13 horas.", "13:00"),
        ("Mesa ao meio-dia e meia.", "12:30"),
        ("meio dia e meio", "12:30"),
        ("entre as 10 e meio-dia", "10:00?, 12:00"),
        ("20h30 dia 5", "20:30"),
        ("15:30 quarto duplo", "15:30"),
        ("às 8 e meia dia 3", "08:30?"),
        ("às 20 h 10 pessoas", "20:00"),
        ("à meia-noite", "00:00"),
        ("Jantar às oito.", "20:00"),
        ("as 8 pra jantar", "20:00"),
        ("almoço à uma e um quarto", "13:15"),
        ("pequeno-almoço às 9", "09:00"),
        ("sexta à noite, pelas 9", "21:00"),
        ("Boa noite, comboio às 9", "09:00?"),
        ("comboio às 9 e jantar às 8", "09:00?, 20:00"),
        ("Mesa para um às dezenove.", "19:00"),
        ("oito e meia da noite", "20:30"),
        ("uma da manhã", "01:00"),
        ("doze da noite", "00:00"),
        ("8pm", "20:00"),
        ("às nove menos um quarto", "08:45?"),
        ("jantar às quinze pras oito", "19:45"),
        ("um quarto para a uma da tarde", "12:45"),
        ("mesa para dez para as oito", "08:00?"),
        ("mesa para as 7 às 14:45", "14:45"),
        ("às 8 e 4 pessoas", "08:00?"),
        ("às 20h 10 pessoas", "20:00"),
        ("jantar às 08:00", "08:00"),
        ("depois das 9:15", "09:15?"),
        ("por volta de 20h", "20:00"),
        ("treze e trinta", "13:30"),
        ("9 em ponto", "09:00?"),
        ("às vinte e cinco", "20:05"),
        ("às 25", "impossible"),
        ("às 25h", "impossible"),
        ("27h", "impossible"),
        ("20:75", "impossible"),
    ],
)
def test_times(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "por 2 horas",
        "demora 1h30?",
        "uma hora mais tarde",
        "duas horas e meia de viagem",
        "receção 24h",
        "em 48 horas",
        "um quarto para as duas pessoas",
        "um quarto para 2",
        "as duas opções",
        "qualquer uma das três",
        "para nós as duas",
        "ir a uma igreja",
        "a 03/11",
        "a 3 de novembro",
        "custa 12.50",
        "daqui a meia hora",
        "8",
    ],
)
def test_what_is_no_time(text):
    assert read(text) == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("8", "08:00?"),
        ("oito e dez", "08:10?"),
        ("uma", "01:00?"),
        ("somos 4", ""),
        ("4 pessoas", ""),
    ],
)
def test_terse_answers_when_a_time_was_asked_for(text, expected):
    assert read(text, asked=True) == expected


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 11), st.integers(1, 59), st.booleans())
def test_every_spoken_time_is_read_back(hour, minute, evening):
    period = "da tarde" if evening else "da manhã"
    [found] = find_times(f"às {spell(hour)} e {spell(minute)} {period}, para dois")
    assert found.value == Clock(hour + 12 * evening, minute)


@settings(derandomize=True, deadline=None)
@given(st.times(), st.sampled_from(["%H:%M", "%Hh%M", "às %H.%M", "%H:%M horas"]))
def test_every_written_time_is_read_back(moment, style):
    [found] = find_times(f"dia 3/11, {moment:{style}}, 2 pessoas")
    assert str(found.value) == f"{moment:%H:%M}"


PIECES = (
    "às|à|a|as|de|dia|e|meia|menos|um|uma|dez|vinte|mil|quarto|para|0|1|12|31|99|2026|9999|/|-|:|.|"
    "h|ª|sexta|segunda|até|nov|hoje|da noite|eu|pessoas|entre|daqui a|dias|próxima|\n|  |½"
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=2), max_size=12),
    st.sampled_from([" ", ""]),
    st.booleans(),
)
def test_any_text_gives_ordered_spans_inside_it(pieces, gap, asked):
    text = clean(gap.join(pieces))
    for found in (
        find_times(text, asked=asked),
        find_dates(text, date(2026, 12, 31), asked=asked),
        find_numbers(text),
        find_ordinals(text, asked=asked),
        find_quantities(text),
    ):
        edges = [0, *(edge for item in found for edge in (item.start, item.end)), len(text)]
        assert edges == sorted(edges)
        assert all(item.start < item.end for item in found)
