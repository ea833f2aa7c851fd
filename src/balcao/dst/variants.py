"""The same dialogues with other place names, or as typed in haste."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from string import ascii_lowercase

from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.mentions.mention import Context
from balcao.dst.mentions.places import KIND_WORDS, STATION
from balcao.dst.schema import SLOTS
from balcao.dst.templates import Templates
from balcao.knowledge_base.catalogue import Catalogue
from balcao.language.text import fold, key

TYPO_RATE = 0.1
LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_BY_EAR = {
    "ss": "s",
    "ch": "x",
    "rr": "r",
    "ce": "se",
    "ci": "si",
    "que": "ke",
    "ou": "o",
    "ei": "e",
}


@dataclass(frozen=True)
class Naming:
    """Where a text names a place, and whether it does so in full."""

    start: int
    end: int
    name: str
    whole: bool


@dataclass(frozen=True)
class Marked:
    """A dialogue, with the namings in each of its texts."""

    dialogue: Dialogue
    namings: Mapping[str, Sequence[Naming]]

    def renamed(self, names: Mapping[str, str]) -> Dialogue:
        def text(old: str) -> str:
            new = old
            for at in reversed(self.namings[old]):
                name = names[at.name] if at.whole else short_name(names[at.name])
                new = new[: at.start] + name + new[at.end :]
            return new

        def value(slot: str, old: str) -> str:
            return names.get(old, old) if SLOTS[slot].is_place else old

        turns = (
            replace(
                turn,
                state={slot: value(slot, old) for slot, old in turn.state.items()},
                accepted={s: tuple(value(s, v) for v in vs) for s, vs in turn.accepted.items()},
            )
            for turn in self.dialogue.turns
        )
        return rewritten(replace(self.dialogue, turns=tuple(turns)), text)


def rename_places(
    dialogues: Iterable[Dialogue], catalogue: Catalogue, seed: int = 0
) -> tuple[list[Dialogue], Catalogue]:
    """Give every venue and station an invented name, in the texts, the labels and the catalogue."""
    finder = MentionFinder(catalogue)
    patterns = Templates(Path(__file__).with_name("names.toml"))
    names = invent_names(catalogue, patterns, Random(f"rename {seed}"))
    renamed = [mark_places(dialogue, finder).renamed(names) for dialogue in dialogues]
    return renamed, renamed_catalogue(catalogue, names)


def add_noise(dialogues: Iterable[Dialogue], seed: int = 0) -> list[Dialogue]:
    """Lower-case and unaccent both speakers, and put a typo in a tenth of the longer words."""
    rng = Random(f"noise {seed}")

    def word(match: re.Match[str]) -> str:
        return _misspelt(match[0], rng) if rng.random() < TYPO_RATE else match[0]

    return [rewritten(d, lambda text: LONG_WORD.sub(word, fold(text))) for d in dialogues]


def rewritten(dialogue: Dialogue, change: Callable[[str], str]) -> Dialogue:
    turns = (replace(t, system=change(t.system), user=change(t.user)) for t in dialogue.turns)
    return replace(dialogue, turns=tuple(turns))


def _misspelt(word: str, rng: Random) -> str:
    """The word spelt by ear, or with a letter lost, gained or replaced."""
    by_ear = [word.replace(right, wrong, 1) for right, wrong in _BY_EAR.items() if right in word]
    at, letter = rng.randrange(len(word)), rng.choice(ascii_lowercase)
    slips = [word[:at] + new + word[at + 1 :] for new in ("", letter, letter + word[at])]
    return rng.choice(by_ear + slips)


def invent_names(catalogue: Catalogue, patterns: Templates, rng: Random) -> dict[str, str]:
    """A new name for each venue and station, unlike the old names and one another."""
    places = {venue.name: venue.domain for venue in catalogue.venues}
    places |= dict.fromkeys(catalogue.stations, STATION)
    taken = {key(short_name(name)) for name in places}
    names: dict[str, str] = {}
    for old, domain in places.items():
        new = patterns.write(rng, domain)
        while key(short_name(new)) in taken:
            new = f"{patterns.write(rng, domain)} {rng.choice(('', len(names)))}".strip()
        taken.add(key(short_name(new)))
        names[old] = new
    return names


def renamed_catalogue(catalogue: Catalogue, names: Mapping[str, str]) -> Catalogue:
    venues = (replace(venue, name=names[venue.name]) for venue in catalogue.venues)
    return Catalogue(venues, (names[station] for station in catalogue.stations))


def short_name(name: str) -> str:
    """A name without words such as "Hotel"."""
    kept = " ".join(word for word in name.split() if fold(word) not in KIND_WORDS)
    return re.sub(r"^d[aeo]s? ", "", kept) or name


def mark_places(dialogue: Dialogue, finder: MentionFinder) -> Marked:
    """A partial or one-word name counts only if the labels hold it or it has a capital."""
    labelled = {value for turn in dialogue.turns for value in _labels(turn)}
    known = {*finder.catalogue.stations, *(venue.name for venue in finder.catalogue.venues)}
    namings: dict[str, list[Naming]] = {}
    for text in {text for turn in dialogue.turns for text in (turn.system, turn.user)}:
        mentions = finder.find(text, Context(), labelled)
        spans = Counter((mention.start, mention.end) for mention in mentions)
        namings[text] = []
        for mention in mentions:
            fitting = [name for name in mention.values.values() if name in known]
            if not fitting or "taxi-departure" not in mention.values:
                continue
            name = max(fitting, key=lambda name: name in labelled)
            written, whole = text[mention.start : mention.end], "whole" in mention.tags
            marked = " " in written or written[0].isupper()
            alone = spans[mention.start, mention.end] == 1 and "misspelt" not in mention.tags
            if (name in labelled and (marked or alone)) or (marked and whole):
                namings[text].append(Naming(mention.start, mention.end, name, whole))
    return Marked(dialogue, namings)


def _labels(turn: Turn) -> Iterable[str]:
    return (value for slot in turn.state for value in turn.values(slot))
