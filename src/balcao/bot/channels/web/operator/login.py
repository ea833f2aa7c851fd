"""Logging in and out, and the check that stands before every other operator route."""

from collections.abc import Awaitable, Callable

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from balcao.bot.channels.web.guard import OPERATOR_PATH
from balcao.bot.channels.web.operator.forms import Form
from balcao.bot.channels.web.operator.tickets import LOGIN_SECONDS, Tickets
from balcao.bot.channels.web.pages import address, render, set_cookie
from balcao.settings import Settings

COOKIE = "balcao_operator"
LOGIN_PATH = f"{OPERATOR_PATH}/login"


def admission(tickets: Tickets) -> Callable[..., Awaitable[None]]:
    async def admit(request: Request, form: Form) -> None:
        ticket = request.cookies.get(COOKIE, "")
        if not tickets.accepts(ticket):
            raise HTTPException(303, "Log in first.", {"Location": LOGIN_PATH})
        if request.method != "GET" and not tickets.accepts_form(ticket, form.get("token", "")):
            raise HTTPException(403, "The form is from another login. Load its page again.")
        request.state.form_token = tickets.form_token(ticket)

    return admit


def login_routes(settings: Settings, tickets: Tickets) -> APIRouter:
    router = APIRouter()

    @router.get("/login")
    async def login_form() -> Response:
        return render("login.html", settings, wrong=False)

    @router.post("/login")
    async def log_in(request: Request, form: Form) -> Response:
        ticket = tickets.attempt(form.get("password", ""), address(request))
        if ticket is None:
            return render("login.html", settings, 401, wrong=True)
        response = RedirectResponse(OPERATOR_PATH, 303)
        set_cookie(request, response, COOKIE, ticket, LOGIN_SECONDS, OPERATOR_PATH)
        return response

    @router.post("/logout", dependencies=[Depends(admission(tickets))])
    async def log_out() -> Response:
        response = RedirectResponse(LOGIN_PATH, 303)
        response.delete_cookie(COOKIE, OPERATOR_PATH)
        return response

    return router
