"""Reads a tracker's weights, and fits those of an earlier release to today's head."""

import zlib
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from balcao.dst.model.answers import FIXED
from balcao.dst.model.head import weight_shapes
from balcao.dst.model.inputs import SLOT_FLAGS, TOKEN_FLAGS
from balcao.errors import InputError
from balcao.language.adapters import Adapter, read_adapter


def layout(token_flags: int, slot_flags: int) -> int:
    """A checksum of the answers and of the first flags. Under others, weights mean nothing."""
    tokens = dict(islice(TOKEN_FLAGS.items(), token_flags))
    return zlib.crc32(repr((FIXED, tokens, dict(islice(SLOT_FLAGS.items(), slot_flags)))).encode())


LAYOUT = layout(len(TOKEN_FLAGS), len(SLOT_FLAGS))


def read_weights(path: Path) -> Adapter:
    """The flags and matrices that were added since the file was trained get zeros."""
    adapter = read_adapter(path)
    flags = (len(adapter.head.get(name, ())) for name in ("embed_flags", "slot_flags"))
    if adapter.metadata.get("layout") != layout(*flags):
        raise InputError(
            f"{path} does not hold a tracker for these slots; run 'balcao train tracker'."
        )
    shapes = weight_shapes(len(adapter.head["memory"]))
    head = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
    for name, weight in adapter.head.items():
        head[name][: len(weight)] = weight
    return replace(adapter, head=head)
