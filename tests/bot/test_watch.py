import shutil
import time

import pytest

from balcao.bot.engine import Bot
from balcao.bot.review.approvals import Approval, record
from balcao.bot.store import Store
from balcao.bot.watch import Watcher
from balcao.errors import InputError
from balcao.knowledge_base.library import SAMPLE
from tests.support.databases import with_database
from tests.support.person import Person, text_of

QUESTION = "A que horas abre a piscina?"
PATIENCE = 60


def write_faq(path, answer):
    rows = f"1,{QUESTION},{answer}\n2,Onde posso estacionar?,No parque.\n"
    path.write_text(f"id,pergunta,resposta\n{rows}", encoding="utf-8")


@pytest.fixture
def faq(tmp_path):
    write_faq(tmp_path / "faq.csv", "Às nove.")
    return tmp_path / "faq.csv"


@pytest.fixture
def settings(sample_settings, tmp_path, faq):
    return with_database(sample_settings, f"sqlite:///{tmp_path}/b.db", sample=False, faq=[faq])


@pytest.fixture
def watcher(settings):
    with Store.open(settings) as store:
        yield Watcher(store)


def answer(watcher):
    return watcher.knowledge.faq.entry("1").answer


def test_a_running_bot_switches_to_an_edit_and_drops_no_turn(settings, faq):
    with Bot.open(settings) as bot:
        bot.start_upkeep()
        write_faq(faq, "Às dez.")
        deadline = time.monotonic() + PATIENCE
        while "Às dez." not in (said := text_of(Person(bot).say(QUESTION))):
            assert "Às nove." in said
            assert time.monotonic() < deadline


def test_a_file_that_is_still_changing_is_not_read(watcher, faq):
    for draft in ("À", "Às d", "Às dez."):
        write_faq(faq, draft)
        watcher.poll()
        assert answer(watcher) == "Às nove."
    watcher.poll()
    assert answer(watcher) == "Às dez."


@pytest.mark.parametrize("content", [None, "", "id,pergunta\n1,Sem resposta?\n"])
def test_a_bad_file_is_reported_once_and_changes_nothing(watcher, faq, content, caplog):
    faq.unlink() if content is None else faq.write_text(content)
    for _ in range(4):
        watcher.poll()
    with pytest.raises(InputError):
        watcher.reload()
    [warning] = caplog.messages
    assert "faq.csv" in warning
    assert answer(watcher) == "Às nove."
    write_faq(faq, "Às dez.")
    watcher.poll()
    watcher.poll()
    assert answer(watcher) == "Às dez."


def test_an_approval_made_in_another_process_is_picked_up(watcher, settings):
    with Store.open(settings) as other, other.write() as connection:
        record(connection, Approval("attach", ("quando posso ir nadar",), "1"))
    assert not watcher.knowledge.faq.is_stored("quando posso ir nadar")
    watcher.poll()
    assert watcher.knowledge.faq.is_stored("quando posso ir nadar")


def test_edited_venues_and_timetable_reach_the_dialogue(settings, tmp_path):
    venues, feed = tmp_path / "venues.csv", shutil.copytree(SAMPLE / "gtfs", tmp_path / "gtfs")
    venues.write_text("domain,name\nrestaurant,Casa Velha\n")
    own = settings.model_copy(update={"venues": [venues], "timetable": feed})
    with Bot.open(own) as bot:
        Person(bot, "rui").say("Quero reservar mesa no Casa Velha")
        venues.write_text("domain,name\nrestaurant,Casa Velha\nrestaurant,Forno Novo\n")
        stops = (feed / "stops.txt").read_text(encoding="utf-8")
        (feed / "stops.txt").write_text(stops.replace("Aveiro", "Ovar"), encoding="utf-8")
        bot.reload()
        table = Person(bot).say("Quero reservar mesa no Forno Novo")
        train = Person(bot, "eva").say("Preciso de um comboio de Coimbra para Ovar na sexta às 8h")
    assert table.state["restaurant-name"] == "Forno Novo"
    assert train.state["train-destination"] == "Ovar"
    assert train.messages[-1].buttons
