"""Reads the model's scores into the next belief."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from balcao.dst.belief import Belief
from balcao.dst.mentions.places import STATION, Gazetteer
from balcao.dst.model.answers import (
    FIXED,
    KEEP,
    MAX_SPAN_TOKENS,
    Value,
    allowed_columns,
    list_answers,
)
from balcao.dst.model.exchange import Exchange
from balcao.dst.model.head import Array, Scores, softmax
from balcao.dst.model.inputs import Inputs
from balcao.dst.schema import DONTCARE, INTENTS, SLOTS, Kind, Slot, intent_domain
from balcao.knowledge_base.catalogue import VENUE_DOMAINS
from balcao.language.text import fold

MAX_REFUSED = 8
_ROWS = {name: row for row, name in enumerate(SLOTS)}
_ENDS = [(f"{domain}-departure", f"{domain}-destination") for domain in ("train", "taxi")]
_KEPT = 0.5  # the chance of keeping its value above which a slot is left alone
_ROUND_TRIP = 0.01
_ARRIVAL = "train-arriveby"
# With room for a slip in "chegar".
_ARRIVING = re.compile(
    r"\b(?:c?h\w{0,2}g|c\w{0,2}ega|che\w{0,2}ar|estar|estej|ate\b|antes|la\b|tempo|tardar|maximo"
    r"|deix|ponha|compromisso|consulta|aula|reuniao|voo)"
)
_RIVALS = [
    [_ROWS[f"{domain}-{role}"] for role in roles]
    for domain, *roles in (
        ("train", "departure", "destination"),
        ("train", "leaveat", "arriveby", "bookpeople"),
        ("taxi", "departure", "destination"),
        ("taxi", "leaveat", "arriveby"),
        ("hotel", "stars", "bookstay", "bookpeople"),
        ("restaurant", "name", "food", "booktime", "bookpeople"),
    )
]
_LOOSE_END = re.compile(r"(?:[\s,.;:?!]| (?:n?[ao]|[aà]s|de|e|em|para|pra)\b)+$")
_NOT_IN_A_NAME = frozenset(("day", "time", "people", "nights", "stars", "rooms"))
_REST_OF_WORD = re.compile(r"\w*")


class _Option(NamedTuple):
    chance: float
    value: Value
    keeps: bool  # the slot was not spoken of


def decode(scores: Scores, exchange: Exchange, inputs: Inputs, gazetteer: Gazetteer) -> Belief:
    """The belief after an exchange, from the scores of that exchange alone."""
    answers = list_answers(exchange, inputs)
    allowed = allowed_columns(answers, exchange, inputs)
    chances = softmax(np.where(allowed, scores.answers, -np.inf))
    if not _speaks_of_arriving(exchange):
        _read_as_leaving(chances)
    _share_out(chances)

    def options(name: str) -> list[_Option]:
        row = _ROWS[name]
        spans = chances[row, len(FIXED) + len(inputs.ids) :]
        weighed = {column: (v, chances[row, column]) for column, v in answers[name].items()}
        if spans.any():
            span = _span(int(spans.argmax()), scores.span_ends[row], exchange, inputs)
            weighed[-1] = Value(_resolve(SLOTS[name], span, exchange, gazetteer)), spans.sum()
        return _ranked(weighed)

    kept = (chances[:, KEEP] > _KEPT).tolist()
    chosen = {name: options(name)[0] for name, row in _ROWS.items() if not kept[row]}
    for ends in _ENDS:
        if chosen.keys() & ends:
            chosen.update(zip(ends, _journey(*map(options, ends)), strict=True))
    stated = {name: option.value for name, option in chosen.items() if not option.keeps}
    intents = [intent for intent, x in zip(INTENTS, scores.intents, strict=True) if x > 0]
    return advance(exchange, stated, intents, _refusals(scores.refusals, inputs))


def advance(
    exchange: Exchange,
    stated: Mapping[str, Value],
    intents: Sequence[str],
    refusals: Collection[tuple[str, str]] = (),
) -> Belief:
    """Apply what was stated and refused to the exchange's belief."""
    before = exchange.context.belief
    values = {name: Value(text, before.dates.get(name)) for name, text in before.slots.items()}
    values |= stated
    refused = {name: list(texts) for name, texts in before.refused.items()}
    for name, value in stated.items():
        refused[name] = [text for text in refused.get(name, ()) if text != value.text]
    for name, text in refusals:
        refused[name] = [*(other for other in refused.get(name, ()) if other != text), text]
        if name in values and values[name].text == text:
            del values[name]
    slots = {name: value.text for name, value in values.items() if value.text is not None}
    changed = [name for name in SLOTS if slots.get(name) != before.slots.get(name)]
    mentions = exchange.user_mentions
    return Belief(
        slots=slots,
        dates={name: value.date for name, value in values.items() if value.date},
        refused={name: tuple(texts[-MAX_REFUSED:]) for name, texts in refused.items() if texts},
        intents=tuple(intents),
        mentioned=tuple(name for name in stated if name in slots),
        impossible=tuple(
            exchange.user[m.start : m.end] for m in mentions if "impossible" in m.tags
        ),
        domain=_active_domain(before.domain, intents, changed),
        offered=exchange.offered,
    )


