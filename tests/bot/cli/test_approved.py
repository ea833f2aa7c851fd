from balcao.bot.review.approvals import Approval, record
from balcao.bot.store import Store
from balcao.settings import Settings
from tests.support import museum
from tests.support.person import run
from tests.support.tables import write_table


def test_test_questions_are_scored_with_what_review_added(environment, tmp_path):
    parking = Approval("add", ("há parque?",), "parque", "Onde estaciono?", "Nas traseiras.")
    with Store.open(Settings(db=environment["BALCAO_DB"])) as store, store.write() as connection:
        record(connection, parking)
    write_table(questions := tmp_path / "mine.csv", [["pergunta", "id"], ["há parque?", "parque"]])
    scored = run(environment, "eval", "faq", questions, "--faq", museum.write_faq(tmp_path))
    assert scored.returncode == 0, scored.stderr
    assert "To look at" not in scored.stdout
