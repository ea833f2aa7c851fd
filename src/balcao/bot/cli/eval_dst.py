"""`balcao eval dst`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from balcao.bot.cli.dialogues import TEST_FILE, Limit, TestFile, labelled_dialogues, track_all
from balcao.bot.cli.options import with_settings
from balcao.bot.cli.tables import print_table
from balcao.progress import tracked
from balcao.settings import DOMAINS, Group, Settings

if TYPE_CHECKING:
    from balcao.dst.belief import Belief
    from balcao.dst.dialogues import Dialogue
    from balcao.dst.scoring import Scores
    from balcao.knowledge_base.catalogue import Catalogue

_HEADLINE: dict[str, Callable[[Scores], float]] = {
    "strict JGA": lambda scores: scores.jga,
    "per-domain JGA": lambda scores: scores.domain_jga,
    "slot F1": lambda scores: scores.slot_f1,
    "intent weighted F1": lambda scores: scores.intent_f1,
}


@with_settings(Group.DATA, Group.MODELS)
def dst(
    settings: Settings,
    file: TestFile = None,
    robustness: Annotated[
        bool, typer.Option("--robustness", help="Also score with renamed places and noisy text.")
    ] = False,
    grid: Annotated[
        bool, typer.Option("--grid", help="The paper's intents by post-processing, on its tracker.")
    ] = False,
    limit: Limit = None,
) -> None:
    """Score a dialogue state tracker."""
    from balcao.dst.scoring import score
    from balcao.knowledge_base.library import load_catalogue

    dialogues = labelled_dialogues(settings, file, TEST_FILE)[:limit]
    catalogue = load_catalogue(settings)
    if grid:
        _print_grid(settings, catalogue, dialogues)
        return
    beliefs = _track_all(settings, catalogue, dialogues)
    _print_report(dialogues, beliefs)
    if robustness:
        _print_robustness(settings, catalogue, dialogues, score(dialogues, beliefs))


def _track_all(
    settings: Settings, catalogue: Catalogue, dialogues: Sequence[Dialogue]
) -> list[list[Belief]]:
    return list(tracked(track_all(settings, catalogue, dialogues), "Tracking", len(dialogues)))


def _print_report(dialogues: Sequence[Dialogue], beliefs: list[list[Belief]]) -> None:
    from balcao.dst.schema import INTENTS, SLOTS
    from balcao.dst.scoring import OUTCOMES, bootstrap, interval, score

    scores, resamples = score(dialogues, beliefs), bootstrap(dialogues, beliefs)

    def spread(measure: Callable[[Scores], float], *subject: str) -> str:
        ends = interval(resamples, measure, *subject)
        return " to ".join(f"{end:.3f}" for end in ends) if ends else "never occurs"

    def domain_row(domain: str) -> tuple[object, ...]:
        row = scores.of(domain)
        return domain, row.support, row.recall, spread(lambda s: s.of(domain).recall, domain)

    def intent_row(intent: str) -> tuple[object, ...]:
        row = scores.of(intent)
        ends = spread(lambda s: s.of(intent).f1, intent)
        return intent, row.support, row.precision, row.recall, row.f1, ends

    print_table(
        f"{len(dialogues)} dialogues, {scores.turns} user turns",
        ("measure", "value", "95% interval"),
        ((name, measure(scores), spread(measure)) for name, measure in _HEADLINE.items()),
    )
    print_table(
        "Each domain's own slots, on the turns where it is active",
        ("domain", "turns", "JGA", "95% interval"),
        (domain_row(domain) for domain in DOMAINS if scores.of(domain).support),
    )
    print_table(
        "Slots, counted on every turn",
        ("slot", *OUTCOMES, "F1"),
        ((s, *(scores.tally[s, o] for o in OUTCOMES), scores.of(s).f1) for s in SLOTS),
    )
    print_table(
        "Intents",
        ("intent", "turns", "precision", "recall", "F1", "95% interval"),
        map(intent_row, INTENTS),
    )


def _print_robustness(
    settings: Settings, catalogue: Catalogue, dialogues: Sequence[Dialogue], plain: Scores
) -> None:
    from balcao.dst.scoring import score
    from balcao.dst.variants import add_noise, rename_places

    variants = {
        "places renamed": rename_places(dialogues, catalogue),
        "lower case, no accents, typos": (add_noise(dialogues), catalogue),
    }
    rows = []
    for name, (changed, venues) in variants.items():
        scores = score(changed, _track_all(settings, venues, changed))
        rows.append((name, scores.jga, f"{scores.jga - plain.jga:+.3f}", scores.slot_f1))
    print_table("Changed dialogues", ("change", "strict JGA", "difference", "slot F1"), rows)


def _print_grid(settings: Settings, catalogue: Catalogue, dialogues: Sequence[Dialogue]) -> None:
    from balcao.dst.paper.experiments import grid
    from balcao.dst.paper.tracker import load_paper_tracker, read_options, recognizer

    tracker, recognize = load_paper_tracker(settings, catalogue), recognizer(settings, catalogue)
    print_table(
        f"The paper's pipeline with {read_options(settings).model}, {len(dialogues)} dialogues",
        ("intents", "post-processing", *_HEADLINE),
        (
            (intents, method, *(measure(scores) for measure in _HEADLINE.values()))
            for intents, method, scores in grid(tracker, recognize, dialogues)
        ),
    )
