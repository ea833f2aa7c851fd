"""Lessons from labelled dialogues: renamed, reworded, misspelt, and with faults in the belief."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from balcao.dst.belief import Belief
from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.mentions.mention import Context, Mention
from balcao.dst.model.answers import Value
from balcao.dst.model.decoding import advance
from balcao.dst.model.exchange import Exchange, read_exchange
from balcao.dst.schema import DONTCARE, SLOTS, Kind, Slot, intent_domain
from balcao.dst.training.examples import Lesson
from balcao.dst.training.typing_habits import retype
from balcao.knowledge_base.catalogue import Catalogue
from balcao.language.text import fold

MISSED_NAME_RATE = 0.15
STALE_RATE = 0.1
OVERLOOKED_RATE = 0.1
FAREWELL_RATE = 0.5  # The share of closing turns that is kept: they teach little.
_NEGATION = re.compile(r"\b(?:nao|nem|nada|menos|exceto|sem|vez|alem|outr[oa]|not|no|other)\b|n't")


def corpus_lessons(dialogue: Dialogue, finder: MentionFinder, rng: Random) -> Iterator[Lesson]:
    """Each turn, read with the labelled belief before it."""
    has_intents = any(turn.intents for turn in dialogue.turns)
    belief = Belief()
    for turn in dialogue.turns:
        context = Context(_with_faults(belief, turn, finder.catalogue, rng))
        exchange = read_exchange(finder, context, retype(turn.system, rng), retype(turn.user, rng))
        stated = {slot: turn.values(slot) for slot in SLOTS if _is_stated(slot, turn, exchange)}
        heard = [m for m in exchange.user_mentions if not _is_overlooked(m, rng)]
        exchange = replace(exchange, user_mentions=heard)
        refusals = None if _NEGATION.search(fold(turn.user).replace(" no ", " ")) else ()
        if stated or turn is not dialogue.turns[-1] or rng.random() < FAREWELL_RATE:
            yield Lesson(exchange, stated, turn.intents if has_intents else None, refusals)
        values = {slot: Value(turn.state.get(slot)) for slot in stated}
        belief = advance(exchange, values, turn.intents)


def _is_stated(slot: str, turn: Turn, exchange: Exchange) -> bool:
    """Whether the slot changed, or the user repeated its value while on its domain."""
    belief = exchange.context.belief
    value = turn.state.get(slot)
    if value != belief.slots.get(slot):
        return True
    domains = {intent_domain(intent) for intent in turn.intents} or {belief.domain or ""}
    if value is None or domains != {SLOTS[slot].domain} or SLOTS[slot].kind is Kind.NUMBER:
        return False
    return any(mention.values.get(slot) == value for mention in exchange.user_mentions)


def _is_overlooked(mention: Mention, rng: Random) -> bool:
    """The finder misses a slip in a word as short as "caro", which the model must then read."""
    return mention.tags[0] in ("area", "pricerange") and rng.random() < OVERLOOKED_RATE


def _with_faults(belief: Belief, turn: Turn, catalogue: Catalogue, rng: Random) -> Belief:
    """Sometimes forget that an offer was taken, or hold another value where the turn sets one.

    The model then learns to recover from its own mistakes, and to take a change of mind.
    """
    slots = dict(belief.slots)
    for domain in map(intent_domain, turn.intents):
        name = f"{domain}-name"
        taken = name in slots and slots[name] == belief.offered.get(domain)
        if taken and rng.random() < MISSED_NAME_RATE:
            del slots[name]
    for name, value in turn.state.items():
        if name not in belief.slots and value != DONTCARE and rng.random() < STALE_RATE:
            others = _other_values(SLOTS[name], catalogue)
            slots |= {name: rng.choice(others)} if others else {}
    return replace(belief, slots=slots)


def _other_values(slot: Slot, catalogue: Catalogue) -> Sequence[str]:
    if slot.kind is Kind.VENUE:
        return [venue.name for venue in catalogue.in_domain(slot.domain)]
    if slot.kind is Kind.STATION:
        return catalogue.stations
    return list("12345") if slot.kind is Kind.NUMBER else list(slot.values)
