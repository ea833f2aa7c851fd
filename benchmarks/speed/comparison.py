"""Runs the contenders in turn, then prints the table and draws the plot."""

from dataclasses import dataclass
from pathlib import Path

from balcao.bot.cli.tables import print_table
from balcao.progress import notify
from benchmarks.speed import contenders
from benchmarks.speed.workload import Workload

# Each measure, how to read it, and how many times better than each peer Balcão aims to be.
_MEASURES = (
    ("FAQ turn, median ms", lambda f: f.turn.median, {"stock": 2, "Rasa": 2}),
    ("REST turns a second", lambda f: f.turns_a_second, {"stock": 2, "Rasa": 2}),
    ("start to first reply, s", lambda f: f.start_seconds, {"stock": 3, "Rasa": 3}),
    ("resident memory, MB", lambda f: f.megabytes, {"stock": 2, "Rasa": 2}),
    ("new FAQ to first answer, s", lambda f: f.new_faq_seconds, {"stock": 2, "Rasa": 20}),
)


@dataclass(frozen=True)
class Row:
    work: str
    peer: str
    ours: float
    theirs: float
    target: int

    @property
    def lead(self) -> float:
        return self.ours / self.theirs if "a second" in self.work else self.theirs / self.ours


def compare(workload: Workload, plot: Path) -> None:
    figures = {}
    for name, measure in (
        ("Balcão", contenders.balcao),
        ("stock", contenders.stock),
        ("Rasa", contenders.rasa),
    ):
        notify(f"Measuring {name}...")
        figures[name] = measure(workload)
    notify("Measuring booking turns...")
    ours, paper = contenders.booking_turns(workload)
    rows = [
        Row(work, peer, read(figures["Balcão"]), read(figures[peer]), target)
        for work, read, targets in _MEASURES
        for peer, target in targets.items()
    ]
    rows.append(Row("booking turn, median ms", "paper", ours.median, paper.median, 30))
    print_table(
        "Balcão against its peers",
        ("work", "peer", "Balcão", "peer's", "lead", "target"),
        (
            (r.work, r.peer, f"{r.ours:.1f}", f"{r.theirs:.1f}", f"{r.lead:.1f}x", f"{r.target}x")
            for r in rows
        ),
    )
    print_table(
        f"The same {len(workload.questions)} unseen questions",
        ("system", "top-1", "median ms", "p95 ms"),
        ((n, f.top1, f"{f.turn.median:.1f}", f"{f.turn.p95:.1f}") for n, f in figures.items()),
    )
    _draw(rows, plot)


def _draw(rows: list[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    labels = [f"{row.work.partition(',')[0]}, against {row.peer}" for row in rows]
    bars = axes.barh(labels, [row.lead - 1 for row in rows], left=1, color="#2a7f62")
    axes.bar_label(bars, [f"{row.lead:.1f}x" for row in rows], padding=3)
    axes.plot([row.target for row in rows], labels, "k|", markersize=16, label="target")
    axes.set(xscale="log", xlabel="times better than the peer")
    axes.set_xlim(0.9, max(max(row.lead, row.target) for row in rows) * 1.6)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    axes.legend(frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
