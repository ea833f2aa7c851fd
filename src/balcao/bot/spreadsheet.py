"""CSV in which no cell can become a formula."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from balcao.actions.ledger import Booking
from balcao.knowledge_base.tables.delimited import FORMULA_START

BOOKING_COLUMNS = (
    "reference", "status", "domain", "name", "date", "time", "people", "nights",
    "channel", "sender", "details",
)  # fmt: skip


def write_csv(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write to a UTF-8 file. The byte-order mark makes Excel read the accents."""
    file.write("\ufeff")
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    for row in rows:
        writer.writerow(FORMULA_START.sub("'", c) if isinstance(c, str) else c for c in row)


def booking_rows(bookings: Iterable[Booking]) -> Iterator[list[object]]:
    for booking in bookings:
        details = ", ".join(f"{name}: {value}" for name, value in booking.details.items())
        cells = booking.as_json() | {"details": details}
        yield [cells[name] for name in BOOKING_COLUMNS]
