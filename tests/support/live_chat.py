"""Reads and runs files of single chat turns, each with the changes that it must make."""

from dataclasses import dataclass
from datetime import date

import yaml

from balcao.dst.belief import Belief
from balcao.dst.dialogues import Turn
from balcao.dst.scoring import outcomes

TODAY = date(2026, 10, 12)


@dataclass(frozen=True)
class Case:
    before: Belief
    turn: Turn
    refused: dict

    def run(self, tracker):
        turn = self.turn
        return tracker.update(self.before, turn.system, turn.user, today=TODAY, asked=turn.asked)

    def passes(self, belief):
        found = set(outcomes(self.turn, belief.slots).values())
        return found <= {"right"} and belief.refused == self.refused


def read_cases(path):
    scenes = yaml.safe_load(path.read_text(encoding="utf-8"))
    return [_case(scene, *reply) for scene in scenes for reply in scene["replies"].items()]


def _case(scene, user, changes):
    slots = scene.get("slots", {})
    state, refused = dict(slots), {}
    for change in filter(None, changes.split("; ")):
        name, value = change.removeprefix("not ").split("=")
        slot = name if "-" in name else f"{scene['domain']}-{name}"
        if change.startswith("not "):
            refused[slot] = (value,)
        else:
            state[slot] = value
    active = list(slots)[-1].partition("-")[0] if slots else None
    turn = Turn(
        scene["scene"], scene.get("system", ""), user, state=state, asked=scene.get("asked")
    )
    return Case(Belief(slots, domain=active), turn, refused)
