"""The FAQ as the bot answers from it, for commands that hold no conversation."""

from typing import TYPE_CHECKING

from balcao.settings import Settings

if TYPE_CHECKING:
    from balcao.knowledge_base.entries import Entry


def approved(settings: Settings) -> list[Entry]:
    """What 'balcao review' has added, if the bot has a database yet."""
    from balcao.actions.database import database_url, sqlite_file
    from balcao.bot.review.approvals import additions
    from balcao.bot.store import Store

    file = sqlite_file(database_url(settings))
    if file and not file.exists():
        return []
    with Store.open(settings) as store, store.read() as connection:
        return additions(connection)
