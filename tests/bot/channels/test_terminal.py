"""Types into `balcao chat` through a real terminal."""

import re
from contextlib import contextmanager

import pexpect

from tests.support.person import BALCAO, objects, run

UP, HOME, BACKSPACE = "\x1b[A", "\x01", "\x7f"
READY = "\x1b[?2004h"  # the prompt turns bracketed paste on once it is reading keys
DONE = "\x1b[?2004l"


class Keyboard:
    def __init__(self, child):
        self.child = child
        self.greeting = self._until_prompt()

    def enter(self, keys):
        """Type a line and return the reply."""
        self.child.send(f"{keys}\r")
        self.child.expect_exact(DONE)
        return self._until_prompt()

    def ask(self, question):
        """The answer, after picking the first suggestion if there are any."""
        reply = self.enter(question)
        return reply if "👍" in reply else self.enter("1")

    def recall(self, text):
        self.child.send(UP)
        self.child.expect_exact(text)

    def leave(self, keys):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        farewell = self.child.before
        self.child.close()
        assert self.child.exitstatus == 0
        assert "Até breve" in farewell
        assert "Traceback" not in farewell

    def _until_prompt(self):
        self.child.expect_exact(READY)
        return " ".join(self.child.before.split())


@contextmanager
def terminal(environment, *flags):
    environment = environment | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    command = [*BALCAO[1:], "chat", *flags]
    with pexpect.spawn(BALCAO[0], command, env=environment, encoding="utf-8", timeout=600) as child:
        yield Keyboard(child)


def test_one_person_asks_books_quits_and_finds_the_booking(environment, mirror):
    with terminal(environment, "--mirror", str(mirror)) as keyboard:
        assert "Balcão:" in keyboard.greeting
        assert "Espaço Empresa" in keyboard.ask("Como posso registar uma empresa?")
        pix = keyboard.ask("O que é o Pix?")
        assert "Pix" in pix
        assert "bcb.gov.br" in pix
        summary = keyboard.enter("Quero reservar mesa no Sete para 2 pessoas na sexta às 20h")
        choice = re.search(r"\[(\d)\] Confirmar", summary)[1]
        booked = keyboard.enter(choice)
        keyboard.leave("\x04")
    [booking] = objects(run(environment, "bookings", "--jsonl"))
    assert (booking["name"], booking["date"]) == ("Sete Restaurante", "2026-10-16")
    assert booking["reference"] in booked
    with terminal(environment, "--mirror", str(mirror)) as keyboard:
        assert booking["reference"] in keyboard.enter("Quais são as minhas reservas?")
        keyboard.leave("/sair\r")


def test_editing_and_a_history_that_is_masked_kept_and_erased(environment):
    with terminal(environment, "--sample") as keyboard:
        assert "dados de exemplo" in keyboard.greeting
        assert "/recomecar" in keyboard.enter(f"ajudx{BACKSPACE}a{HOME}/")
        assert "vazia" in keyboard.enter("")
        listed = keyboard.enter("Procuro um restaurante no centro")
        second = re.search(r"\[2\] (.+?):", listed)[1]
        assert listed.count(second) == 1
        assert second in keyboard.enter("2")
        keyboard.enter("pago com 4111 1111 1111 1111")
        keyboard.leave("meio escrito\x03")
    with terminal(environment, "--sample") as keyboard:
        keyboard.recall("pago com [cartão]")
        keyboard.enter("")
        keyboard.enter("/esquecer")
        keyboard.enter("sim")
        assert "vazia" in keyboard.enter(UP)
        keyboard.leave("\x04")
