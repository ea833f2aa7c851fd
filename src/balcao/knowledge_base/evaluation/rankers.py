"""The search methods that are compared: the papers' baselines and Balcão's."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import Stemmer

from balcao.errors import needs_extra
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.evaluation.metrics import DEPTH, Outcome, Query
from balcao.knowledge_base.library import load_sources
from balcao.knowledge_base.retrieval import Faq
from balcao.knowledge_base.retrieval.arrays import Array
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.progress import tracked

RERANKED = 50
Ranker = Callable[[Sequence[Entry], Sequence[str]], list[list[Entry]]]
"""From entries and queries to each query's best entries."""
Scorer = Callable[[str, Sequence[str]], Array]


def bm25(
    entries: Sequence[Entry], queries: Sequence[str], method: str = "lucene", depth: int = DEPTH
) -> list[list[Entry]]:
    """With Portuguese stop words and stemming, k1 1.2 and b 0.75."""
    with needs_extra("eval"):
        import bm25s

    stemmer = Stemmer.Stemmer("portuguese")
    split = partial(bm25s.tokenize, stopwords="pt", stemmer=stemmer, show_progress=False)
    index = bm25s.BM25(k1=1.2, b=0.75, delta=1.0, method=method)
    index.index(split([_text(entry) for entry in entries]), show_progress=False)
    found, _ = index.retrieve(
        split(list(queries), return_ids=False), k=min(depth, len(entries)), show_progress=False
    )
    return [[entries[position] for position in row] for row in found]


bm25_plus = partial(bm25, method="bm25+")


def cosine(embedder: Embedder) -> Ranker:
    def rank(entries: Sequence[Entry], queries: Sequence[str]) -> list[list[Entry]]:
        scores = embedder.embed(queries) @ embedder.embed([_text(entry) for entry in entries]).T
        return [[entries[position] for position in row] for row in np.argsort(-scores)[:, :DEPTH]]

    return rank


def hybrid(embedder: Embedder) -> Ranker:
    def rank(entries: Sequence[Entry], queries: Sequence[str]) -> list[list[Entry]]:
        results = build(entries, embedder).ask_many(queries, DEPTH)
        return [[candidate.entry for candidate in result.candidates] for result in results]

    return rank


def reranked(scorer: Scorer) -> Ranker:
    """BM25+'s best candidates, in the order of a second model's scores."""

    def rank(entries: Sequence[Entry], queries: Sequence[str]) -> list[list[Entry]]:
        ranked = []
        candidates = zip(queries, bm25_plus(entries, queries, depth=RERANKED), strict=True)
        for query, found in tracked(candidates, "Reranking", len(queries)):
            scores = scorer(query, [_text(entry) for entry in found])
            ranked.append([found[position] for position in np.argsort(-scores)[:DEPTH]])
        return ranked

    return rank


def build(entries: Sequence[Entry], embedder: Embedder) -> Faq:
    return Faq.build(entries, embedder, list(load_sources(entries).values()))


def ask(faq: Faq, queries: Sequence[Query]) -> list[Outcome]:
    return list(map(Outcome, queries, faq.ask_many([query.text for query in queries]), strict=True))


def _text(entry: Entry) -> str:
    return entry.question or entry.answer
