from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.bot.channels.telegram.address import Address
from balcao.bot.channels.telegram.replies import render, split_text
from balcao.bot.messages import MAX_PAYLOAD_BYTES, Button, Message, Pin
from tests.support.bot_api import buttons


def units(text):
    return len(text.encode("utf-16-le")) // 2


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("aA😀é.!?» \n1", max_size=120), st.integers(2, 40))
def test_parts_fit_and_lose_nothing(text, limit):
    parts = list(split_text(text, limit))
    assert all(0 < units(part) <= limit and part == part.strip() for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_the_limit_counts_utf16_units():
    assert [len(part) for part in split_text("😀" * 2049)] == [2048, 1]
    assert [len(part) for part in split_text("é" * 4096)] == [4096]


def test_a_long_text_is_cut_at_sentence_ends():
    sentence = "Veja o art. 5.º do Dec. n.º 10, com o custo de 1.500 euros."
    parts = list(split_text(f"{sentence} " * 200))
    assert len(parts) == 3
    assert all(part.startswith("Veja") and part.endswith("euros.") for part in parts)


def test_a_sentence_may_end_exactly_at_the_limit():
    assert list(split_text("Um. Dois três. Quatro.", 14)) == ["Um. Dois três.", "Quatro."]


def test_without_sentences_it_is_cut_between_words():
    assert list(split_text("uma frase sem fim", 10)) == ["uma frase", "sem fim"]


def test_buttons_go_on_the_last_part_and_the_pin_after_it():
    choices = (Button("Confirmar", "/a"), Button("👍", "/b"), Button("👎", "/c"))
    message = Message("Frase. " * 700, choices, Pin("Sé", "", 40.2, -8.4))
    first, second, venue = render([message], Address(1, 1))
    assert "reply_markup" not in first
    rows = second["reply_markup"]["inline_keyboard"]
    assert [[key["text"] for key in row] for row in rows] == [["Confirmar"], ["👍", "👎"]]
    assert venue == {"latitude": 40.2, "longitude": -8.4, "title": "Sé", "address": "Sé"}


def test_the_longest_payload_fits_with_its_owner_in_a_group():
    button = Button("Sim", "/" * MAX_PAYLOAD_BYTES)
    (body,) = render([Message("?", (button,))], Address(-100, 2**52))
    assert len(buttons(body)[0]["callback_data"]) == 64
