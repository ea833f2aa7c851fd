"""`balcao eval dialogue`."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean
from typing import TYPE_CHECKING, Annotated

import typer

from balcao.bot.cli.dialogues import TEST_FILE, TestFile, labelled_dialogues
from balcao.bot.cli.options import Seed, with_settings
from balcao.bot.cli.tables import print_table
from balcao.settings import Group, Settings

if TYPE_CHECKING:
    from balcao.bot.testing.simulation.trials import Trial


@with_settings(Group.DATA, Group.MODELS, Group.BOT)
def dialogue(
    settings: Settings,
    file: TestFile = None,
    conversations: Annotated[int, typer.Option(min=1, help="How many to play.")] = 500,
    seed: Seed = 0,
    failures: Annotated[
        bool, typer.Option("--failures", help="Print each failed conversation.")
    ] = False,
) -> None:
    """Have a simulated user pursue the goals of labelled dialogues, on a throw-away database."""
    from balcao.bot.testing.simulation.trials import simulate

    dialogues = labelled_dialogues(settings, file, TEST_FILE)
    trials = list(simulate(settings, dialogues, conversations, seed))
    for trial in trials:
        if failures and not trial.succeeded:
            _print_failure(trial)
    _print_report(trials)


def _print_failure(trial: Trial) -> None:
    from balcao.bot.testing.reports import transcript

    print(f"{trial.dialogue_id}\n{transcript(trial.exchanges)}")
    for goal in trial.missed:
        print(f"missed: {goal.domain} {dict(goal.values)}")
    for booking in trial.wrong_bookings:
        print(f"wrong booking: {booking.as_json()}")
    print()


def _print_report(trials: Sequence[Trial]) -> None:
    turns = sum(len(trial.exchanges) for trial in trials)
    print_table(
        f"{len(trials)} simulated conversations",
        ("measure", "value"),
        [
            ("success", mean(float(trial.succeeded) for trial in trials)),
            ("wrong bookings", sum(len(trial.wrong_bookings) for trial in trials)),
            ("mean user turns", turns / len(trials)),
            ("turns worded by the corpus", sum(t.turns_from_corpus for t in trials) / turns),
        ],
    )
    goals = Counter((g.domain, g.books) for trial in trials for g in trial.goals)
    missed = Counter((g.domain, g.books) for trial in trials for g in trial.missed)
    print_table(
        "Goals",
        ("goal", "pursued", "reached"),
        (
            (f"{'book' if books else 'find'} {domain}", count, 1 - missed[domain, books] / count)
            for (domain, books), count in sorted(goals.items())
        ),
    )
