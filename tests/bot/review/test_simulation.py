from balcao.bot.review.simulation import APPROVED, CONTROL, OTHER_HALF, simulate_review
from balcao.knowledge_base.downloads import fetch
from balcao.knowledge_base.faq import read_faq
from balcao.knowledge_base.library import AIA_BDE
from balcao.knowledge_base.retrieval.embedder import Embedder


def test_review_helps_with_wordings_that_were_never_approved(real_settings):
    entries = read_faq(fetch(real_settings, AIA_BDE))
    effects = simulate_review(entries, Embedder.load(real_settings), rounds=1)
    assert abs(effects[APPROVED].questions - effects[OTHER_HALF].questions) <= 1
    assert effects[APPROVED].after["right"] == 1
    assert effects[OTHER_HALF].before["right"] == 0 < effects[OTHER_HALF].after["right"] < 1
    assert effects[CONTROL].after["right"] > 0.97
