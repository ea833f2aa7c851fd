import json

import pytest
from typer.testing import CliRunner

from balcao.bot.cli import build_app
from balcao.bot.store import Store
from balcao.errors import InputError
from balcao.knowledge_base.faq import read_faq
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
    with pytest.raises(InputError, match="already exists"):
        review("export", tmp_path / "museu.csv")
    assert (tmp_path / "museu.csv").read_text(encoding="utf-8") == museum.FAQ


@pytest.mark.parametrize("name", ["revisto.xlsx", "revisto.json", "revisto"])
def test_the_export_is_never_named_as_another_format(review, tmp_path, name):
    with pytest.raises(InputError, match=r"ends in \.csv"):
        review("export", tmp_path / name)
    assert not (tmp_path / name).exists()


def test_the_export_makes_its_folder_and_reads_back(review, tmp_path):
    file = tmp_path / "cópias" / "Revisto.CSV"
    assert review("export", file) == f"Wrote {file}.\n"
    assert [e.answer for e in read_faq(file)] == [
        e.answer for e in read_faq(tmp_path / "museu.csv")
    ]
