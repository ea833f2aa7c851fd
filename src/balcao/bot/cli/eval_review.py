"""`balcao eval review`."""

from typing import Annotated

import typer

from balcao.bot.cli.options import with_settings
from balcao.bot.cli.tables import print_table
from balcao.settings import Group, Settings


@with_settings(Group.DATA, Group.MODELS)
def review(
    settings: Settings,
    rounds: Annotated[int, typer.Option(min=1, help="Random halvings to average over.")] = 5,
) -> None:
    """Simulate review on AIA-BDE: approve half of the missed variations, score the other half."""
    from balcao.bot.review.simulation import MEASURES, simulate_review
    from balcao.knowledge_base.downloads import fetch
    from balcao.knowledge_base.faq import read_faq
    from balcao.knowledge_base.library import AIA_BDE
    from balcao.knowledge_base.retrieval.embedder import Embedder

    entries = [entry for entry in read_faq(fetch(settings, AIA_BDE)) if entry.answer]
    effects = simulate_review(entries, Embedder.load(settings), rounds)
    print_table(
        f"Review on AIA-BDE: before → after, mean of {rounds} random halvings",
        ("variations", "n", "answered right", "answered wrong", "right entry first"),
        (
            (name, e.questions, *(f"{e.before[m]:.3f} → {e.after[m]:.3f}" for m in MEASURES))
            for name, e in effects.items()
        ),
    )
