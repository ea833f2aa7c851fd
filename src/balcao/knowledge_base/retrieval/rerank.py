"""Second stages that read a query beside each candidate text. `balcao eval` compares them."""

from collections.abc import Sequence

import numpy as np

from balcao.errors import InputError
from balcao.knowledge_base.retrieval.arrays import Array
from balcao.knowledge_base.retrieval.embedder import MAX_QUERY_TOKENS, MAX_TOKENS, Embedder
from balcao.language.encoder import Encoder
from balcao.language.hub import Weights
from balcao.settings import Settings

CROSS_ENCODER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
_HEAD = ("dense.weight", "dense.bias", "out_proj.weight", "out_proj.bias")


class MaxSim:
    """ColBERT's late interaction. The token vectors of the texts are kept in memory."""

    def __init__(self, embedder: Embedder) -> None:
        self._encoder = embedder.encoder
        self._tokens: dict[str, Array] = {}

    def scores(self, query: str, texts: Sequence[str]) -> Array:
        """For each text, the mean over the query's tokens of their best cosine with its tokens."""
        sequence = self._encoder.tokenizer.sequence
        new = [text for text in dict.fromkeys(texts) if text not in self._tokens]
        encoded = self._encoder.run_many(sequence(text, MAX_TOKENS) for text in new)
        for text, tokens in zip(new, encoded, strict=True):
            self._tokens[text] = _units(tokens).astype(np.float16)
        asked = _units(self._encoder.run(sequence(query, MAX_QUERY_TOKENS)))
        cosines = (self._tokens[text].astype(np.float32) @ asked.T for text in texts)
        return np.array([table.max(axis=0).mean() for table in cosines])


class CrossEncoder:
    """A RoBERTa classifier that scores a query and a text in one pass."""

    def __init__(self, encoder: Encoder, head: Sequence[Array]) -> None:
        self._encoder = encoder
        self._head = head

    @staticmethod
    def load(settings: Settings, model: str = CROSS_ENCODER) -> CrossEncoder:
        weights = Weights(model)
        names = [f"classifier.{name}" for name in _HEAD]
        if not all(name in weights for name in names):
            raise InputError(f"{model} is not a cross-encoder of the RoBERTa family.")
        return CrossEncoder(Encoder.load(settings, model), [weights[name] for name in names])

    def scores(self, query: str, texts: Sequence[str]) -> Array:
        """A logit of relevance for each text."""
        tokenizer = self._encoder.tokenizer
        asked = [*tokenizer.sequence(query, MAX_QUERY_TOKENS), tokenizer.sep]
        pairs = (asked + tokenizer.sequence(text, MAX_TOKENS - len(asked))[1:] for text in texts)
        dense, dense_bias, out, out_bias = self._head
        firsts = (tokens[0] for tokens in self._encoder.run_many(pairs, first_only=True))
        return np.array([(out @ np.tanh(dense @ x + dense_bias) + out_bias)[0] for x in firsts])


def _units(tokens: Array) -> Array:
    return tokens / np.linalg.norm(tokens, axis=1, keepdims=True)
