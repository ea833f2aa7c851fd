"""The compose files name only commands, flags and settings that exist."""

import re
from pathlib import Path

import pytest
import yaml
from typer.main import get_command

from balcao.bot.cli import build_app
from balcao.settings import Settings

DOCKER = Path(__file__).parents[1] / "docker"
FILES = [DOCKER / "Dockerfile", DOCKER / "env.example", *sorted(DOCKER.glob("*.yml"))]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_each_variable_is_a_setting_or_is_explained(path):
    text = path.read_text(encoding="utf-8")
    assert {name.lower() for name in re.findall(r"BALCAO_(\w+)", text)} <= set(
        Settings.model_fields
    )
    example = (DOCKER / "env.example").read_text(encoding="utf-8")
    assert all(f"\n{name}=" in example for name in re.findall(r"\$\{(\w+)", text))


@pytest.mark.parametrize("service", ["web", "telegram"])
def test_each_command_parses_and_listens_where_the_proxy_sends(service):
    common, postgres = (
        yaml.safe_load((DOCKER / name).read_text(encoding="utf-8"))["services"]
        for name in ("services.yml", "compose.postgres.yml")
    )
    name, *flags = common[service]["command"]
    port = get_command(build_app([name])).commands[name].make_context(name, flags).params["port"]
    replicas = [f"{replica}:{port}" for replica in postgres if replica.startswith(service)]
    assert postgres["proxy"]["environment"][f"{service.upper()}_REPLICAS"].split() == replicas


@pytest.mark.parametrize("name", ["compose.sqlite.yml", "compose.postgres.yml"])
def test_no_database_is_left_in_the_read_only_settings_folder(name):
    services = yaml.safe_load((DOCKER / name).read_text(encoding="utf-8"))["services"]
    (url,) = {s["environment"]["BALCAO_DB"] for s in services.values() if "extends" in s}
    assert url.startswith(("sqlite:////data/", "postgresql://"))
