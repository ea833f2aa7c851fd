import pytest

from balcao.errors import InputError
from balcao.knowledge_base.catalogue import Catalogue, Venue
from balcao.knowledge_base.venues import open_venues, read_venues
from tests.support.tables import SUFFIXES, write_table

PORTUGUESE = [
    ["Nome", "Tipo", "Zona", "Preço", "Estrelas", "Wi-Fi", "Lotação", "Latitude", "Longitude"],
    ["Casa  Sol", "Pensão", "Leste", "Económica", "4*", "Não", "1.200", "40,2", "-8,4"],
]
ENGLISH = [
    ["name", "type", "area", "price range", "stars", "internet", "capacity", "lat", "lon"],
    ["Casa Sol", "guesthouse", "east", "cheap", 4, False, 1200, 40.2, -8.4],
]


def venue(tmp_path, name="hotéis.csv", **cells):
    cells = {"nome": "Sol"} | cells
    return read_venues(write_table(tmp_path / name, [list(cells), list(cells.values())]))[0]


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("rows", [PORTUGUESE, ENGLISH])
def test_either_language_in_any_format(tmp_path, suffix, rows):
    facts = {"type": "guesthouse", "stars": "4", "internet": "no", "capacity": 1200}
    assert read_venues(write_table(tmp_path / f"v{suffix}", rows)) == [
        Venue("hotel", "Casa Sol", "east", "cheap", **facts, location=(40.2, -8.4))
    ]


@pytest.mark.parametrize(
    ("name", "cells", "domain"),
    [
        ("v.csv", {"domínio": "Atrações"}, "attraction"),
        ("Restaurantes 2026.csv", {}, "restaurant"),
        ("restaurantes.csv", {"tipo": "hotel"}, "hotel"),
        ("v.csv", {"categoria": "Museu"}, "attraction"),
        ("v.csv", {"cozinha": "goesa"}, "restaurant"),
    ],
)
def test_domain_comes_from_the_row_or_the_files_name(tmp_path, name, cells, domain):
    assert venue(tmp_path, name, **cells).domain == domain


@pytest.mark.parametrize(
    ("column", "text", "field", "value"),
    [
        ("cozinha", "Cozinha Italiana", "food", "italian"),
        ("cozinha", "chinês", "food", "chinese"),
        ("cozinha", "goesa", "food", "goesa"),
        ("estacionamento", "Sim, pago", "parking", "yes"),
        ("zona", "?", "area", None),
        ("estrelas", "0", "stars", None),
        ("estrelas", "★★★", "stars", "3"),
        ("preço", "€€", "pricerange", "moderate"),
        ("preço", "60 €", "price", "60 €"),
        ("capacidade", "40 lugares", "capacity", 40),
        ("coordenadas", "40,2; -8,4", "location", (40.2, -8.4)),
        ("coordenadas", "40.2,-8.4", "location", (40.2, -8.4)),
        ("location", "Rua 5 de Outubro 12", "location", None),
    ],
)
def test_values_as_people_write_them(tmp_path, column, text, field, value):
    assert getattr(venue(tmp_path, **{column: text}), field) == value


@pytest.mark.parametrize(
    ("name", "cells", "message"),
    [
        ("v.csv", {}, "cannot tell what 'Sol' is"),
        ("hotel.csv", {"nome": "", "zona": "sul"}, "the name is empty"),
        ("hotel.csv", {"capacidade": "20-30"}, "capacity is '20-30'"),
        ("hotel.csv", {"estrelas": "7"}, "stars is '7'"),
        ("hotel.csv", {"estacionamento": "talvez"}, "parking is 'talvez'"),
        ("hotel.csv", {"gama de preços": "B"}, "the price range is 'B'"),
        ("hotel.csv", {"latitude": "402", "longitude": "-8"}, "'402', '-8' are not degrees"),
    ],
)
def test_bad_value_names_its_row(tmp_path, name, cells, message):
    with pytest.raises(InputError, match=f"row 2: {message}"):
        venue(tmp_path, name, **cells)


def test_cached_venues_equal_those_read_and_follow_an_edit(tmp_path):
    header, row = ENGLISH
    for count in (1500, 1501):
        rows = [header, *([f"Casa {n}", *row[1 : 7 + n % 2 * 2]] for n in range(count))]
        path = write_table(tmp_path / "v.csv", rows)
        assert open_venues(path, tmp_path) == open_venues(path, tmp_path) == read_venues(path)
    assert len(list(tmp_path.rglob("venues.json"))) == 1


def test_catalogue_merges_one_place_and_tells_branches_apart():
    catalogue = Catalogue(
        [
            Venue("restaurant", "Sol", "north", address="Rua A 1"),
            Venue("restaurant", "SOL", "south", phone="1", address="Rua A"),
            Venue("restaurant", "Lua", address="Rua B"),
            Venue("restaurant", "Lua", "centre"),
            Venue("hotel", "Sol"),
        ]
    )
    names = [place.name for place in catalogue.in_domain("restaurant")]
    assert names == ["Sol", "Lua (Rua B)", "Lua (centro)"]
    assert catalogue.named("sól") == Venue(
        "restaurant", "Sol", "north", address="Rua A 1", phone="1"
    )
    assert catalogue.named("sol", "hotel").domain == "hotel"
    assert catalogue.named("Sol", "attraction") is None
