"""The operator's pages for flagged conversations, bookings and activity."""

from fastapi import APIRouter, Request, Response

from balcao.actions.ledger import Booking
from balcao.bot.channels.web.operator.forms import Form, back_to, show
from balcao.bot.channels.web.operator.paging import page_of
from balcao.bot.messages import MAX_MESSAGE_CHARACTERS
from balcao.bot.review import handovers
from balcao.bot.review.activity import recent_days
from balcao.bot.review.refusal import RefusedError
from balcao.bot.store import Store
from balcao.cache import digest

TRANSCRIPT_TURNS = 20


def front_desk_routes(store: Store) -> APIRouter:
    router = APIRouter()
    settings = store.settings

    @router.get("/conversations")
    def conversations(request: Request, page: int = 1) -> Response:
        with store.read() as connection:
            shown = page_of(handovers.flagged(connection), page)
        cards = [(f, store.transcript(f.channel, f.sender, TRANSCRIPT_TURNS)) for f in shown.items]
        values = {"zone": settings.local_time().tzinfo, "limit": MAX_MESSAGE_CHARACTERS}
        return show(request, "conversations.html", settings, page=shown, cards=cards, **values)

    @router.post("/conversations/{number}/close")
    def close(number: int, form: Form) -> Response:
        handovers.close(store, number, form.get("reply", ""))
        return back_to("/conversations", "closed")

    @router.get("/bookings")
    def bookings(request: Request, page: int = 1) -> Response:
        today = settings.local_time().date()
        waiting = sorted(store.bookings("requested"), key=lambda b: (b.date < today, b.period))
        shown = page_of(waiting, page)
        return show(request, "bookings.html", settings, page=shown, version=_version, today=today)

    @router.post("/bookings")
    def decide(form: Form) -> Response:
        waiting = {_version(booking): booking for booking in store.bookings("requested")}
        confirm = "confirm" in form
        booking = waiting.get(form.get("confirm" if confirm else "decline", ""))
        if booking is None:
            raise RefusedError(
                "That booking has been changed or decided since the page was loaded.",
                "Essa reserva foi alterada ou decidida depois de abrir a página.",
            )
        store.decide(booking.reference, confirm)
        return back_to("/bookings", "confirmed" if confirm else "declined")

    @router.get("/activity")
    def activity(request: Request) -> Response:
        with store.read() as connection:
            days = recent_days(connection, settings.local_time())
        return show(request, "activity.html", settings, days=days)

    return router


def _version(booking: Booking) -> str:
    """Names a booking as it was shown, so that a later change is not confirmed unseen."""
    return digest(booking.as_json())
