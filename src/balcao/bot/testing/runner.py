"""Plays a scripted conversation, up to the first step that fails."""

import time
from dataclasses import dataclass

from balcao.bot.messages import Button
from balcao.bot.reply import Reply
from balcao.bot.testing.checks import Mismatch, mismatches, plain
from balcao.bot.testing.sandbox import Sandbox
from balcao.bot.testing.scripts import Script, Step
from balcao.errors import InputError


@dataclass(frozen=True, slots=True)
class Exchange:
    user: str
    reply: Reply


@dataclass(frozen=True, slots=True)
class Outcome:
    script: Script
    exchanges: tuple[Exchange, ...]
    mismatches: tuple[Mismatch, ...]
    """Empty if the script passed."""
    step: int
    """The number of the last step played."""
    seconds: float


def run_script(sandbox: Sandbox, script: Script) -> Outcome:
    started = time.perf_counter()
    sandbox.reset()
    if script.case.now:
        sandbox.set_clock(script.case.now)
    player = _Player(sandbox)
    found: list[Mismatch] = []
    played = 0
    for step in script.case.steps:
        played += 1
        if found := player.play(step):
            break
    seconds = time.perf_counter() - started
    return Outcome(script, tuple(player.exchanges), tuple(found), played, seconds)


class _Player:
    def __init__(self, sandbox: Sandbox) -> None:
        self.exchanges: list[Exchange] = []
        self._sandbox = sandbox
        self._buttons: list[Button] = []

    def play(self, step: Step) -> list[Mismatch]:
        if step.now:
            self._sandbox.set_clock(step.now)
        if step.speaks and (problem := self._send(step)):
            return [problem]
        return list(mismatches(step, self.exchanges[-1].reply)) if step.checks else []

    def _send(self, step: Step) -> Mismatch | None:
        text = shown = step.user or ""
        if step.press:
            button = self._button(step.press)
            if button is None:
                titles = dict.fromkeys(button.title for button in self._buttons)
                return Mismatch("press", step.press, " | ".join(titles) or "no buttons so far")
            text, shown = button.payload, f"[{button.title}]"
        try:
            reply = self._sandbox.say(text, step.sender, step.kind)
        except InputError as error:
            return Mismatch("user", "a message that the bot accepts", str(error))
        self.exchanges.append(Exchange(shown, reply))
        self._buttons[:0] = [button for message in reply.messages for button in message.buttons]
        return None

    def _button(self, title: str) -> Button | None:
        """The latest button with this title, or else the latest whose title holds it."""
        holding = [button for button in self._buttons if plain(title) in plain(button.title)]
        return min(holding, key=lambda button: plain(button.title) != plain(title), default=None)