def _speaks_of_arriving(exchange: Exchange) -> bool:
    context = exchange.context
    pending = context.asked == _ARRIVAL or _ARRIVAL in context.belief.slots
    return pending or bool(_ARRIVING.search(fold(f"{exchange.system} {exchange.user}")))


def _read_as_leaving(chances: Array) -> None:
    """A train's time is its departure, unless something says otherwise."""
    leaving, arriving = chances[_ROWS["train-leaveat"]], chances[_ROWS[_ARRIVAL]]
    moved = arriving[len(FIXED) :].copy()
    leaving[len(FIXED) :] += moved
    leaving[KEEP] = max(leaving[KEEP] - moved.sum(), 0)
    arriving[len(FIXED) :] = 0
    arriving[KEEP] += moved.sum()


def _share_out(chances: Array) -> None:
    """Of rivals for a mention, such as a journey's two ends, the likeliest takes every claim."""
    moving = (1 - chances[:, KEEP]).tolist()
    for rows in _RIVALS:
        if sum(moving[row] for row in rows) < 1 - _KEPT:
            continue  # all their claims together would change no slot
        claims = chances[rows, len(FIXED) :]
        won = np.where(claims < claims.max(0), 0, claims.sum(0))
        gain = (won - claims).clip(min=0).sum(1)
        chances[rows, KEEP] = (chances[rows, KEEP] - gain).clip(min=0)
        chances[rows, len(FIXED) :] = won


def _ranked(weighed: dict[int, tuple[Value, float]]) -> list[_Option]:
    """Each value with the probability of all the answers that give it, the likeliest first."""
    options: dict[str | None, _Option] = {}
    for column, (value, chance) in sorted(weighed.items(), key=lambda item: -item[1][1]):
        first = options.get(value.text) or _Option(0.0, value, column == KEEP)
        options[value.text] = first._replace(chance=first.chance + chance)
    return sorted(options.values(), key=lambda option: -option.chance)


def _journey(starts: list[_Option], ends: list[_Option]) -> tuple[_Option, _Option]:
    """The likeliest pair of ends. A journey seldom ends where it starts."""

    def chance(pair: tuple[_Option, _Option]) -> float:
        start, end = pair
        same = start.value.text == end.value.text and end.value.text not in (None, DONTCARE)
        return start.chance * end.chance * (_ROUND_TRIP if same else 1)

    return max(product(starts[:2], ends[:2]), key=chance)


def _span(first: int, ends: Array, exchange: Exchange, inputs: Inputs) -> slice:
    """Whole words from the token `first`, stopping short of any day, time or count of something."""
    last = first + int(ends[first : min(first + MAX_SPAN_TOKENS, len(inputs.ids) - 1)].argmax())
    start, end = (inputs.offsets[t - inputs.user_start][i] for i, t in enumerate((first, last)))
    rest = _REST_OF_WORD.match(exchange.user, end)
    whole_word = rest.end() if rest and exchange.user[end - 1].isalnum() else end
    values = (m.start for m in exchange.user_mentions if _NOT_IN_A_NAME.intersection(m.tags))
    stop = min(
        [whole_word, *(at for at in values if at > start and not exchange.user[at].isupper())]
    )
    return slice(start, start + len(_LOOSE_END.sub("", exchange.user[start:stop])))


def _resolve(slot: Slot, span: slice, exchange: Exchange, gazetteer: Gazetteer) -> str:
    """The value of the user's own words: a known one if they are close to it, else themselves."""
    for mention in exchange.user_mentions:
        if slot.name in mention.values and mention.start <= span.start < span.stop <= mention.end:
            return mention.values[slot.name]
    written = exchange.user[span]
    if not slot.is_place:
        return written.lower()
    domains = (*VENUE_DOMAINS, STATION) if slot.kind is Kind.PLACE else (slot.domain,)
    return gazetteer.nearest(written, domains) or written


def can_be_refused(slot: Slot) -> bool:
    return slot.kind in (Kind.CHOICE, Kind.CATEGORY, Kind.VENUE)


def _refusals(scores: Array, inputs: Inputs) -> list[tuple[str, str]]:
    return [
        (name, mention.values[name])
        for token, mention in inputs.anchors
        if token >= inputs.user_start
        for row, (name, slot) in enumerate(SLOTS.items())
        if name in mention.values and can_be_refused(slot) and scores[row, token] > 0
    ]


def _active_domain(before: str | None, intents: Sequence[str], changed: list[str]) -> str | None:
    """The domain that the turn is about. Of several, a new one wins."""
    wanted = [intent_domain(intent) for intent in intents]
    touched = [SLOTS[name].domain for name in changed]
    domains = [domain for domain in touched if domain in wanted] or wanted or touched
    return next((domain for domain in domains if domain != before), before)
