"""Turns entries into the arrays of an index.

An entry has one or more wordings (its question, then its variations) and one passage (the start
of its answer). The vectors are those of all wordings, then all passages, then the background.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import astuple
from enum import IntEnum
from itertools import chain, pairwise

import numpy as np

from balcao.knowledge_base.entries import Entry, Source
from balcao.knowledge_base.retrieval import terms
from balcao.knowledge_base.retrieval.acronyms import Acronyms, mine_acronyms
from balcao.knowledge_base.retrieval.arrays import Array, Lookup, as_array, packed, text_hashes
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.postings import bm25_table, cosine_table, posting_arrays
from balcao.knowledge_base.retrieval.sources import background, fit_sources
from balcao.knowledge_base.retrieval.spelling import everyday_words, mine_spellings
from balcao.language.text import key

PASSAGE_CHARACTERS = 500
ANSWER_ONLY_PASSAGE_CHARACTERS = 1100
_SHORT_ANSWER = 60
_OPENING = re.compile(r".{40,200}?[.!?:;](?=\s|$)|.{0,200}(?=\s|$)|.{0,200}")
_LINK = re.compile(r"\(?https?://\S+")


class Field(IntEnum):
    """The numbers of the inverted indexes."""

    WORDING_STEMS, WORDING_TOPICS, WORDING_GRAMS, ENTRY_STEMS, ENTRY_PAIRS, ENTRY_GRAMS = range(6)


def passage(entry: Entry) -> str:
    """The part of an answer that is encoded. It is longer if no question speaks for it."""
    limit = PASSAGE_CHARACTERS if entry.question else ANSWER_ONLY_PASSAGE_CHARACTERS
    start = entry.answer[: 4 * limit]
    return " ".join(_LINK.sub("", start).split() or start.split())[:limit]


def heading(entry: Entry) -> str:
    """The question, or the first sentence of an answer that has none."""
    return entry.question or _OPENING.findall(passage(entry))[0].strip()


def subject(first: Entry) -> str:
    """What a category is about, given its first entry: its name, or failing one that question."""
    return heading(first) if first.category.isdigit() else first.category


def wordings(entry: Entry) -> list[str]:
    distinct: dict[str, str] = {}
    for text in (heading(entry), *(variation.text for variation in entry.variations)):
        distinct.setdefault(key(text), text)
    return list(distinct.values())


def build_arrays(
    entries: Sequence[Entry], sources: Sequence[Source], embedder: Embedder
) -> dict[str, Array]:
    worded = [wordings(entry) for entry in entries]
    rows = list(chain.from_iterable(worded))
    starts = np.cumsum([0, *map(len, worded)])
    owners = np.repeat(np.arange(len(entries), dtype=np.int32), np.diff(starts))
    named = {entry.source: Source(entry.source) for entry in entries}
    named |= {source.name: source for source in sources if source.name in named}
    numbers = {name: number for number, name in enumerate(named)}
    classes = np.array([numbers[entry.source] for entry in entries], np.int32)
    texts = [*rows, *map(passage, entries), *background()]
    written = [text for e in entries for text in (e.question, _LINK.sub("", e.answer))]
    forms = mine_acronyms(written)
    facts = {
        "sources": [astuple(source) for source in named.values()],
        "acronyms": forms,
        "spellings": mine_spellings(written, everyday_words()),
    }
    firsts: dict[tuple[str, str], int] = {}
    leaders = [firsts.setdefault((e.source, e.category), n) for n, e in enumerate(entries)]
    vectors = embedder.embed(texts)
    labels = np.concatenate([classes[owners], classes, np.full(len(background()), len(named))])
    return {
        "facts": as_array(json.dumps(facts).encode()),
        "wording_starts": starts,
        "wording_keys": Lookup.table(map(key, rows)),
        "vector_texts": Lookup.table(texts),
        "vector_owners": np.concatenate([owners, np.arange(len(entries), dtype=np.int32)]),
        "entry_sources": classes,
        "category_firsts": np.array(leaders, np.int32),
        "source_weights": fit_sources(vectors, labels),
        **_dense(vectors),
        **_records(entries),
        **_lexical(entries, leaders, rows, starts, Acronyms(forms)),
    }


def _dense(vectors: Array) -> dict[str, Array]:
    own, others = np.split(vectors, [-len(background())])
    centre = own.mean(axis=0)
    unrelated = (others @ others.T)[np.triu_indices(len(others), 1)]
    return {
        "vectors": packed(vectors),
        "centre": centre,
        "codes": np.packbits(own > centre, axis=1),
        "floor": np.array([np.quantile(unrelated, 0.25)], np.float32),
    }


def _records(entries: Sequence[Entry]) -> dict[str, Array]:
    records = [
        json.dumps(
            [
                *(e.id, e.question, e.answer, e.source, e.category, e.link),
                [(variation.text, variation.kind) for variation in e.variations],
            ],
            ensure_ascii=False,
        ).encode(errors="surrogatepass")
        for e in entries
    ]
    return {
        "records": as_array(b"".join(records)),
        "record_starts": np.cumsum([0, *map(len, records)]),
        "entry_ids": Lookup.table(entry.id for entry in entries),
        "entry_meanings": text_hashes(map(meaning, entries)),
        "entry_questions": text_hashes(key(e.question or e.answer) for e in entries),
        "has_question": np.array([bool(entry.question) for entry in entries]),
    }


def meaning(entry: Entry) -> str:
    """The answer; with its question if it is as short as "Sim.", which alone says nothing."""
    answer = " ".join(entry.answer.split())
    return answer if len(answer) > _SHORT_ANSWER else f"{key(entry.question)} {answer}"


def _lexical(
    entries: Sequence[Entry],
    leaders: Sequence[int],
    rows: Sequence[str],
    starts: Array,
    acronyms: Acronyms,
) -> dict[str, Array]:
    row_words = [acronyms.expand(text) for text in rows]
    shared: dict[str, str] = {}  # one copy of each word, to spare memory
    documents = []
    for entry, leader, (start, end) in zip(entries, leaders, pairwise(starts), strict=True):
        asked = chain.from_iterable(row_words[start + 1 : end])
        varied = [word for word in dict.fromkeys(asked) if word not in row_words[start]]
        answer = acronyms.expand(f"{_LINK.sub('', entry.answer)} {subject(entries[leader])}")
        found = (*row_words[start], *answer, *varied)
        documents.append([shared.setdefault(word, word) for word in found])
    tables = {
        Field.WORDING_STEMS: cosine_table(map(terms.stems, row_words)),
        Field.WORDING_TOPICS: cosine_table(map(terms.topics, row_words)),
        Field.WORDING_GRAMS: cosine_table(map(terms.grams, row_words)),
        Field.ENTRY_STEMS: bm25_table(map(terms.stems, documents)),
        Field.ENTRY_PAIRS: bm25_table(map(terms.pairs, documents)),
        Field.ENTRY_GRAMS: bm25_table(map(terms.grams, documents)),
    }
    return posting_arrays([tables[field] for field in Field])
