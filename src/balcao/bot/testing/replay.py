"""Feeds a corpus's user turns through the whole bot, and compares its state with the labels."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from queue import SimpleQueue

from balcao.bot.reply import Reply
from balcao.bot.testing.reports import transcript
from balcao.bot.testing.runner import Exchange
from balcao.bot.testing.sandbox import Sandbox, open_sandbox
from balcao.dst.belief import Belief
from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.scoring import outcomes, score
from balcao.errors import InputError
from balcao.settings import Settings


@dataclass(frozen=True, slots=True)
class Replayed:
    dialogue: Dialogue
    replies: tuple[Reply, ...]

    @property
    def turns(self) -> Iterator[tuple[Turn, Reply]]:
        return zip(self.dialogue.turns, self.replies, strict=True)


def replay_all(
    settings: Settings, dialogues: Sequence[Dialogue], corpus_context: bool
) -> Iterator[Replayed]:
    """In order. Each thread has a database, so that no dialogue meets another's bookings."""
    count = min(settings.threads, len(dialogues))
    idle: SimpleQueue[Sandbox] = SimpleQueue()

    def replay(dialogue: Dialogue) -> Replayed:
        sandbox = idle.get()
        try:
            return replay_dialogue(sandbox, dialogue, corpus_context)
        finally:
            idle.put(sandbox)

    with ExitStack() as exits:
        for _ in range(count):
            idle.put(exits.enter_context(open_sandbox(settings)))
        yield from exits.enter_context(ThreadPoolExecutor(count)).map(replay, dialogues)


def replay_dialogue(sandbox: Sandbox, dialogue: Dialogue, corpus_context: bool) -> Replayed:
    """With `corpus_context`, each turn is read after the corpus's system turn, not the bot's."""
    sandbox.reset()
    replies = []
    for turn in dialogue.turns:
        system = turn.system if corpus_context else None
        try:
            replies.append(
                sandbox.say(turn.user, kind="text" if turn.user else "media", system=system)
            )
        except InputError as error:
            raise InputError(f"Dialogue {dialogue.id}, turn {turn.id}: {error}") from error
    return Replayed(dialogue, tuple(replies))


def describe(replayed: Replayed, corpus_context: bool) -> Iterator[str]:
    """Each turn, with its route and the bot's state against the labelled one."""
    for turn, reply in replayed.turns:
        if corpus_context and turn.system:
            yield f"corpus: {turn.system}"
        yield transcript([Exchange(turn.user, reply)])
        yield f"route: {reply.route}"
        for slot, outcome in sorted(outcomes(turn, reply.state).items()):
            line = f"{slot}: {reply.state.get(slot, 'not set')}"
            if outcome == "right" or not replayed.dialogue.labelled:
                yield f"  {line}"
            else:
                yield f"! {line} (gold: {turn.state.get(slot, 'not set')})"
        yield ""


def summarise(replays: Sequence[Replayed]) -> dict[str, int | float]:
    turns = [pair for replayed in replays for pair in replayed.turns]
    summary: dict[str, int | float] = {"dialogues": len(replays), "user turns": len(turns)}
    if routes := [reply.route for turn, reply in turns if turn.intents]:
        summary["turns with an intent routed to booking"] = routes.count("booking") / len(routes)
    if labelled := [replayed for replayed in replays if replayed.dialogue.labelled]:
        beliefs = [[Belief(slots=dict(reply.state)) for reply in r.replies] for r in labelled]
        scores = score([replayed.dialogue for replayed in labelled], beliefs)
        summary |= {"strict JGA": scores.jga, "slot F1": scores.slot_f1}
    summary["bookings made"] = sum(len(r.replies[-1].bookings) for r in replays if r.replies)
    return summary
