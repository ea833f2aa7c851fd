"""Times a `chat --jsonl` turn as the FAQ, the catalogue, the conversation and the store grow."""

import csv
import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.library import load_entries
from balcao.language.text import key
from benchmarks.speed import history
from benchmarks.speed.clients import over_lines, timed
from benchmarks.speed.interfaces import report_turns
from benchmarks.speed.program import Program
from benchmarks.speed.report import Report
from benchmarks.speed.workload import FIRST, NOW, Workload, write_faq

FAQ_SIZES = (2_000, 20_000, 100_000)
ANSWER_CHARACTERS = 300
VENUES = 10_000
CONVERSATION = 1_000
STORED_TURNS = 1_000_000


def time_scale(workload: Workload, report: Report) -> None:
    starts = ((name, partial(over_lines, chat, FIRST)) for name, chat in _programs(workload))
    report_turns(workload, report, "with", starts)
    report.add(
        f"The {len(workload.questions)} unseen questions, in FAQs without variations",
        ("entries", "top-1", "answered", "precision"),
        [(f"{size:,}", *_accuracy(workload, size)) for size in FAQ_SIZES],
    )
    # The same messages in each stretch, so that only the length of the history differs.
    stretch = [*workload.faq_requests(50, ""), *workload.booking_requests(50)]
    requests = [{"sender": "talker", "message": request["message"]} for request in stretch]
    with over_lines(_chat(workload, workload.folder("conversation")), FIRST) as session:
        timings = [timed(session, requests) for _ in range(CONVERSATION // len(requests))]
    report.add(
        f"One conversation of {CONVERSATION:,} turns, in ms, median / p95",
        ("first 100", "last 100"),
        [(timings[0], timings[-1])],
    )


def _programs(workload: Workload) -> Iterator[tuple[str, Program]]:
    real = load_entries(workload.settings)
    for size in FAQ_SIZES:
        faq = write_faq(_faq_path(workload, size), _entries(real, size))
        folder = workload.folder(f"faq-{size}")
        yield f"{size:,} FAQ entries", _chat(workload, folder).with_arguments("--faq", faq)
    folder = workload.folder("venues")
    venues = _write_venues(folder / "venues.csv")
    yield f"{VENUES:,} venues", _chat(workload, folder).with_arguments("--venues", venues)
    yield "an empty database", _chat(workload, workload.folder("history"))
    folder = workload.folder("history")
    history.fill(folder / "balcao.db", STORED_TURNS, NOW)
    yield f"{STORED_TURNS:,} stored turns", _chat(workload, folder)


def _faq_path(workload: Workload, size: int) -> Path:
    workload.work.mkdir(parents=True, exist_ok=True)
    return workload.work / f"faq-{size}.csv"


def _accuracy(workload: Workload, size: int) -> tuple[float, float, float]:
    ask = workload.balcao(workload.folder("accuracy")).with_arguments("ask", "--jsonl")
    with over_lines(ask.with_arguments("--faq", _faq_path(workload, size)), FIRST) as session:
        replies = [session.send({"message": text}) for text, _ in workload.questions]
    right = [
        key(reply["candidates"][0]["answer"]) == key(entry.answer[:ANSWER_CHARACTERS])
        for reply, (_, entry) in zip(replies, workload.questions, strict=True)
    ]
    given = [ok for ok, reply in zip(right, replies, strict=True) if reply["decision"] == "answer"]
    return fmean(right), len(given) / len(right), fmean(given)


def _chat(workload: Workload, folder: Path) -> Program:
    return workload.balcao(folder).with_arguments("chat", "--jsonl")


def _entries(real: Sequence[Entry], size: int) -> Iterator[Entry]:
    """The real questions, then halves of them spliced, so that words stay as common as they are."""
    chance = random.Random(0)
    for number in range(size):
        first = real[number % len(real)]
        question = first.question
        if number >= len(real):
            head, tail = question.split()[:6], chance.choice(real).question.split()[-6:]
            question = " ".join([*head, *tail])
        yield Entry(str(number), question, first.answer[:ANSWER_CHARACTERS], first.source)


def _write_venues(path: Path) -> Path:
    chance = random.Random(0)
    syllables = [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeiou"]
    kinds = {"restaurante": "Tasca", "hotel": "Hotel", "atração": "Museu"}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("nome", "domínio", "zona", "gama de preços", "latitude", "longitude"))
        for _ in range(VENUES):
            domain, word = chance.choice(list(kinds.items()))
            name = "".join(chance.choices(syllables, k=4)).title()
            area = chance.choice(("centro", "norte", "sul", "este", "oeste"))
            price = chance.choice(("barato", "moderado", "caro"))
            place = f"{chance.uniform(40.1, 40.3):.5f}", f"{chance.uniform(-8.5, -8.3):.5f}"
            writer.writerow((f"{word} {name}", domain, area, price, *place))
    return path
