"""A run's tables, printed and saved as they come, so that a later failure loses none."""

from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from balcao.bot.cli.tables import print_table


class Report:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = ""

    def add(self, title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        with redirect_stdout(StringIO()) as table:
            print_table(title, header, rows)
        print(table.getvalue(), end="", flush=True)
        self._text += table.getvalue()
        self._path.write_text(self._text, encoding="utf-8")
