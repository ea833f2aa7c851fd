import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from balcao.bot.testing.reports import failure
from balcao.bot.testing.runner import run_script
from balcao.bot.testing.sandbox import open_sandbox
from balcao.bot.testing.scripts import read_scripts
from balcao.errors import InputError

TABLE = "user: Quero uma mesa para 8 pessoas no Sakura do Rio amanhã às 20:00"
QUESTION = "user: O que é o Pix?"


def write(folder, *steps):
    path = folder / "case.yml"
    listed = "".join(f"      - {step}\n" for step in steps)
    path.write_text(f"test_cases:\n  - test_case: a <case>\n    steps:\n{listed}", encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def sandbox(sample_settings):
    with open_sandbox(sample_settings) as sandbox:
        yield sandbox


@pytest.fixture
def play(sandbox, tmp_path):
    return lambda *steps: run_script(sandbox, *read_scripts([write(tmp_path, *steps)]))


@pytest.mark.parametrize(
    ("message", "holds", "fails"),
    [
        (TABLE, "route: booking", "route: faq"),
        (TABLE, "bot: [RESUMO, as 20:00]", "bot: [resumo, às 21:00]"),
        (TABLE, "bot_not: registado", "bot_not: resumo"),
        (TABLE, r"bot_matches: '\d pessoas'", r"bot_matches: '\d noites'"),
        (TABLE, "buttons: [Confirmar]", "buttons: []"),
        (TABLE, "slot_was_set: [restaurant-name]", "slot_was_set: [hotel-name]"),
        (TABLE, "slot_was_set: {restaurant-booktime: 20:00}", "slot_was_set: {restaurant-name: x}"),
        (TABLE, "slot_was_not_set: {restaurant-name: x}", "slot_was_not_set: [restaurant-name]"),
        (TABLE, "bookings: []", "bookings: [{people: 8}]"),
        (TABLE, "press: Confirmar", "press: Ver mais"),
        (QUESTION, "faq: pix", "faq: cae"),
        (QUESTION, "faq: {decision: [answer, suggest]}", "faq: {decision: none}"),
        (QUESTION, "faq: {question: o pix}", "faq: {source: BACEN}"),
    ],
)
def test_each_check_can_pass_and_fail(play, message, holds, fails):
    assert not play(message, holds).mismatches
    assert play(message, fails).mismatches


def test_a_failure_shows_the_conversation_and_the_difference(play):
    shown = failure(play(TABLE, "press: Confirmar", "bookings: [{people: 3}]", "route: faq"))
    assert "user: [Confirmar]" in shown
    assert shown.endswith("Step 3:\nbooking 1 people\n- 3\n+ 8")


def test_cases_share_no_booking_and_no_clock(play):
    filled = (TABLE, "press: Confirmar", "bookings: [{date: 2026-10-13, status: requested}]")
    assert not play(*filled).mismatches
    assert not play("now: 2027-03-01T09:00", TABLE, "bot: 2 de março").mismatches
    assert not play(*filled).mismatches


def test_a_second_sender_has_their_own_bookings(play):
    steps = (TABLE, "press: Confirmar", "{user: olá, sender: ana}", "bookings: []")
    assert not play(*steps).mismatches


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (
            ["user: olá", "rout: faq"],
            "case 1 (a <case>), step 2: 'rout' is not a key here; did you",
        ),
        (["user: olá", "route: chat"], "step 2, route: Input should be"),
        (["user: olá", "bot:"], "'bot' has no value"),
        (["user: olá", "slot_was_set: [hotel-star]"], "did you mean 'hotel-stars'"),
        (["user: olá", "bookings: [{persons: 2}]"], "'persons' is not a key"),
        (["user: olá", "bot_matches: '('"], "regular expression"),
        (["user: olá", "sender: ana"], "beside 'user'"),
        (["user: olá"], "checks nothing"),
        (["bot: olá"], "first step"),
        (["user: [olá"], "not valid YAML"),
    ],
)
def test_a_faulty_script_is_refused_with_the_place(tmp_path, steps, cause):
    with pytest.raises(InputError) as error:
        read_scripts([write(tmp_path, *steps)])
    assert cause in str(error.value)


@pytest.mark.parametrize("name", ["", "absent.yml"])
def test_no_scripts_is_an_error(tmp_path, name):
    with pytest.raises(InputError):
        read_scripts([tmp_path / name])


KEYS = st.sampled_from(["user", "bot", "faq", "bookings", "slot_was_set", "now", "id", "steps"])
VALUES = st.recursive(
    st.sampled_from(["x", "hotel-name", "", "~", "3"]),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.tuples(KEYS, inner).map(lambda pair: f"{{{pair[0]}: {pair[1]}}}")
    ),
)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(KEYS, VALUES)
def test_any_step_is_read_or_refused(tmp_path, key, value):
    path = write(tmp_path, "user: olá", "route: faq", f"{key}: {value}")
    try:
        [script] = read_scripts([path])
    except InputError as error:
        assert str(path) in str(error)
    else:
        assert script.case.steps[2].model_fields_set == {key}


def test_the_command_fails_writes_junit_and_leaves_the_database_alone(tmp_path, environment):
    write(tmp_path, TABLE, "press: Confirmar", "route: faq")
    (tmp_path / "passing.yaml").write_text(
        f"test_cases:\n- test_case: pix\n  steps:\n  - {QUESTION}\n    faq: pix\n", encoding="utf-8"
    )
    report = tmp_path / "reports" / "junit.xml"
    command = [sys.executable, "-m", "balcao", "test", "--sample", tmp_path, "--junit", report]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "1 passed, 1 failed")
    suites = ElementTree.parse(report).getroot()
    assert (suites.get("tests"), suites.get("failures")) == ("2", "1")
    assert suites.find(".//testcase[@name='a <case>']/failure").text.endswith("- faq\n+ booking")
    assert not (tmp_path / "balcao.db").exists()
