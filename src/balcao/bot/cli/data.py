"""`balcao data`: show and refresh the corpora, and check an operator's files."""

from datetime import datetime
from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer

from balcao.bot.cli.options import with_settings
from balcao.bot.cli.tables import print_table
from balcao.errors import InputError
from balcao.knowledge_base import downloads
from balcao.knowledge_base.entries import Entry
from balcao.settings import Group, Settings


@with_settings(Group.DATA)
def show(settings: Settings) -> None:
    """Show which corpora are on this machine. Downloads nothing."""
    from balcao.knowledge_base.library import SHIPPED

    rows = [
        [name, "chat" if name in SHIPPED else "research", *_state(settings, name)]
        for name in dict.fromkeys([*SHIPPED, *downloads.corpora()])
    ]
    print(f"Folder: {downloads.location(settings, '')}")
    print_table("Corpora", ["File", "Needed for", "Size", "Saved"], rows)


@with_settings(Group.DATA)
def refresh(
    settings: Settings,
    names: Annotated[list[str] | None, typer.Argument(help="Files, as 'data' lists them.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Those for research too.")] = False,
) -> None:
    """Download again the corpora that chatting needs, and any other that is here."""
    from balcao.knowledge_base.library import SHIPPED

    if unknown := [name for name in names or () if name not in downloads.corpora()]:
        raise InputError(f"{unknown[0]} is not a corpus. 'balcao data' lists them.")
    wanted = names or [
        name
        for name in downloads.corpora()
        if everything or name in SHIPPED or downloads.location(settings, name).exists()
    ]
    for name in wanted:
        print(downloads.refresh(settings, name), flush=True)


@with_settings(Group.DATA, Group.MODELS)
def check(
    settings: Settings,
    files: Annotated[list[Path] | None, typer.Argument(help="FAQ files, as with --faq.")] = None,
) -> None:
    """Read the data in use, and report empty answers, duplicates and confusable entries."""
    from balcao.knowledge_base import library
    from balcao.knowledge_base.check import check_entries
    from balcao.knowledge_base.retrieval import Faq

    settings = settings.model_copy(update={"faq": files or settings.faq})
    entries = library.read_entries(settings)
    print(f"FAQ entries: {len(entries):,}")
    if venues := library.load_catalogue(settings).venues:
        print(f"Venues: {len(venues):,}")
    if timetable := library.load_timetable(settings):
        print(f"Stations: {len(timetable.stations):,}, from {timetable.start} to {timetable.end}")
        if timetable.end < settings.local_time().date():
            print("The timetable has ended. Train times are only a guide until it is replaced.")
    alike = Faq.open(settings).confusable() if any(entry.answer for entry in entries) else []
    findings = check_entries(entries, (pair[:2] for pair in alike))
    _report("Empty answers, which the bot leaves out", findings.empty)
    _report("Duplicates", findings.duplicates)
    _report("Duplicate questions with different answers, offered as a choice", findings.conflicts)
    _report("Entries that will be confused with each other", findings.confusable)
    if findings.empty or findings.duplicates:
        raise typer.Exit(1)


def _state(settings: Settings, name: str) -> list[str]:
    path = downloads.location(settings, name)
    if not path.is_file():
        return ["missing", ""]
    status = path.stat()
    return [
        f"{status.st_size / 1000:,.0f} kB",
        f"{datetime.fromtimestamp(status.st_mtime):%Y-%m-%d}",
    ]


def _report(title: str, groups: list[tuple[Entry, ...]]) -> None:
    print(f"\n{title}: {len(groups) or 'none'}")
    for group in groups:
        for index, entry in enumerate(group):
            wording = shorten(entry.question or entry.answer, 120, placeholder="…")
            print(f"{'   ' if index else '  -'} {wording} [{entry.source}, id {entry.id}]")
