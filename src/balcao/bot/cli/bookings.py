"""`balcao bookings`: list, export, confirm and decline."""

import io
import sys
from typing import Annotated, Literal

import typer

from balcao.bot.cli.jsonl import write_line
from balcao.bot.cli.options import with_settings
from balcao.bot.cli.tables import print_table
from balcao.errors import InputError
from balcao.language.text import clean
from balcao.settings import Group, Settings

Reference = Annotated[str, typer.Argument(help="The booking's reference.")]
Status = Literal["requested", "confirmed", "cancelled"]


@with_settings(Group.STORE)
def show(
    settings: Settings,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="One JSON object a line.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="CSV for a spreadsheet.")] = False,
    status: Annotated[Status | None, typer.Option(help="Only those with this status.")] = None,
) -> None:
    """List the bookings, oldest first."""
    from balcao.bot import spreadsheet
    from balcao.bot.store import Store

    if jsonl and csv:
        raise InputError("Choose one of --jsonl and --csv.")
    with Store.open(settings) as store:
        bookings = store.bookings(status)
    if jsonl:
        for booking in bookings:
            write_line(booking.as_json())
    elif csv:
        text = io.StringIO()
        spreadsheet.write_csv(text, spreadsheet.BOOKING_COLUMNS, spreadsheet.booking_rows(bookings))
        sys.stdout.buffer.write(text.getvalue().encode())
    elif bookings:
        rows = spreadsheet.booking_rows(bookings)
        cells = [[" ".join(clean(str(cell or "")).split()) for cell in row] for row in rows]
        print_table("Bookings", spreadsheet.BOOKING_COLUMNS, cells)
    else:
        print(f"No {f'{status} ' if status else ''}bookings in {store.name}.")


@with_settings(Group.STORE)
def confirm(settings: Settings, reference: Reference) -> None:
    """Confirm a booking, and tell whoever made it."""
    _decide(settings, reference, confirmed=True)


@with_settings(Group.STORE)
def decline(settings: Settings, reference: Reference) -> None:
    """Decline a booking, free its places, and tell whoever made it."""
    _decide(settings, reference, confirmed=False)


def _decide(settings: Settings, reference: str, confirmed: bool) -> None:
    from balcao.actions.webhook import Webhook
    from balcao.bot.store import Store

    webhook = Webhook.from_settings(settings)
    with Store.open(settings) as store:
        booking = store.decide(reference, confirmed)
        print(f"Booking {booking.reference} is {booking.status}.", flush=True)
        while webhook and webhook.send_next(store):
            pass
