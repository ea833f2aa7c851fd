"""Measures Balcão and each peer on the same inputs, one at a time."""

import json
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean, median
from typing import Any

from balcao.knowledge_base.downloads import fetch
from balcao.knowledge_base.retrieval.embedder import BASE
from benchmarks.speed import environments, rasa_project
from benchmarks.speed.clients import (
    Request,
    Timing,
    alternated,
    over_http,
    over_lines,
    timed,
    turns_a_second,
)
from benchmarks.speed.program import Program
from benchmarks.speed.workload import FIRST, FIRST_BOOKING, Workload, write_faq

BERT_BASE = "google-bert/bert-base-multilingual-cased"
CLIENTS = 32
LOAD_TURNS = 1500
STARTS = 3
BOOKING_TURNS = 100
_PEERS = Path(__file__).with_name("peers")


@dataclass(frozen=True)
class Figures:
    """What one system measured on the FAQ."""

    top1: float
    turn: Timing
    turns_a_second: float
    start_seconds: float
    megabytes: float
    new_faq_seconds: float
    lines: Program | None
    """The system over JSON lines, if it has them."""


def balcao(workload: Workload) -> Figures:
    folder = workload.folder("balcao")
    faq = ("--faq", write_faq(folder / "faq.csv", workload.entries))
    program = workload.balcao(folder, folder / "home")
    program.with_arguments("ask", "olá", "--sample").seconds()  # compiles the encoder, untimed
    shutil.rmtree(folder / "home" / "cache" / "faq")
    chat = program.with_arguments("chat", "--jsonl", *faq)
    with over_lines(chat, FIRST) as session:
        new_faq_seconds = session.first_reply_seconds

    def first_answer(reply: Any) -> str:
        candidates = reply["faq"]["candidates"] if reply["faq"] else []
        return candidates[0]["answer"] if candidates else ""

    server = program.with_arguments("serve", *faq, "--port")
    return _measure(workload, chat, server, first_answer, new_faq_seconds)


def stock(workload: Workload) -> Figures:
    folder = workload.folder("stock")
    entries = [
        {"questions": [e.question, *(v.text for v in e.variations)], "answer": e.answer}
        for e in workload.entries
    ]
    (folder / "faq.json").write_text(json.dumps(entries))
    (folder / "none.json").write_text(json.dumps(entries[:1]))
    python = environments.stock_python(workload.work)
    program = Program([python, _PEERS / "stock.py", BASE], folder)
    program.with_arguments("none.json", "none.faiss").seconds()  # downloads the model, untimed
    program = replace(program, environment={"HF_HUB_OFFLINE": "1"})
    program = program.with_arguments("faq.json", "index.faiss")
    with over_lines(program, FIRST) as session:
        new_faq_seconds = session.first_reply_seconds
    return _measure(workload, program, program, _first_text, new_faq_seconds)


def rasa(workload: Workload) -> Figures:
    folder = workload.folder("rasa")
    rasa_project.write_project(folder, workload.entries)
    python = environments.rasa_python(workload.work)
    program = Program([python, "-m", "rasa"], folder, rasa_project.ENVIRONMENT)
    training_seconds = program.with_arguments("train", *rasa_project.TRAINING_FLAGS).seconds()
    server = program.with_arguments("run", "--quiet", "--interface", "127.0.0.1", "--port")
    figures = _measure(workload, None, server, _first_text, training_seconds)
    return replace(figures, new_faq_seconds=training_seconds + figures.start_seconds)


def booking_turns(workload: Workload) -> tuple[Timing, Timing]:
    """Our whole turn and the paper's passes, on the test turns that have an active intent."""
    requests = workload.booking_requests(BOOKING_TURNS)
    folder = workload.folder("booking")
    questions = fetch(workload.settings, "multiwoz-pt/questionsv2.json").resolve()
    python = environments.stock_python(workload.work)
    programs = (
        workload.balcao(folder).with_arguments("chat", "--jsonl"),
        Program([python, _PEERS / "paper.py", BERT_BASE, questions], folder),
    )
    ours, paper = _side_by_side(programs, FIRST_BOOKING, requests)
    return ours, paper


def with_turns_over_lines(workload: Workload, figures: Mapping[str, Figures]) -> dict[str, Figures]:
    """Time the FAQ turn again, side by side, for the systems that have JSON lines."""
    programs = {name: own.lines for name, own in figures.items() if own.lines}
    requests = workload.faq_requests(len(workload.questions), "lines")
    turns = dict(zip(programs, _side_by_side(programs.values(), FIRST, requests), strict=True))
    return {name: replace(own, turn=turns.get(name, own.turn)) for name, own in figures.items()}


def _side_by_side(
    programs: Iterable[Program], first: Request, requests: Sequence[Request]
) -> list[Timing]:
    with ExitStack() as stack:
        return alternated([stack.enter_context(over_lines(p, first)) for p in programs], requests)


def _measure(
    workload: Workload,
    lines: Program | None,
    server: Program,
    first_answer: Callable[[Any], str],
    new_faq_seconds: float,
) -> Figures:
    """Its answers are read over JSON lines where the system has them, and else over REST."""
    requests = workload.faq_requests(len(workload.questions), "turn")
    starts = []
    for _ in range(STARTS - 1):
        with over_http(server, FIRST) as session:
            starts.append(session.first_reply_seconds)
    with over_http(server, FIRST) as session:
        starts.append(session.first_reply_seconds)
        turn = timed(session, requests)
        rate = turns_a_second(session.port, workload.faq_requests(LOAD_TURNS, "load"), CLIENTS)
        megabytes = session.megabytes()
    if lines:
        with over_lines(lines, FIRST) as session:
            turn = timed(session, requests)
    top1 = fmean(
        rasa_project.plain(first_answer(reply)) == rasa_project.plain(entry.answer)
        for reply, (_, entry) in zip(turn.replies, workload.questions, strict=True)
    )
    return Figures(top1, turn, rate, median(starts), megabytes, new_faq_seconds, lines)


def _first_text(reply: Sequence[dict[str, str]]) -> str:
    return reply[0]["text"] if reply else ""
