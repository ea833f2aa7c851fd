"""The `balcao` command. Only the module of the command being run is imported."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from balcao.bot.cli.help import Command, Commands
from balcao.errors import BalcaoError
from balcao.progress import notify

# The words of each command, and its function as "module:name" within this package.
COMMANDS = {
    "chat": "chat:chat",
    "ask": "ask:ask",
    "track": "track:track",
    "replay": "replay:replay",
    "test": "scripts:test",
    "serve": "servers:serve",
    "telegram": "servers:telegram",
    "actions": "servers:actions",
    "init": "init:init",
    "bookings": "bookings:show",
    "bookings confirm": "bookings:confirm",
    "bookings decline": "bookings:decline",
    "review": "review:show",
    "review attach": "review:attach",
    "review add": "review:add",
    "review dismiss": "review:dismiss",
    "review export": "review:export",
    "review decisions": "review:decisions",
    "review undo": "review:undo",
    "forget": "store:forget",
    "backup": "store:backup",
    "restore": "store:restore",
    "data": "data:show",
    "data refresh": "data:refresh",
    "data check": "data:check",
    "eval faq": "eval_faq:faq",
    "eval source": "eval_faq:source",
    "eval bacen": "eval_faq:bacen",
    "eval review": "eval_review:review",
    "eval dst": "eval_dst:dst",
    "eval router": "router:evaluate",
    "eval dialogue": "eval_dialogue:dialogue",
    "train retriever": "train_retriever:retriever",
    "train tracker": "train_tracker:tracker",
    "train paper": "train_paper:paper",
    "train router": "router:train",
}
GROUP_HELP = {
    "bookings": "List, export, confirm or decline bookings.",
    "review": "See the questions that went unanswered, and teach the bot their answers.",
    "data": "Show, refresh or check the data in use.",
    "eval": "Measure accuracy.",
    "train": "Train a model.",
}


def build_app(arguments: list[str]) -> typer.Typer:
    """The command that the arguments name, or every command if they name none."""
    named = [words for words in COMMANDS if arguments[: len(words.split())] == words.split()]
    if len(named) == 2:  # a group's bare command and one of its others
        named = named[1:]
    elif named and ("--help" in arguments or (arguments[1:] and arguments[1][:1] != "-")):
        named = [words for words in COMMANDS if f"{words} ".startswith(f"{named[0]} ")]
    app = typer.Typer(
        cls=Commands,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"max_content_width": 100},
    )
    app.callback()(_root)
    chosen = named or list(COMMANDS)
    names = dict.fromkeys(words.split()[0] for words in chosen if " " in words)
    groups = {n: typer.Typer(cls=Commands, help=GROUP_HELP[n], no_args_is_help=True) for n in names}
    for words in chosen:
        module, name = COMMANDS[words].split(":")
        function = getattr(import_module(f"{__name__}.{module}"), name)
        first, _, second = words.partition(" ")
        if second:
            groups[first].command(second, cls=Command)(function)
        elif first not in groups:
            app.command(first, cls=Command)(function)
        elif named:  # the group's help lists the options of its bare command
            groups[first].callback()(function)
    for name, group in groups.items():
        app.add_typer(group, name=name)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"balcao {version('balcao')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """A Portuguese chatbot that answers FAQs and takes bookings."""


def main() -> None:
    gc.set_threshold(50_000)  # at the default, collections take a fifth of the start-up time
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin after each product
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        build_app(sys.argv[1:])(prog_name="balcao")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (BalcaoError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            notify(f"Error: {error.filename}: {error.strerror}.")
        else:
            notify(f"Error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
