from dataclasses import replace

import numpy as np
import pytest

from balcao.errors import InputError
from balcao.knowledge_base.entries import Variation
from balcao.knowledge_base.evaluation import answering, bacen, matching, rankers, source
from balcao.knowledge_base.evaluation.metrics import variation_queries
from balcao.knowledge_base.evaluation.own_questions import read_questions
from balcao.knowledge_base.library import load_entries
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.parts import HELD_OUT_SOURCE
from tests.support.tables import write_text

SUBTITLES = [f"Onde está o teu cavalo número {n}?" for n in range(30)]


@pytest.fixture(scope="module")
def entries(sample_settings):
    return load_entries(sample_settings)


@pytest.fixture(scope="module")
def embedder(sample_settings):
    return Embedder.load(sample_settings)


def test_a_scored_variation_is_never_indexed(entries, embedder):
    twins = (Variation("zebra xilofone", "VG1"), Variation("Zebra, xilofone?", "VG2"))
    marked = [*entries[:9], replace(entries[50], variations=twins)]
    queries = variation_queries(marked)
    outcomes = answering.cross_validate(marked, queries, embedder)
    assert sorted(o.query.text for o in outcomes) == sorted(query.text for query in queries)
    assert [o.answered for o in outcomes if o.query.kind] == [False, False]


def test_a_removed_entry_cannot_answer(entries, embedder):
    queries = variation_queries(entries[:4])
    outcomes = answering._after_removal(entries[:10], queries, embedder)
    asked = {query.text: query.entry.id for query in queries}
    assert len(outcomes) == len(queries)
    assert not [
        o for o in outcomes for c in o.result.candidates if c.entry.id == asked[o.query.text]
    ]


def test_held_out_source_is_scored_at_each_size(entries, embedder):
    mixed = [*entries[20:], *(replace(entry, source=HELD_OUT_SOURCE) for entry in entries[1:13])]
    rows = answering.held_out_table(mixed, {"tuned": embedder}).rows
    assert [row[:2] for row in rows] == [
        ["3 entries, tuned", 24],
        ["10 entries, tuned", 20],
        ["12 entries, tuned", 24],
    ]


def test_every_method_beats_chance_at_matching(entries, embedder):
    bare, queries = matching.without_variations(entries), variation_queries(entries)
    everything, unseen = matching.matching_tables(bare, queries, embedder, embedder)
    assert everything.rows[0][1] == len(queries) > unseen.rows[0][1]
    assert [row[2] for row in unseen.rows][-1] == "Balcão"
    assert all(0.2 < first <= third <= fifth for *_, first, third, fifth in unseen.rows)


def test_source_classifiers_beat_chance(entries, embedder):
    bare, queries = matching.without_variations(entries), variation_queries(entries)
    rows = source.source_table(bare, queries, SUBTITLES, embedder, embedder).rows
    assert len(rows) == 5
    assert min(row[-1] for row in rows) > 0.3


def test_bacen_tasks(entries, embedder):
    answers = [
        replace(e, id=f"test_{n}" if n < 9 else str(n), question="") for n, e in enumerate(entries)
    ]
    texts = [entry.answer for entry in entries[:9]]
    benchmark = bacen.Benchmark(answers, texts, [[answer.id] for answer in answers[:9]])
    shortest_first = rankers.reranked(lambda _, found: -np.char.str_len(found))
    methods = {"BM25+": rankers.bm25_plus, "reranked": shortest_first}
    small, whole = bacen.benchmark_tables(benchmark, {"original": texts}, methods)
    assert small.rows[0][2:] == whole.rows[0][2:] == [1, 1, 1]
    assert small.rows[1][2] == pytest.approx(1 / 9)

    wordings = bacen.reword([entry.question for entry in entries], embedder, ())
    original, _ = bacen.search_table(entries, wordings, {"cosine": rankers.cosine(embedder)}).rows
    assert original[2] == 1 > original[4] > 0
    examples = {row[1]: row[2] for row in bacen.category_table(entries, wordings, embedder).rows}
    assert examples["SYNONYM"] > examples["none"] < len(entries)


def test_real_corpora_load(real_settings):
    benchmark = bacen.Benchmark.load(real_settings)
    assert {i for ids in benchmark.relevant for i in ids} <= {a.id for a in benchmark.answers}
    assert (len(benchmark.answers), len(matching.paper_corpus(real_settings)[0])) == (1678, 380)


def test_own_questions_name_an_entry_by_id_or_question(entries, tmp_path):
    path = write_text(tmp_path / "q.csv", "pergunta;esperado\na;pix\nb;o que e o pix\nc;\n")
    assert [q.entry and q.entry.id for q in read_questions(path, entries)] == ["pix", "pix", None]
    with pytest.raises(InputError, match="row 2: no entry has the id"):
        read_questions(write_text(path, "pergunta;id\na;nada\n"), entries)
