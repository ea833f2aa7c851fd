"""The source classifier: ridge regression on sentence vectors, solved when an index is built."""

from functools import cache
from pathlib import Path

import numpy as np

from balcao.knowledge_base.retrieval.arrays import Array

_BACKGROUND = Path(__file__).parent / "resources" / "background.txt"
_PENALTY = 0.002
_BLOCK = 8192


@cache
def background() -> tuple[str, ...]:
    """Model-written texts that belong to no FAQ: the examples of the out-of-domain class."""
    return tuple(_BACKGROUND.read_text(encoding="utf-8").splitlines())


def fit_sources(vectors: Array, classes: Array) -> Array:
    """A row of weights for each class, and then its bias. Every class counts the same."""
    sizes = np.bincount(classes)
    width = vectors.shape[1] + 1
    products = _PENALTY * np.eye(width)
    sums = np.zeros((len(sizes), width), np.float32)
    for start in range(0, len(vectors), _BLOCK):
        block = np.pad(vectors[start : start + _BLOCK], ((0, 0), (0, 1)), constant_values=1)
        labels = classes[start : start + _BLOCK]
        weighted = block / (sizes[labels, None] * len(sizes)).astype(np.float32)
        products += weighted.T @ block
        for label in np.unique(labels):
            sums[label] += weighted[labels == label].sum(axis=0)
    return sums @ np.linalg.inv(products).astype(np.float32)


def source_scores(weights: Array, vector: Array) -> Array:
    """About 1 for the class that the vector belongs to, and about 0 for the others."""
    return weights[..., :-1] @ vector + weights[..., -1]
