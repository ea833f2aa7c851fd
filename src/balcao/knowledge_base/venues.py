"""Readers of venue tables, with Portuguese or English headers and values."""

import json
import re
from dataclasses import fields
from pathlib import Path

from balcao.errors import InputError
from balcao.knowledge_base import venue_words as known
from balcao.knowledge_base.catalogue import Venue
from balcao.knowledge_base.files import check_size, read_text
from balcao.knowledge_base.parsed import parsed
from balcao.knowledge_base.tables import Layout, Row, read_table
from balcao.language.text import key, words

MAX_VENUES = 100_000
LAYOUT = Layout(
    {
        "name": "nome, name, estabelecimento, designação",
        "domain": "domínio, domain, categoria, category",
        "type": "tipo, type",
        "area": "zona, área, zone, bairro",
        "pricerange": "gama de preços, price range, gama de preço, faixa de preço, "
        "faixa de preços, gama",
        "price": "preço, price, preços, prices, entrada, entrance fee",
        "food": "cozinha, food, comida, cuisine, culinária, tipo de comida, tipo de cozinha",
        "stars": "estrelas, stars",
        "parking": "estacionamento, parking",
        "internet": "internet, wifi",
        "address": "morada, address, endereço",
        "postcode": "código postal, postcode, postal code, cep, zip",
        "phone": "telefone, phone, telemóvel, celular, contacto, contato, tel",
        "description": "descrição, description, introduction",
        "hours": "horário, hours, horários, openhours, opening hours",
        "capacity": "capacidade, capacity, lotação, lugares",
        "latitude": "latitude, lat",
        "longitude": "longitude, lon, lng, long",
        "location": "coordenadas, coordinates, location, gps",
    },
    required=("name",),
)
_CACHE_FORMAT = 1
_CACHED_FROM_BYTES = 50_000
_UNKNOWN = ("?", "-", "–", "—", "n/a", "n/d", "na", "nd", "null")
_PRICE_SIGNS = {1: "cheap", 2: "moderate", 3: "expensive", 4: "expensive"}
_ROOMS = {"single": "individual", "double": "duplo", "family": "familiar"}
_COUNT = re.compile(r"(\d{1,3}(?:[.,\s]\d{3})+|\d{1,9})(?:[.,]00?)?\s*(?:[*★]|[^\W\d_]+)?")
_DEGREES = re.compile(r"[-+−]?\d+(?:[.,]\d+)?")


def open_venues(path: Path, cache: Path) -> list[Venue]:
    """`read_venues`, with a large file parsed only when it has changed."""
    check_size(path)
    if path.stat().st_size < _CACHED_FROM_BYTES:
        return read_venues(path)
    names = [field.name for field in fields(Venue)]

    def save(folder: Path) -> None:
        records = [[getattr(venue, name) for name in names] for venue in read_venues(path)]
        (folder / "venues.json").write_text(json.dumps(records))

    folder = parsed(path, cache / "venues", _CACHE_FORMAT, save)
    records = json.loads((folder / "venues.json").read_bytes())
    for record in records:
        record[-1] = record[-1] and tuple(record[-1])  # the location
    return [Venue(*record) for record in records]


def read_venues(path: Path) -> list[Venue]:
    rows = read_table(path, LAYOUT)
    if not rows:
        raise InputError(f"{path} has no venues.")
    if len(rows) > MAX_VENUES:
        raise InputError(f"{path} has more than the limit of {MAX_VENUES:,} venues.")
    named = {known.DOMAINS.get(word) for word in words(path.stem)} - {None}
    default = named.pop() if len(named) == 1 else None
    return [_venue(row, default) for row in rows]


def read_stations(path: Path) -> list[str]:
    """MultiWOZ-PT's list of stations, in which a comma is missing."""
    try:
        return [item["name"] for item in json.loads(re.sub(r"}\s*{", "},{", read_text(path)))]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not a list of stations.") from error


