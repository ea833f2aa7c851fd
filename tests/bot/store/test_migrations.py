import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from balcao.bot.store import Store
from balcao.bot.store.migrations import REVISIONS, upgrade, version_table
from balcao.bot.store.tables import metadata
from balcao.errors import StoreError
from tests.support.records import book, populate


def create_at(settings, revision):
    store = Store(settings)
    with store.write() as connection:
        upgrade(connection, revision)
    return store


def differences(store):
    with store.read() as connection:
        assert connection.scalar(version_table.select()) == REVISIONS[-1]
        options = {"version_table": version_table.name}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)


def test_the_revisions_add_up_to_the_metadata(stored_settings):
    with create_at(stored_settings, "head") as store:
        assert differences(store) == []


def test_the_first_schema_is_upgraded_with_its_rows(stored_settings):
    with create_at(stored_settings, REVISIONS[0]) as old:
        booking = populate(old, "ana", "olá")
    with Store.open(stored_settings) as store:
        assert differences(store) == []
        assert store.bookings() == [booking]
        assert [line.text for line in store.transcript("rest", "ana")] == ["olá"]


@pytest.mark.parametrize("revision", [None, REVISIONS[0]])
def test_starts_at_the_same_moment_migrate_once(stored_settings, revision):
    def start(number):
        with Store.open(stored_settings) as store:
            book(store, sender=str(number))

    if revision:
        create_at(stored_settings, revision).close()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(start, range(6)))
    with Store.open(stored_settings) as store:
        assert len(store.bookings()) == 6
        assert differences(store) == []


def test_a_database_from_a_newer_release_is_refused(store):
    with store.write() as connection:
        connection.execute(version_table.update().values(version_num="9999"))
    with pytest.raises(StoreError, match=r"newer release.*Upgrade"):
        Store.open(store.settings)


def test_alembic_is_not_imported_to_create_or_open_a_database(environment):
    program = (
        "import sys; from balcao.bot.store import Store; from balcao.settings import Settings\n"
        "for _ in range(2): Store.open(Settings()).close()\n"
        "assert 'alembic' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program], env=environment).returncode == 0
