"""`balcao serve`, `balcao telegram` and `balcao actions`."""

import logging
from collections.abc import Callable

from balcao.bot.cli.options import warn_of_shared_database, with_settings
from balcao.errors import needs_extra
from balcao.settings import Group, Settings

_GROUPS = Group.DATA, Group.MODELS, Group.BOT, Group.STORE, Group.SERVER


@with_settings(*_GROUPS)
def serve(settings: Settings) -> None:
    """Serve the REST channel, the chat page and the operator page, by default on port 5005."""
    from balcao.bot.channels.web import app

    _run(app.serve, settings)


@with_settings(*_GROUPS, Group.TELEGRAM)
def telegram(settings: Settings) -> None:
    """Answer on Telegram, by polling or through a webhook."""
    from balcao.bot.channels.telegram import service

    _run(service.run, settings)


@with_settings(*_GROUPS)
def actions(settings: Settings) -> None:
    """Serve FAQ, search and booking actions to a Rasa assistant, by default on port 5055."""
    with needs_extra("rasa"):
        from balcao.bot.channels.rasa import server

    _run(server.run, settings)


def _run(server: Callable[[Settings], None], settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    warn_of_shared_database(settings)
    server(settings)
