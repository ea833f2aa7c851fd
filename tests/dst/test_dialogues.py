import json

import pytest

from balcao.dst.dialogues import read_dialogues
from balcao.errors import InputError


def written(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "dialogues.json"
    path.write_text(json.dumps(content, ensure_ascii=False), encoding=encoding)
    return path


def dialogue(*turns):
    return [{"dialogue_id": "d1", "turns": list(turns)}]


def user(text, intent="NONE", **values):
    slots = {name.replace("_", "-"): value for name, value in values.items()}
    state = {"active_intent": intent, "requested_slots": [], "slot_values": slots}
    empty = {"service": "bus", "slots": [], "state": {"active_intent": "NONE", "slot_values": {}}}
    return {"speaker": "USER", "utterance": text, "frames": [{"state": state}, empty]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pairs_each_user_turn_with_the_system_turn_before_it(tmp_path, encoding):
    turns = user("Olá"), {"speaker": "SYSTEM", "utterance": "Diga."}, user("Táxi", "find_taxi")
    (read,) = read_dialogues(written(tmp_path, dialogue(*turns), encoding))
    assert [(t.id, t.system, t.user, t.intents) for t in read.turns] == [
        ("0", "", "Olá", ()),
        ("2", "Diga.", "Táxi", ("find_taxi",)),
    ]


def test_labels_get_the_schemas_spelling(tmp_path):
    turn = user(
        "...",
        train_leaveAt=["9:15"],
        train_day=["Sábado"],
        hotel_parking=["free"],
        hotel_area=["tanto faz"],
        hotel_name=["A", "B"],
        bus_day=["monday"],
    )
    (read,) = read_dialogues(written(tmp_path, dialogue(turn)))[0].turns
    assert read.state == {
        "train-leaveat": "09:15",
        "train-day": "saturday",
        "hotel-parking": "yes",
        "hotel-area": "dontcare",
        "hotel-name": "A",
    }
    assert read.values("hotel-name") == ("A", "B")
    assert read.values("taxi-leaveat") == ()


def test_a_file_without_states_is_unlabelled(tmp_path):
    (read,) = read_dialogues(written(tmp_path, dialogue({"speaker": " user ", "utterance": "Oi"})))
    assert not read.labelled
    assert read.turns[0].user == "Oi"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([{"dialogue_id": "d"}], "has no 'turns'"),
        (dialogue({"speaker": "USER"}), "has no 'utterance'"),
        (dialogue({"speaker": "BOT", "utterance": "Olá"}), "neither USER nor SYSTEM"),
        (dialogue({"speaker": "USER", "utterance": 3}), "turn 0 has no 'utterance' text"),
        (dialogue(user("Olá"), {"speaker": None}), "turn 1 has no 'speaker' text"),
        (dialogue("Olá"), "turn 0 has no 'speaker' text"),
        ([{"dialogue_id": "d", "turns": None}], "has no 'turns' list"),
        ([], "has no dialogue with a user turn"),
        (dialogue({"speaker": "SYSTEM", "utterance": "Olá"}), "has no dialogue with a user turn"),
        (["text"], "Dialogue 1 .* has no 'turns' list"),
    ],
)
def test_a_bad_layout_names_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read_dialogues(written(tmp_path, content))
