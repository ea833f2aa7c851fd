"""Writes entries as a CSV file that `--faq` reads."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from balcao.bot.spreadsheet import write_csv
from balcao.knowledge_base.entries import Entry

HEADER = ("id", "pergunta", "resposta", "categoria", "fonte", "link")


def write_faq(file: TextIO, entries: Iterable[Entry]) -> None:
    write_csv(file, HEADER, _rows(entries))


def _rows(entries: Iterable[Entry]) -> Iterator[tuple[str, ...]]:
    """Each variation has its own row, because any separator may occur in what users wrote."""
    for entry in entries:
        yield entry.id, entry.question, entry.answer, entry.category, entry.source, entry.link
        for variation in entry.variations:
            yield entry.id, variation.text, "", "", "", ""
