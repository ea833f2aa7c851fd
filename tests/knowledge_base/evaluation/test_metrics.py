import numpy as np
import pytest
from sklearn.metrics import ndcg_score

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.evaluation import metrics
from balcao.knowledge_base.evaluation.metrics import Outcome, Query
from balcao.knowledge_base.retrieval import Candidate, Decision, FaqResult

RIGHT, WRONG = Entry("1", "A?", "a"), Entry("2", "B?", "b")
HITS = metrics.as_hits([[True], [False, True], [False] * 5 + [True], []])


def outcome(entry, score, decision, expected=RIGHT):
    result = FaqResult(decision, None, (Candidate(entry, score, ""),))
    return Outcome(Query("?", expected), result)


def test_top_k_and_mrr():
    assert metrics.top(HITS, 1, 3, 10) == [0.25, 0.5, 0.75]
    assert (metrics.mrr(HITS, 1), metrics.mrr(HITS, 5)) == (0.25, 0.375)


def test_ndcg_agrees_with_scikit_learn():
    relevance = np.column_stack([HITS, [False, True, False, True]])
    expected = ndcg_score(relevance, np.tile(-np.arange(11), (4, 1)), k=10)
    assert metrics.ndcg(HITS, relevance.sum(axis=1)) == pytest.approx(expected)


def test_ties_share_a_threshold_and_an_answer_to_a_stray_is_wrong():
    outcomes = [
        outcome(Entry("3", "C?", "a"), 0.9, Decision.ANSWER),
        outcome(RIGHT, 0.8, Decision.ANSWER),
        outcome(RIGHT, 0.8, Decision.ANSWER, expected=None),
        outcome(WRONG, 0.1, Decision.SUGGEST),
    ]
    assert metrics.precision_by_coverage(outcomes) == [(1 / 3, 1), (2 / 3, 2 / 3), (1, 0.5)]
    assert metrics.answer_figures(outcomes) == [3, 2 / 3, 2 / 3, 2 / 3, 2 / 3, 1 / 3]
