"""`balcao eval faq`, `source` and `bacen`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from balcao.bot.cli.approved import approved
from balcao.bot.cli.options import with_settings
from balcao.bot.cli.tables import print_table
from balcao.errors import InputError
from balcao.settings import Group, Settings

if TYPE_CHECKING:
    from balcao.knowledge_base.evaluation.metrics import Outcome, Table
    from balcao.knowledge_base.retrieval.embedder import Embedder

MAX_STRAYS = 1000


@with_settings(Group.DATA, Group.MODELS, Group.STORE)
def faq(
    settings: Settings,
    questions: Annotated[
        Path | None, typer.Argument(help="Your test questions, each with its entry's id.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw precision against coverage in this SVG or PNG.")
    ] = None,
) -> None:
    """Measure FAQ answers: on your test questions, your FAQ's variations, or AIA-BDE."""
    if plot:
        from balcao.knowledge_base.evaluation.plot import plot_coverage

    if questions or settings.faq or settings.sample:
        groups = _score_own(settings, questions)
    else:
        groups = _score_builtin(settings)
    if plot:
        plot_coverage(groups, plot)


@with_settings(Group.DATA, Group.MODELS)
def source(settings: Settings) -> None:
    """Measure the source classifier beside those of the AIA-BDE paper."""
    from balcao.bot.routing.corpora import subtitles
    from balcao.knowledge_base.evaluation.matching import paper_corpus
    from balcao.knowledge_base.evaluation.source import source_table

    _print([source_table(*paper_corpus(settings), subtitles(settings), *_embedders(settings))])


@with_settings(Group.DATA, Group.MODELS)
def bacen(
    settings: Settings,
    translator: Annotated[
        list[str] | None,
        typer.Option(help="Hub model for MAX_SIM and MIN_SIM; or twice, into English and back."),
    ] = None,
    cross_encoder: Annotated[
        str | None, typer.Option(help="Hub name or folder of a cross-encoder to rerank with.")
    ] = None,
) -> None:
    """Measure the BACEN paper's three tasks, with original and augmented questions."""
    from balcao.knowledge_base.downloads import fetch
    from balcao.knowledge_base.evaluation import bacen as tasks
    from balcao.knowledge_base.evaluation import rankers
    from balcao.knowledge_base.faq import read_faq
    from balcao.knowledge_base.library import BACEN_FAQ
    from balcao.knowledge_base.retrieval.rerank import CrossEncoder, MaxSim

    benchmark, entries = tasks.Benchmark.load(settings), read_faq(fetch(settings, BACEN_FAQ))
    plain, tuned = _embedders(settings)
    untuned: dict[str, rankers.Ranker] = {
        "BM25+": rankers.bm25_plus,
        "plain encoder": rankers.cosine(plain),
        "Balcão, untuned encoder": rankers.hybrid(plain),
    }
    methods = untuned | {
        "tuned encoder": rankers.cosine(tuned),
        "BM25+, then MaxSim": rankers.reranked(MaxSim(tuned).scores),
        "Balcão": rankers.hybrid(tuned),
    }
    if cross_encoder:
        scorer = CrossEncoder.load(settings, cross_encoder).scores
        methods["BM25+, then cross-encoder"] = rankers.reranked(scorer)
    asked = tasks.reword(benchmark.questions, plain, translator or ())
    _print(tasks.benchmark_tables(benchmark, asked, methods))
    asked = tasks.reword([entry.question for entry in entries], plain, translator or ())
    _print([tasks.search_table(entries, asked, untuned)])
    _print([tasks.category_table(entries, asked, plain)])


def _score_own(settings: Settings, questions: Path | None) -> dict[str, list[Outcome]]:
    from balcao.knowledge_base.evaluation import answering, own_questions
    from balcao.knowledge_base.evaluation.metrics import variation_queries
    from balcao.knowledge_base.evaluation.rankers import ask
    from balcao.knowledge_base.library import load_entries
    from balcao.knowledge_base.retrieval import Faq
    from balcao.knowledge_base.retrieval.embedder import Embedder

    if questions:
        reviewed = Faq.open(settings, approved(settings))
        queries = own_questions.read_questions(questions, list(reviewed.entries()))
        title, outcomes = "Test questions", ask(reviewed, queries)
    elif queries := variation_queries(entries := load_entries(settings)):
        title = "Variations, cross-validated"
        outcomes = answering.cross_validate(entries, queries, Embedder.load(settings))
    else:
        raise InputError("This FAQ has no variations to test with. Give a file of test questions.")
    groups = answering.by_kind(outcomes)
    _print([answering.answers_table(title, groups), *own_questions.detail_tables(outcomes)])
    return groups


def _score_builtin(settings: Settings) -> dict[str, list[Outcome]]:
    from balcao.bot.routing.corpora import assistant_requests, subtitles
    from balcao.knowledge_base.evaluation import answering, matching
    from balcao.knowledge_base.evaluation.metrics import variation_queries
    from balcao.knowledge_base.library import load_entries
    from balcao.knowledge_base.retrieval.parts import Part, part_of

    entries = load_entries(settings)
    plain, tuned = _embedders(settings)
    _print(matching.matching_tables(*matching.paper_corpus(settings), plain, tuned))
    queries = matching.unseen(variation_queries(entries))
    groups = answering.by_kind(answering.cross_validate(entries, queries, tuned))
    _print(
        [answering.answers_table(f"The shipped {len(entries):,} FAQs: unseen variations", groups)]
    )
    strays = {
        "film subtitles": subtitles(settings),
        "MASSIVE requests": assistant_requests(settings),
    }
    for name, texts in strays.items():
        unseen = [text for text in texts if part_of(text) is Part.TEST]
        strays[name] = unseen[:: len(unseen) // MAX_STRAYS + 1]
    _print([answering.refusals_table(entries, strays, tuned)])
    _print([answering.held_out_table(entries, {"untuned": plain, "tuned": tuned})])
    return groups


def _embedders(settings: Settings) -> tuple[Embedder, Embedder]:
    """The base encoder as published, and the one that the bot uses."""
    from balcao.knowledge_base.retrieval.embedder import Embedder

    return Embedder.load(settings, tuned=False), Embedder.load(settings)


def _print(tables: Iterable[Table]) -> None:
    for table in tables:
        print_table(table.title, table.header, table.rows)
