"""The paper's pipeline with real QA models. They are English ones, so the turns are too."""

import json
import subprocess
import sys

import pytest

pytest.importorskip("transformers", reason="needs the train extra")

from balcao.dst.belief import Belief
from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.paper.experiments import tune_thresholds
from balcao.dst.paper.readers import Answer, load_reader
from balcao.dst.paper.tracker import PaperTracker
from balcao.dst.paper.wording import Wording, load_wording, postprocessor
from balcao.dst.schema import SLOTS

EXTRACTIVE = "distilbert/distilbert-base-cased-distilled-squad"
GENERATIVE = "google/flan-t5-small"
QUESTIONS = {"train-destination": "Where is the train going to?", "hotel-name": "Which hotel?"}


@pytest.mark.parametrize("model", [EXTRACTIVE, GENERATIVE])
def test_the_intent_limits_the_questions_and_the_threshold_the_answers(model):
    wording = Wording(QUESTIONS, {})
    reader, unchanged = load_reader(model), postprocessor(wording, "none")

    def fill(threshold):
        tracker = PaperTracker(
            reader.answer, wording, dict.fromkeys(SLOTS, threshold), unchanged, None
        )
        return tracker.fill(
            Belief({"train-day": "friday"}), "The train goes to Aveiro.", ["find_train"]
        ).slots

    assert fill(0.3) == {"train-day": "friday", "train-destination": "Aveiro"}
    assert fill(1.0) == {"train-day": "friday"}


@pytest.mark.parametrize(
    ("method", "slot", "answer", "value"),
    [
        ("none", "hotel-pricerange", "baratos", "baratos"),
        ("none", "hotel-pricerange", "barato", "cheap"),
        ("levenshtein", "hotel-pricerange", "baratos", "cheap"),
        ("levenshtein", "train-day", "na sexta", "friday"),
        ("levenshtein", "hotel-name", "Oslo", "Oslo"),
        ("similarity", "restaurant-food", "comida do Japão", "japanese"),
    ],
)
def test_postprocessing(sample_settings, method, slot, answer, value):
    assert postprocessor(load_wording(sample_settings, "schema"), method)(slot, answer) == value


def test_the_authors_wording_covers_every_slot(real_settings):
    wording = load_wording(real_settings, "paper")
    assert set(wording.questions) == set(SLOTS)
    assert wording.values["attraction-type"]["teatro"] == "theatre"


def test_each_slot_gets_the_threshold_that_keeps_its_errors_out():
    class Scripted:
        thresholds = (0.5, 0.7, 0.9)

        def answer(self, questions, context):
            return dict.fromkeys(questions, Answer(context, 0.8 if context == "Aveiro" else 0.6))

    state, wording = {"train-destination": "Aveiro"}, Wording(QUESTIONS, {})
    turns = tuple(Turn("0", "", text, ("find_train",), state) for text in ("Aveiro", "obrigado"))
    tuned = tune_thresholds(
        Scripted(), wording, postprocessor(wording, "none"), [Dialogue("d", turns)]
    )
    assert tuned["train-destination"] == 0.7


def test_train_then_print_the_grid(environment, tmp_path):
    def balcao(*arguments):
        command = [sys.executable, "-m", "balcao", *map(str, arguments), "--sample", "--limit", "1"]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)

    folder, encoder = tmp_path / "paper", "ibm-granite/granite-embedding-107m-multilingual"
    balcao(
        *("train", "paper", folder, "--tracker-model", EXTRACTIVE, "--questions", "schema"),
        *("--intents", encoder, "--epochs", 1),
    )
    assert set(json.loads((folder / "pipeline.json").read_text())["thresholds"]) == set(SLOTS)
    table = balcao("eval", "dst", "--grid", "--tracker-weights", folder).stdout
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()[4:-1]]
    assert EXTRACTIVE in table
    assert len(rows) == 9
    assert {row[0]: row[-1] for row in rows[:6]} == {"none": "0.000", "gold": "1.000"}
