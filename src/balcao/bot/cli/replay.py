"""`balcao replay`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from balcao.bot.cli.eval_dst import Limit
from balcao.bot.cli.options import with_settings
from balcao.bot.cli.tables import print_table
from balcao.errors import InputError
from balcao.progress import tracked
from balcao.settings import Group, Settings


class Source(StrEnum):
    CORPUS = "corpus"
    BOT = "bot"


@with_settings(Group.DATA, Group.MODELS, Group.BOT)
def replay(
    settings: Settings,
    file: Annotated[Path, typer.Argument(help="Dialogues in the MultiWOZ 2.2 layout.")],
    dialogue: Annotated[
        str | None, typer.Option(help="Show the dialogue with this id, turn by turn.")
    ] = None,
    context: Annotated[
        Source, typer.Option(help="Whose system turns the user turns are read after.")
    ] = Source.CORPUS,
    limit: Limit = None,
) -> None:
    """Feed a corpus's user turns through the whole bot, on a throw-away database."""
    from balcao.bot.testing.replay import describe, replay_dialogue, summarise
    from balcao.bot.testing.sandbox import open_sandbox
    from balcao.dst.dialogues import read_dialogues

    dialogues = read_dialogues(file)
    if dialogue:
        dialogues = [d for d in dialogues if dialogue in (d.id, d.id.removesuffix(".json"))]
    if not dialogues:
        raise InputError(f"{file} has no dialogue{f' with the id {dialogue}' if dialogue else ''}.")
    corpus_context = context is Source.CORPUS
    with open_sandbox(settings) as sandbox:
        chosen = tracked(dialogues[:limit], "Replaying")
        replays = [replay_dialogue(sandbox, each, corpus_context) for each in chosen]
    if len(replays) == 1:
        print("\n".join(describe(replays[0], corpus_context)))
    print_table(
        f"Replay with the {context}'s context", ("measure", "value"), summarise(replays).items()
    )
