"""Sets up Balcão and each peer on the same inputs."""

import json
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from balcao.knowledge_base.downloads import fetch
from balcao.knowledge_base.retrieval.embedder import BASE
from benchmarks.speed import environments, rasa_project
from benchmarks.speed.clients import over_http, over_lines
from benchmarks.speed.program import Program
from benchmarks.speed.workload import FIRST, Workload, write_faq

BERT_BASE = "google-bert/bert-base-multilingual-cased"
_PEERS = Path(__file__).with_name("peers")


@dataclass(frozen=True)
class System:
    """An FAQ bot that has read the FAQ."""

    server: Program
    lines: Program | None
    """The same over JSON lines, if it has them."""
    first_answer: Callable[[Any], str]
    """Reads a reply that came over JSON lines or, failing those, REST."""
    new_faq_seconds: float


def balcao(workload: Workload) -> System:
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
    return System(server, chat, first_answer, new_faq_seconds)


def stock(workload: Workload) -> System:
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
    return System(program, program, _first_text, new_faq_seconds)


def rasa(workload: Workload) -> System:
    folder = workload.folder("rasa")
    rasa_project.write_project(folder, workload.entries)
    python = environments.rasa_python(workload.work)
    program = Program([python, "-m", "rasa"], folder, rasa_project.ENVIRONMENT)
    training_seconds = program.with_arguments("train", *rasa_project.TRAINING_FLAGS).seconds()
    server = program.with_arguments("run", "--quiet", "--interface", "127.0.0.1", "--port")
    with over_http(server, FIRST) as session:
        return System(server, None, _first_text, training_seconds + session.first_reply_seconds)


def booking(workload: Workload) -> dict[str, Program]:
    """The whole bot, and the passes of the tracker paper's pipeline."""
    folder = workload.folder("booking")
    questions = fetch(workload.settings, "multiwoz-pt/questionsv2.json").resolve()
    python = environments.stock_python(workload.work)
    return {
        "Balcão": workload.balcao(folder).with_arguments("chat", "--jsonl"),
        "paper": Program([python, _PEERS / "paper.py", BERT_BASE, questions], folder),
    }


def _first_text(reply: Sequence[dict[str, str]]) -> str:
    return reply[0]["text"] if reply else ""
