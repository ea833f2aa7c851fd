import pytest

from balcao.knowledge_base.retrieval import Faq
from balcao.knowledge_base.retrieval.embedder import Embedder
from tests.support.faqs import CAMPSITE


@pytest.fixture(scope="session")
def embedder(sample_settings):
    return Embedder.load(sample_settings)


@pytest.fixture(scope="session")
def campsite(embedder):
    return Faq.build(CAMPSITE, embedder)
