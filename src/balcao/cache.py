"""Folders of derived files: built once, atomically, and built again if they are damaged."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

from balcao.progress import notify

_MANIFEST = "manifest.json"


def digest(*parts: object) -> str:
    """A short name for everything that a cached folder is derived from."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def cached(folder: Path, build: Callable[[Path], None]) -> Path:
    """Return `folder`, after `build` has filled it if it was missing or damaged."""
    if intact(folder):
        return folder
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f"{folder.name}.lock")):
        if intact(folder):
            return folder
        if folder.exists():
            notify(f"The cache in {folder} is damaged; building it again.")
            shutil.rmtree(folder)
        draft = folder.with_name(f"{folder.name}.draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            build(draft)
            manifest = {
                str(path.relative_to(draft)): [*_stamp(path), _checksum(path)]
                for path in draft.rglob("*")
                if path.is_file()
            }
            (draft / _MANIFEST).write_text(json.dumps(manifest))
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder


def intact(folder: Path) -> bool:
    """Whether every file is as built. One is read only if its size or date has changed."""
    try:
        return all(
            _stamp(folder / name) == stamp or _checksum(folder / name) == checksum
            for name, (*stamp, checksum) in json.loads((folder / _MANIFEST).read_bytes()).items()
        )
    except OSError, ValueError, TypeError, AttributeError:
        return False


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            value = zlib.crc32(block, value)
    return value
