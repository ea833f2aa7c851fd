"""The AIA-BDE paper's classification of a question by its source, or as out of domain."""

from collections.abc import Sequence

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.evaluation.classifiers import macro_scores, predictions
from balcao.knowledge_base.evaluation.matching import unseen
from balcao.knowledge_base.evaluation.metrics import Query, Table
from balcao.knowledge_base.evaluation.rankers import build
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.parts import Part, part_of

OUT_OF_DOMAIN = "out of domain"


def source_table(
    entries: Sequence[Entry],
    queries: Sequence[Query],
    subtitles: Sequence[str],
    plain: Embedder,
    tuned: Embedder,
) -> Table:
    """Each kind of variation is tested mixed with the same unseen subtitles."""
    training = [(entry.question, entry.source) for entry in entries] + [
        (text, OUT_OF_DOMAIN)
        for text in subtitles
        if text.endswith("?") and part_of(text) is not Part.TEST
    ]
    tests = unseen([*queries, *(Query(text, None) for text in subtitles)])
    texts = [query.text for query in tests]
    truth = [query.entry.source if query.entry else OUT_OF_DOMAIN for query in tests]
    labels = predictions(training, texts, plain, max_features=200, max_df=0.5)
    labels["Balcão"] = [name or OUT_OF_DOMAIN for name in build(entries, tuned).classify(texts)]
    rows = []
    for kind in sorted({query.kind for query in tests if query.entry}):
        chosen = [i for i, query in enumerate(tests) if query.kind == kind or not query.entry]
        for name, predicted in labels.items():
            scores = macro_scores([truth[i] for i in chosen], [predicted[i] for i in chosen])
            rows.append([kind, len(chosen), name, *scores])
    title = f"Source of unseen variations and {truth.count(OUT_OF_DOMAIN)} subtitles, macro mean"
    return Table(title, ["Kind", "n", "Classifier", "precision", "recall", "F1"], rows)
