import logging

import pytest

from balcao.bot.engine import Bot
from tests.support.bot_api import BotApi
from tests.support.telegram_bot import Person, serving, telegram_settings


@pytest.fixture(autouse=True)
def _restore_logging(monkeypatch):
    monkeypatch.setattr("balcao.bot.channels.telegram.log.REPEAT_SECONDS", 0)
    factory = logging.getLogRecordFactory()
    yield
    logging.setLogRecordFactory(factory)


@pytest.fixture
def api():
    with BotApi() as api:
        yield api
    assert api.violations == []


@pytest.fixture
def bot(sample_settings, api, tmp_path):
    url = f"sqlite:///{tmp_path / 'balcao.db'}"
    with Bot.open(telegram_settings(sample_settings, api, url, tmp_path)) as bot:
        yield bot


@pytest.fixture
def ana(api, bot):
    """A person in a private chat with a bot that is polling."""
    with serving(bot):
        yield Person(api, bot.store, 11)
