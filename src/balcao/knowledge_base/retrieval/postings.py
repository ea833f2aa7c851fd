"""Inverted indexes over hashed terms, scored by TF-IDF cosine or by BM25+."""

import math
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from balcao.knowledge_base.retrieval.arrays import Array, Arrays

K1, B, DELTA = 1.2, 0.75, 0.5
# Imagined documents that hold none of the terms. They steady the weights of a very small FAQ.
_PRIOR_DOCUMENTS = 30
_LEVELS = 255  # of a weight from 0 to 1, which is stored in a byte


@dataclass(frozen=True)
class Table:
    """The documents that hold each term, with its weight in each, in the order of the terms."""

    terms: Array
    frequencies: Array
    documents: Array
    weights: Array
    size: int


@dataclass(frozen=True)
class _Counts:
    """How often each term stands in each document, in the order of the terms."""

    terms: Array
    frequencies: Array
    documents: Array
    counts: Array
    size: int

    @staticmethod
    def of(texts: Iterable[Sequence[int]]) -> _Counts:
        flat, lengths = array("Q"), []
        for terms in texts:
            flat.extend(terms)
            lengths.append(len(terms))
        keys = np.frombuffer(flat, np.uint64)
        keys <<= np.uint64(32)
        keys |= np.repeat(np.arange(len(lengths), dtype=np.uint32), lengths)
        keys.sort()
        documents, ordered = keys.view(np.uint32).reshape(-1, 2).T  # the low and the high halves
        firsts, counts = _runs(keys)
        documents, ordered = documents[firsts], ordered[firsts]
        firsts, frequencies = _runs(ordered)
        return _Counts(ordered[firsts], frequencies, documents, counts, len(lengths))

    def table(self, weights: Array) -> Table:
        levels = np.rint(weights * _LEVELS).astype(np.uint8)
        return Table(self.terms, self.frequencies, self.documents, levels, self.size)


def _runs(ordered: Array) -> tuple[Array, Array]:
    """Where each run of equal values starts, and its length. Unlike np.unique, it copies none."""
    edges = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=edges[1:-1])
    return edges[:-1], np.diff(np.flatnonzero(edges).astype(np.int32))


def cosine_table(texts: Iterable[Sequence[int]]) -> Table:
    counts = _Counts.of(texts)
    rarity = _rarity(counts.frequencies, counts.size).astype(np.float32)
    weights = np.repeat(rarity, counts.frequencies)
    norms = np.sqrt(np.bincount(counts.documents, weights**2, counts.size), dtype=np.float32)
    return counts.table(weights / norms[counts.documents])


def bm25_table(texts: Iterable[Sequence[int]]) -> Table:
    counts = _Counts.of(texts)
    lengths = np.bincount(counts.documents, counts.counts, counts.size)
    damping = (K1 * (1 - B + B * lengths / max(lengths.mean(), 1))).astype(np.float32)
    times = counts.counts.astype(np.float32)
    saturated = times * (K1 + 1) / (times + damping[counts.documents])
    return counts.table((saturated + DELTA) / (K1 + 1 + DELTA))


def _rarity(frequencies: Array, size: Array | int) -> Array:
    return np.log((size + _PRIOR_DOCUMENTS) / (frequencies + 1.0))


def posting_arrays(tables: Sequence[Table]) -> dict[str, Array]:
    """The tables end to end, so that one look-up serves them all."""
    terms = (table.terms.astype(np.int64) | number << 32 for number, table in enumerate(tables))
    return {
        "posting_terms": np.concatenate(list(terms)),
        "posting_starts": np.concatenate([[0], *(table.frequencies for table in tables)]).cumsum(),
        "posting_documents": np.concatenate([table.documents for table in tables]),
        "posting_weights": np.concatenate([table.weights for table in tables]),
        "posting_sizes": np.array([table.size for table in tables]),
    }


class Hits(NamedTuple):
    """A query's postings in one table. Each score runs from 0 to 1, whatever the table's size."""

    rarities: list[float]  # of each of the query's terms
    frequencies: list[int]  # the documents that hold each
    documents: Array
    by_rarity: Array  # for each posting, its term's rarity
    weights: Array
    size: int

    def cosine(self) -> Array:
        return self._total(self.by_rarity * self.weights, math.hypot(*self.rarities) * _LEVELS)

    def bm25(self) -> Array:
        """BM25+ as a share of the highest score that the query could get."""
        return self._total(self.by_rarity * self.weights, sum(self.rarities) * _LEVELS)

    def coverage(self) -> Array:
        """The share of the query, by rarity, that each document holds."""
        return self._total(self.by_rarity, sum(self.rarities))

    def recall(self) -> Array:
        """In a cosine table, the share of each document, by rarity, that the query holds."""
        return self._total(np.square(self.weights, dtype=float), _LEVELS**2)

    def known(self) -> float:
        """The share of the query, by rarity, that any document holds."""
        return sum(compress(self.rarities, self.frequencies)) / (sum(self.rarities) or 1)

    def _total(self, by_posting: Array, whole: float) -> Array:
        return np.bincount(self.documents, by_posting * (1 / (whole or 1)), self.size)


class Postings:
    def __init__(self, arrays: Arrays) -> None:
        self._terms, self._starts = arrays["posting_terms"], arrays["posting_starts"]
        self._documents = arrays["posting_documents"].data
        self._weights = arrays["posting_weights"].data
        self._sizes = arrays["posting_sizes"]

    def find(self, *queries: tuple[int, Iterable[int]]) -> list[Hits]:
        """The hits of each query, which is a table's number and some terms."""
        keys = [sorted({table << 32 | term for term in terms}) for table, terms in queries]
        wanted = np.fromiter(chain.from_iterable(keys), np.int64)
        starts = self._starts[self._terms.searchsorted(wanted)]
        ends = self._starts[self._terms.searchsorted(wanted, "right")]
        ranges = list(map(slice, starts.tolist(), ends.tolist(), strict=True))
        documents = np.frombuffer(b"".join([self._documents[span] for span in ranges]), np.uint32)
        weights = np.frombuffer(b"".join([self._weights[span] for span in ranges]), np.uint8)
        counts = ends - starts
        rarity = _rarity(counts, self._sizes[wanted >> 32])
        rarities, frequencies, by_rarity = rarity.tolist(), counts.tolist(), rarity.repeat(counts)
        found, terms, own = [], slice(0), slice(0)
        for (table, _), asked in zip(queries, keys, strict=True):
            terms = slice(terms.stop, terms.stop + len(asked))
            own = slice(own.stop, own.stop + sum(frequencies[terms]))
            postings = documents[own], by_rarity[own], weights[own]
            found.append(Hits(rarities[terms], frequencies[terms], *postings, self._sizes[table]))
        return found
