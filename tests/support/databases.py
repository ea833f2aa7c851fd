"""Fixtures that run a test on SQLite and on PostgreSQL."""

import pytest

from balcao.bot.store import Store
from tests.support.postgres import Postgres, binaries


@pytest.fixture(scope="session")
def postgres():
    if not binaries():
        pytest.skip("needs PostgreSQL: apt install postgresql, and the 'postgres' extra")
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'balcao.db'}"
        return
    server = request.getfixturevalue("postgres")
    url = server.new_database()
    yield url
    server.drop_database(url)


@pytest.fixture
def stored_settings(sample_settings, database_url):
    return with_database(sample_settings, database_url)


@pytest.fixture
def store(stored_settings):
    with Store.open(stored_settings) as store:
        yield store


def with_database(settings, url, **changes):
    return type(settings)(**(settings.model_dump() | {"db": url} | changes))
