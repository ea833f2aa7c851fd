import subprocess
import sys

import pytest

from tests.support.tables import write_table


@pytest.fixture
def balcao(environment, tmp_path):
    """Runs in an empty folder that is also the mirror, so that nothing can be downloaded."""

    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "balcao", *arguments],
            env=environment | {"BALCAO_MIRROR": str(tmp_path)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

    return run


def test_data_shows_what_is_missing_and_refresh_names_the_remedy(balcao):
    assert "missing" in next(n for n in balcao("data").stdout.split("\n") if "cp/gtfs.zip" in n)
    refreshed = balcao("data", "refresh")
    assert refreshed.returncode == 1
    assert "BALCAO_MIRROR" in refreshed.stderr


def test_starter_folder_passes_the_check_and_keeps_existing_files(balcao, tmp_path):
    write_table(tmp_path / "questions.csv", [["mine"]])
    assert balcao("init").returncode == 0
    assert (tmp_path / "questions.csv").read_text() == "mine\n"
    checked = balcao("data", "check", "--venues", "venues.csv")
    assert checked.returncode == 0
    assert "FAQ entries: 3\nVenues: 3\n" in checked.stdout
    assert "exists already" in balcao("init").stderr


def test_check_names_the_entries_at_fault(balcao, tmp_path):
    rows = [
        ["id", "pergunta", "resposta"],
        ["a", "Há parque?", ""],
        ["b", "Qual é o prazo?", "Três dias."],
        ["c", "qual e o prazo", "Três dias."],
        ["d", "Como posso mudar a minha morada?", "No portal."],
        ["e", "Como é que posso mudar a minha morada?", "No balcão."],
    ]
    checked = balcao("data", "check", write_table(tmp_path / "f.csv", rows).name)
    _, empty, duplicates, _, confusable = checked.stdout.split("\n\n")
    assert checked.returncode == 1
    assert "Há parque? [f, id a]" in empty
    assert "id b]" in duplicates and "id c]" in duplicates
    assert "id d]" in confusable and "id e]" in confusable


def test_eval_scores_the_starter_questions_and_plots_them(balcao, tmp_path):
    balcao("init")
    scored = balcao("eval", "faq", "questions.csv", "--plot", "coverage.svg")
    row = next(line for line in scored.stdout.split("\n") if line.startswith("| all"))
    assert [cell.strip() for cell in row.split("|")[2:5]] == ["2", "1.000", "1.000"]
    assert "96% precision" in (tmp_path / "coverage.svg").read_text()
