"""Assembles the server's routes and runs it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from balcao.bot.channels.server import HttpServer
from balcao.bot.channels.web.access import ApiAccess
from balcao.bot.channels.web.chat import chat_routes
from balcao.bot.channels.web.failures import handle_failures
from balcao.bot.channels.web.guard import Guard, read_origins
from balcao.bot.channels.web.metrics import Metrics
from balcao.bot.channels.web.monitoring import monitoring_routes
from balcao.bot.channels.web.rates import RateLimit
from balcao.bot.channels.web.rest import rest_routes
from balcao.bot.channels.web.turns import TurnQueue
from balcao.bot.engine import Bot
from balcao.settings import Settings

DEFAULT_PORT = 5005


def serve(settings: Settings) -> None:
    """Answer until told to stop. Unsafe settings are refused before anything is loaded."""
    ApiAccess(settings)
    read_origins(settings)
    with Bot.open(settings) as bot:
        app = build_app(bot)
        bot.start_upkeep()
        HttpServer(app, settings, DEFAULT_PORT).run()


def build_app(bot: Bot) -> ASGIApp:
    settings = bot.settings
    access, metrics = ApiAccess(settings), Metrics()
    turns = TurnQueue(bot, metrics)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        turns.close()

    # FastAPI's documentation pages are left out: they load their scripts from other hosts.
    app = FastAPI(
        title="Balcão", version=version("balcao"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    handle_failures(app, settings, metrics)
    app.include_router(rest_routes(turns, access, RateLimit(settings.rate_limit)))
    app.include_router(chat_routes(bot.store, turns, RateLimit(settings.rate_limit)))
    app.include_router(monitoring_routes(bot.store, metrics, access))
    if settings.operator_password:
        from balcao.bot.channels.web.operator import operator_routes

        app.include_router(operator_routes(bot, settings.operator_password.get_secret_value()))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return Guard(app, settings)
