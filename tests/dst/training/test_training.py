from random import Random

import numpy as np
import pytest

from balcao.dst.dialogues import read_dialogues
from balcao.dst.model.lexicon import Lexicon
from balcao.dst.model.runtime import WEIGHTS, TrainedTracker
from balcao.dst.model.weights import LAYOUT
from balcao.dst.schema import DONTCARE, INTENTS, SLOTS
from balcao.dst.training.examples import build_example
from balcao.dst.training.lessons import from_chat, load_templates
from balcao.dst.training.recipe import Recipe, split
from balcao.dst.training.written import load_written
from balcao.errors import InputError
from balcao.knowledge_base.catalogue import Catalogue
from balcao.knowledge_base.library import SAMPLE, load_catalogue
from balcao.language.adapters import Adapter, read_adapter
from balcao.language.encoder import Encoder

torch = pytest.importorskip("torch", reason="needs the 'train' extra")

from balcao.dst.training import train  # noqa: E402
from balcao.dst.training.batches import pad  # noqa: E402
from balcao.dst.training.network import Network  # noqa: E402
from balcao.language.finetune import save_trained  # noqa: E402

DIALOGUES = read_dialogues(SAMPLE / "dialogues.json")


@pytest.fixture(scope="module")
def catalogue(sample_settings):
    return load_catalogue(sample_settings)


@pytest.fixture(scope="module")
def lessons(catalogue):
    return from_chat(catalogue, load_templates(), Random(0), 1000)


@pytest.fixture(scope="module")
def examples(sample_settings, lessons):
    tokenizer = Encoder.load(sample_settings, Recipe.base).tokenizer
    return [build_example(lesson, tokenizer, Lexicon(())) for lesson in lessons]


def test_generated_turns_are_whole_and_nearly_all_within_the_models_reach(lessons, examples):
    texts = [lesson.exchange.system + lesson.exchange.user for lesson in lessons]
    assert not [text for text in texts if set(text) & set("{}|<")]
    assert np.mean([example.right.any(-1).all() for example in examples]) > 0.95


def test_written_dialogues_use_only_the_schemas_labels():
    turns = [turn for dialogue in load_written() for turn in dialogue.turns]
    assert len(turns) > 5000
    assert {intent for turn in turns for intent in turn.intents} == set(INTENTS)
    labels = {pair for turn in turns for pair in turn.state.items()}
    assert {slot for slot, _ in labels} == set(SLOTS)
    listed = [(slot, value) for slot, value in labels if SLOTS[slot].values and value != DONTCARE]
    assert [(slot, value) for slot, value in listed if value not in SLOTS[slot].values] == []


def test_shares_over_the_whole_are_refused():
    with pytest.raises(InputError, match="add up"):
        Recipe(english_share=0.6)


def test_the_validation_cut_does_not_depend_on_order():
    taught, held_out = split(DIALOGUES, 0.2)
    assert (len(taught), len(held_out)) == (8, 2)
    assert split(DIALOGUES[::-1], 0.2) == (taught, held_out)


def test_numpy_over_int8_agrees_with_torch(sample_settings, catalogue, examples, tmp_path):
    torch.manual_seed(0)
    network = Network(Recipe.base, rank=2).eval()
    for name, weight in network.named_parameters():
        if "lora_B" in name:
            torch.nn.init.normal_(weight, std=0.05)
    path = tmp_path / "tracker.safetensors"
    adapter = Adapter(Recipe.base, network.head_arrays(), {"layout": LAYOUT})
    save_trained(path, network.encoder, adapter)
    settings = sample_settings.model_copy(update={"tracker_weights": path, "home": tmp_path})
    tracker = TrainedTracker.load(settings, catalogue)
    with torch.no_grad():
        slow = network(network.tensors(pad(examples[:4])))
    for row, example in enumerate(examples[:4]):
        fast, tokens = tracker.score(example.inputs), len(example.inputs.ids)
        pointed = fast.answers.shape[1] - tokens
        assert np.allclose(fast.answers[:, :pointed], slow.answers[row, :, :pointed], atol=0.1)
        assert np.allclose(fast.refusals, slow.refusals[row, :, :tokens], atol=0.1)
        assert np.allclose(fast.intents, slow.intents[row], atol=0.1)


def test_training_resumes_after_an_interruption(
    sample_settings, catalogue, tmp_path, monkeypatch, capsys
):
    recipe = Recipe(epochs=2, rounds=1, batch_size=1, rank=2, english_share=0, written_share=0)
    settings = sample_settings.model_copy(update={"threads": 1})
    output, losses, loss = tmp_path / "tracker.safetensors", [], Network.loss

    def interrupted_once(network, batch):
        losses.append(loss(network, batch))
        if len(losses) == 13:
            raise KeyboardInterrupt
        return losses[-1]

    monkeypatch.setattr(Network, "loss", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        train.train_tracker(settings, DIALOGUES, catalogue, recipe, output)
    train.train_tracker(settings, DIALOGUES, catalogue, recipe, output)
    assert "Resuming after epoch 1" in capsys.readouterr().err
    assert len(losses) == 13 + 12
    assert sum(losses[-6:]) < sum(losses[:6])
    assert read_adapter(output).metadata["recipe"]["rank"] == 2


def test_training_continues_from_the_shipped_weights():
    network = Network(Recipe.base, Recipe.rank)
    network.start_from(WEIGHTS)
    assert np.array_equal(network.head_arrays()["fixed"], read_adapter(WEIGHTS).head["fixed"])
    assert all(weight.any() for name, weight in network.named_parameters() if "lora_B" in name)


def test_a_catalogue_without_every_domain_is_refused(sample_settings, tmp_path):
    with pytest.raises(InputError, match="--builtin"):
        train.train_tracker(sample_settings, DIALOGUES, Catalogue(), Recipe(), tmp_path / "out")
