"""The layers on top of the encoder, written once for numpy (chatting) and torch (training).

Each slot is a query. The queries attend to the tokens and to one another, then score answers.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from balcao.dst.model.answers import FIXED
from balcao.dst.model.inputs import SLOT_FLAGS, TOKEN_FLAGS
from balcao.dst.schema import INTENTS, SLOTS
from balcao.settings import DOMAINS

Array = Any
WIDTH = 192
HEADS = 4
LAYERS = 2
_TOKEN_SCORES = 4
_ROLES = sorted({slot.role for slot in SLOTS.values()})
_TRAITS = [*SLOTS, *DOMAINS, *_ROLES, "intents"]
# A query is the sum of the vectors of its slot, domain and role. The last one reads the intents.
QUERY_TRAITS = np.array(
    [[trait in (s.name, s.domain, s.role) for trait in _TRAITS] for s in SLOTS.values()]
    + [[trait == "intents" for trait in _TRAITS]],
    np.float32,
)


@dataclass(frozen=True)
class Operations:
    """What numpy and torch spell differently."""

    softmax: Callable[[Array], Array]
    normalise: Callable[[Array], Array]
    activate: Callable[[Array], Array]
    join: Callable[[list[Array], int], Array]


class Scores(NamedTuple):
    """Logits. All but the intents have one row a slot."""

    answers: Array
    span_ends: Array
    refusals: Array
    intents: Array


def weight_shapes(encoder_width: int) -> dict[str, tuple[int, int]]:
    shapes = {
        "embed_flags": (len(TOKEN_FLAGS), encoder_width),
        "memory": (encoder_width, WIDTH),
        "memory_before": (encoder_width, WIDTH),
        "memory_after": (encoder_width, WIDTH),
        "memory_flags": (len(TOKEN_FLAGS), WIDTH),
        "traits": (len(_TRAITS), WIDTH),
        "slot_flags": (len(SLOT_FLAGS), WIDTH),
        "fixed": (WIDTH, len(FIXED)),
        "copies": (WIDTH, WIDTH),
        "pointer_query": (WIDTH, WIDTH * 2),
        "pointer_key": (WIDTH, WIDTH * 2),
        "intents": (WIDTH, len(INTENTS)),
    }
    for layer in range(LAYERS):
        for part in ("query", "key", "value", "out"):
            shapes |= {f"{layer}.{kind}.{part}": (WIDTH, WIDTH) for kind in ("tokens", "slots")}
        shapes |= {f"{layer}.up": (WIDTH, WIDTH * 2), f"{layer}.down": (WIDTH * 2, WIDTH)}
    return shapes


def score(
    weights: Mapping[str, Array],
    operations: Operations,
    vectors: Array,
    token_flags: Array,
    slot_flags: Array,
    traits: Array,
    padding: Array = 0.0,
) -> Scores:
    """Score a batch. `padding` is added to the attention over tokens."""
    normalise, join = operations.normalise, operations.join

    def attend(name: str, queries: Array, memory: Array, bias: Array) -> Array:
        parts = zip(("query", "key", "value"), (queries, memory, memory), strict=True)
        query, key, value = (_split(x @ weights[f"{name}.{part}"], HEADS) for part, x in parts)
        mixed = (operations.softmax(_products(query, key) + bias) @ value).swapaxes(1, 2)
        return mixed.reshape(queries.shape) @ weights[f"{name}.out"]

    edge = vectors[:, :1]
    memory = normalise(
        vectors @ weights["memory"]
        + join([edge, vectors[:, :-1]], 1) @ weights["memory_before"]
        + join([vectors[:, 1:], edge * 0], 1) @ weights["memory_after"]
        + token_flags @ weights["memory_flags"]
    )
    told = join([slot_flags @ weights["slot_flags"], memory[:, :1]], 1)
    state = traits @ weights["traits"] + told
    for layer in range(LAYERS):
        state = state + attend(f"{layer}.tokens", normalise(state), memory, padding)
        level = normalise(state)
        state = state + attend(f"{layer}.slots", level, level, 0.0)
        hidden = operations.activate(normalise(state) @ weights[f"{layer}.up"])
        state = state + hidden @ weights[f"{layer}.down"]
    state = normalise(state)
    slots = state[:, :-1]
    queries = _split(slots @ weights["pointer_query"], _TOKEN_SCORES)
    keys = _split(memory @ weights["pointer_key"], _TOKEN_SCORES)
    by_token = _products(queries, keys)
    fixed = slots @ weights["fixed"]
    copies = _products(_split(slots @ weights["copies"], 1), _split(slots, 1))[:, 0]
    listed, copied = fixed[..., : -len(SLOTS)], fixed[..., -len(SLOTS) :] + copies
    answers = join([listed, copied, by_token[:, 0], by_token[:, 1]], 2)
    return Scores(answers, by_token[:, 2], by_token[:, 3], state[:, -1] @ weights["intents"])


def _split(x: Array, parts: int) -> Array:
    return x.reshape(*x.shape[:2], parts, -1).swapaxes(1, 2)


def _products(queries: Array, keys: Array) -> Array:
    return queries @ keys.swapaxes(2, 3) / keys.shape[-1] ** 0.5


def softmax(x: Array) -> Array:
    raised = np.exp(x - x.max(-1, keepdims=True))
    return raised / raised.sum(-1, keepdims=True)


def _normalise(x: Array) -> Array:
    width = x.shape[-1]
    centred = x - x.sum(-1, keepdims=True) / width
    return centred / np.sqrt((centred * centred).sum(-1, keepdims=True) / width + 1e-5)


NUMPY = Operations(
    softmax=softmax,
    normalise=_normalise,
    activate=lambda x: np.maximum(x, 0),
    join=np.concatenate,
)
