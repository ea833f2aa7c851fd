from dataclasses import replace

import numpy as np
import pytest

from balcao.dst.belief import Belief
from balcao.dst.model.runtime import WEIGHTS
from balcao.dst.model.weights import read_weights
from balcao.dst.tracker import load_tracker
from balcao.errors import InputError
from balcao.knowledge_base.catalogue import Catalogue
from balcao.language.adapters import read_adapter, read_changes, write_adapter

FIRST_LAYOUT = 4131697334  # of release 0.1.0, with these many flags:
FIRST_ROWS = {"embed_flags": 213, "memory_flags": 213, "slot_flags": 12}


def write_first_release(path, layout=FIRST_LAYOUT):
    shipped = read_adapter(WEIGHTS)
    head = {name: w[: FIRST_ROWS.get(name)] for name, w in shipped.head.items() if name != "copies"}
    first = replace(shipped, head=head, metadata={"layout": layout})
    write_adapter(path, first, read_changes(WEIGHTS))
    return head


def test_weights_of_the_first_release_open_whole_and_track(sample_settings, tmp_path):
    stored = write_first_release(path := tmp_path / "first.safetensors")
    head = read_weights(path).head
    assert all(np.array_equal(head[name][: len(weight)], weight) for name, weight in stored.items())
    assert not head["copies"].any() and not head["slot_flags"][12:].any()
    tracker = load_tracker(
        sample_settings.model_copy(update={"tracker_weights": path}), Catalogue()
    )
    belief = tracker.update(Belief(), "", "Procuro um restaurante italiano")
    assert belief.slots == {"restaurant-food": "italian"}


def test_weights_for_other_flags_are_refused(tmp_path):
    write_first_release(path := tmp_path / "other.safetensors", FIRST_LAYOUT + 1)
    with pytest.raises(InputError, match="train tracker"):
        read_weights(path)
