"""What the commands that read a file of dialogues share."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from balcao.errors import InputError
from balcao.settings import Settings

if TYPE_CHECKING:
    from balcao.dst.belief import Belief
    from balcao.dst.dialogues import Dialogue
    from balcao.knowledge_base.catalogue import Catalogue

TRAINING_FILE = "multiwoz-pt/dialogues_001.json"
TEST_FILE = "multiwoz-pt/dialogues_002.json"
TRAINING_HELP = "Labelled dialogues; by default MultiWOZ-PT's first file."

AnyFile = Annotated[Path, typer.Argument(help="Dialogues in the MultiWOZ 2.2 layout.")]
TestFile = Annotated[
    Path | None, typer.Argument(help="Labelled dialogues; by default MultiWOZ-PT's test file.")
]
Limit = Annotated[int | None, typer.Option(min=1, help="Use only the first N dialogues.")]


def labelled_dialogues(settings: Settings, file: Path | None, corpus: str) -> list[Dialogue]:
    """The dialogues of a file, else of the sample pack, else of the named corpus."""
    from balcao.dst.dialogues import read_dialogues
    from balcao.knowledge_base.downloads import fetch
    from balcao.knowledge_base.library import SAMPLE

    path = file or (SAMPLE / "dialogues.json" if settings.sample else fetch(settings, corpus))
    if dialogues := [dialogue for dialogue in read_dialogues(path) if dialogue.labelled]:
        return dialogues
    raise InputError(f"{path} has no labelled dialogue. 'balcao track' reads unlabelled ones.")


def track_all(
    settings: Settings,
    catalogue: Catalogue,
    dialogues: Sequence[Dialogue],
    today: date | None = None,
) -> Iterator[list[Belief]]:
    """Each dialogue's beliefs, in order, worked out on all threads."""
    from balcao.dst.tracker import load_tracker, track

    tracker = load_tracker(settings, catalogue)
    with ThreadPoolExecutor(settings.threads) as threads:
        yield from threads.map(partial(track, tracker, today=today), dialogues)
