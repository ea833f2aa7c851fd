"""Finds a catalogue's venues and a timetable's stations by their whole, short or partial names."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from rapidfuzz import fuzz, process

from balcao.dst.mentions.phrases import LINKS, MAX_WORDS, Match, Phrases, Word
from balcao.knowledge_base.catalogue import Catalogue
from balcao.language.text import fold, key, words

STATION = "train"
MIN_SIMILARITY = 86
_MIN_PART_LETTERS = 3
# Words that say what a place is, and that people leave out of its name.
KIND_WORDS = frozenset(
    words("""restaurante restaurant hotel guest house guesthouse residencial pousada pensão hostel
    hospedaria estalagem albergaria pizzaria estação apeadeiro""")
)
# Words that do not identify a place unless they are all of its name.
_PLAIN_WORDS = KIND_WORDS | frozenset(
    words("""casa bar café cidade city centro center norte sul este oeste museu parque jardim teatro
    cinema cinemas piscina piscinas colégio faculdade escola universidade igreja galeria arte artes
    quarto room mesa comida food pizza sushi tapas kebab gastropub internacional nacional municipal
    no na nos nas em com por para ao ou or to um uma dois duas três quatro cinco seis sete oito nove
    dez segunda terça quarta quinta sexta sábado domingo feira dia noite bom boa novo nova são santa
    santo maior grande rua avenida praça largo hoje amanhã obrigado favor mais tudo lugar sítio
    gama que sem ser ver vai sim não tem bem meu indian italian thai days stay time place""")
)
_ADDRESS = re.compile(r"\b(?:rua|r|av|avenida|praca|largo|estrada|travessa|beco)\W+(?:\w+\W+)?$")
_ARTICLE = re.compile(r"\b(?:o|a|os|as|no|do|da|the) $")


class Form(IntEnum):
    """How much of a name was written. Lower is surer."""

    WHOLE = 0
    SHORT = 1
    PART = 2


class _Entry(NamedTuple):
    form: Form
    domain: str
    name: str


@dataclass(frozen=True, slots=True)
class Place:
    """`names` has, by domain and surest first, the name meant, or None if several fit."""

    start: int
    end: int
    words: int
    form: Form
    misspelt: bool
    names: dict[str, str | None]


class Gazetteer:
    def __init__(self, catalogue: Catalogue, stations: Iterable[str] = ()) -> None:
        self._preferred = frozenset(catalogue.stations)
        plain = _PLAIN_WORDS | {word for town in catalogue.stations for word in words(town)}
        stations_by_name = _station_names(list(stations), catalogue.stations)
        listed = [(venue.domain, words(venue.name), venue.name) for venue in catalogue.venues]
        listed += [(STATION, words(name), name) for name in catalogue.stations]
        listed += [(STATION, words(written), name) for written, name in stations_by_name.items()]
        self._keys: dict[str, dict[str, str]] = {}
        for domain, written, name in listed:
            self._keys.setdefault(domain, {})[" ".join(written)] = name
        self._phrases = Phrases(
            (phrase, _Entry(form, domain, name))
            for domain, written, name in listed
            for phrase, form in _forms(written, _PLAIN_WORDS if domain == STATION else plain)
        )

    def find(self, text: str, found: Sequence[Word], recent: Collection[str] = ()) -> list[Place]:
        """The places in a text, in order. Of several that fit, a `recent` one is meant."""
        folded = fold(text)
        places = [self._place(m, folded, recent) for m in self._phrases.find(text, found)]
        taken: set[int] = set()
        chosen = []
        for place in sorted(places, key=_precedence):
            before = folded[max(place.start - 30, 0) : place.start]
            if taken.isdisjoint(range(place.start, place.end)):
                taken.update(range(place.start, place.end))
                if place.form is not Form.PART or not _ADDRESS.search(before):
                    chosen.append(place)
        return sorted(chosen, key=lambda place: place.start)

    def nearest(self, written: str, domains: Iterable[str]) -> str | None:
        """The name that a badly written one stands for, by Levenshtein similarity."""
        for domain in domains:
            names = self._keys.get(domain, {})
            best = process.extractOne(
                key(written), names.keys(), scorer=fuzz.ratio, score_cutoff=MIN_SIMILARITY
            )
            if best and re.findall(r"\d+", best[0]) == re.findall(r"\d+", written):
                return names[best[0]]
        return None

    def _place(self, match: Match[_Entry], folded: str, recent: Collection[str]) -> Place:
        best: dict[str, list[_Entry]] = {}
        for entry in sorted(match.entries):
            rivals = best.setdefault(entry.domain, [])
            if not rivals or self._rank(entry) == self._rank(rivals[0]):
                rivals.append(entry)
            elif self._rank(entry) < self._rank(rivals[0]):
                rivals[:] = [entry]
        written = folded[match.start : match.end]
        names = {domain: _meant(rivals, written, recent) for domain, rivals in best.items()}
        surest = min(match.entries)
        start = match.start
        article = _ARTICLE.search(folded, max(start - 4, 0), start)
        if article and fold(surest.name).startswith(article[0] + written[:1]):
            start = article.start()
        return Place(start, match.end, match.words, surest.form, match.misspelt, names)

    def _rank(self, entry: _Entry) -> tuple[Form, bool]:
        return entry.form, entry.name not in self._preferred


def _forms(name: Sequence[str], plain: frozenset[str]) -> Iterator[tuple[list[str], Form]]:
    """The runs of a name's words that stand for it."""
    whole = [word for word in name if word not in LINKS][:MAX_WORDS]
    if whole:
        yield whole, Form.WHOLE
    short = [word for word in whole if word not in KIND_WORDS]
    if short and short != whole and not (len(short) == 2 and plain.issuperset(short)):
        yield short, Form.SHORT
    telling = [w not in plain and w.isalpha() and len(w) >= _MIN_PART_LETTERS for w in whole]
    for first in range(len(whole)):
        for end in range(first + 1, len(whole) + (first > 0)):
            if end - first > 2 or any(telling[first:end]):
                yield whole[first:end], Form.PART


def _precedence(place: Place) -> tuple[bool, int, Form]:
    """Of overlapping places the longest wins, unless it is only a misspelt part of a name."""
    return place.misspelt and place.form is Form.PART, place.misspelt - 2 * place.words, place.form


def _meant(rivals: list[_Entry], written: str, recent: Collection[str]) -> str | None:
    names = {entry.name for entry in rivals}
    if len(names) > 1 and rivals[0].form is Form.WHOLE:
        return max(sorted(names), key=lambda name: fuzz.ratio(fold(name), written))
    if len(names) > 1:
        names.intersection_update(recent)
    return names.pop() if len(names) == 1 else None


def _station_names(stations: Sequence[str], listed: Sequence[str]) -> dict[str, str]:
    """A timetable's stations, each under its catalogue name if it has one: Coimbra-B is Coimbra."""
    names = {station: station for station in stations}
    keys = {station: f" {key(station)} " for station in stations}
    for name in listed:
        wanted = f" {key(name)} "
        holding = [station for station in stations if wanted in keys[station]]
        for station in holding:
            if len(holding) == 1 or len(keys[station].replace(wanted, "").strip()) <= 1:
                names[station] = name
    return names
