"""`balcao track`."""

from balcao.bot.cli.dialogues import AnyFile, track_all
from balcao.bot.cli.jsonl import write_line
from balcao.bot.cli.options import with_settings
from balcao.settings import Group, Settings


@with_settings(Group.DATA, Group.MODELS)
def track(settings: Settings, file: AnyFile) -> None:
    """Write the intents and the state after each user turn, as JSON lines."""
    from balcao.dst.dialogues import read_dialogues
    from balcao.knowledge_base.library import load_catalogue

    dialogues = read_dialogues(file)
    catalogue, today = load_catalogue(settings), settings.local_time().date()
    tracked = track_all(settings, catalogue, dialogues, today)
    for dialogue, beliefs in zip(dialogues, tracked, strict=True):
        for turn, belief in zip(dialogue.turns, beliefs, strict=True):
            line = {
                "dialogue_id": dialogue.id,
                "turn_id": turn.id,
                "intents": belief.intents,
                "state": belief.slots,
            }
            write_line(line)
