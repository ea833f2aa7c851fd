"""`balcao chat`: the bot in a terminal, or behind JSON lines."""

import sys
from functools import partial
from io import TextIOWrapper
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from balcao.bot.cli.jsonl import answer_lines, decode_line, read_lines, text_field
from balcao.bot.cli.options import with_settings
from balcao.bot.messages import Incoming
from balcao.errors import DownloadError, InputError
from balcao.progress import notify
from balcao.settings import Group, Settings

if TYPE_CHECKING:
    from balcao.bot.channels.terminal import Terminal
    from balcao.bot.engine import Bot


@with_settings(Group.DATA, Group.MODELS, Group.BOT, Group.STORE)
def chat(
    settings: Settings,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help='Read {"sender", "message"} lines; write one for each.')
    ] = False,
    sender: Annotated[
        str | None, typer.Option(help="Who is talking; by default your login name.")
    ] = None,
) -> None:
    """Talk to the bot."""
    from balcao.bot.channels.terminal import Terminal
    from balcao.bot.engine import Bot

    cast(TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    typing = not jsonl and sys.stdin.isatty() and sys.stdout.isatty()
    with Bot.open(_with_available_data(settings)) as bot:
        bot.start_upkeep(warm=typing)
        if jsonl:
            answer_lines(partial(_answer, bot, sender))
        elif typing:
            Terminal(bot, sender).converse()
        else:
            _answer_piped(Terminal(bot, sender))


def _with_available_data(settings: Settings) -> Settings:
    from balcao.knowledge_base.library import fetch_builtin

    try:
        fetch_builtin(settings)
    except DownloadError as error:
        notify(f"{error}\nGoing on with the sample pack: its answers and venues are examples.")
        return settings.model_copy(update={"sample": True})
    return settings


def _answer_piped(terminal: Terminal) -> None:
    for line in read_lines(sys.stdin.buffer):
        try:
            if not terminal.say(decode_line(line).rstrip("\r\n")):
                return
        except InputError as error:
            terminal.show_failure(error)


def _answer(bot: Bot, sender: str | None, request: dict[str, Any]) -> dict[str, Any]:
    request = {"sender": sender} | request
    message_id = None if request.get("message_id") is None else text_field(request, "message_id")
    incoming = Incoming(
        "jsonl", text_field(request, "sender"), text_field(request, "message"), "text", message_id
    )
    return bot.handle(incoming).as_json()
