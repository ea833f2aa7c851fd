import pytest

from balcao.knowledge_base.retrieval.embedder import (
    BASE,
    SHIPPED_WEIGHTS,
    chosen_model,
    pools_first_token,
)
from balcao.language.hub import model_file
from balcao.settings import Settings


def test_a_copy_of_the_base_in_a_folder_gets_the_shipped_weights(tmp_path):
    (tmp_path / "model.safetensors").symlink_to(model_file(BASE, "model.safetensors"))
    folder = str(tmp_path)
    assert chosen_model(Settings(retriever_model=folder)) == (folder, SHIPPED_WEIGHTS)
    assert pools_first_token(folder)


def test_another_model_gets_no_weights_and_mean_pooling_by_default(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"other weights")
    assert chosen_model(Settings(retriever_model=str(tmp_path)))[1] is None
    assert chosen_model(Settings(retriever_model="someone/other"))[1] is None
    assert chosen_model(Settings(), tuned=False) == (BASE, None)
    assert not pools_first_token(str(tmp_path))


def test_stored_vectors_agree_with_a_query_s(embedder):
    text = "Quanto custa alugar uma tenda?"
    assert embedder.embed([text])[0] @ embedder.encode_query(text) == pytest.approx(1, abs=1e-3)
