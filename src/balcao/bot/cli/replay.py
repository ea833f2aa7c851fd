"""`balcao replay`."""

from typing import Annotated, Literal

import typer

from balcao.bot.cli.dialogues import AnyFile, Limit
from balcao.bot.cli.options import with_settings
from balcao.bot.cli.tables import print_table
from balcao.errors import InputError
from balcao.progress import tracked
from balcao.settings import Group, Settings


@with_settings(Group.DATA, Group.MODELS, Group.BOT)
def replay(
    settings: Settings,
    file: AnyFile,
    dialogue: Annotated[
        str | None, typer.Option(help="Show the dialogue with this id, turn by turn.")
    ] = None,
    context: Annotated[
        Literal["corpus", "bot"],
        typer.Option(help="Whose system turns the user turns are read after."),
    ] = "corpus",
    limit: Limit = None,
) -> None:
    """Feed a corpus's user turns through the whole bot, on a throw-away database."""
    from balcao.bot.testing.replay import describe, replay_all, summarise
    from balcao.dst.dialogues import read_dialogues

    dialogues = read_dialogues(file)
    if dialogue:
        dialogues = [d for d in dialogues if dialogue in (d.id, d.id.removesuffix(".json"))]
        if not dialogues:
            raise InputError(f"{file} has no dialogue with the id {dialogue}.")
    chosen, corpus_context = dialogues[:limit], context == "corpus"
    replays = list(tracked(replay_all(settings, chosen, corpus_context), "Replaying", len(chosen)))
    if len(replays) == 1:
        print("\n".join(describe(replays[0], corpus_context)))
    print_table(
        f"Replay with the {context}'s context", ("measure", "value"), summarise(replays).items()
    )
