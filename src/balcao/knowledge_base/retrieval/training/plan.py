"""The trials on which the shipped calibration is fitted. The encoder saw none of their queries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from balcao.knowledge_base.augmentation.synonyms import replace_synonym
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval.followups import topic_words
from balcao.knowledge_base.retrieval.parts import Part, keep_variations, part_of
from balcao.knowledge_base.retrieval.terms import STOP_WORDS
from balcao.knowledge_base.retrieval.training import material
from balcao.knowledge_base.retrieval.training.queries import as_keywords, as_typed
from balcao.knowledge_base.retrieval.training.trials import (
    Query,
    Trial,
    answers_alone,
    by_source,
    with_removals,
    without_variations,
)
from balcao.language.text import key

SMALL_SIZES = (3, 6)
# Machine translations and close rewordings are many and easy, so each counts for less.
_WEIGHTS = {"VUC": 3.0, "VIN": 0.4, "VG1": 0.3, "VG2": 0.3}
_STRAY_WEIGHT = 0.5
_FOREIGN_WEIGHT = 1.0
_COPIES = 500
_MAX_SWAPPED_TOPICS = 3


def plan_trials(builtin: Sequence[Entry], chit_chat: Sequence[str]) -> Iterator[Trial]:
    rng = Random(0)
    fields = material.other_fields()
    strays = [Query(text, None, _STRAY_WEIGHT) for text in chit_chat]
    foreign = [replace(query, weight=_FOREIGN_WEIGHT) for query in _variations(fields)]
    foreign += [Query(entry.question, entry, _FOREIGN_WEIGHT) for entry in fields]
    for trial in _builtin_trials(builtin, rng):
        unrelated = [*rng.sample(strays, len(strays) // 4), *rng.sample(foreign, len(foreign) // 2)]
        yield replace(trial, queries=[*trial.queries, *unrelated])
        yield with_removals(trial, rng)
    for trial in _field_trials(fields, rng):
        unrelated = [*rng.sample(strays, 8), *rng.sample(foreign, 6)]
        yield replace(trial, queries=[*trial.queries, *unrelated])


def _builtin_trials(entries: Sequence[Entry], rng: Random) -> Iterator[Trial]:
    portuguese = [entry for entry in entries if entry.source != material.BACEN]
    brazilian = [entry for entry in entries if entry.source == material.BACEN]
    unseen = [entry for entry in entries if material.is_dev_entry(entry)]
    varied = [*_variations(portuguese), *_near_misses(portuguese)]
    varied = [query for query in varied if part_of(query.text) is Part.DEV]
    reworded = [*_variations(unseen), *_near_misses(unseen)]
    terse = [Query(as_typed(as_keywords(e.question, rng), rng), e, 0.5) for e in unseen]
    copies = [replace(_shortened(entry, rng), weight=0.3) for entry in rng.sample(entries, _COPIES)]
    shipped = [
        replace(e, variations=tuple(v for v in e.variations if v.kind != material.MODEL_WRITTEN))
        for e in keep_variations(entries, lambda text: part_of(text) is not Part.DEV)
    ]
    yield Trial("built-in", shipped, [*varied, *reworded, *terse, *copies, *_vague(unseen, rng)])
    yield Trial("questions alone", without_variations(portuguese), varied)
    asked = [*(Query(entry.question, entry, 2.0) for entry in unseen), *reworded]
    yield Trial("answers alone", answers_alone(brazilian), asked)


def _field_trials(entries: Sequence[Entry], rng: Random) -> Iterator[Trial]:
    for field in by_source(entries):
        queries = _variations(field)
        queries += [_shortened(entry, rng) for entry in field]
        vague, near = _vague(field, rng), [*_swapped(field, entries, rng), *_near_misses(field)]
        whole = Trial("other fields", without_variations(field), [*queries, *vague, *near])
        yield whole
        yield with_removals(whole, rng)
        asked = [Query(entry.question, entry) for entry in field]
        yield Trial("answers alone", answers_alone(field), asked)
        with_one = [replace(entry, variations=entry.variations[:1]) for entry in field]
        yield with_removals(Trial("other fields", with_one, queries), rng)
        for size in SMALL_SIZES:
            few = rng.sample(list(whole.entries), size)
            some = [q for q in queries if q.entry and q.entry.id in {entry.id for entry in few}]
            some += [*_vague(few, rng), *_swapped(few, entries, rng), *_near_misses(few)]
            yield Trial("3 or 6 entries", few, [*some, *rng.sample(queries, 6)])
    yield Trial("other fields", without_variations(entries), _variations(entries))


def _shortened(entry: Entry, rng: Random) -> Query:
    """The question less a stop word, or with a synonym: as near to it as people often come."""
    reworded = replace_synonym(entry.question, rng) if rng.random() < 0.5 else None
    parts = (reworded or entry.question).split()
    if minor := [n for n, part in enumerate(parts) if key(part) in STOP_WORDS]:
        del parts[rng.choice(minor)]
    return Query(as_typed(" ".join(parts), rng), entry)


def _swapped(entries: Sequence[Entry], others: Sequence[Entry], rng: Random) -> list[Query]:
    """Each short question with its last topic word changed for another field's: a near miss."""
    nouns = [found[-1] for entry in others if (found := topic_words(entry.question))]
    swapped = []
    for entry in entries:
        named = topic_words(entry.question)
        if 0 < len(named) <= _MAX_SWAPPED_TOPICS:
            text = entry.question.replace(named[-1], rng.choice(nouns))
            swapped.append(Query(as_typed(text, rng), _unlisted(entry, text), 0.5))
    return swapped


def _near_misses(entries: Sequence[Entry]) -> list[Query]:
    written = material.near_misses()
    return [Query(text, _unlisted(e, text)) for e in entries for text in written.get(e.id, ())]


def _unlisted(entry: Entry, question: str) -> Entry:
    """An entry of the same source, which no FAQ holds."""
    return replace(entry, id="", question=question, answer="")


def _vague(entries: Sequence[Entry], rng: Random) -> list[Query]:
    """One word of each question: enough for a choice, and seldom for an answer."""
    named = ((topic_words(entry.question), entry) for entry in entries)
    return [Query(rng.choice(found).lower(), entry, 0.3) for found, entry in named if found]


def _variations(entries: Sequence[Entry]) -> list[Query]:
    return [
        Query(variation.text, entry, _WEIGHTS.get(variation.kind, 1.0))
        for entry in entries
        for variation in entry.variations
    ]
