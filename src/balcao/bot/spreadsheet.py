"""CSV in which no cell can become a formula."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from balcao.actions.ledger import Booking

BOOKING_COLUMNS = (
    "reference", "status", "domain", "name", "date", "time", "people", "nights",
    "channel", "sender", "details",
)  # fmt: skip

# Excel splits on semicolons in Portuguese locales, and may then ignore the quotes: so a formula
# sign is disarmed wherever a cell could begin, not only where ours does.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[ "\u00a0]*[=+\-@＝＋－＠])""")


def write_csv(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write to a UTF-8 file. The byte-order mark makes Excel read the accents."""
    file.write("\ufeff")
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    for row in rows:
        writer.writerow(_FORMULA.sub(r"\1'", c) if isinstance(c, str) else c for c in row)


def booking_rows(bookings: Iterable[Booking]) -> Iterator[list[object]]:
    for booking in bookings:
        details = ", ".join(f"{name}: {value}" for name, value in booking.details.items())
        cells = booking.as_json() | {"details": details}
        yield [cells[name] for name in BOOKING_COLUMNS]
