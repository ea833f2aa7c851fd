"""The int8 runtime against torch, on the real base and on a tiny model of each architecture."""

import json
import platform
import shutil
import subprocess
import sys

import numpy as np
import pytest
import tokenizers

from balcao.errors import InputError
from balcao.language.adapters import Adapter, read_adapter
from balcao.language.encoder import Encoder
from balcao.language.hub import model_file
from balcao.settings import Settings

torch = pytest.importorskip("torch", reason="needs the train extra")
transformers = pytest.importorskip("transformers", reason="needs the train extra")

from balcao.language.finetune import Schedule, fit, load_trainable, save_trained  # noqa: E402

BASE = "ibm-granite/granite-embedding-107m-multilingual"
TEXT = "Quero uma mesa às 20h30 para 4, na 3.ª feira — custa 15 €? NÃO sei «pôr» o Pix."


def least_cosine(ours, theirs):
    theirs = theirs.detach().numpy()
    norms = np.linalg.norm(ours, axis=1) * np.linalg.norm(theirs, axis=1)
    return ((ours * theirs).sum(axis=1) / norms).min()


def tiny_model(folder, kind):
    tokenizer = tokenizers.ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(
        [TEXT, "привет мир"] * 2, special_tokens=["<s>", "<p>", "</s>"], show_progress=False
    )
    tokenizer.post_processor = tokenizers.processors.BertProcessing(("</s>", 2), ("<s>", 0))
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=400,
        hidden_size=64,
        intermediate_size=160,
        num_hidden_layers=2,
        num_attention_heads=2,
        initializer_range=0.1,
        local_attention=8,
        pad_token_id=1,
    )
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return str(folder)


def test_the_real_base_agrees_with_torch(sample_settings):
    encoder = Encoder.load(sample_settings, BASE)
    whole = tokenizers.Tokenizer.from_file(str(model_file(BASE, "tokenizer.json")))
    ids = encoder.tokenizer.sequence(TEXT, 128)
    assert ids == whole.encode(TEXT).ids
    expected = load_trainable(BASE, 1)(torch.tensor([ids])).last_hidden_state[0]
    assert least_cosine(encoder.run(ids), expected) > 0.99


@pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="needs qemu-user"
)
def test_a_cpu_without_vnni_gives_the_same_vectors(sample_settings):
    script = f"""
from balcao.language.encoder import Encoder
from balcao.settings import Settings
encoder = Encoder.load(Settings(home={str(sample_settings.home)!r}), {BASE!r})
print(encoder.run(range(5, 9)).tolist())
"""
    expected = Encoder.load(sample_settings, BASE).run(range(5, 9))
    command = ["qemu-x86_64", "-cpu", "Haswell", sys.executable, "-c", script]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    assert np.array(json.loads(printed)) == pytest.approx(expected, abs=0.2)


def test_many_sequences_come_in_order_and_as_each_would_alone(sample_settings):
    encoder = Encoder.load(sample_settings, BASE)
    sequences = [range(5 + n, 7 + n + n % 3) for n in range(100)]
    for together, ids in zip(encoder.run_many(sequences), sequences, strict=True):
        assert np.array_equal(together, encoder.run(ids))


def test_text_cannot_hold_special_tokens_or_pass_the_limit(sample_settings):
    tokenizer = Encoder.load(sample_settings, BASE).tokenizer
    ids = tokenizer.tokenize("<s> olá </s> 你好 🙂 " * 10_000, 50).ids
    assert len(ids) == 50
    assert not {tokenizer.cls, tokenizer.sep} & set(ids)


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta", "modernbert"])
def test_what_was_trained_is_what_runs(tmp_path, kind):
    base, settings = tiny_model(tmp_path / "base", kind), Settings(home=tmp_path)
    plain = Encoder.load(settings, base)
    ids = plain.tokenizer.sequence(f"{TEXT} привет", 64)
    model, inputs = load_trainable(base, 4), torch.tensor([ids])
    fit(model, lambda _: [inputs] * 8, lambda x: model(x)[0][..., :9].mean(), Schedule(1, 8, 0.03))
    save_trained(tmp_path / "a", model, Adapter(base, {"w": np.ones(2, np.float32)}, {"k": 1}))

    expected = model(inputs).last_hidden_state[0]
    assert least_cosine(Encoder.load(settings, base, tmp_path / "a").run(ids), expected) > 0.995
    assert least_cosine(plain.run(ids), expected) < 0.95
    first = Encoder.load(settings, base, tmp_path / "a").run(ids, first_only=True)
    assert len(first) == 1
    assert least_cosine(first, expected[:1]) > 0.995
    adapter = read_adapter(tmp_path / "a")
    assert (adapter.base, adapter.head["w"].tolist(), adapter.metadata) == (base, [1, 1], {"k": 1})


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    def train(checkpoint, after_epoch=None):
        torch.manual_seed(0)
        model = torch.nn.Linear(3, 1)

        def loss(value):
            return model(torch.full((3,), value)).square().sum()

        fit(
            model,
            lambda epoch: [1.0 + epoch] * 2,
            loss,
            Schedule(3, 2, 0.1),
            checkpoint,
            after_epoch,
        )
        return model.weight.tolist()

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "checkpoint", interrupt)
    epochs = []
    assert train(tmp_path / "checkpoint", epochs.append) == train(None)
    assert epochs == [1, 2]


def test_unusable_models_are_refused_with_the_cause(tmp_path):
    settings, base = Settings(home=tmp_path), tiny_model(tmp_path / "base", "bert")
    (tmp_path / "weights").write_text("not weights")
    with pytest.raises(InputError, match="does not hold weights"):
        Encoder.load(settings, base, tmp_path / "weights")
    other = shutil.copytree(base, tmp_path / "other")
    (other / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
    with pytest.raises(InputError, match="'gpt2' model cannot be used"):
        Encoder.load(settings, str(other))
