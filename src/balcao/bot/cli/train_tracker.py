"""`balcao train tracker`."""

from pathlib import Path
from typing import Annotated

import typer

from balcao.bot.cli.dialogues import TRAINING_FILE, TRAINING_HELP, labelled_dialogues, track_all
from balcao.bot.cli.options import Seed, with_settings
from balcao.bot.cli.tables import print_table
from balcao.dst.training.recipe import Recipe, split
from balcao.progress import notify
from balcao.settings import Group, Settings


@with_settings(Group.DATA, Group.MODELS)
def tracker(
    settings: Settings,
    file: Annotated[Path | None, typer.Argument(help=TRAINING_HELP)] = None,
    output: Annotated[Path, typer.Option(help="File to write.")] = Path("tracker.safetensors"),
    validation: Annotated[
        float, typer.Option(min=0, max=0.5, help="Share of the dialogues to hold out and score.")
    ] = 0.0,
    epochs: Annotated[
        int, typer.Option(min=1, help="Epochs; each ends with a checkpoint.")
    ] = Recipe.epochs,
    rounds: Annotated[int, typer.Option(min=1, help="Rounds of 12 batches an epoch.")] = (
        Recipe.rounds
    ),
    batch_size: Annotated[int, typer.Option(min=1, help="Turns a batch.")] = Recipe.batch_size,
    rate: Annotated[float, typer.Option(min=0, help="Peak learning rate.")] = Recipe.rate,
    english: Annotated[
        float, typer.Option(min=0, max=1, help="Share of English turns, if the mirror has them.")
    ] = Recipe.english_share,
    written: Annotated[
        float, typer.Option(min=0, max=1, help="Share of turns from model-written dialogues.")
    ] = Recipe.written_share,
    chat: Annotated[
        float, typer.Option(min=0, max=1, help="Share of generated chat turns.")
    ] = Recipe.chat_share,
    seed: Seed = Recipe.seed,
) -> None:
    """Train the dialogue state tracker. Run it again to resume after an interruption."""
    from balcao.dst.scoring import score
    from balcao.dst.training.train import train_tracker
    from balcao.knowledge_base.library import load_catalogue

    recipe = Recipe(
        base=settings.tracker_model or Recipe.base,
        epochs=epochs,
        rounds=rounds,
        batch_size=batch_size,
        rate=rate,
        english_share=0.0 if settings.sample else english,
        written_share=written,
        chat_share=chat,
        seed=seed,
    )
    taught, held_out = split(labelled_dialogues(settings, file, TRAINING_FILE), validation)
    catalogue = load_catalogue(settings)
    train_tracker(settings, taught, catalogue, recipe, output)
    notify(f"Wrote {output}. To use it, pass --tracker-weights {output}")
    if held_out:
        trained = settings.model_copy(update={"tracker": "balcao", "tracker_weights": output})
        scores = score(held_out, list(track_all(trained, catalogue, held_out)))
        print_table(
            f"{len(held_out)} validation dialogues",
            ("strict JGA", "slot F1", "intent weighted F1"),
            [(scores.jga, scores.slot_f1, scores.intent_f1)],
        )
