"""The AIA-BDE paper's matching: index its 380 questions, and ask each variation."""

from collections.abc import Iterator, Mapping, Sequence

from balcao.knowledge_base.downloads import fetch
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.evaluation import rankers
from balcao.knowledge_base.evaluation.metrics import Query, Table, as_hits, top, variation_queries
from balcao.knowledge_base.faq import read_faq
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.parts import Part, keep_variations, part_of
from balcao.settings import Settings

PAPER_FAQ = "aia-bde/old/AIA-BDE_3vars_3classes.txt"


def paper_corpus(settings: Settings) -> tuple[list[Entry], list[Query]]:
    """The entries without their variations, and the variations as queries."""
    entries = read_faq(fetch(settings, PAPER_FAQ))
    return without_variations(entries), variation_queries(entries)


def without_variations(entries: Sequence[Entry]) -> list[Entry]:
    return keep_variations(entries, lambda _: False)


def unseen(queries: Sequence[Query]) -> list[Query]:
    """The queries that nothing shipped was trained or tuned on."""
    return [query for query in queries if part_of(query.text) is Part.TEST]


def matching_tables(
    entries: Sequence[Entry], queries: Sequence[Query], plain: Embedder, tuned: Embedder
) -> Iterator[Table]:
    baselines = {"BM25": rankers.bm25, "plain encoder": rankers.cosine(plain)}
    ours = {"Balcão, untuned encoder": rankers.hybrid(plain), "Balcão": rankers.hybrid(tuned)}
    title = f"AIA-BDE, {len(entries)} questions indexed"
    yield _table(f"{title}: every variation", entries, queries, baselines)
    yield _table(f"{title}: unseen variations", entries, unseen(queries), baselines | ours)


def _table(
    title: str,
    entries: Sequence[Entry],
    queries: Sequence[Query],
    methods: Mapping[str, rankers.Ranker],
) -> Table:
    texts = [query.text for query in queries]
    hits = {
        name: as_hits(
            [query.accepts(entry) for entry in found]
            for query, found in zip(queries, rank(entries, texts), strict=True)
        )
        for name, rank in methods.items()
    }
    rows: list[list[object]] = []
    for kind in sorted({query.kind for query in queries}):
        chosen = [query.kind == kind for query in queries]
        rows += ([kind, sum(chosen), name, *top(h[chosen], 1, 3, 5)] for name, h in hits.items())
    return Table(title, ["Kind", "n", "Method", "top-1", "top-3", "top-5"], rows)
