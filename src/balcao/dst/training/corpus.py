"""Lessons from labelled dialogues: renamed, reworded, misspelt, and with faults in the belief."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from balcao.dst.belief import Belief
from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.mentions.mention import Context
from balcao.dst.model.answers import Value
from balcao.dst.model.decoding import advance
from balcao.dst.model.exchange import Exchange, read_exchange
from balcao.dst.schema import SLOTS, Kind, intent_domain
from balcao.dst.training.examples import Lesson
from balcao.dst.training.typing_habits import retype
from balcao.language.text import fold

MISSED_NAME_RATE = 0.15
FAREWELL_RATE = 0.3  # The share of closing turns that is kept: they teach little.
_NEGATION = re.compile(r"\b(?:nao|nem|nada|menos|exceto|sem|vez|alem|outr[oa]|not|no|other)\b|n't")


def corpus_lessons(dialogue: Dialogue, finder: MentionFinder, rng: Random) -> Iterator[Lesson]:
    """Each turn, read with the labelled belief before it."""
    has_intents = any(turn.intents for turn in dialogue.turns)
    belief = Belief()
    for turn in dialogue.turns:
        context = Context(_with_missed_name(belief, turn, rng))
        exchange = read_exchange(finder, context, retype(turn.system, rng), retype(turn.user, rng))
        stated = {slot: turn.values(slot) for slot in SLOTS if _is_stated(slot, turn, exchange)}
        refusals = None if _NEGATION.search(fold(turn.user).replace(" no ", " ")) else ()
        if stated or turn is not dialogue.turns[-1] or rng.random() < FAREWELL_RATE:
            yield Lesson(exchange, stated, turn.intents if has_intents else None, refusals)
        values = {slot: Value(turn.state.get(slot)) for slot in stated}
        belief = replace(advance(exchange, values, turn.intents), slots=turn.state)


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


def _with_missed_name(belief: Belief, turn: Turn, rng: Random) -> Belief:
    """Sometimes forget that an offer was taken, so that the model learns to recover from that."""
    for domain in map(intent_domain, turn.intents):
        slot = f"{domain}-name"
        taken = slot in belief.slots and belief.slots[slot] == belief.offered.get(domain)
        if taken and rng.random() < MISSED_NAME_RATE:
            return replace(belief, slots={s: v for s, v in belief.slots.items() if s != slot})
    return belief
