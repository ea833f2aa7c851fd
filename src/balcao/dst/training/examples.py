"""Turns a labelled exchange into the model's inputs and the answers that count as right."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from balcao.dst.model.answers import (
    FIXED,
    KEEP,
    Value,
    allowed_columns,
    list_answers,
    takes_span,
)
from balcao.dst.model.decoding import can_be_refused
from balcao.dst.model.exchange import Exchange
from balcao.dst.model.inputs import Inputs, build_inputs
from balcao.dst.model.lexicon import Lexicon
from balcao.dst.schema import DONTCARE, INTENTS, SLOTS, WEEKDAYS
from balcao.language.text import fold
from balcao.language.tokens import Tokenizer

IGNORED = -100
_SAME_PLACE = 90
_WRITTEN_AS = 80


@dataclass(frozen=True)
class Lesson:
    """An exchange and its labels. None marks a label that is not known.

    stated: for each slot that the user stated, the values that are right; none if it was cleared.
    """

    exchange: Exchange
    stated: Mapping[str, Sequence[str]]
    intents: Sequence[str] | None
    refusals: Collection[tuple[str, str]] | None


@dataclass(frozen=True)
class Example:
    """A slot with no `right` column is one whose label no answer reaches; it adds no loss."""

    inputs: Inputs
    allowed: NDArray[np.bool_]
    right: NDArray[np.bool_]
    span_ends: NDArray[np.int64]
    refusals: NDArray[np.int8]
    intents: NDArray[np.int8]


def build_example(lesson: Lesson, tokenizer: Tokenizer, lexicon: Lexicon) -> Example:
    exchange = lesson.exchange
    inputs = build_inputs(exchange, tokenizer, lexicon)
    answers = list_answers(exchange, inputs)
    allowed = allowed_columns(answers, exchange, inputs)
    right = np.zeros_like(allowed)
    span_ends = np.full(len(SLOTS), IGNORED)
    for row, (name, slot) in enumerate(SLOTS.items()):
        if name not in lesson.stated:
            right[row, KEEP] = True
            continue
        wanted = lesson.stated[name]
        columns = [c for c, v in answers[name].items() if c != KEEP and _fits(name, v, wanted)]
        mentioned = any(column >= len(FIXED) + inputs.user_start for column in columns)
        if mentioned and not slot.values.keys() - WEEKDAYS:  # what is written is read, not guessed
            columns = [column for column in columns if column >= len(FIXED)]
        if takes_span(slot) and not mentioned and (span := _locate(wanted, exchange, inputs)):
            columns.append(len(FIXED) + len(inputs.ids) + span[0])
            span_ends[row] = span[1]
        right[row, columns] = True
    intents = [IGNORED if lesson.intents is None else i in lesson.intents for i in INTENTS]
    refusals = _refusals(lesson, inputs)
    return Example(
        inputs, allowed, right & allowed, span_ends, refusals, np.array(intents, np.int8)
    )


def _fits(slot: str, value: Value, wanted: Sequence[str]) -> bool:
    if value.text is None:
        return not wanted
    if SLOTS[slot].is_place:
        return any(fuzz.ratio(fold(value.text), fold(text)) >= _SAME_PLACE for text in wanted)
    return value.text in wanted


def _locate(wanted: Sequence[str], exchange: Exchange, inputs: Inputs) -> tuple[int, int] | None:
    """The first and last token of the words in which the user wrote a value."""
    if not wanted or wanted[0] == DONTCARE:
        return None
    value, text = fold(wanted[0]), fold(exchange.user)
    found = fuzz.partial_ratio_alignment(value, text, score_cutoff=_WRITTEN_AS)
    if not found or len(text) < len(value) - 2:
        return None
    tokens = [
        inputs.user_start + index
        for index, (start, end) in enumerate(inputs.offsets)
        if start < found.dest_end and found.dest_start < end
    ]
    return (tokens[0], tokens[-1]) if tokens else None


def _refusals(lesson: Lesson, inputs: Inputs) -> NDArray[np.int8]:
    labels = np.full((len(SLOTS), len(inputs.ids)), IGNORED, np.int8)
    for token, mention in inputs.anchors:
        for row, (name, slot) in enumerate(SLOTS.items()):
            if token >= inputs.user_start and name in mention.values and can_be_refused(slot):
                value = mention.values[name]
                if lesson.refusals is not None:
                    labels[row, token] = (name, value) in lesson.refusals
                elif value in lesson.stated.get(name, ()):
                    labels[row, token] = False
    return labels
