"""Times every interface on the built-in data, with short and longest-allowed messages."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from itertools import count

import psutil
from sqlalchemy import make_url

from balcao.actions.database import Database
from balcao.knowledge_base.downloads import fetch
from balcao.progress import notify
from benchmarks.backlog import drains
from benchmarks.speed.clients import Request, Session, over_http, over_lines, timed
from benchmarks.speed.program import Program
from benchmarks.speed.report import Report
from benchmarks.speed.workload import FIRST, FIRST_BOOKING, TEST_DIALOGUES, Workload
from tests.support import bot_api, telegram_updates

Open = Callable[[], AbstractContextManager[Session]]


def time_interfaces(workload: Workload, report: Report) -> None:
    program = workload.balcao(workload.folder("interfaces"))
    interfaces: dict[str, Open] = {
        "chat --jsonl": partial(over_lines, program.with_arguments("chat", "--jsonl"), FIRST),
        "ask --jsonl": partial(over_lines, program.with_arguments("ask", "--jsonl"), FIRST),
        "REST": partial(over_http, program.with_arguments("serve", "--port"), FIRST),
        "Telegram": partial(_over_telegram, program),
        "Rasa actions": partial(_over_actions, program),
    }
    report_turns(workload, report, "interface", interfaces.items())
    file = fetch(workload.settings, TEST_DIALOGUES).resolve()
    turns = sum(len(dialogue.turns) for dialogue in workload.dialogues)
    seconds = {name: program.with_arguments(name, file).seconds() for name in ("track", "replay")}
    report.add(
        f"A file of {turns:,} user turns, start-up included",
        ("command", "seconds", "ms a turn"),
        ((name, f"{s:.1f}", f"{s / turns * 1000:.1f}") for name, s in seconds.items()),
    )


def report_turns(
    workload: Workload, report: Report, heading: str, starts: Iterable[tuple[str, Open]]
) -> None:
    loads, rows = workload.loads(), []
    header = (*loads, "first reply, s", "MB")
    for name, start in starts:
        notify(f"Timing {name}...")
        with start() as session:  # builds the caches, untimed
            timed(session, [FIRST_BOOKING])
        with start() as session:
            timings = [timed(session, requests) for requests in loads.values()]
            seconds, megabytes = session.first_reply_seconds, session.megabytes()
        cells = (*timings, f"{seconds:.1f}", f"{megabytes:.0f}")
        notify("; ".join(f"{what}: {cell}" for what, cell in zip(header, cells, strict=True)))
        rows.append((name, *cells))
    report.add("A turn in ms, median / p95", (heading, *header), rows)


@contextmanager
def _over_telegram(program: Program) -> Iterator[Session]:
    """From an update on a loopback Bot API server to the first message of its reply."""
    chats: dict[str, int] = {}
    replied = threading.Event()
    with bot_api.BotApi() as api, Database(make_url(program.environment["BALCAO_DB"])) as database:
        api.on_sent = lambda *_: replied.set()

        def send(request: Request) -> None:
            chat = chats.setdefault(request["sender"], len(chats) + 1)
            api.push(telegram_updates.message(chat, request["message"]))
            if not replied.wait(bot_api.WAIT_SECONDS):
                raise program.failure()

        def settle() -> None:
            """Wait for the rest of the last reply."""
            if not drains(database, pause_seconds=0.001):
                raise program.failure()
            replied.clear()

        flags = ("--telegram-api", api.url, "--telegram-token", bot_api.TOKEN)
        started = time.perf_counter()
        with program.with_arguments("telegram", *flags).running() as process:
            send(FIRST)
            seconds = time.perf_counter() - started
            yield Session(send, seconds, psutil.Process(process.pid), between=settle)
            settle()  # or the next start would wait for this process's hold on a reply to lapse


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
