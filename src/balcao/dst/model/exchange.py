"""One exchange as the tracker reads it: both texts, their mentions and the venues on offer."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain, filterfalse

from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.mentions.mention import Context, Mention
from balcao.dst.model.references import references
from balcao.dst.schema import DONTCARE
from balcao.knowledge_base.catalogue import VENUE_DOMAINS, Catalogue
from balcao.language.text import clean, key

MAX_SYSTEM_CHARACTERS = 500
MAX_USER_CHARACTERS = 1000


@dataclass(frozen=True)
class Exchange:
    """By domain, `named` has the venues in the system turn and `offered` the one now on offer.

    `venues` has the one chosen or else on offer, in the order in which the tasks began.
    """

    context: Context
    catalogue: Catalogue
    system: str
    user: str
    system_mentions: list[Mention]
    user_mentions: list[Mention]
    named: dict[str, list[str]]
    offered: dict[str, str]
    venues: dict[str, str]


def read_exchange(finder: MentionFinder, context: Context, system: str, user: str) -> Exchange:
    system = clean(system[-MAX_SYSTEM_CHARACTERS:])
    user = clean(user[:MAX_USER_CHARACTERS])
    belief = context.belief
    recent = {*belief.slots.values(), *belief.offered.values()}
    said = finder.find(system, replace(context, asked=None), recent)
    named = {domain: _named(domain, said, system, recent) for domain in VENUE_DOMAINS}
    named = _without_addresses(named, belief.offered.values(), finder.catalogue)
    offered = dict(belief.offered)
    for domain, names in named.items():
        if names:
            offered[domain] = Counter(names).most_common(1)[0][0]
    recent.update(*named.values())
    heard = finder.find(user, context, recent)
    venues = _venues(belief.slots, offered)
    said += references(system, tuple(said), venues)
    heard += references(user, tuple(heard), venues)
    return Exchange(context, finder.catalogue, system, user, said, heard, named, offered, venues)


def _venues(slots: Mapping[str, str], offered: Mapping[str, str]) -> dict[str, str]:
    begun = dict.fromkeys([*(slot.partition("-")[0] for slot in slots), *offered])
    chosen = {slot: value for slot, value in slots.items() if value != DONTCARE}
    names = {domain: chosen.get(f"{domain}-name") or offered.get(domain) for domain in begun}
    return {domain: name for domain, name in names.items() if name}


def _without_addresses(
    named: dict[str, list[str]], offered: Iterable[str], catalogue: Catalogue
) -> dict[str, list[str]]:
    """Leave out a venue that is named only as the address of another."""
    if not any(named.values()):
        return named
    venues = filter(None, map(catalogue.named, {*offered, *chain(*named.values())}))
    addresses = {venue.name: key(venue.address) for venue in venues if venue.address}

    def is_address(name: str) -> bool:
        return any(key(name) in address for other, address in addresses.items() if other != name)

    return {domain: list(filterfalse(is_address, names)) for domain, names in named.items()}


def _named(domain: str, mentions: list[Mention], text: str, recent: set[str]) -> list[str]:
    """The domain's venues that a system turn surely names."""
    slot = f"{domain}-name"
    spans = Counter((mention.start, mention.end) for mention in mentions)
    names = []
    for mention in mentions:
        if slot not in mention.values or "unclear" in mention.tags:
            continue
        written, name = text[mention.start : mention.end], mention.values[slot]
        if mention.tags[0] != domain and name not in recent and "whole" not in mention.tags:
            continue
        alone = spans[mention.start, mention.end] == 1
        whole = (
            alone and "part" not in mention.tags and not {"misspelt", "short"} <= {*mention.tags}
        )
        opens_sentence = mention.start == 0 and "whole" not in mention.tags
        if whole or " " in written or (written[0].isupper() and not opens_sentence):
            names.append(name)
    return names
