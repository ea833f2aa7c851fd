"""`balcao track`."""

from pathlib import Path
from typing import Annotated

import typer

from balcao.bot.cli.jsonl import write_line
from balcao.bot.cli.options import with_settings
from balcao.settings import Group, Settings


@with_settings(Group.DATA, Group.MODELS)
def track(
    settings: Settings,
    file: Annotated[Path, typer.Argument(help="Dialogues in MultiWOZ 2.2 layout.")],
) -> None:
    """Write the intents and the state after each user turn, as JSON lines."""
    from balcao.dst import tracker as tracking
    from balcao.dst.dialogues import read_dialogues
    from balcao.knowledge_base.library import load_catalogue

    dialogues = read_dialogues(file)
    tracker = tracking.load_tracker(settings, load_catalogue(settings))
    today = settings.local_time().date()
    for dialogue in dialogues:
        beliefs = tracking.track(tracker, dialogue, today)
        for turn, belief in zip(dialogue.turns, beliefs, strict=True):
            line = {
                "dialogue_id": dialogue.id,
                "turn_id": turn.id,
                "intents": belief.intents,
                "state": belief.slots,
            }
            write_line(line)
