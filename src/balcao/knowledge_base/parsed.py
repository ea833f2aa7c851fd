"""A cache for what is slow to parse, which holds each file's latest edition only."""

import shutil
from collections.abc import Callable
from pathlib import Path

from balcao.cache import cached, digest
from balcao.errors import InputError


def parsed(path: Path, cache: Path, version: int, parse: Callable[[Path], None]) -> Path:
    """The folder that `parse` fills, again whenever the file, the folder or Balcão has changed."""
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    files = [Path(__file__), *(sorted(path.iterdir()) if path.is_dir() else [path])]
    stamps = [(file.name, file.stat().st_size, file.stat().st_ctime_ns) for file in files]
    editions = cache / digest(path.resolve())

    def build(draft: Path) -> None:
        parse(draft)
        for old in editions.glob("*[0-9a-f]/"):
            shutil.rmtree(old, ignore_errors=True)

    return cached(editions / digest(version, stamps), build)
