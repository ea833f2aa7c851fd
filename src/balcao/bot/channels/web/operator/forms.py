"""Reads what the operator's forms send, and shows the page that follows."""

from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import QueryParams

from balcao.bot.channels.web.guard import OPERATOR_PATH
from balcao.bot.channels.web.pages import render
from balcao.settings import Settings


async def _fields(request: Request) -> QueryParams:
    return QueryParams(await request.body())


Form = Annotated[QueryParams, Depends(_fields)]


def show(request: Request, template: str, settings: Settings, **values: Any) -> Response:
    return render(
        template,
        settings,
        path=request.scope["path"],
        form_token=request.state.form_token,
        done=request.query_params.get("done"),
        **values,
    )


def back_to(path: str, done: str) -> Response:
    """Redirect, so that a reload repeats nothing. The page has the words for `done`."""
    return RedirectResponse(f"{OPERATOR_PATH}{path}?done={done}", 303)
