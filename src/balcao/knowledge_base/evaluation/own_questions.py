"""An operator's test questions, each with the entry that should answer it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from balcao.errors import InputError
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.evaluation.metrics import Outcome, Query, Table, decisions_table
from balcao.knowledge_base.tables import Layout, read_table
from balcao.language.text import key

LAYOUT = Layout(
    {
        "question": "pergunta, question, perguntas, questions, mensagem, message, query, texto",
        "expected": "id, esperado, expected, id esperado, expected id, pergunta esperada, "
        "expected question, resposta, answer, resposta esperada, expected answer",
    },
    required=("question", "expected"),
)


def read_questions(path: Path, entries: Sequence[Entry]) -> list[Query]:
    """An entry is named by its id, question or answer. With none, nothing should be answered."""
    by_id = {entry.id: entry for entry in entries}
    by_text: dict[str, dict[str, Entry]] = {}
    for entry in entries:
        for text in filter(None, (entry.question, entry.answer)):
            by_text.setdefault(key(text), {})[entry.answer] = entry
    queries = []
    for row in read_table(path, LAYOUT):
        expected = row.get("expected")
        found = (
            [by_id[expected]] if expected in by_id else [*by_text.get(key(expected), {}).values()]
        )
        if not row.get("question"):
            raise row.error("the question is empty")
        if expected and not found:
            raise row.error(f"no entry has the id, question or answer '{expected}'")
        if len(found) > 1:
            raise row.error(f"'{expected}' names {len(found)} entries. Give the id of one")
        queries.append(Query(row.get("question"), found[0] if expected else None))
    if not queries:
        raise InputError(f"{path} has no questions.")
    return queries


def detail_tables(outcomes: Sequence[Outcome]) -> Iterator[Table]:
    groups = {
        "has an answer": [outcome for outcome in outcomes if outcome.query.entry],
        "has no answer": [outcome for outcome in outcomes if not outcome.query.entry],
    }
    yield decisions_table("Decisions", groups)
    misses = [
        [
            " ".join(o.query.text.split()),
            o.query.entry.id if o.query.entry else "-",
            o.result.decision.value,
            o.result.candidates[0].entry.id,
        ]
        for o in outcomes
        if (not (o.answered and o.right) if o.query.entry else o.answered)
    ]
    if misses:
        yield Table("To look at", ["Question", "Expected", "Decision", "First candidate"], misses)
