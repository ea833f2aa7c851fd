"""What a table's columns are called, and the rows that are read from it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from balcao.errors import InputError
from balcao.language.text import clean, words

MAX_ROWS = 500_000
MAX_CELL_CHARACTERS = 100_000
MAX_ROWS_ABOVE_HEADER = 50

_NOTE = re.compile(r"\(.*\)|\[.*\]")


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    """The file and the row, for messages."""
    cells: Mapping[str, list[str]]
    """The values under each column that the table has. None of them is empty."""

    def get(self, column: str) -> str:
        values = self.cells.get(column)
        return values[0] if values else ""

    def all(self, column: str) -> list[str]:
        return self.cells.get(column, [])

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}.")


@dataclass(frozen=True)
class Layout:
    """The columns to read. Any other column is ignored."""

    columns: Mapping[str, str]
    """Each column's headers, separated by commas. If a table has two of them, the first wins."""
    required: tuple[str, ...]
    repeatable: tuple[str, ...] = ()
    """Columns that may occur several times, as in "variação 1" and "variação 2"."""

    @cached_property
    def _headers(self) -> dict[str, tuple[str, int]]:
        return {
            _spelling(header): (column, rank)
            for column, headers in self.columns.items()
            for rank, header in enumerate(headers.split(","))
        }

    def known(self, header: Iterable[str]) -> set[str]:
        """The columns that these cells name."""
        return {found[0] for cell in header if (found := self._headers.get(_spelling(cell)))}

    def fits(self, header: Iterable[str]) -> bool:
        return self.known(header).issuperset(self.required)

    def positions(self, header: Sequence[str], place: str) -> dict[str, list[int]]:
        """Where each column stands in a header."""
        ranked: dict[str, list[tuple[int, int]]] = {}
        for position, cell in enumerate(header):
            if found := self._headers.get(_spelling(cell)):
                ranked.setdefault(found[0], []).append((found[1], position))
        positions = {}
        for column, places in ranked.items():
            best = min(places)[0]
            chosen = [at for rank, at in places if rank == best or column in self.repeatable]
            if len(chosen) > 1 and column not in self.repeatable:
                names = " and ".join(f"'{header[at].strip()}'" for at in chosen[:2])
                raise InputError(f"{place}: {names} name the same column. Rename one of them.")
            positions[column] = chosen
        return positions

    def missing(self, name: str, text: str = "") -> InputError:
        """The error for a file in which no header fits. It quotes the first line of its text."""
        wanted = (" or ".join(self.columns[c].split(", ")[:2]) for c in self.required)
        first = clean(text[:1000]).partition("\n")[0][:80]
        found = f" It starts with '{first}'." if first else ""
        return InputError(f"{name} has no header with the columns: {'; '.join(wanted)}.{found}")


def make_row(place: str, cells: Mapping[str, Iterable[str]]) -> Row:
    kept = {column: [v for v in map(_tidy, values) if v] for column, values in cells.items()}
    row = Row(place, kept)
    if any(len(value) > MAX_CELL_CHARACTERS for values in kept.values() for value in values):
        raise row.error(f"a cell is longer than the limit of {MAX_CELL_CHARACTERS:,} characters")
    return row


def _tidy(value: str) -> str:
    return clean(value).replace("\xa0", " ")


def _spelling(header: str) -> str:
    """A header without case, accents, spaces, a note in brackets or a final number."""
    return "".join(words(clean(_NOTE.sub("", header[:80])))).rstrip("0123456789")
