import pytest

from balcao.actions.search import VenueSearch, meets, metres_between
from balcao.knowledge_base.catalogue import Catalogue, Venue

CENTRE = (40.21, -8.43)
HOTELS = [
    Venue("hotel", "A", "centre", "expensive", stars="5", parking="yes", location=(40.23, -8.43)),
    Venue("hotel", "B", "north", "cheap", stars="2", parking="yes", price="duplo 50 €"),
    Venue("hotel", "C", "Baixa", "cheap", parking="yes", price="duplo 32,50 €", location=CENTRE),
    Venue("hotel", "D", "centre", None, stars="3", parking="yes", location=(40.22, -8.43)),
]
SEARCH = VenueSearch(Catalogue(HOTELS))


def names(found):
    return "".join(venue.name for venue in found.venues)


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({"area": "centre"}, "AD"),
        ({"area": "centre", "stars": "3"}, "D"),
        ({"area": "dontcare", "pricerange": "cheap"}, "BC"),
        ({"area": "baixa"}, "C"),
        ({"stars": "0"}, "C"),
        ({"parking": "no", "area": "north"}, "B"),
    ],
)
def test_constraints(wanted, expected):
    found = SEARCH.find("hotel", wanted)
    assert (names(found), found.failed) == (expected, ())
    assert all(meets(venue, *item) for venue in found.venues for item in wanted.items())


def test_pages_cover_the_matches_once():
    pages = [SEARCH.find("hotel", {}, offset=offset) for offset in (0, 3, 6)]
    assert [names(page) for page in pages] == ["ABC", "D", ""]
    assert {page.total for page in pages} == {4}


def test_the_least_important_constraint_gives_way():
    found = SEARCH.find("hotel", {"area": "north", "pricerange": "expensive"})
    assert (names(found), found.failed) == ("A", ("area",))


def test_the_alternative_is_the_nearest_in_stars():
    assert names(SEARCH.find("hotel", {"stars": "4"}, limit=2)) == "AD"


def test_a_refused_value_is_not_even_an_alternative():
    found = SEARCH.find("hotel", {"area": "north"}, {"pricerange": ["cheap"], "name": ["A"]})
    assert (names(found), found.failed) == ("D", ("area",))


@pytest.mark.parametrize(
    ("order", "expected"), [("cheap", "CBAD"), ("dear", "ABCD"), ("near", "CDAB")]
)
def test_orders_put_the_unknown_last(order, expected):
    assert names(SEARCH.find("hotel", {}, order=order, near=CENTRE, limit=4)) == expected
    assert (
        names(SEARCH.find("hotel", {}, order=order, near=CENTRE, offset=1, limit=1)) == expected[1]
    )


def test_a_domain_without_venues():
    assert SEARCH.find("restaurant", {"food": "thai"}, order="near", near=CENTRE).total == 0


def test_a_hundredth_of_a_degree_north_is_1112_metres():
    assert round(metres_between((40.22, -8.43), CENTRE)) == 1112
