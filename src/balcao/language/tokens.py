"""A base model's tokenizer, cut down to the pieces that Portuguese text can contain.

A multilingual vocabulary is most of a process's memory and start-up time. Text in the Portuguese
alphabet gets the same tokens as from the whole vocabulary; other text is split more finely.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers

from balcao.errors import InputError
from balcao.language.hub import model_file

_PORTUGUESE = re.compile(r"[\s!-~▁áàâãçéêíóôõúüÁÀÂÃÇÉÊÍÓÔÕÚÜºª§°€«»“”‘’–—•…]+")
_MAX_CHARACTERS_PER_TOKEN = 16


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: list[int]
    offsets: list[tuple[int, int]]


class Tokenizer:
    """Gives the base model's own ids, without special tokens, whatever the text holds."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._base_ids = np.load(folder / "ids.npy")
        self.cls: int
        self.sep: int
        self.cls, self.sep = json.loads((folder / "special.json").read_bytes())

    def tokenize(self, text: str, limit: int) -> Tokens:
        """The first `limit` tokens."""
        encoding = self._tokenizer.encode(text[: limit * _MAX_CHARACTERS_PER_TOKEN])
        return Tokens(self._base_ids[encoding.ids[:limit]].tolist(), encoding.offsets[:limit])

    def sequence(self, text: str, limit: int) -> list[int]:
        """The ids of a whole input of at most `limit` tokens, special ones included."""
        return [self.cls, *self.tokenize(text, limit - 2).ids, self.sep]


def write_tokenizer(base: str, folder: Path) -> None:
    whole = tokenizers.Tokenizer.from_file(str(model_file(base, "tokenizer.json")))
    whole.no_padding()
    special = whole.encode("").ids
    if len(special) != 2:
        raise InputError(f"The tokenizer of {base} does not wrap text in two special tokens.")
    definition = json.loads(whole.to_str())
    definition |= {"added_tokens": [], "post_processor": None, "truncation": None}
    model = definition["model"]
    if model["type"] == "Unigram":
        kept = _prune_unigram(model, set(whole.get_added_tokens_decoder()))
    else:
        kept = _prune_pieces(model, whole)
    (folder / "tokenizer.json").write_text(json.dumps(definition), encoding="utf-8")
    (folder / "special.json").write_text(json.dumps(special))
    np.save(folder / "ids.npy", np.array(kept, np.int32))


def _prune_unigram(model: dict[str, Any], special: set[int]) -> Sequence[int]:
    kept = [model["unk_id"]] + [
        index
        for index, (piece, _) in enumerate(model["vocab"])
        if index not in special and (len(piece) == 1 or _PORTUGUESE.fullmatch(piece))
    ]
    model["vocab"], model["unk_id"] = [model["vocab"][index] for index in kept], 0
    return kept


def _prune_pieces(model: dict[str, Any], whole: tokenizers.Tokenizer) -> Sequence[int]:
    """Prune a BPE or WordPiece vocabulary. Pieces of a character's bytes stay."""

    def useful(piece: str, index: int) -> bool:
        text = whole.decode([index], skip_special_tokens=False).strip("\ufffd")
        return len(piece) == 1 or not text or bool(_PORTUGUESE.fullmatch(text))

    kept = {piece: index for piece, index in model["vocab"].items() if useful(piece, index)}
    model["vocab"] = {piece: index for index, piece in enumerate(kept)}
    if "merges" in model:
        model["merges"] = [
            [left, right]
            for left, right in model["merges"]
            if left in kept and right in kept and left + right in kept
        ]
    return list(kept.values())
