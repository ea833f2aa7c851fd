"""The terminal channel. Its history is the stored transcript: masked, and erased with it."""

import getpass
import os
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from balcao.bot.dialogue.commands import MENU
from balcao.bot.engine import Bot
from balcao.bot.intake import MessageError
from balcao.bot.messages import Incoming, Message
from balcao.errors import BalcaoError, StoreError
from balcao.language.text import clean

CHANNEL = "terminal"
QUIT = "/sair"
HISTORY_TURNS = 200
WIDEST = 100

_HINT = f"/ajuda mostra o que sei fazer; {QUIT} ou Ctrl-D termina."
_FAILED = "Não consegui tratar esta mensagem."


class Terminal:
    def __init__(self, bot: Bot, sender: str | None = None) -> None:
        self._bot = bot
        self._sender = sender or _login_name()
        self._unsent = ""

    def converse(self) -> None:
        """Greet, then answer what is typed until /sair, Ctrl-D or Ctrl-C."""
        from prompt_toolkit.patch_stdout import patch_stdout

        print(f"{_HINT}\n")
        with suppress(EOFError, KeyboardInterrupt):
            text = "/start"
            while self.say(text):
                with patch_stdout():
                    text = self._prompt()
        print("Até breve!")

    def say(self, text: str) -> bool:
        """Take one turn and print the reply. False if the person is leaving."""
        if text.strip().lower() == QUIT:
            return False
        self._unsent = ""
        try:
            self.show(self._bot.handle(Incoming(CHANNEL, self._sender, text)).messages)
        except MessageError as error:
            self.show([Message(error.spoken)])
        except BalcaoError as error:
            self._unsent = text
            self.show_failure(error)
        return True

    def show_failure(self, error: BalcaoError) -> None:
        self.show([Message(f"{_FAILED} ({error})")])

    def show(self, messages: Sequence[Message]) -> None:
        width = min(shutil.get_terminal_size().columns - 1, WIDEST) if sys.stdout.isatty() else 0
        print(*_lines(self._bot.settings.name, messages, width), "", sep="\n", flush=True)

    def _prompt(self) -> str:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter
        from prompt_toolkit.history import InMemoryHistory
        from prompt_toolkit.shortcuts import CompleteStyle

        session: PromptSession[str] = PromptSession(
            history=InMemoryHistory(self._history()),
            completer=WordCompleter([*MENU, QUIT], sentence=True),
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,
        )
        return session.prompt("> ", default=self._unsent)

    def _history(self) -> list[str]:
        try:
            lines = self._bot.store.transcript(CHANNEL, self._sender, HISTORY_TURNS)
        except StoreError:
            return []  # the next turn reports it
        return [line.text for line in lines if line.text not in ("", "/start")]


def _lines(name: str, messages: Sequence[Message], width: int) -> Iterator[str]:
    """A reply, with its buttons numbered. Cleaning keeps stored text from driving the terminal."""
    numbers = count(1)
    for position, message in enumerate(messages):
        text = f"{name}: {message.text}" if position == 0 else message.text
        titles = {next(numbers): clean(button.title) for button in message.buttons}
        for line in clean(text).split("\n"):
            # An item of a list that is also a button takes the button's number, and shows once.
            number = next((n for n, t in titles.items() if f"{line}:".startswith(f"• {t}:")), None)
            if number:
                del titles[number]
                yield _wrap(f"  [{number}]{line[1:]}", width, indent="      ")
            else:
                yield _wrap(line, width)
        choices = [f"[{number}] {title}" for number, title in titles.items()]
        if choices and sum(len(choice) + 3 for choice in choices) < (width or WIDEST):
            choices = ["   ".join(choices)]
        for choice in choices:
            yield _wrap(f"  {choice}", width, indent="      ")


def _wrap(line: str, width: int, indent: str = "") -> str:
    """Links stay whole, so that they can be clicked."""
    if not width:
        return line
    return textwrap.fill(
        line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _login_name() -> str:
    try:
        return getpass.getuser()
    except KeyError, OSError:  # a container's user may have no name
        return str(os.getuid())
