"""The operator's decisions on misses: the only way in which users' words reach the FAQ.

They are kept in the database, apart from the FAQ files, so that they outlive a re-import.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

import sqlalchemy as sa

from balcao.bot.review.refusal import RefusedError
from balcao.bot.store.tables.review import approvals
from balcao.knowledge_base.entries import Entry, Variation
from balcao.language.text import key


@dataclass(frozen=True, slots=True)
class Approval:
    action: Literal["attach", "add", "dismiss"]
    wordings: tuple[str, ...]
    """What users asked. Of dismissed wordings only the `digest` is kept."""
    entry_id: str = ""
    question: str = ""
    """This and the fields below are set by "add" alone."""
    answer: str = ""
    source: str = ""
    link: str = ""


def digest(wording: str) -> str:
    """A short name that is equal for wordings that differ in case, accents or punctuation."""
    return hashlib.sha256(key(wording).encode()).hexdigest()[:10]


def record(connection: sa.Connection, approval: Approval) -> int:
    """Store a decision and return its number."""
    row = asdict(approval) | {"undone": False}
    return connection.execute(approvals.insert().returning(approvals.c.id), row).scalar_one()


def undo(connection: sa.Connection, number: int) -> None:
    """The row stays, so that `revision` grows; the users' words do not."""
    if number not in standing(connection):
        raise RefusedError(
            f"There is no decision {number} to undo.", f"A decisão {number} não está em vigor."
        )
    decision = approvals.update().where(approvals.c.id == number)
    connection.execute(decision.values(undone=True, wordings=[]))


def standing(connection: sa.Connection) -> dict[int, Approval]:
    """The decisions in force, by number, oldest first."""
    rows = connection.execute(
        approvals.select().where(~approvals.c.undone).order_by(approvals.c.id)
    )
    return {
        row.id: Approval(
            row.action,
            tuple(row.wordings),
            row.entry_id,
            row.question,
            row.answer,
            row.source,
            row.link,
        )
        for row in rows
    }


def additions(connection: sa.Connection) -> list[Entry]:
    """What the decisions in force add to the FAQ."""
    return as_additions(standing(connection).values())


def as_additions(decisions: Iterable[Approval]) -> list[Entry]:
    """An addition without an answer only extends an existing entry."""
    wordings: dict[str, list[str]] = {}
    added: dict[str, Approval] = {}
    for approval in decisions:
        if approval.action != "dismiss":
            wordings.setdefault(approval.entry_id, []).extend(approval.wordings)
        if approval.action == "add":
            added[approval.entry_id] = approval
    entries = []
    for entry_id, texts in wordings.items():
        variations = tuple(Variation(text) for text in dict.fromkeys(texts))
        if new := added.get(entry_id):
            entry = Entry(entry_id, new.question, new.answer, new.source, variations, link=new.link)
        else:
            entry = Entry(entry_id, "", "", variations=variations)
        entries.append(entry)
    return entries


def revision(connection: sa.Connection) -> int:
    """A number that grows whenever `additions` changes."""
    changes = sa.func.sum(sa.case((approvals.c.undone, 2), else_=1))
    return connection.scalar(sa.select(changes).where(approvals.c.action != "dismiss")) or 0
