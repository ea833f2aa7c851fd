"""The options of a training run."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from balcao.dst.dialogues import Dialogue
from balcao.errors import InputError

ROUND_BATCHES = 12


@dataclass(frozen=True)
class Recipe:
    """An epoch is `rounds` rounds of `ROUND_BATCHES` batches of newly drawn turns.

    What the shares leave of a round comes from the labelled dialogues.
    """

    base: str = "ibm-granite/granite-embedding-107m-multilingual"
    epochs: int = 10
    rounds: int = 25
    batch_size: int = 32
    rank: int = 48
    rate: float = 1e-3
    chat_share: float = 0.28
    written_share: float = 0.22
    english_share: float = 0.1
    seed: int = 0

    def __post_init__(self) -> None:
        if self.chat_share + self.written_share + self.english_share > 1:
            raise InputError("The shares --chat, --written and --english add up to more than 1.")


def split(dialogues: Sequence[Dialogue], share: float) -> tuple[list[Dialogue], list[Dialogue]]:
    """The training dialogues and the validation cut, which depends on the ids alone."""
    ordered = sorted(dialogues, key=lambda dialogue: zlib.crc32(dialogue.id.encode()))
    cut = round(len(ordered) * share)
    return ordered[cut:], ordered[:cut]
