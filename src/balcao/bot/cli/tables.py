"""Prints results as Markdown tables, which read well in a terminal and paste into a report."""

from collections.abc import Iterable, Sequence


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Floats get three decimals."""
    cells = [[f"{c:.3f}" if isinstance(c, float) else str(c) for c in r] for r in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    print(f"{title}\n")
    for row in cells:
        print("|", " | ".join(c.ljust(w) for c, w in zip(row, widths, strict=True)), "|")
    print(flush=True)
