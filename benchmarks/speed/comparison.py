"""Measures Balcão beside its peers, then writes the tables and draws the plot."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from matplotlib.figure import Figure

from balcao.progress import notify
from benchmarks.speed import contenders, rounds
from benchmarks.speed.clients import Timing, over_http, over_lines
from benchmarks.speed.contenders import System
from benchmarks.speed.rasa_project import plain
from benchmarks.speed.report import Report
from benchmarks.speed.workload import FIRST, FIRST_BOOKING, Workload

OURS = "Balcão"
BOOKING_TURNS = 100
LOAD_TURNS = 6 * rounds.LOAD_STRETCH
_CONTENDERS = {OURS: contenders.balcao, "Rasa": contenders.rasa, "stock": contenders.stock}


@dataclass(frozen=True)
class Row:
    work: str
    peer: str
    ours: float
    theirs: float
    target: int
    """How many times better than the peer Balcão aims to be."""
    is_rate: bool = False

    @property
    def lead(self) -> float:
        return self.ours / self.theirs if self.is_rate else self.theirs / self.ours


def compare(workload: Workload, report: Report, plot: Path) -> None:
    rows = [*_faq_rows(workload, report), *_booking_rows(workload)]
    report.add(
        "Balcão against its peers",
        ("work", "peer", OURS, "peer's", "lead", "target"),
        (
            (r.work, r.peer, f"{r.ours:.1f}", f"{r.theirs:.1f}", f"{r.lead:.1f}x", f"{r.target}x")
            for r in rows
        ),
    )
    _draw(rows, plot)


def _faq_rows(workload: Workload, report: Report) -> Iterator[Row]:
    systems = {}
    for name, set_up in _CONTENDERS.items():
        notify(f"Giving {name} the FAQ...")
        systems[name] = set_up(workload)
    notify("Measuring FAQ turns...")
    servers = {name: system.server for name, system in systems.items()}
    programs = {name: system.lines for name, system in systems.items() if system.lines}
    count = len(workload.questions)
    with rounds.running(programs, over_lines, FIRST) as sessions:
        lines = rounds.turns(sessions, workload.faq_requests(count, "lines"))
    with rounds.running(servers, over_http, FIRST) as sessions:
        rest = rounds.turns(sessions, workload.faq_requests(count, "rest"))
        rates = rounds.rates(sessions, workload.faq_requests(LOAD_TURNS, "load"))
        megabytes = {name: session.megabytes() for name, session in sessions.items()}
    report.add(
        f"The same {count} unseen questions; a turn in ms, median / p95",
        ("system", "top-1", "JSON lines", "REST"),
        (
            (name, _top1(workload, system, (rest | lines)[name]), lines.get(name, ""), rest[name])
            for name, system in systems.items()
        ),
    )
    new_faq = {name: system.new_faq_seconds for name, system in systems.items()}
    yield from _rows("FAQ turn, median ms", _medians(lines), stock=2)
    yield from _rows("FAQ turn over REST, median ms", _medians(rest), stock=2, Rasa=2)
    yield from _rows("REST turns a second", rates, True, stock=2, Rasa=2)
    yield from _rows(
        "start to first reply, s", rounds.start_seconds(servers, FIRST), stock=3, Rasa=3
    )
    yield from _rows("resident memory, MB", megabytes, stock=2, Rasa=2)
    yield from _rows("new FAQ to first answer, s", new_faq, stock=2, Rasa=20)


def _booking_rows(workload: Workload) -> list[Row]:
    notify("Measuring booking turns...")
    with rounds.running(contenders.booking(workload), over_lines, FIRST_BOOKING) as sessions:
        timings = rounds.turns(sessions, workload.booking_requests(BOOKING_TURNS))
    return _rows("booking turn, median ms", _medians(timings), paper=30)


def _rows(
    work: str, figures: Mapping[str, float], is_rate: bool = False, **targets: int
) -> list[Row]:
    return [Row(work, p, figures[OURS], figures[p], goal, is_rate) for p, goal in targets.items()]


def _medians(timings: Mapping[str, Timing]) -> dict[str, float]:
    return {name: timing.median for name, timing in timings.items()}


def _top1(workload: Workload, system: System, timing: Timing) -> float:
    return fmean(
        plain(system.first_answer(reply)) == plain(entry.answer)
        for reply, (_, entry) in zip(timing.replies, workload.questions, strict=True)
    )


def _draw(rows: list[Row], path: Path) -> None:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    labels = [f"{row.work.partition(',')[0]}, against {row.peer}" for row in rows]
    bars = axes.barh(labels, [row.lead - 1 for row in rows], left=1, color="#2a7f62")
    axes.bar_label(bars, [f"{row.lead:.1f}x" for row in rows], padding=3)
    axes.plot([row.target for row in rows], labels, "k|", markersize=16, label="target")
    axes.set(xscale="log", xlabel="times better than the peer")
    axes.set_xlim(0.9, max(max(row.lead, row.target) for row in rows) * 2.2)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    axes.legend(frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
