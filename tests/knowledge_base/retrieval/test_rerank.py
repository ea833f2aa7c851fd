import pytest

from balcao.errors import InputError
from balcao.knowledge_base.retrieval.embedder import BASE
from balcao.knowledge_base.retrieval.rerank import CrossEncoder, MaxSim
from tests.support.faqs import CAMPSITE

ANSWERS = [entry.answer for entry in CAMPSITE]
QUESTION = "qual é o preço de uma canoa?"


def test_late_interaction_finds_the_answer(embedder):
    stage = MaxSim(embedder)
    assert stage.scores(QUESTION, ANSWERS).argmax() == 3
    assert stage.scores(QUESTION, [QUESTION])[0] == pytest.approx(1, abs=1e-3)


def test_the_cross_encoder_finds_the_answer(sample_settings):
    assert CrossEncoder.load(sample_settings).scores(QUESTION, ANSWERS).argmax() == 3


def test_a_plain_encoder_is_refused_as_a_cross_encoder(sample_settings):
    with pytest.raises(InputError, match="not a cross-encoder"):
        CrossEncoder.load(sample_settings, BASE)
