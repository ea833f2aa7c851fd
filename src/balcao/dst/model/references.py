"""Words such as "o restaurante", which stand for the venue that an earlier task settled on."""

import re
from collections.abc import Iterator, Mapping, Sequence

from balcao.dst.mentions.mention import Mention
from balcao.knowledge_base.catalogue import VENUE_DOMAINS
from balcao.language.text import fold

TAXI_ENDS = ("taxi-departure", "taxi-destination")
_NOUNS = re.compile(
    r"\b(?:(?P<restaurant>restaurante?|jantar|almoco)|(?P<hotel>alojamento|hospedagem)"
    r"|(?P<attraction>atrac?cao|attraction|club|clube|biblioteca|escola|church|gallery))\b"
)


def references(
    text: str, mentions: Sequence[Mention], venues: Mapping[str, str]
) -> Iterator[Mention]:
    """A mention for each word for a kind of venue, if `venues` has one of that domain."""
    spans = [(*match.span(), str(match.lastgroup)) for match in _NOUNS.finditer(fold(text))]
    spans += [
        (mention.start, mention.end, domain)
        for mention in mentions
        for domain in VENUE_DOMAINS
        if f"{domain}-type" in mention.values
    ]
    names = [mention for mention in mentions if TAXI_ENDS[0] in mention.values]
    for start, end, domain in spans:
        if domain in venues and not any(n.start <= start and end < n.end for n in names):
            yield Mention(start, end, (f"that {domain}",), dict.fromkeys(TAXI_ENDS, venues[domain]))
