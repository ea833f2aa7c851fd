"""Sentence vectors. A text that a cached index already holds is not encoded again."""

import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from balcao.cache import cached, digest, intact
from balcao.errors import BalcaoError
from balcao.knowledge_base.retrieval.arrays import (
    Array,
    Lookup,
    map_arrays,
    packed,
    text_hashes,
    unpacked,
)
from balcao.language.adapters import read_adapter
from balcao.language.encoder import Encoder
from balcao.language.hub import model_file
from balcao.progress import tracked
from balcao.settings import Settings

BASE = "ibm-granite/granite-embedding-107m-multilingual"
SHIPPED_WEIGHTS = Path(__file__).parent / "resources" / "retriever.safetensors"
MAX_TOKENS = 256
MAX_QUERY_TOKENS = 96
_TAIL_BYTES = 65_536
_BASE_TAIL_CHECKSUM = 0xD9457ADE


def chosen_model(settings: Settings, tuned: bool = True) -> tuple[str, Path | None]:
    """The base and the weights that the settings ask for. Another base gets no shipped weights."""
    if tuned and (weights := settings.retriever_weights):
        return settings.retriever_model or read_adapter(weights).base, weights
    base = settings.retriever_model or BASE
    return base, SHIPPED_WEIGHTS if tuned and _is_shipped_base(base) else None


def _is_shipped_base(base: str) -> bool:
    """By its name or, for a copy in a folder, by the end of its weights."""
    weights = Path(base) / "model.safetensors"
    if not weights.is_file():
        return base == BASE
    with weights.open("rb") as file:
        file.seek(max(0, weights.stat().st_size - _TAIL_BYTES))
        return zlib.crc32(file.read()) == _BASE_TAIL_CHECKSUM


def pools_first_token(base: str) -> bool:
    """Whether the model's sentence vector is its first token's, rather than the mean of all."""
    if _is_shipped_base(base):
        return True
    try:
        pooling = json.loads(model_file(base, "1_Pooling/config.json").read_bytes())
    except BalcaoError:
        return False
    return bool(pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls")


class Embedder:
    def __init__(
        self, encoder: Encoder, first_token: bool, weights: Path | None, indexes: Path
    ) -> None:
        self.encoder = encoder
        self.weights = weights
        self.fingerprint = digest(encoder.fingerprint, first_token, MAX_TOKENS)
        self.indexes = indexes
        self.first_token = first_token
        self._remembered: dict[int, Array] = {}

    @staticmethod
    def load(settings: Settings, tuned: bool = True) -> Embedder:
        base, weights = chosen_model(settings, tuned)
        encoder = Encoder.load(settings, base, weights)
        pooling = cached(
            settings.cache / "models" / f"pooling-{encoder.fingerprint}",
            lambda to: np.save(to / "first_token.npy", pools_first_token(base)),
        )
        first_token = bool(np.load(pooling / "first_token.npy"))
        return Embedder(encoder, first_token, weights, settings.cache / "faq")

    def encode_query(self, text: str) -> Array:
        sequence = self.encoder.tokenizer.sequence(text, MAX_QUERY_TOKENS)
        return _pool(self.encoder.run(sequence, first_only=self.first_token))

    def encode(self, texts: Sequence[str]) -> Iterator[Array]:
        """A unit vector for each text."""
        sequences = (self.encoder.tokenizer.sequence(text, MAX_TOKENS) for text in texts)
        return map(_pool, self.encoder.run_many(sequences, first_only=self.first_token))

    def embed(self, texts: Sequence[str]) -> Array:
        """Unit vectors as an index stores them, remembered until `forget`."""
        hashes = text_hashes(texts).tolist()
        missing = {h: t for h, t in zip(hashes, texts, strict=True) if h not in self._remembered}
        self._recall(missing)
        encoded = tracked(self.encode(list(missing.values())), "Reading the FAQs", len(missing))
        for vector, hashed in zip(encoded, missing, strict=True):
            self._remembered[hashed] = packed(vector)
        vectors = np.array([self._remembered[hashed] for hashed in hashes], np.int16)
        return unpacked(vectors).reshape(len(texts), self.encoder.width)

    def forget(self) -> None:
        self._remembered = {}

    def _recall(self, missing: dict[int, str]) -> None:
        """Take from `missing` whatever the cached indexes of this encoder hold."""
        for folder in self.indexes.glob(f"{self.fingerprint}-*[0-9a-f]/"):
            if not missing:
                return
            try:
                stored = map_arrays(folder, "vector") if intact(folder) else {}
                table, vectors = stored["vector_texts"], stored["vectors"]
            except OSError, KeyError:  # damaged, or just removed by another process
                continue
            hashes = np.fromiter(missing, np.int64)
            rows = Lookup(table).find_first(hashes)
            found = hashes[rows >= 0].tolist()
            self._remembered.update(zip(found, vectors[rows[rows >= 0]], strict=True))
            for hashed in found:
                del missing[hashed]


def _pool(tokens: Array) -> Array:
    vector = tokens.sum(axis=0)
    return vector / np.sqrt(vector @ vector)
