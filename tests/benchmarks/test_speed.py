"""The speed benchmark's own parts. Nothing here is timed."""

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
