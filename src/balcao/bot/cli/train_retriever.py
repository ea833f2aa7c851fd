"""`balcao train retriever`."""

from pathlib import Path
from typing import Annotated

import typer

from balcao.bot.cli.options import Seed, with_settings
from balcao.bot.cli.tables import print_table
from balcao.errors import InputError
from balcao.progress import notify
from balcao.settings import Group, Settings

_HEADER = ("FAQ", "queries", "top-1", "answered", "precision", "unanswerable, yet answered")


@with_settings(Group.DATA, Group.MODELS)
def retriever(
    settings: Settings,
    output: Annotated[Path, typer.Option(help="File to write.")] = Path("retriever.safetensors"),
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the entries.")] = 5,
    translator: Annotated[
        list[str] | None,
        typer.Option(help="Translation model for back-translation; repeat for the way back."),
    ] = None,
    calibrate_only: Annotated[
        bool,
        typer.Option(
            "--calibrate-only", help="Only refit the output's calibration, on the built-in FAQs."
        ),
    ] = False,
    seed: Seed = 0,
) -> None:
    """Tune the FAQ encoder on the built-in FAQs or your own. Run it again to resume."""
    from balcao.knowledge_base.retrieval.training import train
    from balcao.knowledge_base.retrieval.training.thresholds import report
    from balcao.knowledge_base.retrieval.training.tuning import Recipe

    if output.suffix != ".safetensors":
        raise InputError("The output's name must end in .safetensors.")
    if calibrate_only and not train.is_builtin(settings):
        raise InputError("A calibration is fitted on the built-in FAQs; leave out your own.")
    if not calibrate_only:
        train.train_encoder(settings, Recipe(epochs, seed=seed), translator or (), output)
    if train.is_builtin(settings):
        calibration, guesses = train.calibrate(settings, output)
        title = f"Calibration trials, answering from a chance of {calibration.thresholds.answer}"
        print_table(title, _HEADER, report(guesses, calibration.thresholds))
    notify(f"Wrote {output}. To use it, pass --retriever-weights {output}")
