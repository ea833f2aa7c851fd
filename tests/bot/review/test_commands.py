import json

import pytest
from typer.testing import CliRunner

from balcao.bot.cli import build_app
from balcao.bot.store import Store
from tests.support import museum
from tests.support.databases import with_database


@pytest.fixture
def review(sample_settings, tmp_path):
    url = f"sqlite:///{tmp_path / 'balcao.db'}"
    with Store.open(with_database(sample_settings, url)) as store:
        museum.record(store, "quanto se paga para entrar", 2)
        museum.record(store, "quem ganhou o jogo")
    flags = ["--db", url, "--home", sample_settings.home, "--faq", museum.write_faq(tmp_path)]

    def run(*words):
        arguments = list(map(str, ["review", *words, *flags]))
        return CliRunner().invoke(build_app(arguments), arguments, catch_exceptions=False).stdout

    return run


def test_lists_decides_exports_and_undoes(review):
    price, game = map(json.loads, review("--jsonl").splitlines())
    assert (price["times"], price["entries"][0]["id"]) == (2, "bilhetes")
    assert len(review("--jsonl", "--top", 1).splitlines()) == 1
    review("attach", price["id"], "bilhetes")
    review("dismiss", game["id"])
    assert review() == ""
    assert review("decisions").splitlines() == [
        "1. Attached to entry bilhetes: Quanto custa o bilhete?",
        "    quanto se paga para entrar",
        "2. Wordings dismissed: 1",
    ]
    _, *rows = review("export", "--changed").splitlines()
    assert [row.split(",")[:2] for row in rows] == [
        ['"bilhetes"', '"Quanto custa o bilhete?"'],
        ['"bilhetes"', '"quanto se paga para entrar"'],
    ]
    review("undo", 2)
    assert json.loads(review("--jsonl")) == game


def test_the_export_never_overwrites_a_file(review, tmp_path):
    with pytest.raises(FileExistsError):
        review("export", tmp_path / "museu.csv")
    assert (tmp_path / "museu.csv").read_text(encoding="utf-8") == museum.FAQ
