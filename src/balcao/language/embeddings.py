"""A base model's word embeddings, left on disk but for the rows in use."""

import threading
import weakref
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from balcao.language.hub import Floats

_ROWS_IN_MEMORY = 10_000


class Embeddings:
    """Rows are read, not mapped: the kernel would map most of the file in around them."""

    def __init__(self, path: Path) -> None:
        table = np.load(path, mmap_mode="r")
        self.width: int = table.shape[1]
        self._dtype, self._start, self._row_bytes = table.dtype, table.offset, table.strides[0]
        self._file = path.open("rb", buffering=0)
        weakref.finalize(self, self._file.close)
        self._reading = threading.Lock()
        self._row = lru_cache(_ROWS_IN_MEMORY)(self._read)

    def of(self, ids: Sequence[int]) -> Floats:
        rows = bytearray().join(map(self._row, ids))
        return np.frombuffer(rows, np.float32).reshape(-1, self.width)

    def _read(self, token: int) -> bytes:
        with self._reading:
            self._file.seek(self._start + int(token) * self._row_bytes)
            stored = self._file.read(self._row_bytes)
        return np.frombuffer(stored, self._dtype).astype(np.float32).tobytes()
