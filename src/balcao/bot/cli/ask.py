"""`balcao ask`: the FAQ engine alone, without a conversation."""

from textwrap import indent
from typing import TYPE_CHECKING, Annotated

import typer

from balcao.bot.cli.approved import approved
from balcao.bot.cli.jsonl import answer_lines, text_field, write_line
from balcao.bot.cli.options import with_settings
from balcao.bot.messages import MAX_MESSAGE_CHARACTERS
from balcao.errors import InputError
from balcao.settings import Group, Settings

if TYPE_CHECKING:
    from balcao.knowledge_base.retrieval import FaqResult

MAX_TOP = 1000


@with_settings(Group.DATA, Group.MODELS, Group.STORE)
def ask(
    settings: Settings,
    question: Annotated[str | None, typer.Argument(help="Left out, --jsonl reads them.")] = None,
    top: Annotated[int, typer.Option(min=1, max=MAX_TOP, help="Candidates to list.")] = 3,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help='Write JSON; read a {"message"} from each input line.')
    ] = False,
) -> None:
    """Find the stored answer to a question."""
    from balcao.knowledge_base.retrieval import Faq

    if question is None and not jsonl:
        raise InputError("Give a question, or --jsonl to read questions from standard input.")
    faq = Faq.open(settings, approved(settings))

    def answer(text: str) -> FaqResult:
        if len(text) > MAX_MESSAGE_CHARACTERS:
            raise InputError(f"The question is longer than {MAX_MESSAGE_CHARACTERS:,} characters.")
        return faq.ask(text, top)

    if question is None:
        answer_lines(lambda request: answer(text_field(request, "message")).as_json())
    elif jsonl:
        write_line(answer(question).as_json())
    else:
        _show(answer(question))


def _show(result: FaqResult) -> None:
    from balcao.knowledge_base.retrieval import Decision

    print(f"Decision: {result.decision}" + (f" ({result.source})" if result.source else ""))
    for rank, candidate in enumerate(result.candidates, 1):
        entry = candidate.entry
        print(f"{rank}. {candidate.score:.2f}  {candidate.label}  [{entry.source}, id {entry.id}]")
        if rank == 1 and result.decision is Decision.ANSWER:
            print(indent(entry.answer, "   "))
