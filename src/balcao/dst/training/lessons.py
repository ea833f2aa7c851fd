"""The endless stream of training lessons: corpus, English and live chat, under invented names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from random import Random

from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.templates import Templates
from balcao.dst.training.chat import chat_lesson
from balcao.dst.training.corpus import corpus_lessons
from balcao.dst.training.examples import Lesson
from balcao.dst.training.phrases import Writer
from balcao.dst.variants import Marked, invent_names, renamed_catalogue
from balcao.knowledge_base.catalogue import Catalogue

REAL_NAMES_RATE = 0.25
LOOKALIKE_RATE = 0.1
UNLISTED_RATE = 0.03
_FIRST_DAY = date(2026, 1, 1)


@dataclass(frozen=True)
class Corpus:
    dialogues: Sequence[Marked]
    catalogue: Catalogue


def load_templates() -> Templates:
    return Templates(*sorted(Path(__file__).parent.glob("*.toml")))


def from_corpus(corpus: Corpus, templates: Templates, rng: Random, count: int) -> list[Lesson]:
    """Turns of random dialogues, all under one new set of names."""
    names = _names(corpus.catalogue, templates, rng)
    renamed = renamed_catalogue(corpus.catalogue, names)
    listed = (venue for venue in renamed.venues if rng.random() > UNLISTED_RATE)
    stations = (name for name in renamed.stations if rng.random() > UNLISTED_RATE)
    finder = MentionFinder(Catalogue(listed, stations))

    def lessons() -> Iterator[Lesson]:
        while corpus.dialogues:
            yield from corpus_lessons(rng.choice(corpus.dialogues).renamed(names), finder, rng)

    return list(islice(lessons(), count))


def from_chat(catalogue: Catalogue, templates: Templates, rng: Random, count: int) -> list[Lesson]:
    renamed = renamed_catalogue(catalogue, _names(catalogue, templates, rng))
    finder = MentionFinder(renamed)
    writer = Writer(templates, renamed, _FIRST_DAY, rng)
    days = (_FIRST_DAY + timedelta(rng.randrange(365)) for _ in range(count))
    return [chat_lesson(replace(writer, today=today), finder) for today in days]


def _names(catalogue: Catalogue, templates: Templates, rng: Random) -> dict[str, str]:
    names = invent_names(catalogue, templates, rng)
    if rng.random() < REAL_NAMES_RATE:
        return {name: name for name in names}
    for venue in catalogue.venues:
        lookalike = templates.write(rng, "lookalike")
        if rng.random() < LOOKALIKE_RATE and lookalike not in names.values():
            names[venue.name] = lookalike
    return names
