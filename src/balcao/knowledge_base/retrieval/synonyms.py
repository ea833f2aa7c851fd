"""A model-written list of general Portuguese synonyms, European and Brazilian."""

from functools import cache
from pathlib import Path

_FILE = Path(__file__).parent / "resources" / "synonyms.txt"


@cache
def groups() -> tuple[tuple[str, ...], ...]:
    """Each group holds single words of one word class that can stand for each other."""
    return tuple(tuple(line.split()) for line in _FILE.read_text(encoding="utf-8").splitlines())
