"""`balcao actions`."""

from balcao.bot.cli.options import with_settings
from balcao.errors import needs_extra
from balcao.settings import Group, Settings


@with_settings(Group.SERVER, Group.DATA, Group.MODELS, Group.BOT, Group.STORE)
def actions(settings: Settings) -> None:
    """Serve FAQ, search and booking actions to a Rasa assistant, on port 5055."""
    with needs_extra("rasa"):
        from balcao.bot.channels.rasa.server import run

    run(settings)
