"""The cache of indexes. A folder is named by its encoder, its FAQ files and their contents."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from balcao.cache import cached, digest
from balcao.errors import InputError
from balcao.knowledge_base import library
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.files import MAX_FILE_BYTES
from balcao.knowledge_base.retrieval.arrays import Arrays, map_arrays, save_arrays
from balcao.knowledge_base.retrieval.building import build_arrays
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.language.text import key
from balcao.settings import Settings

KEPT_EDITIONS = 3  # of one set of files, since processes may hold different additions
KEPT_DAYS = 30  # without being opened
_CODE = Path(library.__file__).parent
# An index depends on the code that reads and analyses the files as much as on the files.
_ANALYSIS = "acronyms arrays building postings sources spelling storage terms"
_SHAPING_CODE = (
    "*.py",
    "faq/*.py",
    "retrieval/resources/*.txt",
    *(f"retrieval/{module}.py" for module in _ANALYSIS.split()),
)


def open_arrays(settings: Settings, additions: Sequence[Entry], embedder: Embedder) -> Arrays:
    paths = library.faq_paths(settings)
    family = f"{embedder.fingerprint}-{digest([str(path.resolve()) for path in paths])}"
    code = sorted(path for pattern in _SHAPING_CODE for path in _CODE.glob(pattern))
    contents = _contents(paths)
    folder = embedder.indexes / f"{family}-{digest(contents, _contents(code), list(additions))}"

    def build(draft: Path) -> None:
        entries = with_additions(library.load_entries(settings), additions)
        if _contents(paths) != contents:
            raise InputError("An FAQ file changed while it was being read. Try again.")
        sources = list(library.load_sources(entries).values())
        save_arrays(draft, build_arrays(entries, sources, embedder))
        embedder.forget()
        _prune(embedder.indexes, family)

    with suppress(OSError):  # not built yet, or a read-only cache
        os.utime(folder)
    return map_arrays(cached(folder, build))


def with_additions(entries: Iterable[Entry], additions: Sequence[Entry]) -> list[Entry]:
    """Add new entries, and variations to known ones. An added wording leaves any other entry."""
    claimed = {key(v.text) for addition in additions for v in addition.variations}
    merged = {entry.id: entry for entry in entries}
    if claimed:
        merged = {
            id_: replace(e, variations=tuple(v for v in e.variations if key(v.text) not in claimed))
            for id_, e in merged.items()
        }
    for addition in additions:
        if known := merged.get(addition.id):
            merged[known.id] = replace(known, variations=known.variations + addition.variations)
        elif addition.answer:
            merged[addition.id] = addition
    return list(merged.values())


def _contents(paths: Iterable[Path]) -> list[str]:
    """A checksum of each file. One that cannot be read is left for its reader to report."""
    checksums = []
    for path in paths:
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
                with path.open("rb") as file:
                    checksums.append(hashlib.file_digest(file, "sha256").hexdigest())
    return checksums


def _prune(indexes: Path, family: str) -> None:
    """Remove what is out of date. A process that has a removed index open can go on using it."""
    opened = {}
    for path in indexes.iterdir():
        with suppress(OSError):
            opened[path] = path.stat().st_mtime
    editions = sorted(
        (path for path in opened if path.name.startswith(family) and not path.suffix),
        key=lambda path: -opened[path],
    )
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    recent = {path.stem for path in opened if opened[path] >= oldest}
    unused = [path for path in opened if path.stem not in recent]
    for folder in {*editions[KEPT_EDITIONS - 1 :], *unused}:
        shutil.rmtree(folder, ignore_errors=True)
        folder.with_suffix(".lock").unlink(missing_ok=True)
