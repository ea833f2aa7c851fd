"""`balcao serve`."""

import logging

from balcao.bot.cli.options import with_settings
from balcao.settings import Group, Settings


@with_settings(Group.SERVER, Group.DATA, Group.MODELS, Group.BOT, Group.STORE)
def serve(settings: Settings) -> None:
    """Serve the REST channel, the chat page and the operator page, by default on port 5005."""
    from balcao.bot.channels.web import app

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    app.serve(settings)
