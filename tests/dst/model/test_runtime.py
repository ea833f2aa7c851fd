import json
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from balcao.dst.belief import Belief
from balcao.dst.dialogues import read_dialogues
from balcao.dst.scoring import score
from balcao.dst.tracker import load_tracker, track
from balcao.errors import InputError
from balcao.knowledge_base.catalogue import Catalogue, Venue
from balcao.knowledge_base.library import SAMPLE, load_catalogue, load_timetable
from balcao.language.adapters import Adapter, write_adapter
from tests.support.live_chat import TODAY, read_cases

CASES = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def tracker(real_settings):
    stations = load_timetable(real_settings).stations
    return load_tracker(real_settings, load_catalogue(real_settings), stations)


@pytest.mark.parametrize("case", read_cases(CASES / "known_faults.yml"), ids=lambda c: c.turn.user)
def test_known_faults(tracker, case):
    belief = case.run(tracker)
    assert (belief.slots, belief.refused) == (case.turn.state, case.refused)


def test_live_chat_in_unseen_wording(tracker):
    cases = read_cases(CASES / "live_chat.yml")
    right = sum(case.passes(case.run(tracker)) for case in cases)
    print(f"\n{right} of {len(cases)} live-chat turns are tracked exactly")
    assert right / len(cases) >= 0.8


def test_sample_dialogues_with_their_own_catalogue(sample_settings):
    dialogues = read_dialogues(SAMPLE / "dialogues.json")
    tracker = load_tracker(sample_settings, load_catalogue(sample_settings))
    assert score(dialogues, [track(tracker, d, TODAY) for d in dialogues]).jga >= 0.8


def test_a_date_is_kept_beside_its_weekday_and_follows_it(tracker):
    table = tracker.update(Belief(), "", "Mesa para 2 no dia 3 de novembro", today=TODAY)
    assert table.dates == {"restaurant-bookday": date(2026, 11, 3)}
    train = tracker.update(table, "Pedido registado.", "E um comboio no mesmo dia", today=TODAY)
    assert train.dates["train-day"] == date(2026, 11, 3)
    moved = tracker.update(table, "Confirma?", "Afinal na sexta", today=TODAY)
    assert (moved.slots["restaurant-bookday"], moved.dates) == ("friday", {})


def test_another_date_on_the_same_weekday_replaces_the_first(tracker):
    table = tracker.update(Belief(), "", "Mesa para 2 no dia 3 de novembro", today=TODAY)
    moved = tracker.update(table, "Confirma?", "Afinal é dia 10 de novembro", today=TODAY)
    assert moved.dates == {"restaurant-bookday": date(2026, 11, 10)}
    assert moved.mentioned == ("restaurant-bookday",)


def test_an_impossible_date_is_reported_and_sets_nothing(tracker):
    belief = tracker.update(Belief(), "", "Mesa para 2 a 31 de fevereiro", today=TODAY)
    assert belief.slots == {"restaurant-bookpeople": "2"}
    assert "31 de fevereiro" in belief.impossible[0]


def test_asking_for_a_refused_value_lifts_the_refusal(tracker):
    refusing = tracker.update(Belief(), "", "Quero jantar, mas italiano não.")
    belief = tracker.update(refusing, "Qual prefere?", "Afinal pode ser italiano")
    assert (belief.slots, belief.refused) == ({"restaurant-food": "italian"}, {})


def test_an_operators_own_venue_and_cuisine_need_no_training(sample_settings):
    catalogue = Catalogue([Venue("restaurant", "Nove Luas", food="timorense")])
    tracker = load_tracker(sample_settings, catalogue)
    assert tracker.update(Belief(), "", "mesa no nove luas para nove").slots == {
        "restaurant-name": "Nove Luas",
        "restaurant-bookpeople": "9",
    }
    belief = tracker.update(Belief(), "", "procuro um restaurante timorense")
    assert belief.slots == {"restaurant-food": "timorense"}


@pytest.mark.parametrize("text", ["", " ", "\x00\ud800", "😀" * 300, "a" * 100_000, "? " * 5000])
def test_text_without_values_changes_no_slot(tracker, text):
    before = Belief({"hotel-area": "north"}, domain="hotel")
    assert tracker.update(before, text, text).slots == before.slots


def test_weights_of_another_model_are_refused(sample_settings, tmp_path):
    write_adapter(tmp_path / "other.safetensors", Adapter("base", {}, {}), {})
    other = sample_settings.model_copy(update={"tracker_weights": tmp_path / "other.safetensors"})
    with pytest.raises(InputError, match="train tracker"):
        load_tracker(other, Catalogue())


def test_track_writes_a_line_a_user_turn_without_torch(environment, tmp_path):
    turns = [
        {"speaker": "USER", "turn_id": "0", "utterance": "Procuro alojamento barato."},
        {"speaker": "SYSTEM", "turn_id": "1", "utterance": "Em que zona?"},
        {"speaker": "USER", "turn_id": "2", "utterance": "no norte"},
    ]
    path = tmp_path / "unlabelled.json"
    path.write_text(json.dumps([{"dialogue_id": "d", "turns": turns}]))
    program = "import sys; sys.modules['torch'] = None; from balcao.bot.cli import main; main()"
    command = [sys.executable, "-c", program, "track", "--sample", path]
    output = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    first, second = map(json.loads, output.splitlines())
    assert first["state"] == {"hotel-pricerange": "cheap"}
    assert second == {
        "dialogue_id": "d",
        "turn_id": "2",
        "intents": ["find_hotel"],
        "state": {"hotel-pricerange": "cheap", "hotel-area": "north"},
    }
