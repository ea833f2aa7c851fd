"""Precision against coverage."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from balcao.errors import InputError, needs_extra
from balcao.knowledge_base.evaluation.metrics import (
    TARGET_PRECISION,
    Outcome,
    precision_by_coverage,
)

with needs_extra("eval"):
    from matplotlib import rc_context
    from matplotlib.figure import Figure


def plot_coverage(groups: Mapping[str, Sequence[Outcome]], path: Path) -> None:
    """A line for each group, with a dot where the bot's own threshold puts it."""
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    for name, outcomes in groups.items():
        coverage, precision = zip(*precision_by_coverage(outcomes), strict=True)
        (line,) = axes.plot(coverage, precision, label=f"{name} (n = {len(outcomes)})")
        if right := [outcome.right for outcome in outcomes if outcome.answered]:
            covered = [outcome.answered for outcome in outcomes if outcome.query.entry]
            spot = sum(covered) / max(len(covered), 1), sum(right) / len(right)
            axes.plot(*spot, "o", c=line.get_color())
    axes.axhline(TARGET_PRECISION, color="grey", linestyle=":", label="96% precision")
    axes.set(xlabel="Share of questions answered", ylabel="Share of answers that are right")
    axes.legend(loc="lower left")
    try:
        with rc_context({"svg.fonttype": "none", "svg.hashsalt": "balcao"}):
            figure.savefig(path)
    except ValueError as error:
        raise InputError(f"Cannot write {path}: {error}") from error
