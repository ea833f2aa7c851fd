"""Runs a transformer encoder on the CPU in int8. The first load compiles it into the cache."""

import threading
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import batched
from pathlib import Path

import numpy as np
import onnxruntime

from balcao.cache import cached, digest
from balcao.errors import InputError
from balcao.language.adapters import read_changes
from balcao.language.embeddings import Embeddings
from balcao.language.hub import Floats, Weights, identity, read_config
from balcao.language.tokens import Tokenizer, write_tokenizer
from balcao.progress import notify
from balcao.settings import Settings

_COMPILER_VERSION = 4
_GRAPHS = {False: "all.onnx", True: "first.onnx"}  # by whether it gives the first token alone
_CHUNK = 16  # sequences that a thread takes at a time
_loading = threading.Lock()


class Encoder:
    """Thread-safe. A sequence runs alone, so its vectors never depend on its neighbours."""

    def __init__(self, vocabulary: Path, graph: Path, threads: int) -> None:
        self.fingerprint = graph.name
        self._threads = threads
        self._session = cache(lambda first_only: _open_session(graph / _GRAPHS[first_only]))
        self._table = _shared_embeddings(vocabulary / "embeddings.npy")
        self.width = self._table.width
        self.tokenizer = _shared_tokenizer(vocabulary)

    @staticmethod
    def load(settings: Settings, base: str, adapter: Path | None = None) -> Encoder:
        """The base, by Hub name or folder, with the adapter's changes merged in."""
        models = settings.cache / "models"
        source = (_COMPILER_VERSION, identity(base))
        trained = zlib.crc32(adapter.read_bytes()) if adapter else None
        with _loading:
            vocabulary = cached(
                models / f"vocabulary-{digest(source)}", lambda to: _write_vocabulary(base, to)
            )
            graph = cached(
                models / f"graph-{digest(source, trained)}",
                lambda to: _write_graph(base, adapter, to),
            )
            return _shared_encoder(vocabulary, graph, settings.threads)

    def run(
        self, ids: Sequence[int], extra: Floats | None = None, *, first_only: bool = False
    ) -> Floats:
        """A vector for each of at most 512 tokens or, at less cost, for the first alone.

        `extra` is added to the word embeddings.
        """
        embeddings = self._table.of(ids)
        if extra is not None:
            embeddings += extra
        return self._session(first_only).run(None, {"embeddings": embeddings[None]})[0][0]

    def run_many(
        self, sequences: Iterable[Sequence[int]], *, first_only: bool = False
    ) -> Iterator[Floats]:
        """`run` for each sequence, in order, on all threads and in bounded memory."""
        run = partial(self.run, first_only=first_only)
        started: deque[Future[list[Floats]]] = deque()
        with ThreadPoolExecutor(self._threads) as pool:
            for chunk in batched(sequences, _CHUNK, strict=False):
                started.append(pool.submit(list, map(run, chunk)))
                if len(started) > 2 * self._threads:
                    yield from started.popleft().result()
            for future in started:
                yield from future.result()


_shared_encoder = cache(Encoder)
_shared_embeddings = cache(Embeddings)
_shared_tokenizer = cache(Tokenizer)


def _open_session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _write_vocabulary(base: str, folder: Path) -> None:
    from balcao.language.graph import check_architecture, embedding_table

    notify(f"Preparing the model {base} (first run only)...")
    check_architecture(read_config(base))
    write_tokenizer(base, folder)
    np.save(folder / "embeddings.npy", embedding_table(Weights(base)).astype(np.float16))


def _write_graph(base: str, adapter: Path | None, folder: Path) -> None:
    from balcao.language.graph import build_graph

    weights = Weights(base)
    changes = read_changes(adapter) if adapter else {}
    layers = (name.replace(".lora_A", ".weight") for name in changes if ".lora_B" not in name)
    if not all(name in weights for name in layers):
        raise InputError(f"The weights in {adapter} were not trained on the model {base}.")
    for first_only, name in _GRAPHS.items():
        model = build_graph(read_config(base), weights, changes, first_only)
        (folder / name).write_bytes(model.SerializeToString())
