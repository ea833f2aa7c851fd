"""`balcao telegram`."""

import logging

from balcao.bot.cli.options import with_settings
from balcao.settings import Group, Settings


@with_settings(Group.TELEGRAM, Group.DATA, Group.MODELS, Group.BOT, Group.STORE, Group.SERVER)
def telegram(settings: Settings) -> None:
    """Answer on Telegram, by polling or through a webhook."""
    from balcao.bot.channels.telegram.service import run

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    run(settings)
