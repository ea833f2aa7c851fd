"""The hybrid index: finds the entries that a text may ask for, and the evidence for each."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

import faiss
import numpy as np

from balcao.knowledge_base.entries import Entry, Source, Variation
from balcao.knowledge_base.retrieval import terms
from balcao.knowledge_base.retrieval.acronyms import Acronyms
from balcao.knowledge_base.retrieval.arrays import Array, Arrays, Lookup, spans, unpacked
from balcao.knowledge_base.retrieval.building import Field, subject
from balcao.knowledge_base.retrieval.postings import Postings
from balcao.knowledge_base.retrieval.sources import source_scores
from balcao.knowledge_base.retrieval.spelling import respell
from balcao.language.text import key

NEIGHBOURS = 128  # vectors that FAISS proposes by their signs, to be compared in full
MAX_QUERY_CHARACTERS = 500  # of a longer text, the rest is not read
_COMPARED = 16
POOL = 10  # entries that each of the three searches proposes


@dataclass(frozen=True, slots=True)
class Evidence:
    """No feature grows with the number of entries, so one calibration serves every FAQ."""

    entries: Array
    matches: Array  # a row for each entry, of measures that are about 1 for a full match
    traits: Array  # whether each entry has a question, and how rich it is in variations
    query: Array  # its shortness, the share of it that the FAQs know, its out-of-domain score
    source_scores: Array  # the source classifier's score for the source of each entry


class Index:
    """Read-only, and so thread-safe. Entries are known by their position."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        facts = json.loads(arrays["facts"].tobytes())
        self.sources = {fields[0]: Source(*fields) for fields in facts["sources"]}
        self.entry_sources = arrays["entry_sources"]
        self.meanings = arrays["entry_meanings"]  # equal for entries that give the same answer
        self.has_question = arrays["has_question"]
        self.questions = arrays["entry_questions"]  # equal for entries that share their question
        self.floor = float(arrays["floor"][0])
        self._countries = [source.country for source in self.sources.values()]
        self._acronyms = Acronyms(facts["acronyms"])
        self._spellings = facts["spellings"]
        self._starts, self._owners = arrays["wording_starts"], arrays["vector_owners"]
        self._rows = int(self._starts[-1])
        self._postings = Postings(arrays)
        self._ids, self._keys = Lookup(arrays["entry_ids"]), Lookup(arrays["wording_keys"])

    def __len__(self) -> int:
        return len(self.entry_sources)

    def entry(self, position: int) -> Entry:
        start, end = self._arrays["record_starts"][position : position + 2]
        record = json.loads(self._arrays["records"][start:end].tobytes())
        identifier, question, answer, source, category, link, varied = record
        variations = tuple(Variation(*variation) for variation in varied)
        return Entry(identifier, question, answer, source, variations, category, link)

    def position(self, identifier: str) -> int | None:
        return next(iter(self._ids.find(identifier).tolist()), None)

    def worded_as(self, text: str) -> list[int]:
        """The entries that have this very question, or failing that this very variation."""
        wanted = key(text)
        rows = self._keys.find(wanted)
        if not (wanted and len(rows)):
            return []
        owners = self._owners[rows]
        is_heading = self._starts[owners] == rows
        asking = owners[is_heading & self.has_question[owners]]
        return (asking if len(asking) else owners[~is_heading]).tolist()

    def respell(self, text: str) -> str:
        """The start of a text, as the encoder should read it."""
        return respell(text[:MAX_QUERY_CHARACTERS], self._spellings)

    def overlap(self, text: str) -> float:
        words = self._acronyms.expand(text[:MAX_QUERY_CHARACTERS])
        (hits,) = self._postings.find((Field.WORDING_STEMS, terms.stems(words)))
        return float(hits.cosine().max())

    def country(self, position: int) -> str:
        return self._countries[self.entry_sources[position]]

    def subject(self, position: int) -> str:
        return subject(self.entry(self._arrays["category_firsts"][position]))

    def same_category(self, positions: list[int], other: int) -> list[int]:
        firsts = self._arrays["category_firsts"]
        return [position for position in positions if firsts[position] == firsts[other]]

    def alike(self, cosine: float) -> Iterator[tuple[int, int, float]]:
        """Each entry with its nearest by question, if they are this close and answer otherwise."""
        headings = self._starts[:-1]
        codes = self._arrays["codes"][headings]
        nearest = faiss.knn_hamming(codes, codes, min(_COMPARED, len(self)))[1]
        seen = set()
        for first, others in enumerate(nearest):
            vector = unpacked(self._arrays["vectors"][headings[first]])
            cosines = self._cosines(headings[others], vector)
            cosines[self.meanings[others] == self.meanings[first]] = -1
            pair = tuple(sorted((first, int(others[cosines.argmax()]))))
            if cosines.max() >= cosine and pair not in seen:
                seen.add(pair)
                yield pair[0], pair[1], min(float(cosines.max()), 1.0)

    def search(
        self, text: str, vector: Array, pool: int = POOL, without: int | None = None
    ) -> Evidence:
        """The evidence for a few entries. `without` is left out unless it is the only one."""
        words = self._acronyms.expand(text[:MAX_QUERY_CHARACTERS])
        stems, grams = terms.stems(words), terms.grams(words)
        topics = terms.topics(words) or stems
        by_stem, by_topic, by_pair, by_gram, row_topics, row_hits = self._postings.find(
            (Field.ENTRY_STEMS, stems),
            (Field.ENTRY_STEMS, topics),
            (Field.ENTRY_PAIRS, terms.pairs(words)),
            (Field.ENTRY_GRAMS, grams),
            (Field.WORDING_TOPICS, topics),
            (Field.WORDING_GRAMS, grams),
        )
        row_grams, bm25 = row_hits.cosine(), by_stem.bm25()
        proposed = {
            *self._nearest(vector, pool),
            *_best(bm25, pool).tolist(),
            *self._owners[_best(row_grams, pool)].tolist(),
        }
        entries = np.array(sorted(proposed - {without}) or [without])
        starts, ends = self._starts[entries], self._starts[entries + 1]
        rows, counts = spans(starts, ends), ends - starts
        firsts = counts.cumsum() - counts
        cosines = self._cosines(rows, vector)
        matches = (
            np.maximum.reduceat(cosines, firsts),  # the nearest wording
            cosines[firsts],  # the question
            np.add.reduceat(cosines, firsts) / counts,  # all wordings
            self._cosines(self._rows + entries, vector),  # the answer
            np.maximum.reduceat(row_grams[rows], firsts),
            row_grams[starts],
            bm25[entries],
            by_stem.coverage()[entries],
            by_pair.bm25()[entries],
            by_gram.bm25()[entries],
            np.maximum.reduceat(row_topics.cosine()[rows], firsts),
            np.maximum.reduceat(row_topics.recall()[rows], firsts),
            by_topic.coverage()[entries],
        )
        weights = self._arrays["source_weights"]
        query = (1 / (1 + len(words)), by_topic.known(), source_scores(weights[-1], vector))
        return Evidence(
            entries,
            np.array(matches, np.float32).T,
            np.array((self.has_question[entries], 1 - 1 / counts), np.float32).T,
            np.array(query, np.float32),
            source_scores(weights[self.entry_sources[entries]], vector),
        )

    def _nearest(self, vector: Array, count: int) -> list[int]:
        codes = self._arrays["codes"]
        code = np.packbits(vector > self._arrays["centre"])[None]
        faiss.omp_set_num_threads(1)  # for this thread: a team would spin while the cores are busy
        wanted = min(max(NEIGHBOURS, 4 * count), len(codes))
        rows = faiss.knn_hamming(code, codes, wanted, variant="mc")[1][0]
        owners = self._owners[rows[(-self._cosines(rows, vector)).argsort()]]
        return list(dict.fromkeys(owners.tolist()))[:count]

    def _cosines(self, rows: Array, vector: Array) -> Array:
        """Cosines, scaled so that unrelated texts get about 0 with any encoder."""
        cosines = unpacked(self._arrays["vectors"].take(rows, axis=0)) @ vector
        return (cosines - self.floor) / (1 - self.floor)


def _best(scores: Array, count: int) -> Array:
    """The positions of the highest scores, less any that is far below the very highest."""
    strong = (scores > scores.max() / 4).nonzero()[0]
    if len(strong) <= count:
        return strong
    return strong[scores[strong].argpartition(-count)[-count:]]
