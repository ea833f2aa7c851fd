"""`balcao train paper`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from balcao.bot.cli.dialogues import TRAINING_FILE, TRAINING_HELP, Limit, labelled_dialogues
from balcao.bot.cli.options import with_settings
from balcao.errors import InputError
from balcao.settings import Group, Settings


@with_settings(Group.DATA, Group.MODELS)
def paper(
    settings: Settings,
    output: Annotated[Path, typer.Argument(help="Folder to write; give it as --tracker-weights.")],
    dialogues: Annotated[Path | None, typer.Option(help=TRAINING_HELP)] = None,
    questions: Annotated[
        Literal["paper", "schema"], typer.Option(help="The authors' questions, or our own.")
    ] = "paper",
    postprocessing: Annotated[
        Literal["none", "levenshtein", "similarity"],
        typer.Option(help="How an answer becomes a valid value."),
    ] = "levenshtein",
    intents: Annotated[
        str, typer.Option(help="none, balcao (our classifier), or a Hub encoder to fine-tune.")
    ] = "balcao",
    epochs: Annotated[int, typer.Option(min=1, help="Epochs for that encoder.")] = 4,
    limit: Limit = None,
) -> None:
    """Tune the paper's pipeline. --tracker-model is bert, t5 or any Hub QA model."""
    from balcao.dst.paper.experiments import tune_thresholds
    from balcao.dst.paper.intents import IntentEncoder
    from balcao.dst.paper.options import INTENT_FOLDER, Options
    from balcao.dst.paper.readers import load_reader
    from balcao.dst.paper.tracker import read_options
    from balcao.dst.paper.wording import load_wording, postprocessor

    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file; name a folder.")
    output.mkdir(parents=True, exist_ok=True)
    training = labelled_dialogues(settings, dialogues, TRAINING_FILE)[:limit]
    options = Options(read_options(settings).model, questions, intents, postprocessing)
    reader, wording = load_reader(options.model), load_wording(settings, questions)
    if intents not in ("none", "balcao"):
        turns = [turn for dialogue in training for turn in dialogue.turns]
        IntentEncoder(intents).train(turns, epochs, output / INTENT_FOLDER)
        options = replace(options, intents="encoder")
    thresholds = tune_thresholds(reader, wording, postprocessor(wording, postprocessing), training)
    replace(options, thresholds=thresholds).save(output)
    print(f"Wrote {output}. Use it with: --tracker paper --tracker-weights {output}")
