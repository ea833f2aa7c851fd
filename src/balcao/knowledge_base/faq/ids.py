"""Ids for entries whose file gives none. They survive an edited answer and moved rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import blake2s

from balcao.knowledge_base.entries import Entry
from balcao.language.text import key

# An entry is named by the first of these that no other entry shares.
_IDENTITIES: tuple[Callable[[Entry], tuple[str, ...]], ...] = (
    lambda entry: (key(entry.question or entry.answer),),
    lambda entry: (key(entry.question), entry.source, entry.category),
    lambda entry: (entry.question, entry.source, entry.category, entry.link),
    lambda entry: (entry.question, entry.source, entry.category, entry.link, entry.answer),
)


def with_ids(entries: Sequence[Entry]) -> list[Entry]:
    """The entries, each with a unique id. Exact repeats are numbered."""
    named = list(entries)
    pending = [index for index, entry in enumerate(entries) if not entry.id]
    for identity in _IDENTITIES:
        digests = {index: _digest(identity(entries[index])) for index in pending}
        counts = Counter(digests.values())
        for index, digest in digests.items():
            named[index] = replace(entries[index], id=digest)
        pending = [index for index, digest in digests.items() if counts[digest] > 1]
    repeats: Counter[str] = Counter()
    for index in pending:
        repeats[digest := named[index].id] += 1
        named[index] = replace(named[index], id=f"{digest}-{repeats[digest]}")
    return named


def _digest(parts: tuple[str, ...]) -> str:
    """It starts with a letter, so that a spreadsheet never takes it for a number."""
    return "q" + blake2s("\0".join(parts).encode(), digest_size=6).hexdigest()
