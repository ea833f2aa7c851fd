import json
import subprocess
import sys

import pytest

from balcao.bot.review.approvals import Approval, record
from balcao.bot.store import Store
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.settings import Settings
from tests.support.faqs import CAMPSITE, write_faq


@pytest.fixture
def balcao(environment, tmp_path):
    faq = write_faq(tmp_path / "campismo.csv", CAMPSITE)

    def run(*arguments, stdin="", **variables):
        command = [sys.executable, "-m", "balcao", *map(str, arguments), "--faq", str(faq)]
        return subprocess.run(
            command, input=stdin, env=environment | variables, capture_output=True, text=True
        )

    return run


def test_prints_the_answer_without_heavy_imports_or_a_new_database(balcao, tmp_path):
    balcao("ask", "olá")
    done = balcao("ask", "Quanto custa alugar uma tenda?", PYTHONPROFILEIMPORTTIME="1")
    assert "Decision: answer (campismo)" in done.stdout
    assert "Uma tenda custa 12 € por noite." in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"faiss", "torch", "sklearn", "scipy", "huggingface_hub"} == {"faiss"}
    assert not (tmp_path / "balcao.db").exists()


def test_each_line_gets_one_line_and_approvals_count(balcao, environment):
    with Store.open(Settings(db=environment["BALCAO_DB"])) as store, store.write() as connection:
        record(connection, Approval("attach", ("dá para assar sardinhas",), "fogo"))
    messages = ["dá para assar sardinhas?", "", "a" * 100_000, 7, "gosto muito de ti"]
    lines = [json.dumps({"message": message}) for message in messages]
    done = balcao("ask", "--jsonl", "--top", 5, stdin="\n".join(["{", *lines]))
    broken, attached, empty, long, number, stray = map(json.loads, done.stdout.splitlines())
    assert all(set(line) == {"error"} for line in (broken, empty, long, number))
    assert (attached["decision"], attached["candidates"][0]["id"]) == ("answer", "fogo")
    assert (stray["decision"], stray["source"], len(stray["candidates"])) == ("none", None, 5)


def test_needs_a_question(balcao):
    done = balcao("ask")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Give a question" in done.stderr


def test_training_on_own_faqs_goes_on_from_the_weights_in_use(balcao, tmp_path, home):
    pytest.importorskip("peft")
    weights = tmp_path / "own.safetensors"
    done = balcao("train", "retriever", "--epochs", 4, "--output", weights)
    assert done.returncode == 0, done.stderr
    before, after = (
        Embedder.load(Settings(home=home, retriever_weights=path)) for path in (None, weights)
    )

    def margin(embedder):
        questions = embedder.embed([entry.question for entry in CAMPSITE])
        cosines = questions @ embedder.embed([entry.answer for entry in CAMPSITE]).T
        return cosines.diagonal().mean() - cosines.mean()

    assert margin(after) > margin(before)
    assert before.encode_query("alugar tenda") @ after.encode_query("alugar tenda") > 0.9
