"""Fixtures for every test. Compiled models and indexes are kept between runs, in one home."""

import os
from datetime import datetime
from pathlib import Path

import pytest

from balcao.settings import Settings

pytest_plugins = ["tests.support.databases"]

NOW = datetime(2026, 10, 12, 10, 0)
HOME = Path(os.environ.get("BALCAO_HOME") or Path(__file__).parents[1] / ".pytest_cache" / "home")
MIRROR = os.environ.get("BALCAO_MIRROR")


@pytest.fixture(scope="session", autouse=True)
def no_outside_settings():
    for variable in [name for name in os.environ if name.startswith("BALCAO_")]:
        del os.environ[variable]


@pytest.fixture(scope="session")
def home():
    return HOME.resolve()


@pytest.fixture(scope="session")
def mirror():
    """The folder of corpora."""
    if not MIRROR or not Path(MIRROR).is_dir():
        pytest.skip("needs the corpora: set BALCAO_MIRROR to a folder that holds them")
    return Path(MIRROR).resolve()


@pytest.fixture(scope="session")
def sample_settings(home):
    """The sample pack at a fixed time. A test that stores anything must set its own `db`."""
    return Settings(home=home, sample=True, now=NOW)


@pytest.fixture(scope="session")
def real_settings(home, mirror):
    return Settings(home=home, mirror=str(mirror), now=NOW)


@pytest.fixture
def environment(home, tmp_path):
    """The environment for a `balcao` process with an empty database."""
    return os.environ | {
        "BALCAO_HOME": str(home),
        "BALCAO_DB": f"sqlite:///{tmp_path / 'balcao.db'}",
        "BALCAO_NOW": NOW.isoformat(),
    }


def pytest_sessionfinish(session):
    """In CI a skipped test fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("Tests were skipped, which CI does not allow.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
