from datetime import datetime
from pathlib import Path

import pytest

from balcao.errors import InputError
from balcao.settings import Settings, load_settings


@pytest.fixture
def config(tmp_path):
    return tmp_path / "balcao.toml"


def test_a_flag_beats_the_environment_which_beats_the_file(config, monkeypatch):
    config.write_text('name = "file"\ncity = "file"\ngreeting = "file"')
    monkeypatch.setenv("BALCAO_NAME", "environment")
    monkeypatch.setenv("BALCAO_CITY", "environment")
    settings = load_settings(config, name="flag")
    assert (settings.name, settings.city, settings.greeting) == ("flag", "environment", "file")


def test_paths_in_the_file_start_at_its_folder(config):
    config.write_text('\ufefffaq = ["faq.csv"]\nvenues = "a, b.csv"', encoding="utf-8")
    settings = load_settings(config)
    assert settings.faq == [config.parent / "faq.csv"]
    assert settings.venues == [config.parent / "a, b.csv"]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("sqlite:///bot.db", "sqlite:///{}/bot.db"),
        ("sqlite:////srv/bot.db", "sqlite:////srv/bot.db"),
    ],
)
def test_a_database_file_starts_there_too(config, url, expected):
    config.write_text(f'db = "{url}"')
    assert load_settings(config).db.get_secret_value() == expected.format(config.parent)


def test_lists_in_the_environment_are_separated_by_commas(monkeypatch):
    monkeypatch.setenv("BALCAO_FAQ", "a.csv, b.xlsx")
    assert Settings().faq == [Path("a.csv"), Path("b.xlsx")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('nome = "x"', "'nome' in .* is not a setting"),
        ('timezone = "Lisboa"', "Lisboa is not an IANA time zone"),
        ('domains = ["spa"]', "spa is not one of"),
        ("threads = 0", "threads"),
        ("name = ", "Cannot read"),
    ],
)
def test_a_bad_setting_is_named(config, text, cause):
    config.write_text(text)
    with pytest.raises(InputError, match=cause):
        load_settings(config)


@pytest.mark.parametrize("now", ["2026-10-12T10:00", "2026-10-12T09:00Z"])
def test_the_fixed_time_is_local(now):
    assert Settings(now=now).local_time() == datetime.fromisoformat("2026-10-12T10:00+01:00")


def test_secrets_are_not_shown():
    assert "hunter2" not in repr(Settings(db="postgresql://u:hunter2@h/d", token="hunter2"))


def test_every_setting_is_documented():
    page = (Path(__file__).parents[1] / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"| `{name}` |" not in page] == []
