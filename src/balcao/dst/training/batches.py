"""Pads examples into batches of arrays."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from balcao.dst.model.answers import FIXED
from balcao.dst.model.inputs import TOKEN_FLAGS
from balcao.dst.schema import SLOTS
from balcao.dst.training.examples import IGNORED, Example

Batch = dict[str, NDArray[np.generic]]


def into_batches(examples: Sequence[Example], size: int, rng: Random) -> list[Batch]:
    """Batches of about equal lengths, in random order."""
    ordered = sorted(examples, key=lambda example: len(example.inputs.ids) + rng.gauss(0, 1.5))
    batches = [pad(ordered[start : start + size]) for start in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def pad(examples: Sequence[Example]) -> Batch:
    size, fixed = len(examples), len(FIXED)
    length = -(-max(len(example.inputs.ids) for example in examples) // 2) * 2
    batch: Batch = {
        "ids": np.zeros((size, length), np.int64),
        "present": np.zeros((size, length), np.bool_),
        "token_flags": np.zeros((size, length, len(TOKEN_FLAGS)), np.bool_),
        "allowed": np.zeros((size, len(SLOTS), fixed + 2 * length), np.bool_),
        "right": np.zeros((size, len(SLOTS), fixed + 2 * length), np.bool_),
        "refusals": np.full((size, len(SLOTS), length), IGNORED, np.int8),
        "slot_flags": np.stack([example.inputs.slot_flags for example in examples]),
        "span_ends": np.stack([example.span_ends for example in examples]),
        "intents": np.stack([example.intents for example in examples]),
    }
    for row, example in enumerate(examples):
        tokens = len(example.inputs.ids)
        batch["ids"][row, :tokens] = example.inputs.ids
        batch["present"][row, :tokens] = True
        batch["token_flags"][row, :tokens] = example.inputs.token_flags
        batch["refusals"][row, :, :tokens] = example.refusals
        for name, columns in (("allowed", example.allowed), ("right", example.right)):
            spans = fixed + length
            batch[name][row, :, : fixed + tokens] = columns[:, : fixed + tokens]
            batch[name][row, :, spans : spans + tokens] = columns[:, fixed + tokens :]
    return batch
