"""The speed benchmark's own parts. Nothing here is timed."""

from itertools import groupby

from benchmarks.speed import rounds
from benchmarks.speed.clients import Session
from benchmarks.speed.comparison import Row
from benchmarks.speed.report import Report


def test_each_table_is_printed_and_saved_as_it_comes(tmp_path, capsys):
    path = tmp_path / "peers.md"
    path.write_text("an earlier run")
    report, printed = Report(path), ""
    for name in ("Balcão", "stock"):
        report.add(name, ("work", "figure"), [("top-1", 0.5)])
        printed += capsys.readouterr().out
        assert name in printed
        assert path.read_text(encoding="utf-8") == printed


def test_systems_take_turns_and_each_gets_every_request(monkeypatch):
    monkeypatch.setattr(rounds, "SETTLE_SECONDS", 0)
    order = []

    def session(name):
        return Session(lambda request: order.append(name) or request, 0, None)

    requests = list(range(rounds.STRETCH + 1))
    timings = rounds.turns({name: session(name) for name in "ab"}, requests)
    assert [name for name, _ in groupby(order)] == list("abab")
    assert timings["a"].replies == timings["b"].replies == requests


def test_a_lead_is_less_time_or_a_higher_rate():
    assert Row("ms", "peer", 2, 6, 2).lead == Row("a second", "peer", 6, 2, 2, True).lead == 3
