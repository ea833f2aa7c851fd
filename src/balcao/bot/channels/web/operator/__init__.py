"""The operator page: plain forms behind a login, without scripts."""

from fastapi import APIRouter, Depends

from balcao.bot.channels.web.guard import OPERATOR_PATH
from balcao.bot.channels.web.operator.front_desk import front_desk_routes
from balcao.bot.channels.web.operator.login import admission, login_routes
from balcao.bot.channels.web.operator.review import review_routes
from balcao.bot.channels.web.operator.tickets import Tickets
from balcao.bot.engine import Bot


def operator_routes(bot: Bot, password: str) -> APIRouter:
    tickets = Tickets(password)
    router = APIRouter(include_in_schema=False)
    router.include_router(login_routes(bot.settings, tickets), prefix=OPERATOR_PATH)
    for routes in (review_routes(bot), front_desk_routes(bot.store)):
        admitted = [Depends(admission(tickets))]
        router.include_router(routes, prefix=OPERATOR_PATH, dependencies=admitted)
    return router
