"""Inverted indexes over hashed terms, scored by TF-IDF cosine or by BM25+."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from balcao.knowledge_base.retrieval.arrays import Array, Arrays

K1, B, DELTA = 1.2, 0.75, 0.5
# Imagined documents that hold none of the terms. They steady the weights of a very small FAQ.
_PRIOR_DOCUMENTS = 30
_LEVELS = np.float32(255)  # of a weight from 0 to 1, which is stored in a byte
_FIELDS = ("terms", "starts", "documents", "weights")


@dataclass(frozen=True)
class _Counts:
    """How often each term stands in each document, in the order of the terms."""

    terms: Array
    frequencies: Array
    documents: Array
    counts: Array
    size: int

    @staticmethod
    def of(texts: Iterable[Sequence[int]]) -> "_Counts":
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

    def arrays(self, name: str, weights: Array) -> dict[str, Array]:
        starts = np.concatenate([[0], np.cumsum(self.frequencies)])
        values = (self.terms, starts, self.documents, np.rint(weights * _LEVELS).astype(np.uint8))
        return {f"{name}_{field}": value for field, value in zip(_FIELDS, values, strict=True)}


def _runs(ordered: Array) -> tuple[Array, Array]:
    """Where each run of equal values starts, and its length. Unlike np.unique, it copies none."""
    edges = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=edges[1:-1])
    return edges[:-1], np.diff(np.flatnonzero(edges).astype(np.int32))


def cosine_postings(name: str, texts: Iterable[Sequence[int]]) -> dict[str, Array]:
    counts = _Counts.of(texts)
    rarity = _rarity(counts.frequencies, counts.size).astype(np.float32)
    weights = np.repeat(rarity, counts.frequencies)
    norms = np.sqrt(np.bincount(counts.documents, weights**2, counts.size), dtype=np.float32)
    return counts.arrays(name, weights / norms[counts.documents])


def bm25_postings(name: str, texts: Iterable[Sequence[int]]) -> dict[str, Array]:
    counts = _Counts.of(texts)
    lengths = np.bincount(counts.documents, counts.counts, counts.size)
    damping = (K1 * (1 - B + B * lengths / max(lengths.mean(), 1))).astype(np.float32)
    times = counts.counts.astype(np.float32)
    saturated = times * (K1 + 1) / (times + damping[counts.documents])
    return counts.arrays(name, (saturated + DELTA) / (K1 + 1 + DELTA))


def _rarity(frequencies: Array, size: int) -> Array:
    return np.log((size + _PRIOR_DOCUMENTS) / (frequencies + 1.0))


@dataclass(frozen=True, slots=True)
class Hits:
    """A query's postings. Each score runs from 0 to 1, whatever the size of the index."""

    rarity: Array  # of each of the query's terms
    frequencies: Array  # the documents that hold each
    documents: Array
    weights: Array
    size: int

    def cosine(self) -> Array:
        return self._total(self.rarity / (np.sqrt(self.rarity @ self.rarity) or 1), self.weights)

    def bm25(self) -> Array:
        """BM25+ as a share of the highest score that the query could get."""
        return self._total(self._shares(), self.weights)

    def coverage(self) -> Array:
        """The share of the query, by rarity, that each document holds."""
        return self._total(self._shares(), 1)

    def recall(self) -> Array:
        """In a cosine index, the share of each document, by rarity, that the query holds."""
        return np.bincount(self.documents, self.weights**2, self.size)

    def known(self) -> float:
        """The share of the query, by rarity, that any document holds."""
        return float(self._shares() @ (self.frequencies > 0))

    def _shares(self) -> Array:
        return self.rarity / (self.rarity.sum() or 1)

    def _total(self, by_term: Array, by_posting: Array | int) -> Array:
        return np.bincount(self.documents, by_term.repeat(self.frequencies) * by_posting, self.size)


class Postings:
    def __init__(self, arrays: Arrays, name: str, size: int) -> None:
        self._terms, self._starts, self._documents, self._weights = (
            arrays[f"{name}_{field}"] for field in _FIELDS
        )
        self._size = size

    def find(self, terms: Iterable[int]) -> Hits:
        wanted = np.array(sorted(set(terms)), np.uint32)
        starts = self._starts[self._terms.searchsorted(wanted)]
        ends = self._starts[self._terms.searchsorted(wanted, "right")]
        ranges = [slice(0, 0), *map(slice, starts.tolist(), ends.tolist())]
        frequencies = ends - starts
        return Hits(
            _rarity(frequencies, self._size),
            frequencies,
            np.concatenate([self._documents[span] for span in ranges], dtype=np.intp),
            np.concatenate([self._weights[span] for span in ranges]) / _LEVELS,
            self._size,
        )
