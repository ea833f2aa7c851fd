"""CSV in which no cell can become a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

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
