"""What the chat page and the operator page share: templates, cookies and the client's address."""

from functools import cache
from typing import TYPE_CHECKING, Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from balcao.settings import Settings

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _templates() -> Environment:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, settings: Settings, status: int = 200, **values: Any) -> HTMLResponse:
    page = _templates().get_template(template)
    return HTMLResponse(page.render(name=settings.name, locale=settings.locale, **values), status)


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int, path: str
) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(
        name, value, seconds, path=path, secure=secure, httponly=True, samesite="strict"
    )


def address(request: Request) -> str:
    return request.client.host if request.client else ""
