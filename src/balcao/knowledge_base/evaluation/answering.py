"""What the whole FAQ engine answers, rightly and wrongly, on text that it has not seen."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.evaluation.matching import unseen, without_variations
from balcao.knowledge_base.evaluation.metrics import (
    ANSWER_COLUMNS,
    Outcome,
    Query,
    Table,
    answer_figures,
    decisions_table,
    variation_queries,
)
from balcao.knowledge_base.evaluation.rankers import ask, build
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.parts import HELD_OUT_SOURCE, keep_variations
from balcao.language.text import key
from balcao.progress import tracked

FOLDS = 5
SMALL_SIZES = (3, 10)
_SHOP_QUESTIONS = Path(__file__).with_name("shop_questions.txt")


def cross_validate(
    entries: Sequence[Entry], queries: Sequence[Query], embedder: Embedder
) -> list[Outcome]:
    """Ask each variation of an index that holds the other folds' variations, but not its text."""
    outcomes = []
    for fold in _folds([key(query.text) for query in queries], "Cross-validating"):
        indexed = keep_variations(entries, partial(_is_outside, fold))
        outcomes += ask(build(indexed, embedder), [q for q in queries if key(q.text) in fold])
    return outcomes


def by_kind(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    kinds = sorted({outcome.query.kind for outcome in outcomes})
    return {kind or "all": [o for o in outcomes if o.query.kind == kind] for kind in kinds}


def answers_table(title: str, groups: Mapping[str, Sequence[Outcome]]) -> Table:
    rows = [[name, *answer_figures(group)] for name, group in groups.items()]
    return Table(title, ["Questions", *ANSWER_COLUMNS], rows)


def refusals_table(
    entries: Sequence[Entry], strays: Mapping[str, Sequence[str]], embedder: Embedder
) -> Table:
    shop = _SHOP_QUESTIONS.read_text(encoding="utf-8").splitlines()
    faq = build(entries, embedder)
    groups = {
        name: ask(faq, [Query(text, None) for text in texts])
        for name, texts in {**strays, "an online shop's questions": shop}.items()
    }
    removed = by_kind(_after_removal(entries, unseen(variation_queries(entries)), embedder))
    groups |= {f"entry removed, {kind}": group for kind, group in removed.items()}
    return decisions_table("Text that has no answer", groups)


def held_out_table(entries: Sequence[Entry], embedders: Mapping[str, Embedder]) -> Table:
    """A source that training never saw, indexed without variations, as an operator's FAQ is."""
    source = [entry for entry in entries if entry.source == HELD_OUT_SOURCE]
    Random(0).shuffle(source)
    groups = {}
    for size in (*SMALL_SIZES, len(source)):
        faqs = [source[start : start + size] for start in range(0, len(source) - size + 1, size)]
        for name, embedder in embedders.items():
            groups[f"{size} entries, {name}"] = [
                outcome
                for faq in faqs
                for outcome in ask(build(without_variations(faq), embedder), variation_queries(faq))
            ]
    return answers_table(f"Held-out source: {HELD_OUT_SOURCE}", groups)


def _after_removal(
    entries: Sequence[Entry], queries: Sequence[Query], embedder: Embedder
) -> list[Outcome]:
    """Ask each query of an index without its entry, or any entry with that question or answer."""
    outcomes = []
    for fold in _folds([query.entry.id for query in queries if query.entry], "Removing entries"):
        gone = {key(text) for e in entries if e.id in fold for text in (e.question, e.answer)}
        kept = [e for e in entries if key(e.question) not in gone and key(e.answer) not in gone]
        asked = [Query(q.text, None, q.kind) for q in queries if q.entry and q.entry.id in fold]
        outcomes += ask(build(kept, embedder), asked)
    return outcomes


def _folds(names: Sequence[str], description: str) -> Iterator[set[str]]:
    distinct = list(dict.fromkeys(names))
    for start in tracked(range(min(FOLDS, len(distinct))), description):
        yield set(distinct[start::FOLDS])


def _is_outside(fold: set[str], text: str) -> bool:
    return key(text) not in fold
