"""Turns the English MultiWOZ dialogues into training data for a Portuguese tracker.

The encoder is multilingual, so only the values are translated: the mention finder must read them.
"""

import json
import re
from collections import Counter
from dataclasses import replace

from rapidfuzz import fuzz, process

from balcao.dst.dialogues import Dialogue, read_dialogues
from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.mentions.places import MIN_SIMILARITY, STATION
from balcao.dst.schema import DONTCARE, SLOTS, Kind
from balcao.dst.variants import Marked, mark_places, rewritten
from balcao.knowledge_base.catalogue import VENUE_DOMAINS, Catalogue, Venue
from balcao.knowledge_base.downloads import fetch, fetch_optional
from balcao.settings import Settings

DIALOGUES = "multiwoz-en/dev.json"
_MIN_STATION_TURNS = 20
_PAIRS = """one night=1 noite, one ticket=1 bilhete, one person=1 pessoa,
    center=centro, downtown=centro, moderately priced=de preço moderado, moderately=moderado,
    guest house=residencial, guesthouses=residenciais, guest houses=residenciais,
    hotels=hotéis, museums=museus, colleges=faculdades, parks=parques, theater=teatro, boats=barcos,
    theatres=teatros, nightclubs=discotecas, night club=discoteca, swimming pool=piscina,
    pool=piscina,
    concert hall=sala de concertos, cinemas=cinemas, sports=desportos, asian=asiática,
    people=pessoas, person=pessoa, nights=noites, night=noite, days=dias, star=estrelas,
    stars=estrelas, tickets=bilhetes, ticket=bilhete, two=dois, three=três, four=quatro, five=cinco,
    six=seis, seven=sete, eight=oito, noon=meio-dia, today=hoje, tomorrow=amanhã"""
_WORDS = {
    value: words[0]
    for slot in SLOTS.values()
    for value, words in slot.values.items()
    if value not in ("yes", "no", "world")
} | dict(pair.strip().split("=") for pair in _PAIRS.split(","))
_TRANSLATED = re.compile(rf"\b(?:{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b", re.I)
_TOKENISED = re.compile(r" (?=[.,?!]|n't|'[a-z])")


def load_english(settings: Settings) -> tuple[list[Marked], Catalogue]:
    """The dialogues and their places; none if the mirror lacks them."""
    path = fetch_optional(settings, DIALOGUES)
    if path is None:
        return [], Catalogue()
    dialogues = read_dialogues(path)
    catalogue, spellings = _places(settings, dialogues)
    finder = MentionFinder(catalogue)
    translated = (_translate(_respelt(d, spellings), finder) for d in dialogues)
    return [mark_places(dialogue, finder) for dialogue in translated], catalogue


def _places(settings: Settings, dialogues: list[Dialogue]) -> tuple[Catalogue, dict[str, str]]:
    """The Cambridge places, and the one that each spelling in the labels stands for."""
    domains = {
        row["nameMultiWoz"].lower().strip(): domain
        for domain in VENUE_DOMAINS
        for row in json.loads(fetch(settings, f"multiwoz-pt/services/{domain}s.json").read_bytes())
    }
    labels = Counter(
        (slot, value)
        for dialogue in dialogues
        for turn in dialogue.turns
        for slot, value in turn.state.items()
        if SLOTS[slot].is_place and value != DONTCARE
    )
    spellings = {}
    for (name, value), turns in labels.most_common():
        slot = SLOTS[name]
        near = process.extractOne(value, list(domains), scorer=fuzz.ratio)
        if near and near[1] >= MIN_SIMILARITY:
            spellings[value] = near[0]
        elif slot.kind is Kind.VENUE or (slot.domain == STATION and turns >= _MIN_STATION_TURNS):
            domains[value] = slot.domain
    venues = (Venue(domain, name) for name, domain in domains.items() if domain != STATION)
    return Catalogue(venues, (name for name in domains if domains[name] == STATION)), spellings


def _respelt(dialogue: Dialogue, spellings: dict[str, str]) -> Dialogue:
    turns = (
        replace(turn, state={slot: spellings.get(v, v) for slot, v in turn.state.items()})
        for turn in dialogue.turns
    )
    return rewritten(replace(dialogue, turns=tuple(turns)), lambda text: _TOKENISED.sub("", text))


def _translate(dialogue: Dialogue, finder: MentionFinder) -> Dialogue:
    namings = mark_places(dialogue, finder).namings

    def translate(text: str) -> str:
        def word(match: re.Match[str]) -> str:
            in_name = any(at.start <= match.start() < at.end for at in namings[text])
            return match[0] if in_name else _WORDS[match[0].lower()]

        return _TRANSLATED.sub(word, text)

    return rewritten(dialogue, translate)
