"""The five domains, their 30 slots and the 8 intents, under their MultiWOZ 2.2 names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from balcao.knowledge_base import vocabulary

DONTCARE = "dontcare"
ENDS = ("departure", "destination")
WEEKDAYS = tuple(vocabulary.DAYS)
INTENTS = (
    "find_restaurant",
    "book_restaurant",
    "find_hotel",
    "book_hotel",
    "find_attraction",
    "find_train",
    "book_train",
    "find_taxi",
)


class Kind(StrEnum):
    """What sort of value a slot holds. Any slot may also hold `DONTCARE`."""

    CHOICE = "choice"  # one of the slot's values
    CATEGORY = "category"  # one of the slot's values, one of the catalogue's, or as written
    DAY = "day"  # an English weekday
    NUMBER = "number"  # digits
    TIME = "time"  # HH:MM
    VENUE = "venue"  # a catalogue name, or as written
    STATION = "station"
    PLACE = "place"  # a venue, a station or an address


@dataclass(frozen=True)
class Slot:
    """`values` maps each known value to its Portuguese words, the usual one first."""

    name: str
    kind: Kind
    question: str
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)

    @cached_property
    def domain(self) -> str:
        return self.name.partition("-")[0]

    @cached_property
    def role(self) -> str:
        """The name without its domain, such as `area`."""
        return self.name.partition("-")[2]

    @cached_property
    def is_place(self) -> bool:
        return self.kind in (Kind.VENUE, Kind.STATION, Kind.PLACE)


def _area(domain: str, what: str) -> Slot:
    return Slot(f"{domain}-area", Kind.CHOICE, f"Em que zona fica {what}?", vocabulary.AREAS)


def _price(domain: str, what: str) -> Slot:
    question = f"Qual é a gama de preços {what}?"
    return Slot(f"{domain}-pricerange", Kind.CHOICE, question, vocabulary.PRICES)


def _day(name: str) -> Slot:
    return Slot(name, Kind.DAY, "Para que dia é?", vocabulary.DAYS)


def _people(domain: str) -> Slot:
    return Slot(f"{domain}-bookpeople", Kind.NUMBER, "Para quantas pessoas é?")


def _journey(domain: str, ends: Kind) -> tuple[Slot, ...]:
    return (
        Slot(f"{domain}-departure", ends, "De onde parte?"),
        Slot(f"{domain}-destination", ends, "Para onde vai?"),
        Slot(f"{domain}-leaveat", Kind.TIME, "A que horas quer partir?"),
        Slot(f"{domain}-arriveby", Kind.TIME, "A que horas quer chegar?"),
    )


_SLOTS = (
    Slot("restaurant-name", Kind.VENUE, "Como se chama o restaurante?"),
    _area("restaurant", "o restaurante"),
    _price("restaurant", "do restaurante"),
    Slot("restaurant-food", Kind.CATEGORY, "Que tipo de comida quer?", vocabulary.FOODS),
    _day("restaurant-bookday"),
    Slot("restaurant-booktime", Kind.TIME, "Para que horas é a mesa?"),
    _people("restaurant"),
    Slot("hotel-name", Kind.VENUE, "Como se chama o alojamento?"),
    _area("hotel", "o alojamento"),
    _price("hotel", "do alojamento"),
    Slot("hotel-type", Kind.CATEGORY, "Que tipo de alojamento quer?", vocabulary.LODGINGS),
    Slot("hotel-stars", Kind.NUMBER, "Quantas estrelas deve ter?"),
    Slot("hotel-parking", Kind.CHOICE, "Precisa de estacionamento?", vocabulary.YES_NO),
    Slot("hotel-internet", Kind.CHOICE, "Precisa de internet?", vocabulary.YES_NO),
    _day("hotel-bookday"),
    Slot("hotel-bookstay", Kind.NUMBER, "Quantas noites vai ficar?"),
    _people("hotel"),
    Slot("attraction-name", Kind.VENUE, "Como se chama a atração?"),
    _area("attraction", "a atração"),
    Slot("attraction-type", Kind.CATEGORY, "Que tipo de atração quer?", vocabulary.SIGHTS),
    *_journey("train", Kind.STATION),
    _day("train-day"),
    _people("train"),
    *_journey("taxi", Kind.PLACE),
)
SLOTS: Mapping[str, Slot] = {slot.name: slot for slot in _SLOTS}


def slots_of(domain: str) -> list[Slot]:
    return [slot for slot in _SLOTS if slot.domain == domain]


def intent_domain(intent: str) -> str:
    return intent.partition("_")[2]
