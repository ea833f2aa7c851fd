"""The policy alone: understood turns in, acts and ledger jobs out. No model or database runs."""

from copy import deepcopy
from dataclasses import replace
from datetime import date, datetime

import pytest

from balcao.actions.ledger import BookingRequest
from balcao.actions.search import VenueSearch
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.policy import decide
from balcao.bot.dialogue.policy.flow import settle
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Understood, Update, World
from balcao.knowledge_base.catalogue import Catalogue, Venue
from balcao.settings import DOMAINS, Settings

FRIDAY = date(2026, 10, 16)
CATALOGUE = Catalogue([Venue("restaurant", "Loggia"), Venue("restaurant", "Sete", capacity=8)])
WORLD = World(
    Settings(), DOMAINS, None, CATALOGUE, VenueSearch(CATALOGUE), None, datetime(2026, 10, 12, 10)
)
TABLE = {"name": "Loggia", "booktime": "20:00", "bookpeople": "2"}
YES = Understood("booking", frozenset({Cue.YES}), agreed=True)


def saying(domain="restaurant", day=None, **values):
    return Understood("booking", whole=False, updates=(Update(domain, values, day),))


def after(*turns, world=WORLD):
    state = Conversation()
    for turn in turns:
        step = decide(state, turn, world)
        state = step.state
    return step


def keys(step):
    return [act.key for act in step.acts]


def test_deciding_changes_nothing_and_gives_the_same_twice():
    state = after(saying(day=FRIDAY, **TABLE)).state
    before = deepcopy(state)
    assert decide(state, YES, WORLD) == decide(state, YES, WORLD)
    assert state == before


def test_a_yes_to_the_summary_orders_what_it_showed():
    summary = after(saying(day=FRIDAY, **TABLE))
    job = decide(summary.state, YES, WORLD).job
    assert summary.job is None
    assert job.kind == "book"
    assert job.request == summary.acts[-1].facts["request"]
    assert job.request == BookingRequest("restaurant", "Loggia", FRIDAY, "20:00", 2)


@pytest.mark.parametrize(
    "asked", [None, prompts.CHANGE, prompts.SUGGEST, prompts.MENU, prompts.OFFER]
)
def test_a_yes_to_anything_else_only_shows_the_summary(asked):
    state = replace(after(saying(day=FRIDAY, **TABLE)).state, asked=asked)
    step = decide(state, YES, WORLD)
    assert (step.job, step.state.asked) == (None, prompts.CONFIRM)


@pytest.mark.parametrize("cue", list(Cue))
def test_no_cue_books_without_agreement(cue):
    step = after(saying(day=FRIDAY, **TABLE), Understood("booking", frozenset({cue})))
    assert step.job is None or step.job.kind == "check"
    assert step.acts or step.question


def test_what_is_missing_is_asked_in_order():
    turns = [saying(name="Loggia", bookpeople="2"), saying(day=FRIDAY), saying(booktime="20:00")]
    asked = [after(*turns[:count]).state.asked for count in (1, 2, 3)]
    assert asked == ["restaurant-bookday", "restaurant-booktime", prompts.CONFIRM]


@pytest.mark.parametrize(
    ("day", "values", "reason", "asked"),
    [
        (date(2026, 10, 11), {}, "past_day", "bookday"),
        (date(2036, 1, 1), {}, "far_day", "bookday"),
        (date(2026, 10, 12), {"booktime": "09:59"}, "past_time", "booktime"),
        (FRIDAY, {"bookpeople": "0"}, "bookpeople", "bookpeople"),
        (FRIDAY, {"bookpeople": "41"}, "bookpeople", "bookpeople"),
        (FRIDAY, {"name": "Sete", "bookpeople": "9"}, "too_big", "bookpeople"),
    ],
)
def test_a_refused_value_is_explained_and_asked_again(day, values, reason, asked):
    step = after(saying(day=day, **TABLE | values))
    assert f"refuse.{reason}" in keys(step)
    assert step.state.asked == f"restaurant-{asked}"


def test_a_full_venue_gets_no_summary():
    step = after(saying(day=FRIDAY, **TABLE | {"name": "Sete"}))
    assert (step.job.kind, step.job.capacity) == ("check", 8)
    full = settle(step, False, WORLD)
    assert (keys(full), full.state.asked) == (["refuse.full"], prompts.CHANGE)


def test_nobody_is_asked_for_a_contact_at_a_full_venue():
    world = replace(WORLD, settings=Settings(ask_contact=True))
    step = after(saying(day=FRIDAY, **TABLE | {"name": "Sete"}), world=world)
    assert settle(step, True, world).state.asked == prompts.CONTACT
    full = settle(step, False, world)
    assert (keys(full)[-1], full.state.asked) == ("refuse.full", prompts.CHANGE)


def test_the_end_stated_last_wins_when_both_would_be_one_place():
    step = after(saying("taxi", destination="Loggia"), saying("taxi", departure="Loggia"))
    assert step.state.task.values == {"departure": "Loggia"}
    assert step.state.asked == "taxi-destination"


def test_a_domain_that_is_not_offered_starts_no_task():
    step = after(saying("taxi"), world=replace(WORLD, domains=("restaurant",)))
    assert (keys(step), step.state.tasks) == (["talk.not_offered"], {})
