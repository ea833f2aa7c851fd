"""`balcao review`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from balcao.bot.cli.jsonl import write_line
from balcao.bot.cli.options import warn_of_shared_database, with_settings
from balcao.errors import InputError
from balcao.progress import notify
from balcao.settings import Group, Settings

if TYPE_CHECKING:
    from balcao.bot.review.desk import Desk

_GROUPS = Group.DATA, Group.MODELS, Group.STORE

Ids = Annotated[list[str], typer.Argument(help="Groups, or single wordings, that 'review' listed.")]


@contextmanager
def _desk(settings: Settings) -> Iterator[Desk]:
    from balcao.bot.review.approvals import additions
    from balcao.bot.review.desk import Desk
    from balcao.bot.store import Store
    from balcao.knowledge_base.retrieval import Faq

    warn_of_shared_database(settings)
    with Store.open(settings) as store:
        with store.read() as connection:
            added = additions(connection)
        yield Desk(store, Faq.open(settings, added))


@with_settings(*_GROUPS)
def show(
    settings: Settings,
    top: Annotated[int, typer.Option(min=1, help="How many groups to list.")] = 20,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="One JSON object a group.")] = False,
) -> None:
    """List the questions that got no answer: similar ones together, most frequent first."""
    from balcao.bot.review.groups import propose
    from balcao.bot.review.listing import group_json, group_text

    with _desk(settings) as desk:
        groups = desk.groups()
        for group in groups[:top]:
            proposals = propose(group, desk.faq)
            if jsonl:
                write_line(group_json(group, proposals))
            else:
                print(group_text(group, proposals), end="\n\n")
    if groups:
        notify(f"Groups to review: {len(groups)}. Use 'balcao review attach', 'add' or 'dismiss'.")
    else:
        notify(f"Nothing to review in {desk.store.name}.")


@with_settings(*_GROUPS)
def attach(
    settings: Settings,
    ids: Ids,
    entry: Annotated[str, typer.Argument(help="An entry's id, as 'review' or 'ask' shows it.")],
) -> None:
    """Have an existing entry answer these misses."""
    with _desk(settings) as desk:
        _report(desk.attach(ids, entry), f"attached to entry {entry}")


@with_settings(*_GROUPS)
def add(
    settings: Settings,
    ids: Ids,
    question: Annotated[str, typer.Option(help="The question, as the bot will show it.")],
    answer: Annotated[str, typer.Option(help="The answer, in plain text.")],
    source: Annotated[str, typer.Option(help="Who stands behind the answer.")] = "",
    link: Annotated[str, typer.Option(help="A page with more about it.")] = "",
) -> None:
    """Make a new entry that answers these misses."""
    with _desk(settings) as desk:
        _report(desk.add(ids, question, answer, source, link), "entry added")


@with_settings(*_GROUPS)
def dismiss(settings: Settings, ids: Ids) -> None:
    """Take these misses off the list, without an answer."""
    with _desk(settings) as desk:
        _report(desk.dismiss(ids), "dismissed")


def _report(number: int, outcome: str) -> None:
    print(f"Decision {number}: {outcome}. To take it back: balcao review undo {number}")


@with_settings(*_GROUPS)
def decisions(settings: Settings) -> None:
    """List the decisions in force."""
    from balcao.bot.review.approvals import standing
    from balcao.bot.review.listing import decision_text

    with _desk(settings) as desk, desk.store.read() as connection:
        in_force = standing(connection)
    for number, approval in in_force.items():
        print(decision_text(number, approval, desk.faq))
    if not in_force:
        notify(f"No decisions in {desk.store.name}.")


@with_settings(*_GROUPS)
def undo(
    settings: Settings, number: Annotated[int, typer.Argument(help="The decision's number.")]
) -> None:
    """Take a decision back. Its misses come up for review again."""
    from balcao.bot.review import approvals
    from balcao.bot.store import Store

    with Store.open(settings) as store, store.write() as connection:
        approvals.undo(connection, number)
    print(f"Decision {number} is undone.")


@with_settings(*_GROUPS)
def export(
    settings: Settings,
    file: Annotated[Path | None, typer.Argument(help="A new .csv file; else stdout.")] = None,
    changed: Annotated[
        bool, typer.Option("--changed", help="Only the entries that review made or extended.")
    ] = False,
) -> None:
    """Write the FAQ with the decisions in it, as CSV that --faq reads."""
    from balcao.bot.review.export import write_faq

    if file and file.suffix.lower() != ".csv":
        raise InputError(f"The export is CSV, so give {file} a name that ends in .csv.")
    if file and file.exists():
        raise InputError(f"{file} already exists. Give the export a new name.")
    with _desk(settings) as desk:
        entries = desk.changed_entries() if changed else desk.faq.entries()
        if file is None:
            write_faq(sys.stdout, entries)
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("x", encoding="utf-8", newline="") as opened:
                write_faq(opened, entries)
            print(f"Wrote {file}.")
