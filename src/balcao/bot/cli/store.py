"""`balcao forget`, `balcao backup` and `balcao restore`."""

from pathlib import Path
from typing import Annotated

import typer

from balcao.bot.cli.options import with_settings
from balcao.errors import InputError
from balcao.progress import notify
from balcao.settings import Group, Settings


@with_settings(Group.STORE)
def forget(
    settings: Settings,
    sender: Annotated[str, typer.Argument(help="The person's id, as 'balcao bookings' shows it.")],
    channel: Annotated[
        str | None, typer.Option(help="Their channel; needed if several have this id.")
    ] = None,
) -> None:
    """Erase a person's conversation, transcript, feedback and bookings."""
    from balcao.bot.store import Store

    with Store.open(settings) as store:
        channels = store.channels_of(sender)
        if channel is None and len(channels) > 1:
            raise InputError(
                f"{sender!r} is an id on {' and '.join(channels)}, perhaps of different people. "
                "Choose one with --channel."
            )
        if erased := store.forget(sender, channel):
            print(f"Erased {sender!r} from {erased[0]}.")
        else:
            person = f"{sender!r} on {channel}" if channel else repr(sender)
            print(f"Nothing is stored about {person} in {store.name}.")


@with_settings(Group.STORE)
def backup(
    settings: Settings, file: Annotated[Path, typer.Argument(help="The new file to write.")]
) -> None:
    """Copy the database to a file. The bot may be running."""
    from balcao.bot.store.backup import back_up

    print(f"Backed up {back_up(settings, file)} to {file}.")


@with_settings(Group.STORE)
def restore(
    settings: Settings,
    file: Annotated[Path, typer.Argument(help="A file written by 'balcao backup'.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard what the database holds now.")
    ] = False,
) -> None:
    """Fill the database from a backup."""
    from balcao.bot.store import backup

    if aside := backup.restore(settings, file, replace):
        notify(f"The database was damaged, and is kept as {aside}.")
    print(f"Restored from {file}.")
