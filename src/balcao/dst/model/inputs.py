"""The model's input: the tokens of both turns, and flags for the mentions and the belief."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from balcao.dst.mentions.mention import TAGS, Mention
from balcao.dst.model.exchange import Exchange
from balcao.dst.model.lexicon import Lexicon
from balcao.dst.schema import DONTCARE, INTENTS, SLOTS
from balcao.knowledge_base.catalogue import VENUE_DOMAINS
from balcao.language.text import fold
from balcao.language.tokens import Tokenizer
from balcao.settings import DOMAINS

MAX_SYSTEM_TOKENS = 52
MAX_USER_TOKENS = 200
NAME_TOKENS = 4
_WORD_OR_STOP = re.compile(r"\w+|[,.?!]")


def _numbered(*names: str) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


# The words before a mention give it its role: "de Aveiro", "até às 9", "não 4".
_CUES = {
    word: words.split()[0]
    for words in (
        *("de do da desde", "para pra pro p", "ate", "a as ao", "em no na", "depois apos dps"),
        *("antes", "nao n nem nada menos exceto sem not", "vez lugar inves instead", "por", "e ou"),
        "partir parta parte parto partida partindo partirei sair saia sai saio saida saindo deixar"
        " buscar leave leaves leaving depart departs departing",
        "chegar chegue chega chego chegada chegando arrive arrives arriving",
        *("from", "to", "by", "after", "chamado chamada chama called", "restaurante hotel"),
    )
    for word in words.split()
}
CUE_REACH = 3
# The first token carries the belief; `held` marks a mention of a slot's present value.
# New flags go last, where earlier weights are filled with zeros.
TOKEN_FLAGS = _numbered(
    *TAGS,
    *("user", "opens", "capital", "offered", "english"),
    *(f"{prefix} {slot}" for prefix in ("held", "set", "asked") for slot in SLOTS),
    *(f"{prefix} {domain}" for prefix in ("active", "pending") for domain in DOMAINS),
    *INTENTS,
    *(f"{cue} {at}" for cue in dict.fromkeys(_CUES.values()) for at in (*range(CUE_REACH), "next")),
    *(f"that {domain}" for domain in VENUE_DOMAINS),
)
SLOT_FLAGS = _numbered(
    *("set", "dontcare", "asked", "mentioned", "active", "started", "chosen", "booking"),
    *("pending", "named", "several", "asked elsewhere"),
    *("first venue", "last venue", "referred to", "user has one", "system has one", "user differs"),
)


@dataclass(frozen=True)
class Inputs:
    """`anchors` pairs mentions with their first tokens; `offsets` are the user tokens' spans."""

    ids: list[int]
    token_flags: NDArray[np.bool_]
    slot_flags: NDArray[np.bool_]
    anchors: list[tuple[int, Mention]]
    user_start: int
    offsets: list[tuple[int, int]]


def build_inputs(exchange: Exchange, tokenizer: Tokenizer, lexicon: Lexicon) -> Inputs:
    system = _tokens(exchange.system, exchange.system_mentions, tokenizer, lexicon)
    system = system[-MAX_SYSTEM_TOKENS:]
    user = _tokens(exchange.user, exchange.user_mentions, tokenizer, lexicon)
    ids = [tokenizer.cls, *(t[0] for t in system), tokenizer.sep, *(t[0] for t in user)]
    ids.append(tokenizer.sep)
    user_start = len(system) + 2
    flags = np.zeros((len(ids), len(TOKEN_FLAGS)), np.bool_)
    flags[0, [TOKEN_FLAGS[name] for name in _belief_flags(exchange)]] = True
    flags[user_start:, TOKEN_FLAGS["user"]] = True
    capitals = [exchange.user[start : start + 1].isupper() for _, start, _ in user]
    flags[user_start:-1, TOKEN_FLAGS["capital"]] = capitals
    anchors = []
    for first, text, tokens, mentions in (
        (1, exchange.system, system, exchange.system_mentions),
        (user_start, exchange.user, user, exchange.user_mentions),
    ):
        starts, ends = [t[1] for t in tokens], [t[2] for t in tokens]
        for mention in mentions:
            low = first + bisect_right(ends, mention.start)
            high = first + bisect_left(starts, mention.end)
            if low < high:
                flags[low:high, [TOKEN_FLAGS[n] for n in _mention_flags(mention, exchange)]] = True
                flags[low, [TOKEN_FLAGS[n] for n in ("opens", *_cues(mention, text))]] = True
                anchors.append((low, mention))
    return Inputs(ids, flags, _slot_flags(exchange), anchors, user_start, [t[1:] for t in user])


