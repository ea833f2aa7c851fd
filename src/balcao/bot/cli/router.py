"""`balcao train router` and `balcao eval router`."""

from pathlib import Path
from typing import Annotated

import typer

from balcao.bot.cli.dialogues import (
    TEST_FILE,
    TRAINING_FILE,
    TRAINING_HELP,
    TestFile,
    labelled_dialogues,
)
from balcao.bot.cli.options import Seed, with_settings
from balcao.bot.cli.tables import print_table
from balcao.errors import needs_extra
from balcao.progress import notify
from balcao.settings import Group, Settings


@with_settings(Group.DATA)
def train(
    settings: Settings,
    output: Annotated[Path, typer.Option(help="Where to write the weights.")] = Path(
        "router.safetensors"
    ),
    dialogues: Annotated[Path | None, typer.Option(help=TRAINING_HELP)] = None,
    seed: Seed = 0,
) -> None:
    """Train the model that routes a message to the FAQ, a booking, small talk or none."""
    with needs_extra("eval"):
        from balcao.bot.routing.training import train_router

    lessons = labelled_dialogues(settings, dialogues, TRAINING_FILE)
    train_router(settings, lessons, seed).save(output)
    notify(f"Wrote {output}. Use it with --router-weights {output}.")


@with_settings(Group.DATA, Group.MODELS)
def evaluate(
    settings: Settings,
    file: TestFile = None,
) -> None:
    """Score the router on the built-in FAQs, booking dialogues and out-of-domain text."""
    from balcao.bot.routing.evaluation import evaluate_router
    from balcao.bot.routing.model import ROUTES

    results = evaluate_router(settings, labelled_dialogues(settings, file, TEST_FILE))
    print_table(
        "Routes of unseen text. To decline is to neither answer nor take for a booking",
        ("text", "messages", "expected", "share", *ROUTES),
        [
            (
                result.trial.name,
                len(result.routings),
                result.trial.route or "decline",
                result.right,
                *(result.routes[route] for route in ROUTES),
            )
            for result in results
        ],
    )
