"""Named arrays on disk, and a lookup table made of them. Both open without being read."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = Mapping[str, Array]

_UNIT = np.float32(np.iinfo(np.int16).max)


def save_arrays(folder: Path, arrays: Arrays) -> None:
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)


def map_arrays(folder: Path, prefix: str = "") -> dict[str, Array]:
    return {
        path.stem: np.load(path, mmap_mode="r").view(np.ndarray)
        for path in folder.glob(f"{prefix}*.npy")
    }


def as_array(data: bytes) -> Array:
    return np.frombuffer(data, np.uint8)


def packed(vectors: Array) -> Array:
    """Unit vectors in 16 bits. Whole numbers unpack eight times faster than half floats."""
    return np.rint(vectors * _UNIT).astype(np.int16)


def unpacked(vectors: Array) -> Array:
    return vectors * (1 / _UNIT)


def spans(starts: Array, ends: Array) -> Array:
    """The numbers from each start up to its end, one span after another."""
    lengths = ends - starts
    return (ends - lengths.cumsum()).repeat(lengths) + np.arange(lengths.sum())


def text_hashes(texts: Iterable[str]) -> Array:
    encoded = (text.encode(errors="surrogatepass") for text in texts)
    return np.frombuffer(b"".join(blake2b(t, digest_size=8).digest() for t in encoded), "<i8")


class Lookup:
    """The positions at which a text stands in a list."""

    def __init__(self, table: Array) -> None:
        self._hashes, self._positions = table

    @staticmethod
    def table(texts: Iterable[str]) -> Array:
        hashes = text_hashes(texts)
        order = np.argsort(hashes, kind="stable")
        return np.stack([hashes[order], order])

    def find(self, text: str) -> Array:
        wanted = text_hashes([text])[0]
        first, last = self._hashes.searchsorted(wanted), self._hashes.searchsorted(wanted, "right")
        return self._positions[first:last]

    def find_first(self, hashes: Array) -> Array:
        """One position for each of `text_hashes`, or -1."""
        places = self._hashes.searchsorted(hashes).clip(max=len(self._hashes) - 1)
        return np.where(self._hashes[places] == hashes, self._positions[places], -1)
