import pytest
from hypothesis import given
from hypothesis import strategies as st

from balcao.dst.model.lexicon import Lexicon

LEXICON = Lexicon.of(["Três noites no hotel, não é caro", "três noites, hotel caro, não", "carro"])


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("TRES Noites", "três noites"),
        ("nao e cmro", "não e caro"),
        ("3 noits no hotell", "3 noites no hotel"),
        ("hotel 4* *", "hotel 4 estrelas *"),
        ("Açude", "acude"),
    ],
)
def test_words_get_their_usual_spelling(typed, read):
    assert LEXICON.respell(typed)[0] == read


def test_words_of_another_length_point_back_at_what_was_typed():
    typed = "hotell por 3 noits, ok"
    spelt, origins = LEXICON.respell(typed)
    spans = [(spelt.index(word), spelt.index(word) + len(word)) for word in ("3", "noites", "ok")]
    assert [typed[origins[start] : origins[end]] for start, end in spans] == ["3", "noits", "ok"]


@given(st.lists(st.sampled_from(["noits", "hotell", "É", "3", " ", ",", "😀", "car"])).map("".join))
def test_every_position_has_an_origin_and_they_keep_their_order(typed):
    spelt, origins = LEXICON.respell(typed)
    assert len(origins) == len(spelt) + 1
    assert origins == sorted(origins) and (origins[0], origins[-1]) == (0, len(typed))
