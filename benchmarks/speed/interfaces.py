"""Times every interface on the built-in data, with short and longest-allowed messages."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from itertools import count

import psutil

from balcao.bot.cli.tables import print_table
from balcao.knowledge_base.downloads import fetch
from balcao.progress import notify
from benchmarks.speed.clients import Program, Request, Session, over_http, over_lines, timed
from benchmarks.speed.workload import FIRST, FIRST_BOOKING, TEST_DIALOGUES, Workload
from tests.support import bot_api, telegram_updates

Open = Callable[[], AbstractContextManager[Session]]


def time_interfaces(workload: Workload) -> None:
    program = workload.balcao(workload.folder("interfaces"))
    interfaces: dict[str, Open] = {
        "chat --jsonl": partial(over_lines, program.with_arguments("chat", "--jsonl"), FIRST),
        "ask --jsonl": partial(over_lines, program.with_arguments("ask", "--jsonl"), FIRST),
        "REST": partial(over_http, program.with_arguments("serve", "--port"), FIRST),
        "Telegram": partial(_over_telegram, program),
        "Rasa actions": partial(_over_actions, program),
    }
    print_turns(workload, "interface", interfaces.items())
    file = fetch(workload.settings, TEST_DIALOGUES).resolve()
    turns = sum(len(dialogue.turns) for dialogue in workload.dialogues)
    seconds = {name: program.with_arguments(name, file).seconds() for name in ("track", "replay")}
    print_table(
        f"A file of {turns:,} user turns, start-up included",
        ("command", "seconds", "ms a turn"),
        ((name, f"{s:.1f}", f"{s / turns * 1000:.1f}") for name, s in seconds.items()),
    )


def print_turns(workload: Workload, heading: str, starts: Iterable[tuple[str, Open]]) -> None:
    loads, rows = workload.loads(), []
    for name, start in starts:
        notify(f"Timing {name}...")
        with start() as session:  # builds the caches, untimed
            session.send(FIRST_BOOKING)
        with start() as session:
            timings = [timed(session, requests) for requests in loads.values()]
            seconds, megabytes = session.first_reply_seconds, session.megabytes()
        rows.append((name, *timings, f"{seconds:.1f}", f"{megabytes:.0f}"))
    print_table("A turn in ms, median / p95", (heading, *loads, "first reply, s", "MB"), rows)


@contextmanager
def _over_telegram(program: Program) -> Iterator[Session]:
    """From an update on a loopback Bot API server to the first message of its reply."""
    chats: dict[str, int] = {}
    replied, quiet_seconds = threading.Event(), 0.02
    with bot_api.BotApi() as api:
        api.on_sent = lambda *_: replied.set()

        def send(request: Request) -> None:
            chat = chats.setdefault(request["sender"], len(chats) + 1)
            api.push(telegram_updates.message(chat, request["message"]))
            if not replied.wait(bot_api.WAIT_SECONDS):
                raise program.failure()

        def settle() -> None:
            while replied.wait(quiet_seconds):  # the rest of the last reply
                replied.clear()

        flags = ("--telegram-api", api.url, "--telegram-token", bot_api.TOKEN)
        started = time.perf_counter()
        with program.with_arguments("telegram", *flags).running() as process:
            send(FIRST)
            seconds = time.perf_counter() - started
            yield Session(send, seconds, psutil.Process(process.pid), between=settle)


@contextmanager
def _over_actions(program: Program) -> Iterator[Session]:
    ids = count()

    def call(request: Request) -> Request:
        message = {"text": request["message"], "message_id": str(next(ids))}
        tracker = {"sender_id": request["sender"], "slots": {}, "events": []}
        return {
            "next_action": "action_balcao_reply",
            "tracker": tracker | {"latest_message": message},
            "domain": {"slots": {}},
            "version": "3.6.21",
        }

    with over_http(program.with_arguments("actions", "--port"), call(FIRST), "/webhook") as session:
        yield replace(session, send=lambda request: session.send(call(request)))
