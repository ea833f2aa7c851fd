from random import Random

import numpy as np
import pytest

from balcao.errors import InputError
from balcao.knowledge_base import augmentation
from balcao.knowledge_base.augmentation import augment
from balcao.knowledge_base.augmentation.synonyms import replace_synonym
from balcao.knowledge_base.augmentation.translation import ENGLISH, PORTUGUESE, Direction, direction
from balcao.knowledge_base.retrieval.synonyms import groups

ANGLES = {"xpto": 0, "near": 0.1, "middle": 0.5, "far": 1.0}


def embed(texts):
    return np.array([[np.cos(ANGLES[text]), np.sin(ANGLES[text])] for text in texts])


def test_one_word_changes_and_keeps_its_capital():
    first, rest = replace_synonym("Preço do xpto?", Random(0)).split(" ", 1)
    assert rest == "do xpto?"
    assert first != "Preço" and first.istitle()
    assert any({"preço", first.lower()} <= set(group) for group in groups())


def test_nearest_and_farthest_new_paraphrases_are_kept(monkeypatch):
    paraphrases = [["middle", "XPTO?", "far", "", "near"], ["xpto"]]
    monkeypatch.setattr(augmentation, "back_translate", lambda *_: paraphrases)
    assert augment(["xpto", "xpto"], embed, ["model"]) == {
        "SYNONYM": [None, None],
        "MAX_SIM": ["near", None],
        "MIN_SIM": ["far", None],
    }


@pytest.mark.parametrize(
    ("kind", "vocabulary", "expected"),
    [
        ("t5", [], Direction("translate English to Portuguese: ")),
        ("marian", [], Direction()),
        ("marian", [">>por<<", ">>pob<<"], Direction(">>por<< ")),
        ("m2m_100", ["__en__", "__pt__"], Direction("", "en", "__pt__")),
        ("m2m_100", ["eng_Latn", "por_Latn"], Direction("", "eng_Latn", "por_Latn")),
    ],
)
def test_each_model_family_is_told_the_direction_its_own_way(kind, vocabulary, expected):
    assert direction(kind, vocabulary, ENGLISH, PORTUGUESE) == expected


def test_three_models_are_refused():
    with pytest.raises(InputError, match="one translation model, or two"):
        augment(["xpto"], embed, ["a", "b", "c"])


def test_a_real_model_gives_ten_paraphrases():
    pytest.importorskip("transformers", reason="needs the train extra")
    (paraphrases,) = augmentation.back_translate(["Como pago a conta?"], ["google/flan-t5-small"])
    assert len(paraphrases) == 10
    assert len(set(paraphrases)) > 1
