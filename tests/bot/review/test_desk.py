import csv
import io

import numpy as np
import pytest

from balcao.bot.review import approvals
from balcao.bot.review.approvals import digest
from balcao.bot.review.desk import Desk
from balcao.bot.review.export import write_faq
from balcao.bot.review.groups import cluster, propose
from balcao.bot.store import Store
from balcao.errors import InputError
from balcao.knowledge_base.faq import read_faq
from balcao.knowledge_base.retrieval import Faq
from tests.support import museum
from tests.support.databases import with_database
from tests.support.museum import record
from tests.support.records import dump

PRICE = "quanto se paga para entrar"
PARKING = "têm estacionamento?"
FREE_PARKING = "tem estacionamento gratuito"


@pytest.fixture(scope="module")
def faq_file(tmp_path_factory):
    return museum.write_faq(tmp_path_factory.mktemp("museum"))


@pytest.fixture
def store(sample_settings, database_url, faq_file):
    settings = with_database(sample_settings, database_url, faq=[faq_file], sample=False)
    with Store.open(settings) as store:
        yield store


def desk(store, faq_file=None):
    """The desk as a new process would find it."""
    with store.read() as connection:
        additions = approvals.additions(connection)
    settings = store.settings.model_copy(update={"faq": [faq_file]} if faq_file else {})
    return Desk(store, Faq.open(settings, additions))


def listed(desk):
    return [[(w.text, w.times) for w in group.wordings] for group in desk.groups()]


def answer(desk, text):
    result = desk.faq.ask(text)
    return result.candidates[0].entry.answer if result.decision == "answer" else None


def test_groups_similar_misses_most_frequent_first(store):
    record(store, PRICE, 3)
    record(store, FREE_PARKING)
    record(store, PARKING, 2)
    record(store, "TEM  estacionamento")
    record(store, "???", 9)
    record(store, "Quanto custa o bilhete?", 9)
    record(store, "há visitas ao sábado", 9, "up", "visitas")
    assert listed(desk(store)) == [[(PARKING, 3), (FREE_PARKING, 1)], [(PRICE, 3)]]


def test_choices_and_votes_inform_the_operator_but_change_no_answer(store):
    before = desk(store).faq.ask(PARKING)
    record(store, PARKING, 50)
    record(store, PARKING, 50, "chosen", "loja")
    record(store, PARKING, 2, "down", "loja")
    after = desk(store)
    assert after.faq.ask(PARKING) == before
    (group,) = after.groups()
    first = propose(group, after.faq)[0]
    assert (group.times, first.entry.id, first.chosen, first.refused) == (50, "loja", 50, 2)


def test_a_decision_takes_effect_and_can_be_undone(store):
    record(store, PARKING)
    record(store, FREE_PARKING)
    revisions = []

    def note_revision():
        with store.read() as connection:
            revisions.append(approvals.revision(connection))

    note_revision()
    (group,) = desk(store).groups()
    number = desk(store).add([group.id], "Onde estaciono?", "Nas traseiras.")
    note_revision()
    assert answer(desk(store), FREE_PARKING) == "Nas traseiras."
    assert [entry.source for entry in desk(store).changed_entries()] == ["museu"]
    assert listed(desk(store)) == []

    with store.write() as connection:
        approvals.undo(connection, number)
        with pytest.raises(InputError, match="no decision"):
            approvals.undo(connection, number)
    note_revision()
    assert answer(desk(store), FREE_PARKING) is None
    assert desk(store).groups() == [group]
    assert revisions == sorted(set(revisions))
    assert "estacionamento" not in str(dump(store)["approvals"])


def test_an_attachment_follows_its_entry_through_a_reimport(store, tmp_path):
    record(store, PRICE)
    desk(store).attach([digest(PRICE)], "bilhetes")
    edited = museum.write_faq(tmp_path, museum.FAQ.replace("6 euros", "8 euros"))
    assert answer(desk(store, edited), PRICE) == "O bilhete custa 8 euros."

    kept = [line for line in museum.FAQ.splitlines() if not line.startswith("bilhetes")]
    without = desk(store, museum.write_faq(tmp_path, "\n".join(kept)))
    assert without.faq.entry("bilhetes") is None
    assert listed(without) == [[(PRICE, 1)]]


def test_a_wording_that_joins_a_listed_group_is_not_approved_unseen(store):
    record(store, PARKING, 2)
    record(store, FREE_PARKING)
    (shown,) = desk(store).groups()
    record(store, "têm estacionamento coberto?")
    assert len(desk(store).groups()) == 1
    with pytest.raises(InputError, match="has changed"):
        desk(store).attach([shown.id], "loja")


def test_dismissing_keeps_no_text_and_lasts(store):
    record(store, "sou a Ana Xavier")
    desk(store).dismiss([digest("sou a Ana Xavier")])
    store.forget("ana")
    assert "xavier" not in str(dump(store)).lower()
    record(store, "Sou a Ana Xavier!", sender="rui")
    assert listed(desk(store)) == []


def test_refuses_what_would_make_a_bad_entry(store):
    record(store, PRICE)
    opened, ids = desk(store), [digest(PRICE)]
    for act, cause in (
        (lambda: opened.attach(ids, "nenhuma"), "no entry"),
        (lambda: opened.attach([], "loja"), "at least one"),
        (lambda: opened.add(ids, "?", "Sim."), "question"),
        (lambda: opened.add(ids, "É pago?", " "), "answer"),
        (lambda: opened.add(ids, "É pago?", "Sim.", link="javascript:alert(1)"), "link"),
        (lambda: opened.add(ids, "quanto custa o bilhete", "Nada."), "already has"),
    ):
        with pytest.raises(InputError, match=cause):
            act()
    assert dump(store)["approvals"] == []


def test_the_export_reads_back_the_same_and_holds_no_formula(store, tmp_path):
    typed = [
        '=HYPERLINK("https://outro.example","preço")',
        "preço | custo; Valor?;=1+1",
        "@entrada",
    ]
    for text in [*typed, PARKING]:
        record(store, text)
    desk(store).attach([digest(text) for text in typed], "bilhetes")
    desk(store).add([digest(PARKING)], "Onde estaciono?", "- Nas traseiras\n- Na rua", "Câmara")
    entries = list(desk(store).faq.entries())
    write_faq(file := io.StringIO(), entries)

    cells = [cell for row in csv.reader(io.StringIO(file.getvalue())) for cell in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    exported = museum.write_faq(tmp_path, file.getvalue())
    assert read_faq(exported) == entries
    assert len(desk(store, exported).faq) == len(entries)


def test_a_chain_of_small_steps_does_not_join_two_subjects():
    angles = np.radians([0, 20, 40, 60])
    vectors = np.stack([np.cos(angles), np.sin(angles)], axis=1).astype(np.float32)
    assert cluster(vectors, np.cos(np.radians(25))) == [[0, 1], [2, 3]]
