from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.dst.belief import Belief
from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.mentions.mention import Context
from balcao.knowledge_base.catalogue import Catalogue, Venue
from balcao.language.text import clean

TODAY = date(2026, 10, 12)
CATALOGUE = Catalogue(
    [
        Venue("restaurant", "Oito Restaurante", food="goesa"),
        Venue("restaurant", "O Lagar Velho"),
        Venue("restaurant", "SaborDoce"),
        Venue("hotel", "Hotel Quinta das Camélias"),
        Venue("hotel", "Camélias Suites"),
        Venue("hotel", "Hotel Belvedere"),
        Venue("attraction", "Museu Nacional Tomé de Sousa"),
    ],
    ["Tomar", "Porto Campanhã"],
)
FINDER = MentionFinder(CATALOGUE, ["Tomar-B", "Porto Campanha", "Porto Sao Bento", "Viana"])


def values(text, slot, belief=None, asked=None, recent=()):
    mentions = FINDER.find(text, Context(belief or Belief(), TODAY, asked), recent)
    return [mention.values[slot] for mention in mentions if slot in mention.values]


@pytest.mark.parametrize(
    ("text", "slot", "expected"),
    [
        ("mesa no lagar velho", "restaurant-name", ["O Lagar Velho"]),
        ("mesa no sabor doce", "restaurant-name", ["SaborDoce"]),
        ("fico no belveder", "hotel-name", ["Hotel Belvedere"]),
        ("visitar o tome de sousa", "attraction-name", ["Museu Nacional Tomé de Sousa"]),
        ("um museu nacional", "attraction-name", []),
        ("fica na Rua Tomé de Sousa", "attraction-name", []),
        ("de tomar-b para viana", "train-departure", ["Tomar", "Viana"]),
        ("para o porto", "train-destination", ["Porto Campanhã"]),
        ("para porto são bento", "train-destination", ["Porto Sao Bento"]),
        ("mesa no Oito para nove", "restaurant-name", ["Oito Restaurante"]),
        ("mesa no Oito para nove", "restaurant-bookpeople", ["9"]),
        ("às oito e meia", "restaurant-name", []),
        ("na Quinta das Camélias, na sexta", "hotel-bookday", ["friday"]),
        ("no Hotel Belvedere", "hotel-type", []),
        ("restaurantes chineses", "restaurant-food", ["chinese"]),
        ("um goês", "restaurant-food", ["goesa"]),
        ("no domnigo", "train-day", ["sunday"]),
        ("na zona nrote", "hotel-area", ["north"]),
        ("à noite, neste hotel", "hotel-area", []),
        ("às oito", "restaurant-booktime", ["20:00"]),
        ("às oito", "train-leaveat", ["08:00"]),
        ("de sexta a domingo", "hotel-bookstay", ["2"]),
        ("entro na quinta e fico até domingo", "hotel-bookstay", ["3"]),
        ("12 estrelas", "hotel-stars", []),
    ],
)
def test_values(text, slot, expected):
    assert values(text, slot) == expected


def test_a_shared_part_stays_as_written_unless_one_venue_was_just_named():
    assert values("o Camélias", "hotel-name") == ["Camélias"]
    assert values("o Camélias", "hotel-name", recent={"Camélias Suites"}) == ["Camélias Suites"]


def test_a_spoken_hour_is_read_near_the_one_it_corrects():
    belief = Belief({"train-leaveat": "19:00"})
    assert values("antes às oito", "train-leaveat", belief) == ["20:00"]


def test_ten_thousand_venues_are_told_apart():
    venues = [Venue("restaurant", f"Casa Azul {number}") for number in range(10_000)]
    mentions = MentionFinder(Catalogue(venues)).find("na casa azul 7351 para 2", Context())
    assert [m.values.get("restaurant-name") for m in mentions] == ["Casa Azul 7351", None]


_WORDS = "no oito para hotel belvedere às 20h sexta até 31/02 e meia tomar , - 3 noites ª 😀"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(_WORDS.split()) | st.text(max_size=4), max_size=12))
def test_mentions_are_ordered_spans_of_the_text(parts):
    text = clean(" ".join(parts))
    mentions = FINDER.find(text, Context(today=TODAY))
    assert all(0 <= mention.start < mention.end <= len(text) for mention in mentions)
    assert [m.start for m in mentions] == sorted(m.start for m in mentions)


def test_a_relative_count_adds_to_the_one_held():
    assert values("mais uma noite", "hotel-bookstay", Belief({"hotel-bookstay": "2"})) == ["3"]


def test_two_numbers_are_not_joined_into_a_name():
    finder = MentionFinder(Catalogue([Venue("restaurant", "Restaurante 39")]))
    mentions = finder.find("no Restaurante 39 para 3 às 9", Context())
    assert [mention.tags[0] for mention in mentions] == ["restaurant", "number", "time"]


@pytest.mark.parametrize("text", ["para Tomar", "parc Tomar"])
def test_a_guess_at_part_of_a_name_does_not_hide_a_whole_one(text):
    finder = MentionFinder(Catalogue([Venue("attraction", "Grilo Fun Park Tomar")], ["Tomar"]))
    assert [m.values["train-destination"] for m in finder.find(text, Context())] == ["Tomar"]
