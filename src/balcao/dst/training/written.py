"""Reads the model-written dialogues that widen the corpus's wording.

A blank line separates dialogues. `S text` is a system turn. `U text | intents | slot=value; ...`
is a user turn with the slots that it changes; an empty value clears its slot.
"""

from pathlib import Path

from balcao.dst.dialogues import Dialogue, Turn

_FOLDER = Path(__file__).with_name("dialogues")


def load_written() -> list[Dialogue]:
    return [
        _dialogue(f"{path.stem}-{number}", block)
        for path in sorted(_FOLDER.glob("*.txt"))
        for number, block in enumerate(path.read_text(encoding="utf-8").strip().split("\n\n"))
    ]


def _dialogue(name: str, block: str) -> Dialogue:
    turns: list[Turn] = []
    state: dict[str, str] = {}
    system = ""
    for line in block.strip().splitlines():
        if line.startswith("S "):
            system = line[2:]
            continue
        user, intents, changes = (part.strip() for part in line[2:].split("|"))
        pairs = (change.strip().partition("=")[::2] for change in changes.split(";"))
        state = {slot: value for slot, value in (state | dict(pairs)).items() if value}
        turns.append(Turn(str(len(turns)), system, user, tuple(intents.split()), state))
    return Dialogue(name, tuple(turns))
