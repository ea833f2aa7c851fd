"""Readers of FAQ files."""

from dataclasses import replace
from pathlib import Path

from balcao.errors import InputError
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.faq.ids import with_ids
from balcao.knowledge_base.faq.tabular import tabular_entries
from balcao.knowledge_base.faq.tagged import is_tagged, tagged_entries
from balcao.knowledge_base.files import read_text

MAX_ENTRIES = 200_000


def read_faq(path: Path) -> list[Entry]:
    """Every entry of a file, with or without an answer. The file's name is the default source."""
    if path.suffix.lower() in (".txt", "") and is_tagged(text := read_text(path)):
        entries = tagged_entries(text, str(path))
    else:
        entries = tabular_entries(path)
    if not entries:
        raise InputError(f"{path} has no entries.")
    if len(entries) > MAX_ENTRIES:
        raise InputError(f"{path} has more than the limit of {MAX_ENTRIES:,} entries.")
    return [e if e.source else replace(e, source=path.stem) for e in with_ids(entries)]
