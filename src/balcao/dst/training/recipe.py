"""The options of a training run. The defaults are those of the shipped weights."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from balcao.dst.dialogues import Dialogue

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
    chat_share: float = 0.2
    written_share: float = 0.42
    english_share: float = 0.15
    seed: int = 0


def split(dialogues: Sequence[Dialogue], share: float) -> tuple[list[Dialogue], list[Dialogue]]:
    """The training dialogues and the validation cut, which depends on the ids alone."""
    ordered = sorted(dialogues, key=lambda dialogue: zlib.crc32(dialogue.id.encode()))
    cut = round(len(ordered) * share)
    return ordered[cut:], ordered[:cut]
