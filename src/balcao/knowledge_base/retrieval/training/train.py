"""The steps of `balcao train retriever`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from balcao.errors import InputError
from balcao.knowledge_base import library
from balcao.knowledge_base.augmentation import augment
from balcao.knowledge_base.entries import Entry, Variation
from balcao.knowledge_base.retrieval.building import heading
from balcao.knowledge_base.retrieval.embedder import Embedder, chosen_model
from balcao.knowledge_base.retrieval.scoring import Calibration, calibration_path
from balcao.knowledge_base.retrieval.training import material
from balcao.knowledge_base.retrieval.training.fitting import fit_domain, fit_entries
from balcao.knowledge_base.retrieval.training.plan import plan_trials
from balcao.knowledge_base.retrieval.training.thresholds import Guess, choose_thresholds, guesses
from balcao.knowledge_base.retrieval.training.trials import run_trial
from balcao.knowledge_base.retrieval.training.tuning import Recipe, tune
from balcao.language.finetune import use_threads
from balcao.progress import notify, tracked
from balcao.settings import Settings

MIN_ENTRIES = 2


def is_builtin(settings: Settings) -> bool:
    return not settings.faq and not settings.sample


def train_encoder(
    settings: Settings, recipe: Recipe, translators: Sequence[str], output: Path
) -> None:
    """Tune the base on the built-in FAQs, or the weights in use on an operator's own."""
    if is_builtin(settings):
        entries = [*material.tuning_entries(material.builtin_entries(settings))]
        entries += material.help_desks()
    else:
        entries = library.load_entries(settings)
    if len(entries) < MIN_ENTRIES:
        raise InputError(f"Training needs at least {MIN_ENTRIES} entries to tell apart.")
    use_threads(settings.threads)
    tuned = not is_builtin(settings)
    start = Embedder.load(settings, tuned)
    base, _ = chosen_model(settings, tuned)
    near_misses = {} if tuned else material.tuning_near_misses()
    tune(_augmented(entries, start, translators), near_misses, start, base, recipe, output)


def _augmented(
    entries: Sequence[Entry], embedder: Embedder, translators: Sequence[str]
) -> list[Entry]:
    sets = augment([heading(entry) for entry in entries], embedder.embed, translators)
    added = (
        (Variation(text, kind) for kind, texts in sets.items() if (text := texts[n]))
        for n in range(len(entries))
    )
    return [
        replace(e, variations=(*e.variations, *new)) for e, new in zip(entries, added, strict=True)
    ]


def calibrate(settings: Settings, weights: Path) -> tuple[Calibration, list[Guess]]:
    """Fit a calibration to the int8 model that these weights give, and store it beside them."""
    use_threads(settings.threads)
    embedder = Embedder.load(settings.model_copy(update={"retriever_weights": weights}))
    trials = list(plan_trials(material.builtin_entries(settings), material.chit_chat(settings)))
    outcomes = [o for trial in tracked(trials, "Trials") for o in run_trial(trial, embedder)]
    notify(f"Fitting the calibration to {len(outcomes):,} queries...")
    draft = replace(Calibration.beside(None), entries=fit_entries(outcomes))
    found = guesses(outcomes, draft)
    calibration = Calibration(draft.entries, fit_domain(outcomes), choose_thresholds(found))
    calibration.write(calibration_path(weights))
    return calibration, found
