"""Reads dialogues in the MultiWOZ 2.2 layout, with or without labels."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from balcao.dst.schema import DONTCARE, INTENTS, SLOTS, Kind
from balcao.errors import InputError
from balcao.language.text import clean, key

_SPELLINGS = {"mutliple sports": "multiple sports", "theater": "theatre", "center": "centre"}
_VALUES = {
    name: {key(word): value for value, words in slot.values.items() for word in (*words, value)}
    for name, slot in SLOTS.items()
}


@dataclass(frozen=True)
class Turn:
    """A user turn, with the system turn before it.

    state: the whole labelled state after the turn, with the first value of each slot.
    accepted: every value that the label allows, for the slots that have more than one.
    asked: the slot that the system turn asked for, where the file says so.
    """

    id: str
    system: str
    user: str
    intents: tuple[str, ...] = ()
    state: dict[str, str] = field(default_factory=dict)
    accepted: dict[str, tuple[str, ...]] = field(default_factory=dict)
    asked: str | None = None

    def values(self, slot: str) -> tuple[str, ...]:
        """The values that count as right for a slot: none if it is unset."""
        return self.accepted.get(slot, (self.state[slot],) if slot in self.state else ())


@dataclass(frozen=True)
class Dialogue:
    """`grounded` is false where a label is known not to follow from the text."""

    id: str
    turns: tuple[Turn, ...]
    labelled: bool = True
    grounded: bool = True


def read_dialogues(path: Path) -> list[Dialogue]:
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"Cannot read {path} as JSON: {error}") from error
    dialogues = []
    for number, item in enumerate(stored if isinstance(stored, list) else [stored], 1):
        try:
            dialogues.append(_dialogue(item))
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise InputError(
                f"Dialogue {number} of {path} is not in the MultiWOZ 2.2 layout: {cause}."
            ) from error
    if not any(dialogue.turns for dialogue in dialogues):
        raise InputError(f"{path} has no dialogue with a user turn.")
    return dialogues


def _dialogue(item: Any) -> Dialogue:
    turns, system, asked, labelled = [], "", None, False
    if not isinstance(item, dict) or not isinstance(item.get("turns"), list):
        raise ValueError("it has no 'turns' list")
    for position, turn in enumerate(item["turns"]):
        speaker, text = _text(turn, "speaker", position).upper(), _text(turn, "utterance", position)
        if speaker == "SYSTEM":
            system, asked = f"{system} {text}".strip(), turn.get("asked")
            continue
        if speaker != "USER":
            raise ValueError(f"turn {position}'s speaker, {speaker!r}, is neither USER nor SYSTEM")
        states = [frame["state"] for frame in turn.get("frames") or () if frame.get("state")]
        labelled = labelled or bool(states)
        values = _slot_values(states)
        turns.append(
            Turn(
                id=str(turn.get("turn_id", position)),
                system=system,
                user=text,
                intents=tuple(i for i in INTENTS for s in states if s.get("active_intent") == i),
                state={slot: allowed[0] for slot, allowed in values.items()},
                accepted={slot: allowed for slot, allowed in values.items() if len(allowed) > 1},
                asked=asked,
            )
        )
        system, asked = "", None
    return Dialogue(str(item["dialogue_id"]), tuple(turns), labelled, item.get("grounded", True))


def _text(turn: Any, name: str, position: int) -> str:
    value = turn.get(name) if isinstance(turn, dict) else None
    if not isinstance(value, str):
        raise ValueError(f"turn {position} has no {name!r} text")
    return clean(value)


def _slot_values(states: list[dict[str, Any]]) -> dict[str, tuple[str, ...]]:
    values = {}
    for state in states:
        for name, given in (state.get("slot_values") or {}).items():
            slot, listed = name.lower(), given if isinstance(given, list) else [given]
            if slot in SLOTS and listed:
                values[slot] = tuple(dict.fromkeys(canonical(slot, str(v)) for v in listed))
    return values


def canonical(slot: str, value: str) -> str:
    """The schema's spelling of a label, which may be in Portuguese or lack a leading zero."""
    folded = key(value)
    if folded in (DONTCARE, "tanto faz"):
        return DONTCARE
    if SLOTS[slot].kind is Kind.TIME:
        return value.zfill(5) if ":" in value else value
    if folded in ("free", "gratuito") and "yes" in SLOTS[slot].values:
        return "yes"
    return _VALUES[slot].get(_SPELLINGS.get(folded, folded), value)
