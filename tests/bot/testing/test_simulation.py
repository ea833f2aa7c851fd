from dataclasses import replace
from datetime import date
from random import Random

import pytest

from balcao.actions.ledger import Booking
from balcao.bot.testing.simulation.goals import World
from balcao.bot.testing.simulation.phrasebook import Phrasebook
from balcao.bot.testing.simulation.trials import judge, simulate
from balcao.dst.dialogues import Dialogue, Turn, read_dialogues
from balcao.knowledge_base.library import SAMPLE, load_catalogue, load_timetable

TABLE = {
    "restaurant-food": "italian",
    "restaurant-bookday": "friday",
    "restaurant-booktime": "20:00",
    "restaurant-bookpeople": "2",
}
TRAIN = {
    "train-departure": "Coimbra",
    "train-destination": "Porto",
    "train-day": "friday",
    "train-arriveby": "18:00",
}
FRIDAY = date(2026, 10, 16)
WHOSE = {"reference": "B2C3D4", "channel": "test", "sender": "user", "status": "requested"}
BOOKED = Booking("restaurant", "Forno da Nonna", FRIDAY, "20:00", 2, **WHOSE)


def ending_in(state):
    return Dialogue("a", (Turn("0", "", "…", (), state),))


@pytest.fixture(scope="module")
def world(sample_settings):
    data = load_catalogue(sample_settings), load_timetable(sample_settings)
    return World(*data, date(2026, 10, 12))


def test_a_goal_keeps_only_what_the_catalogue_can_meet(world):
    [goal] = world.goals(ending_in(TABLE | {"restaurant-area": "north"}))
    assert "area" not in goal.values
    assert {venue.food for venue in goal.venues} == {"italian"}


@pytest.mark.parametrize(
    "change",
    [{"name": "Sakura do Rio"}, {"date": date(2026, 10, 23)}, {"time": "08:00"}, {"people": 3}],
)
def test_a_booking_that_differs_is_wrong(world, change):
    goals = world.goals(ending_in(TABLE))
    assert judge(world, goals, [BOOKED]) == ([], [])
    assert judge(world, goals, [replace(BOOKED, **change)]) == (goals, [replace(BOOKED, **change)])


def test_a_second_booking_is_wrong_and_a_cancelled_one_is_none(world):
    goals = world.goals(ending_in(TABLE))
    assert judge(world, goals, [BOOKED, BOOKED]) == ([], [BOOKED])
    assert judge(world, goals, [replace(BOOKED, status="cancelled")]) == (goals, [])


@pytest.mark.parametrize(("arrival", "wrong"), [("17:50", 0), ("18:10", 1), ("00:30", 1)])
def test_a_train_must_arrive_in_time(world, arrival, wrong):
    details = {"departure": "Coimbra", "destination": "Porto", "arrival": arrival}
    seat = Booking("train", "IC 1", FRIDAY, "16:30", 1, None, details, **WHOSE)
    assert len(judge(world, world.goals(ending_in(TRAIN)), [seat])[1]) == wrong


def test_wording_comes_from_the_dialogues_with_the_goals_values(world):
    before = {"restaurant-food": "thai"}
    after = before | {"restaurant-bookpeople": "5", "restaurant-booktime": "13:15"}
    turns = (
        Turn("0", "", "Quero um restaurante tailandês.", (), before),
        Turn("2", "", "Seremos 5, lá para as 13:15.", (), after),
    )
    phrasebook = Phrasebook([Dialogue("b", turns)])
    [goal] = world.goals(ending_in(TABLE))
    assert phrasebook.opening(goal, Random(0)) is None
    said = phrasebook.stating(goal, "bookpeople", ["booktime"], Random(0))
    assert said.text == "Seremos 2, lá para as 20:00."


def test_simulated_users_reach_their_goals_the_same_way_for_a_seed(sample_settings):
    dialogues = read_dialogues(SAMPLE / "dialogues.json")
    first, again = (list(simulate(sample_settings, dialogues, 20, seed=1)) for _ in range(2))
    assert [[e.user for e in t.exchanges] for t in first] == [
        [e.user for e in t.exchanges] for t in again
    ]
    assert not any(trial.wrong_bookings for trial in first)
    assert sum(trial.succeeded for trial in first) >= 18
