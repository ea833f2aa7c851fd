from dataclasses import replace

import pytest

from balcao.bot.dialogue.records import changed
from balcao.bot.dialogue.state import Task


def test_a_changed_record_is_a_copy_and_takes_only_its_own_fields():
    task = Task("hotel", {"area": "centre"})
    assert changed(task, offset=3) == replace(task, offset=3)
    assert task.offset == 0
    with pytest.raises(TypeError, match="ofset"):
        changed(task, ofset=3)
