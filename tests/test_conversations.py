"""The shipped conversations: those in coimbra/ on the corpora, the rest on the sample pack."""

from pathlib import Path

import pytest

from balcao.bot.testing.reports import failure
from balcao.bot.testing.runner import run_script
from balcao.bot.testing.sandbox import open_sandbox
from balcao.bot.testing.scripts import read_scripts

SCRIPTS = read_scripts([Path(__file__).with_name("conversations")])


@pytest.fixture(scope="module")
def sample_sandbox(sample_settings):
    with open_sandbox(sample_settings) as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
def real_sandbox(real_settings):
    with open_sandbox(real_settings) as sandbox:
        yield sandbox


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda s: f"{s.path.stem}: {s.case.test_case}")
def test_conversation(script, request):
    data = "real" if script.path.parent.name == "coimbra" else "sample"
    outcome = run_script(request.getfixturevalue(f"{data}_sandbox"), script)
    if outcome.mismatches:
        pytest.fail(failure(outcome), pytrace=False)
