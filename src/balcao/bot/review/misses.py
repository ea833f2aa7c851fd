"""The questions that went unanswered and that no operator has decided on."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import Any

import sqlalchemy as sa

from balcao.bot.review.approvals import digest, standing
from balcao.bot.store.tables import events
from balcao.knowledge_base.retrieval import Faq
from balcao.language.text import words

MAX_EVENTS = 50_000
MAX_WORDINGS = 1000


@dataclass(frozen=True, slots=True)
class Wording:
    """One way of asking, whatever its case, accents and punctuation."""

    id: str
    text: str
    times: int
    chosen: Counter[str]
    """The entries that people who asked this then picked among the suggestions."""
    refused: Counter[str]
    """The entries that answered this and got a thumbs down."""


def open_wordings(connection: sa.Connection, faq: Faq) -> list[Wording]:
    """The most frequent wordings among the latest misses, most frequent first."""
    latest = (
        sa.select(events.c.text, events.c.kind, events.c.entry_id)
        .where(events.c.kind.in_(["miss", "chosen", "down"]))
        .order_by(events.c.id.desc())
        .limit(MAX_EVENTS)
    )
    rows = defaultdict(list)
    for row in connection.execute(latest):
        rows[digest(row.text)].append(row)
    settled = _settled(connection, faq)
    wordings = (_tally(name, found) for name, found in rows.items() if name not in settled)
    ranked = sorted(wordings, key=lambda wording: -wording.times)
    # A wording that has since been written into the FAQ is answered, unless people disagree.
    waiting = (w for w in ranked if words(w.text) and (w.refused or not faq.is_stored(w.text)))
    return list(islice(waiting, MAX_WORDINGS))


def _settled(connection: sa.Connection, faq: Faq) -> set[str]:
    """A wording whose entry has left the FAQ is not settled: it comes up for review again."""
    settled: set[str] = set()
    for approval in standing(connection).values():
        if approval.action == "dismiss":
            settled.update(approval.wordings)
        elif faq.entry(approval.entry_id):
            settled.update(map(digest, approval.wordings))
    return settled


def _tally(name: str, rows: list[sa.Row[Any, Any, Any]]) -> Wording:
    chosen = Counter(row.entry_id for row in rows if row.kind == "chosen")
    refused = Counter(row.entry_id for row in rows if row.kind == "down")
    missed = sum(row.kind == "miss" for row in rows)
    # One question can leave a miss, then a choice, then a thumbs down.
    times = max(missed, chosen.total(), refused.total())
    return Wording(name, " ".join(rows[-1].text.split()), times, chosen, refused)
