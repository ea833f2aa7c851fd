import subprocess
import sys

import pytest

from balcao.bot.routing import Context, Routing, corpora
from balcao.bot.routing.evaluation import Result, Trial, trials
from balcao.bot.routing.features import Message
from balcao.bot.routing.model import SHIPPED_WEIGHTS, RouteModel
from balcao.dst.dialogues import read_dialogues
from balcao.errors import InputError
from balcao.knowledge_base.retrieval import Decision, FaqResult


def test_the_shipped_weights_are_small():
    assert SHIPPED_WEIGHTS.stat().st_size < 1_500_000


def test_training_gives_a_model_that_routes_unseen_text(real_settings, environment, tmp_path):
    pytest.importorskip("sklearn")
    output = tmp_path / "router.safetensors"
    command = ["train", "router", "--mirror", real_settings.mirror, "--output", output]
    subprocess.run([sys.executable, "-m", "balcao", *command], env=environment, check=True)
    model = RouteModel.load(output)
    dialogues = read_dialogues(corpora.fetch(real_settings, "multiwoz-pt/dialogues_002.json"))
    for trial in trials(real_settings, *corpora.faq_entries(real_settings), dialogues):
        chances = [model.chances(Message.read(text), at) for text, at in trial.messages[:200]]
        booked = sum(c["booking"] > 0.5 for c in chances) / len(chances)
        assert booked > 0.8 if trial.route == "booking" else booked < 0.2, trial.name


def test_the_sample_pack_is_no_corpus(sample_settings):
    with pytest.raises(InputError, match="public corpora"):
        corpora.faq_entries(sample_settings)


def test_to_decline_is_to_neither_answer_nor_book():
    def faq(decision):
        return Routing("faq", FaqResult(decision, None, ()), 1)

    routings = [faq(Decision.ANSWER), faq(Decision.REFER), Routing("booking", None, 1)]
    routings.append(Routing("smalltalk", None, 1))
    assert Result(Trial("", [("", Context())] * 4, None), routings).right == 0.5
