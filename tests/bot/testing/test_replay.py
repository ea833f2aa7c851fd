import subprocess
import sys

import pytest
from pydantic import SecretStr

from balcao.bot.cli.dialogues import track_all
from balcao.bot.testing.replay import describe, replay_all, replay_dialogue, summarise
from balcao.bot.testing.sandbox import open_sandbox
from balcao.dst.dialogues import Dialogue, Turn, read_dialogues
from balcao.knowledge_base.library import SAMPLE, load_catalogue

DIALOGUES = SAMPLE / "dialogues.json"
WANTED = {"restaurant-food": "italian", "restaurant-area": "centre"}


def test_the_state_is_shown_and_scored_against_the_labels(sample_settings):
    asked = "Procuro um restaurante italiano no centro."
    turns = (
        Turn("0", "", asked, ("find_restaurant",), WANTED),
        Turn("2", "Tenho um.", "O que é o Pix?", ("find_hotel",), WANTED | {"hotel-stars": "4"}),
    )
    with open_sandbox(sample_settings) as sandbox:
        replayed = replay_dialogue(sandbox, Dialogue("a", turns), corpus_context=True)
    lines = list(describe(replayed, corpus_context=True))
    assert {"  restaurant-food: italian", "! hotel-stars: not set (gold: 4)"} <= set(lines)
    summary = summarise([replayed])
    assert summary["strict JGA"] == summary["turns with an intent routed to booking"] == 0.5


@pytest.mark.parametrize("context", ["corpus", "bot"])
def test_a_file_replays_without_touching_the_database(environment, tmp_path, context):
    command = [
        sys.executable,
        "-m",
        "balcao",
        "replay",
        "--sample",
        DIALOGUES,
        "--context",
        context,
    ]
    shown = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    turns = sum(len(dialogue.turns) for dialogue in read_dialogues(DIALOGUES))
    assert f"| user turns | {turns} |" in " ".join(shown.stdout.split())
    assert not (tmp_path / "balcao.db").exists()


def test_threads_change_neither_the_results_nor_their_order(sample_settings):
    dialogues, catalogue = read_dialogues(DIALOGUES), load_catalogue(sample_settings)
    results = []
    for threads in (1, 3):
        settings = sample_settings.model_copy(update={"threads": threads})
        replays = list(replay_all(settings, dialogues, corpus_context=True))
        assert [replayed.dialogue for replayed in replays] == dialogues
        states = [reply.state for replayed in replays for reply in replayed.replies]
        results.append((states, list(track_all(settings, catalogue, dialogues))))
    assert results[0] == results[1]


def test_the_sandbox_tells_no_webhook(sample_settings):
    hooked = sample_settings.model_copy(update={"booking_webhook": SecretStr("http://127.0.0.1:9")})
    with open_sandbox(hooked) as sandbox:
        assert sandbox._bot.settings.booking_webhook is None