def _venue(row: Row, default_domain: str | None) -> Venue:
    if not key(row.get("name")):
        raise row.error("the name is empty")
    domain = _domain(row, default_domain)
    price_range, price = _prices(row)
    repeats_name = row.get("description") == row.get("name")
    return Venue(
        domain=domain,
        name=" ".join(row.get("name").split()),
        area=_value(_text(row, "area"), known.AREAS),
        pricerange=price_range,
        food=_value(_text(row, "food"), known.FOODS),
        type=_type(row, domain),
        stars=_stars(row),
        parking=_flag(row, "parking"),
        internet=_flag(row, "internet"),
        address=_text(row, "address"),
        postcode=_text(row, "postcode"),
        phone=_text(row, "phone"),
        description=None if repeats_name else _text(row, "description"),
        hours=_text(row, "hours"),
        price=price,
        capacity=_count(row, "capacity"),
        location=_location(row),
    )


def _domain(row: Row, default: str | None) -> str:
    """The domain that the row names, else the file's name, else the one that its values imply."""
    kinds = [row.get("domain"), row.get("type")]
    found = [
        *(known.DOMAINS.get(kind) for kind in kinds),
        default,
        *("hotel" for kind in kinds if known.LODGINGS.get(kind)),
        *("attraction" for kind in kinds if known.SIGHTS.get(kind)),
        "restaurant" if _text(row, "food") else None,
        "hotel" if _text(row, "stars") else None,
    ]
    if domain := next(filter(None, found), None):
        return domain
    raise row.error(
        f"cannot tell what '{row.get('name')}' is. "
        "In a column 'domínio', write restaurante, hotel or atração"
    )


def _type(row: Row, domain: str) -> str | None:
    if domain == "restaurant":
        return None
    table = known.LODGINGS if domain == "hotel" else known.SIGHTS
    return _value(_text(row, "type"), table) or table.get(row.get("domain"))


def _text(row: Row, column: str) -> str | None:
    text = ", ".join(row.all(column))
    return None if not text or text.lower() in _UNKNOWN else text


def _value(text: str | None, table: known.Words) -> str | None:
    return table.get(text) or text


def _flag(row: Row, column: str) -> str | None:
    """The first word decides, as in "Sim, pago"."""
    if not (text := _text(row, column)):
        return None
    if flag := known.YES_NO.get(key(text).partition(" ")[0]):
        return flag
    raise row.error(f"{column} is '{text}'. Write sim or não")


def _count(row: Row, column: str) -> int | None:
    if not (text := _text(row, column)):
        return None
    if not (match := _COUNT.fullmatch(text)):
        raise row.error(f"{column} is '{text}'. Write a whole number")
    return int(re.sub(r"\D", "", match[1]))


def _stars(row: Row) -> str | None:
    text = row.get("stars")
    stars = len(text) if not text.strip("*★⭐") else _count(row, "stars")
    if stars and stars > 5:
        raise row.error(f"stars is '{text}'. Write a number up to 5")
    return str(stars) if stars else None


def _prices(row: Row) -> tuple[str | None, str | None]:
    """The price range and the price. A column "preço" may hold either."""
    stated, price = _text(row, "pricerange"), _text(row, "price")
    if stated and not _price_range(stated):
        raise row.error(f"the price range is '{stated}'. Write barato, moderado, caro or grátis")
    implied = _price_range(price) if price else None
    if implied:
        price = "grátis" if implied == "free" else None
    elif price:
        price = ", ".join(map(_amount, row.all("price")))
    return (_price_range(stated) if stated else implied), price


def _price_range(text: str) -> str | None:
    return known.PRICES.get(text) if text.strip("€$") else _PRICE_SIGNS.get(len(text))


def _amount(text: str) -> str:
    """MultiWOZ-PT's rates, such as "double: 60", in Portuguese. Any other text stays."""
    room, _, rate = text.partition(": ")
    return f"quarto {_ROOMS[room]} {rate} €" if room in _ROOMS else text


def _location(row: Row) -> tuple[float, float] | None:
    pair = [_text(row, "latitude"), _text(row, "longitude")]
    if not any(pair):
        text = _text(row, "location") or ""
        pair = list(_DEGREES.findall(text))
        if len(pair) != 2 or re.search(r"[^\W\d]", re.sub(r"[a-z]+:", "", text)):
            return None  # "location" is also a common header for an address
    try:
        latitude, longitude = (float((p or "").replace(",", ".").replace("−", "-")) for p in pair)
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            return latitude, longitude
    except ValueError:
        pass
    raise row.error(f"'{pair[0] or ''}', '{pair[1] or ''}' are not degrees, such as 40.21, -8.43")
