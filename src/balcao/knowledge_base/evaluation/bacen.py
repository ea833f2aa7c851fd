"""The BACEN paper's tasks: answer retrieval, semantic search and category classification."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from balcao.knowledge_base.augmentation import augment
from balcao.knowledge_base.downloads import fetch
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.evaluation.classifiers import macro_scores, predictions
from balcao.knowledge_base.evaluation.metrics import Table, as_hits, mrr, ndcg, share
from balcao.knowledge_base.evaluation.rankers import Ranker
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.parts import Part, part_of
from balcao.knowledge_base.tables import Layout, read_table
from balcao.settings import Settings

ORIGINAL = "original"
Wordings = Mapping[str, Sequence[str]]
"""The same questions, in each augmented set's words."""

_ANSWERS = Layout({"id": "doc_id", "text": "text"}, required=("id", "text"))
_QUESTIONS = Layout({"text": "query", "ids": "relevant_doc_ids"}, required=("text", "ids"))


@dataclass(frozen=True)
class Benchmark:
    answers: list[Entry]
    questions: list[str]
    relevant: list[list[str]]
    """The ids of each question's answers."""

    @staticmethod
    def load(settings: Settings) -> Benchmark:
        answers = read_table(fetch(settings, "bacen/benchmark_answers.jsonl"), _ANSWERS)
        questions = read_table(fetch(settings, "bacen/benchmark_questions.jsonl"), _QUESTIONS)
        return Benchmark(
            [Entry(row.get("id"), "", row.get("text"), "BACEN") for row in answers],
            [row.get("text") for row in questions],
            [row.all("ids") for row in questions],
        )


def reword(questions: Sequence[str], plain: Embedder, translators: Sequence[str]) -> Wordings:
    """A question that a method cannot change stays as it is."""
    return {ORIGINAL: questions} | {
        name: [new or old for new, old in zip(texts, questions, strict=True)]
        for name, texts in augment(questions, plain.embed, translators).items()
    }


def benchmark_tables(
    benchmark: Benchmark, wordings: Wordings, methods: Mapping[str, Ranker]
) -> Iterator[Table]:
    tested = [answer for answer in benchmark.answers if answer.id.startswith("test_")]
    counts = [len(ids) for ids in benchmark.relevant]
    for pool in (tested, benchmark.answers):
        rows = []
        for name, kind, ranked in _rankings(pool, wordings, methods):
            pairs = zip(ranked, benchmark.relevant, strict=True)
            hits = as_hits([entry.id in ids for entry in found] for found, ids in pairs)
            rows.append([name, kind, mrr(hits, 1), mrr(hits, 5), ndcg(hits, counts)])
        title = f"Benchmark: {len(counts)} questions to {len(pool):,} answers"
        yield Table(title, ["Method", "Questions", "MRR@1", "MRR@5", "nDCG@10"], rows)


def search_table(
    entries: Sequence[Entry], wordings: Wordings, methods: Mapping[str, Ranker]
) -> Table:
    """From a question to its original, to another question of its category, and to its answer."""
    tested = _tested(entries)
    asked = {kind: [texts[i] for i in tested] for kind, texts in wordings.items()}
    questions = _rankings([replace(e, answer=e.question) for e in entries], asked, methods)
    answers = _rankings([replace(e, question="") for e in entries], asked, methods)
    rows = []
    for (name, kind, by_question), (*_, by_answer) in zip(questions, answers, strict=True):
        cases = list(zip((entries[i] for i in tested), by_question, by_answer, strict=True))
        marks = (
            [[e.question == own.question for e in found] for own, found, _ in cases],
            [[e.category == own.category for e in f if e.id != own.id] for own, f, _ in cases],
            [[e.answer == own.answer for e in found] for own, _, found in cases],
        )
        rows.append([name, kind, *(mrr(as_hits(m), rank) for m in marks for rank in (1, 5))])
    columns = [f"{goal} @{rank}" for goal in ("original", "category", "answer") for rank in (1, 5)]
    title = f"Semantic search, MRR: {len(tested)} questions among {len(entries):,} current FAQs"
    return Table(title, ["Method", "Questions", *columns], rows)


def category_table(entries: Sequence[Entry], wordings: Wordings, plain: Embedder) -> Table:
    """Train on the other questions, alone and with each augmented set of them."""
    tested = _tested(entries)
    others = sorted(set(range(len(entries))) - set(tested))
    texts, truth = [entries[i].question for i in tested], [entries[i].category for i in tested]
    rows = []
    for kind, reworded in wordings.items():
        training = dict.fromkeys(
            (text, entries[i].category)
            for i in others
            for text in (entries[i].question, reworded[i])
        )
        for name, labels in predictions(list(training), texts, plain).items():
            accuracy = share([a == b for a, b in zip(truth, labels, strict=True)])
            added = "none" if kind == ORIGINAL else kind
            rows.append([name, added, len(training), *macro_scores(truth, labels), accuracy])
    header = ["Classifier", "Augmentation", "examples", "precision", "recall", "F1", "accuracy"]
    categories = len({entry.category for entry in entries})
    return Table(f"Category of {len(tested)} questions, among {categories}", header, rows)


def _tested(entries: Sequence[Entry]) -> list[int]:
    return [i for i, entry in enumerate(entries) if part_of(entry.question) is Part.TEST]


def _rankings(
    pool: Sequence[Entry], wordings: Wordings, methods: Mapping[str, Ranker]
) -> Iterator[tuple[str, str, list[list[Entry]]]]:
    """Each method indexes the pool once, for all the wordings."""
    for name, rank in methods.items():
        ranked = iter(rank(pool, [text for texts in wordings.values() for text in texts]))
        for kind, texts in wordings.items():
            yield name, kind, [next(ranked) for _ in texts]
