"""Runs the contenders in turn, then writes the table and draws the plot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from balcao.progress import notify
from benchmarks.speed import contenders
from benchmarks.speed.report import Report
from benchmarks.speed.workload import Workload


@dataclass(frozen=True)
class Measure:
    work: str
    read: Callable[[contenders.Figures], float]
    targets: Mapping[str, int]
    """How many times better than each peer Balcão aims to be."""
    is_rate: bool = False


_CONTENDERS = {"Balcão": contenders.balcao, "stock": contenders.stock, "Rasa": contenders.rasa}
_MEASURES = (
    Measure("FAQ turn, median ms", lambda f: f.turn.median, {"stock": 2, "Rasa": 2}),
    Measure(
        "REST turns a second", lambda f: f.turns_a_second, {"stock": 2, "Rasa": 2}, is_rate=True
    ),
    Measure("start to first reply, s", lambda f: f.start_seconds, {"stock": 3, "Rasa": 3}),
    Measure("resident memory, MB", lambda f: f.megabytes, {"stock": 2, "Rasa": 2}),
    Measure("new FAQ to first answer, s", lambda f: f.new_faq_seconds, {"stock": 2, "Rasa": 20}),
)
_BOOKING_TARGET = 30


@dataclass(frozen=True)
class Row:
    work: str
    peer: str
    ours: float
    theirs: float
    target: int
    is_rate: bool = False

    @property
    def lead(self) -> float:
        return self.ours / self.theirs if self.is_rate else self.theirs / self.ours


def compare(workload: Workload, report: Report, plot: Path) -> None:
    notify("Measuring booking turns...")
    ours, paper = contenders.booking_turns(workload)
    report.add("A booking turn in ms, median / p95", ("Balcão", "paper"), [(ours, paper)])
    figures = {}
    for name, measure in _CONTENDERS.items():
        notify(f"Measuring {name}...")
        figures[name] = own = measure(workload)
        cells = [(m.work, f"{m.read(own):.1f}") for m in _MEASURES]
        cells += [("FAQ turn, p95 ms", f"{own.turn.p95:.1f}"), ("top-1", f"{own.top1:.3f}")]
        report.add(name, ("work", "figure"), cells)
    figures = contenders.with_turns_over_lines(workload, figures)
    rows = [
        Row(m.work, peer, m.read(figures["Balcão"]), m.read(figures[peer]), target, m.is_rate)
        for m in _MEASURES
        for peer, target in m.targets.items()
    ]
    rows.append(Row("booking turn, median ms", "paper", ours.median, paper.median, _BOOKING_TARGET))
    report.add(
        "Balcão against its peers",
        ("work", "peer", "Balcão", "peer's", "lead", "target"),
        (
            (r.work, r.peer, f"{r.ours:.1f}", f"{r.theirs:.1f}", f"{r.lead:.1f}x", f"{r.target}x")
            for r in rows
        ),
    )
    report.add(
        f"The same {len(workload.questions)} unseen questions",
        ("system", "top-1", "median ms", "p95 ms"),
        ((n, f.top1, f"{f.turn.median:.1f}", f"{f.turn.p95:.1f}") for n, f in figures.items()),
    )
    _draw(rows, plot)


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
