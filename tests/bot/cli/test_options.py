import pytest

from balcao.bot.cli.options import warn_of_shared_database
from balcao.settings import Settings


@pytest.mark.parametrize(
    ("given", "warned"),
    [
        ({}, False),
        ({"faq": ["a.csv"]}, True),
        ({"venues": ["a.csv"]}, True),
        ({"faq": ["a.csv"], "db": "sqlite:///a.db"}, False),
    ],
)
def test_a_bot_with_its_own_files_is_told_to_take_its_own_database(given, warned, capsys):
    warn_of_shared_database(Settings(**given))
    assert ("Give each bot its own db" in capsys.readouterr().err) == warned
