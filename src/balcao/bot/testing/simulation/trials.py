"""Plays simulated conversations, and judges them from the ledger and the catalogue."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import cycle, islice
from random import Random

from balcao.actions.ledger import Booking
from balcao.bot.testing.runner import Exchange
from balcao.bot.testing.sandbox import (
    MONDAY_MORNING,
    Sandbox,
    button_titles,
    open_sandbox,
    reply_text,
)
from balcao.bot.testing.simulation.goals import Goal, World
from balcao.bot.testing.simulation.phrasebook import Phrasebook
from balcao.bot.testing.simulation.reading import Screen
from balcao.bot.testing.simulation.user import User
from balcao.dst.dialogues import Dialogue
from balcao.errors import InputError
from balcao.knowledge_base.library import load_catalogue, load_timetable
from balcao.progress import tracked
from balcao.settings import Settings

MAX_TURNS_A_GOAL = 15


@dataclass(frozen=True)
class Trial:
    dialogue_id: str
    goals: Sequence[Goal]
    missed: Sequence[Goal]
    wrong_bookings: Sequence[Booking]
    """Bookings in force that no goal asked for; a second one for a goal is among them."""
    exchanges: Sequence[Exchange]
    turns_from_corpus: int

    @property
    def succeeded(self) -> bool:
        return not self.missed and not self.wrong_bookings


def simulate(
    settings: Settings, dialogues: Sequence[Dialogue], count: int, seed: int = 0
) -> Iterator[Trial]:
    """Go round the dialogues' goals. The clock is at midnight, so no wanted time has passed."""
    midnight = datetime.combine((settings.now or MONDAY_MORNING).date(), time.min)
    world = World(load_catalogue(settings), load_timetable(settings), midnight.date())
    plans = [(d.id, [g for g in world.goals(d) if g.domain in settings.domains]) for d in dialogues]
    plans = [(name, goals) for name, goals in plans if goals]
    if not plans:
        raise InputError("No dialogue has a goal that this catalogue and timetable can meet.")
    phrasebook = Phrasebook(dialogues)
    with open_sandbox(settings.model_copy(update={"now": midnight})) as sandbox:
        numbered = enumerate(islice(cycle(plans), count))
        for number, (name, goals) in tracked(numbered, "Simulating", count):
            rng = Random(f"{seed} {number}")
            yield _play(sandbox, world, name, [(g, User(g, world, phrasebook, rng)) for g in goals])


def _play(sandbox: Sandbox, world: World, name: str, plan: Sequence[tuple[Goal, User]]) -> Trial:
    sandbox.reset()
    exchanges, from_corpus, screen = [], 0, Screen("", ())
    for _, user in plan:
        turns = 0
        while (utterance := user.speak(screen)) and turns < MAX_TURNS_A_GOAL:
            reply = sandbox.say(utterance.text)
            exchanges.append(Exchange(utterance.text, reply))
            screen = Screen(reply_text(reply), tuple(button_titles(reply)))
            turns, from_corpus = turns + 1, from_corpus + utterance.from_corpus
    goals = [goal for goal, _ in plan]
    unbooked, wrong = judge(world, goals, exchanges[-1].reply.bookings)
    unfound = [goal for goal, user in plan if not goal.books and user.found not in goal.venues]
    return Trial(name, goals, [*unbooked, *unfound], wrong, exchanges, from_corpus)


def judge(
    world: World, goals: Sequence[Goal], ledger: Sequence[Booking]
) -> tuple[list[Goal], list[Booking]]:
    """The goals that no booking meets, and the bookings that meet no goal."""
    unmet, wrong = {goal.domain: goal for goal in goals if goal.books}, []
    in_force = [booking for booking in ledger if booking.status != "cancelled"]
    taxi_days = {world.today, *(booking.date for booking in in_force if booking.domain != "taxi")}
    for booking in in_force:
        goal = unmet.get(booking.domain)
        stray = booking.domain == "taxi" and booking.date not in taxi_days
        if goal and not stray and not any(world.faults(goal, booking)):
            del unmet[booking.domain]
        else:
            wrong.append(booking)
    return list(unmet.values()), wrong
