"""The operator's pages for misses and for the decisions taken on them."""

import io

from fastapi import APIRouter, Request, Response

from balcao.bot.channels.web.operator.forms import Form, back_to, show
from balcao.bot.channels.web.operator.paging import page_of
from balcao.bot.engine import Bot
from balcao.bot.messages import MAX_MESSAGE_CHARACTERS
from balcao.bot.review import approvals
from balcao.bot.review.desk import MAX_ANSWER_CHARACTERS, MAX_QUESTION_CHARACTERS, Desk
from balcao.bot.review.export import write_faq
from balcao.bot.review.groups import Vectors, propose
from balcao.bot.review.refusal import RefusedError
from balcao.errors import BalcaoError

_LIMITS = {"question": MAX_QUESTION_CHARACTERS, "answer": MAX_ANSWER_CHARACTERS}


def review_routes(bot: Bot) -> APIRouter:
    router = APIRouter()
    vectors: Vectors = {}

    @router.get("")
    def misses(request: Request, page: int = 1, wording: str = "", search: str = "") -> Response:
        """Every group; or the one that holds a wording, with the entries that a search finds."""
        faq = bot.faq
        groups = Desk(bot.store, faq, vectors).groups()
        if wording:
            groups = [g for g in groups if any(one.id == wording for one in g.wordings)]
        search = search.strip()[:MAX_MESSAGE_CHARACTERS] if wording else ""
        shown = page_of(groups, page)
        cards = [(group, propose(group, faq, search)) for group in shown.items]
        values = {"page": shown, "cards": cards, "search": search, "limits": _LIMITS}
        return show(request, "misses.html", bot.settings, **values)

    @router.post("/misses")
    def decide(form: Form) -> Response:
        desk, ids = Desk(bot.store, bot.faq), form.getlist("wording")
        if "attach" in form:
            desk.attach(ids, form["attach"])
            return back_to("", _in_effect(bot, "attached"))
        if "add" in form:
            fields = (form.get(name, "") for name in ("question", "answer", "source", "link"))
            desk.add(ids, *fields)
            return back_to("", _in_effect(bot, "added"))
        if "dismiss" not in form:
            raise RefusedError("Choose an action.", "Escolha uma ação.")
        desk.dismiss(ids)
        return back_to("", "dismissed")

    @router.get("/decisions")
    def decisions(request: Request, page: int = 1) -> Response:
        with bot.store.read() as connection:
            shown = page_of(list(approvals.standing(connection).items())[::-1], page)
        return show(request, "decisions.html", bot.settings, page=shown, entry=bot.faq.entry)

    @router.post("/decisions/{number}/undo")
    def undo(number: int) -> Response:
        with bot.store.write() as connection:
            approvals.undo(connection, number)
        return back_to("/decisions", _in_effect(bot, "undone"))

    @router.get("/faq.csv")
    def export() -> Response:
        write_faq(file := io.StringIO(), bot.faq.entries())
        headers = {"Content-Disposition": 'attachment; filename="faq.csv"'}
        return Response(file.getvalue(), headers=headers, media_type="text/csv")

    return router


def _in_effect(bot: Bot, done: str) -> str:
    """The decision is stored by now, so a broken FAQ file must not read as its failure."""
    try:
        bot.reload()
    except BalcaoError:
        return "postponed"
    return done
