"""The answers that the model may give for each slot, and the value that each one stands for.

A slot's scores are one row: the fixed answers, then one for the mention at each token, then one
for a span of the user's own words from each token.
"""

from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balcao.dst.model.exchange import Exchange
from balcao.dst.model.inputs import Inputs
from balcao.dst.schema import DONTCARE, SLOTS, Kind, Slot
from balcao.language.text import fold

KEEP, CLEAR, OFFERED = 0, 1, 2
MAX_SPAN_TOKENS = 14
_IMPLIED_COUNTS = [str(count) for count in range(1, 7)]
_LISTED = {
    name: [DONTCARE]
    + (_IMPLIED_COUNTS if slot.role == "bookpeople" else [])
    + (list(slot.values) if slot.kind is not Kind.DAY and slot.role != "food" else [])
    for name, slot in SLOTS.items()
}
# What each fixed answer stands for: a value, or the slot whose value it copies.
FIXED = ("keep", "clear", "offered", *sorted({v for vs in _LISTED.values() for v in vs}), *SLOTS)
_COLUMN = {name: column for column, name in enumerate(FIXED)}


class Value(NamedTuple):
    """A slot's value, or None for an unset slot."""

    text: str | None
    date: date | None = None


def _can_copy(slot: Slot, source: Slot) -> bool:
    if slot is source:
        return False
    if slot.kind is Kind.PLACE:
        return source.is_place
    if slot.kind in (Kind.DAY, Kind.TIME, Kind.STATION):
        return source.kind is slot.kind
    return source.role == slot.role and slot.role in ("area", "pricerange", "bookpeople")


_COPIERS = {n: [c for c, slot in SLOTS.items() if _can_copy(slot, s)] for n, s in SLOTS.items()}
_CONSTANT = {n: {_COLUMN[value]: Value(value) for value in _LISTED[n]} for n in SLOTS}
_UNSET = Value(None)


def takes_span(slot: Slot) -> bool:
    """Whether the slot may hold words that no list has."""
    return slot.is_place or slot.role == "food"


_SPAN_ROWS = [row for row, slot in enumerate(SLOTS.values()) if takes_span(slot)]


def list_answers(exchange: Exchange, inputs: Inputs) -> dict[str, dict[int, Value]]:
    """For each slot, the value of each column that it may choose, spans apart."""
    belief = exchange.context.belief
    answers = {name: {KEEP: _UNSET} | _CONSTANT[name] for name in SLOTS}
    for name in belief.slots.keys() & SLOTS.keys():
        answers[name] |= {KEEP: Value(belief.slots[name], belief.dates.get(name)), CLEAR: _UNSET}
    for domain, venue in exchange.offered.items():
        if f"{domain}-name" in SLOTS:
            answers[f"{domain}-name"][OFFERED] = Value(venue)
    for source, copiers in _COPIERS.items():
        if copiers and (text := _known(SLOTS[source], exchange)):
            copied = Value(text, belief.dates.get(source))
            for name in copiers:
                answers[name][_COLUMN[source]] = copied
    for token, mention in inputs.anchors:
        for name, value in mention.values.items():
            day = mention.date if SLOTS[name].kind is Kind.DAY else None
            answers[name][len(FIXED) + token] = Value(value, day)
    return answers


def allowed_columns(
    answers: dict[str, dict[int, Value]], exchange: Exchange, inputs: Inputs
) -> NDArray[np.bool_]:
    tokens = len(inputs.ids)
    allowed = np.zeros((len(SLOTS), len(FIXED) + 2 * tokens), np.bool_)
    text = fold(exchange.user)
    opens = [
        text[start : start + 1].isalnum() and not text[start - 1 : start].isalnum()
        for start, _ in inputs.offsets
    ]
    width = allowed.shape[1]
    allowed.put([row * width + at for row, name in enumerate(SLOTS) for at in answers[name]], True)
    allowed[_SPAN_ROWS, len(FIXED) + tokens + inputs.user_start : -1] = opens
    return allowed


def _known(slot: Slot, exchange: Exchange) -> str | None:
    """What "the same as that" refers to: the slot's value, else that of the venue in question."""
    slots = exchange.context.belief.slots
    if slots.get(slot.name, DONTCARE) != DONTCARE:
        return slots[slot.name]
    name = exchange.venues.get(slot.domain)
    if slot.role == "name":
        return name
    if not name or slot.role not in ("area", "pricerange"):
        return None
    return getattr(exchange.catalogue.named(name, slot.domain), slot.role, None)
