import pytest

from balcao.dst.belief import Belief
from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.scoring import bootstrap, interval, matches, score

HOTEL = {"hotel-area": "north"}
BOTH = HOTEL | {"train-day": "friday", "train-leaveat": "10:15"}
DIALOGUE = Dialogue(
    "d", (Turn("0", "", "", ("find_hotel",), HOTEL), Turn("2", "", "", ("find_train",), BOTH))
)


def run(first, second, intents=("find_train",)):
    return [Belief(first, intents=("find_hotel",)), Belief(second, intents=intents)]


@pytest.mark.parametrize(
    ("slot", "value", "gold", "expected"),
    [
        ("train-departure", "FATIMA", "Fátima", True),
        ("hotel-name", "Hotel Astorias", "Hotel Astória", True),
        ("hotel-name", "Astória", "Hotel Astória", False),
        ("train-leaveat", "10:16", "10:15", False),
        ("restaurant-food", "modern europeans", "modern european", False),
    ],
)
def test_only_places_match_loosely(slot, value, gold, expected):
    assert matches(slot, value, [gold]) is expected


def test_an_error_in_a_finished_domain_fails_strict_jga_alone():
    scores = score([DIALOGUE], [run(HOTEL, BOTH | {"hotel-area": "south"})])
    assert (scores.jga, scores.domain_jga, scores.slot_f1) == (0.5, 1.0, 0.75)


def test_extra_and_missed_slots_are_errors():
    scores = score([DIALOGUE], [run(HOTEL | {"hotel-type": "hotel"}, HOTEL)])
    assert scores.jga == 0
    assert scores.slot_f1 == pytest.approx(2 * 2 / (3 + 4))
    assert (scores.tally["hotel-type", "extra"], scores.tally["train-day", "missed"]) == (1, 1)


def test_intent_f1_is_weighted_by_support():
    scores = score([DIALOGUE], [run(HOTEL, BOTH, ("find_hotel",))])
    assert scores.intent_f1 == pytest.approx((2 / 3 + 0) / 2)


def test_the_bootstrap_draws_whole_dialogues():
    resamples = bootstrap([DIALOGUE] * 2, [run(HOTEL, BOTH), run({}, {})])
    assert {resample.jga for resample in resamples} == {0, 0.5, 1}


def test_a_resample_without_the_subject_does_not_count_as_zero():
    hotel_only = Dialogue("h", DIALOGUE.turns[:1])
    beliefs = run(HOTEL, BOTH)
    resamples = bootstrap([DIALOGUE, hotel_only], [beliefs, beliefs[:1]])
    assert interval(resamples, lambda s: s.of("train").recall, "train") == (1, 1)
    assert interval(resamples, lambda s: s.of("find_train").f1, "find_train") == (1, 1)
    assert interval(resamples, lambda s: s.of("find_taxi").f1, "find_taxi") is None
