"""Reading a user's file within stated limits."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path

from balcao.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNZIPPED_BYTES = 300 * MEGABYTE
MAX_ZIP_MEMBERS = 1_000
_ENCODINGS = ["utf_8", "cp1252", "utf_16"]


def check_size(path: Path) -> None:
    """Refuse what is not a file, or is too large, before any of it is read."""
    if not path.is_file():
        raise InputError(f"{path} {'is not a file' if path.exists() else 'does not exist'}.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")


def read_text(path: Path) -> str:
    check_size(path)
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def decode(data: bytes, name: str) -> str:
    """The text of UTF-8, Windows-1252 or marked UTF-16 bytes, with Unix line ends."""
    from charset_normalizer import from_bytes

    # Nearly any bytes are valid Windows-1252, so it is the last choice however it scores.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda candidate: candidate.encoding == "cp1252", default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name} is not UTF-8 or Windows-1252 text. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """An archive whose contents are within the limits. No member yields more than it declares."""
    check_size(path)
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_ZIP_MEMBERS:
                raise InputError(f"{path} holds more than the limit of {MAX_ZIP_MEMBERS} files.")
            if sum(member.file_size for member in members) > MAX_UNZIPPED_BYTES:
                limit = MAX_UNZIPPED_BYTES // MEGABYTE
                raise InputError(f"{path} unzips to more than the limit of {limit} MB.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise InputError(f"{path} is damaged, protected or of another format: {error}.") from error
