import re

import pytest
from typer.testing import CliRunner

from balcao.bot.cli import COMMANDS, build_app

ENVIRONMENT = {"COLUMNS": "200", "BALCAO_SAMPLE": "1", "BALCAO_DB": "sqlite://"}


def run(*arguments):
    return CliRunner().invoke(build_app(list(arguments)), arguments, env=ENVIRONMENT)


@pytest.mark.parametrize("words", COMMANDS)
def test_every_command_has_help_with_its_settings(words):
    result = run(*words.split(), "--help")
    assert result.exit_code == 0
    assert f"{words} [OPTIONS]" in result.output
    assert re.findall(r"<\w.*>|list\[", result.output) == []


def test_a_flag_shows_what_it_takes_and_its_default():
    output = " ".join(run("chat", "--help").output.split())
    assert "--faq PATH FAQ file" in output
    assert "--sample / --no-sample Use the" in output
    assert "--locale pt-PT|pt-BR The Portuguese it writes. [default: pt-PT]" in output


def test_the_main_help_lists_every_command():
    output = run("--help").output
    assert [words for words in COMMANDS if f" {words.split()[0]}  " not in output] == []


def test_a_group_shows_its_own_options_and_its_commands():
    output = run("bookings", "--help").output
    assert "--jsonl" in output
    assert "decline" in output


def test_a_misspelt_command_is_refused_by_name():
    result = run("data", "chek")
    assert result.exit_code == 2
    assert "No such command 'chek'" in result.output


def test_version():
    assert run("--version").output.startswith("balcao 0.")