def _tokens(
    text: str, mentions: list[Mention], tokenizer: Tokenizer, lexicon: Lexicon
) -> list[tuple[int, int, int]]:
    """Each token's id and span. The tail of a long name is left out: it only costs time."""
    spelt, origins = lexicon.respell(text)
    found = tokenizer.tokenize(spelt, MAX_USER_TOKENS)
    tokens = [
        (
            token,
            origins[start + (spelt[start : start + 1].isspace() and start + 1 < end)],
            origins[end],
        )
        for token, (start, end) in zip(found.ids, found.offsets, strict=True)
    ]
    ends = [token[2] for token in tokens]
    for mention in reversed(mentions):
        low, high = bisect_right(ends, mention.start), bisect_right(ends, mention.end)
        if "whole" in mention.tags and high - low > NAME_TOKENS:
            last = low + NAME_TOKENS - 1
            tokens[last:high] = [(*tokens[last][:2], mention.end)]
    return tokens


def _mention_flags(mention: Mention, exchange: Exchange) -> Iterator[str]:
    yield from mention.tags
    held = exchange.context.belief.slots
    yield from (f"held {slot}" for slot, _ in mention.values.items() & held.items())
    if not set(exchange.offered.values()).isdisjoint(mention.values.values()):
        yield "offered"


def _cues(mention: Mention, text: str) -> Iterator[str]:
    before = _WORD_OR_STOP.findall(fold(text[max(mention.start - 40, 0) : mention.start]))
    after = _WORD_OR_STOP.findall(fold(text[mention.end : mention.end + 12]))
    near = [*enumerate(before[::-1][:CUE_REACH]), *(("next", word) for word in after[:1])]
    return (f"{_CUES[word]} {at}" for at, word in near if word in _CUES)


def _belief_flags(exchange: Exchange) -> Iterator[str]:
    belief = exchange.context.belief
    yield from (f"set {slot}" for slot in belief.slots if slot in SLOTS)
    yield from (f"pending {domain}" for domain in DOMAINS if _is_pending(domain, exchange))
    yield from belief.intents
    if belief.domain:
        yield f"active {belief.domain}"
    if exchange.context.asked in SLOTS:
        yield f"asked {exchange.context.asked}"


def _is_pending(domain: str, exchange: Exchange) -> bool:
    """Whether a venue is on offer and has not been taken."""
    chosen = exchange.context.belief.slots.get(f"{domain}-name")
    return exchange.offered.get(domain, chosen) != chosen


def _slot_flags(exchange: Exchange) -> NDArray[np.bool_]:
    belief, asked = exchange.context.belief, exchange.context.asked
    by_domain = {domain: _domain_flags(domain, exchange) for domain in DOMAINS}
    heard = {pair for mention in exchange.user_mentions for pair in mention.values.items()}
    new, given = dict(heard - belief.slots.items()), dict(heard)
    said = {name for mention in exchange.system_mentions for name in mention.values}
    venues = list(exchange.venues)
    tags = {tag for mention in exchange.user_mentions for tag in mention.tags}
    rows = [
        (
            name in belief.slots,
            belief.slots.get(name) == DONTCARE,
            name == asked,
            name in belief.mentioned,
            *by_domain[slot.domain],
            asked in SLOTS and asked != name,
            slot.domain in venues[:1],
            slot.domain in venues[-1:],
            f"that {slot.domain}" in tags,
            name in given,
            name in said,
            name in new,
        )
        for name, slot in SLOTS.items()
    ]
    return np.array(rows, np.bool_)


def _domain_flags(domain: str, exchange: Exchange) -> list[bool]:
    belief, named = exchange.context.belief, exchange.named.get(domain, ())
    return [
        domain == belief.domain,
        any(name.startswith(domain) for name in belief.slots),
        f"{domain}-name" in belief.slots,
        f"book_{domain}" in belief.intents,
        _is_pending(domain, exchange),
        bool(named),
        len(set(named)) > 1,
    ]
