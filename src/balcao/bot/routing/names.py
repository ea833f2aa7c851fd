"""How plainly a message names a venue or a station, which no trained model could know."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property

from balcao.bot.routing.features import Message
from balcao.dst.mentions.finder import shared_finder
from balcao.dst.mentions.phrases import content_words
from balcao.dst.mentions.places import STATION, Form, Gazetteer, Place
from balcao.knowledge_base.catalogue import Catalogue


class Naming(IntEnum):
    NONE = 0
    WEAK = 1  # a town, one word, or a part of a name
    FULL = 2  # a venue's name of several words
    ALONE = 3  # a name, and nothing else


class Names:
    def __init__(self, catalogue: Catalogue, stations: Iterable[str]) -> None:
        self._places = catalogue, tuple(stations)

    def naming(self, text: str, *, towns: bool) -> Naming:
        """Without `towns`, a station's name alone is weak: many are also everyday words."""
        found = content_words(text)
        places = [
            place
            for place in self._gazetteer.find(text, found)
            if not Message.read(text[place.start : place.end]).is_value
        ]
        return max((_naming(place, len(found), towns) for place in places), default=Naming.NONE)

    @cached_property
    def _gazetteer(self) -> Gazetteer:
        return shared_finder(*self._places).gazetteer


def _naming(place: Place, words: int, towns: bool) -> Naming:
    in_full = place.form is not Form.PART and not place.misspelt
    counts = towns or STATION not in place.names
    distinctive = place.words > 1 and STATION not in place.names
    if place.words == words and counts and (in_full or distinctive):
        return Naming.ALONE
    if in_full and distinctive:
        return Naming.FULL
    return Naming.WEAK if in_full or distinctive else Naming.NONE
