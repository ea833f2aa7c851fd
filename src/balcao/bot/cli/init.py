"""`balcao init`: a starter folder for an operator's own bot."""

import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from balcao.errors import InputError
from balcao.settings import CONFIG_FILE


def init(
    folder: Annotated[Path, typer.Argument(help="Where to write it.")] = Path(),
) -> None:
    """Write a commented settings file and example tables. A file that exists is kept."""
    if (folder / CONFIG_FILE).exists():
        raise InputError(f"{folder / CONFIG_FILE} exists already. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for template in sorted(files("balcao.knowledge_base").joinpath("starter").iterdir(), key=str):
        path = folder / template.name
        if path.exists():
            print(f"Kept {path}")
            continue
        # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
        encoding = "utf-8-sig" if path.suffix == ".csv" else "utf-8"
        path.write_text(template.read_text(encoding="utf-8"), encoding=encoding)
        print(f"Wrote {path}")
    print("\nPut your questions and answers in faq.csv, then run:")
    if folder != Path():
        print(f"  cd {shlex.quote(str(folder))}")
    print("  balcao data check\n  balcao chat")
