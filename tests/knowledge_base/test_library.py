import re
from collections import Counter
from datetime import date

import pytest

from balcao.dst.dialogues import read_dialogues
from balcao.errors import InputError
from balcao.knowledge_base import library
from balcao.settings import Settings
from tests.support.tables import write_text

FAQ = "id,pergunta,resposta\npix,Prazo?,Três dias.\n2,Preço?,\n"


@pytest.fixture
def own(tmp_path):
    """Settings with an operator's FAQ, whose empty mirror makes any download fail."""
    faq = [write_text(tmp_path / "loja.csv", FAQ)]
    return lambda **more: Settings(home=tmp_path, mirror=str(tmp_path), faq=faq, **more)


def test_own_faq_alone_is_a_pure_faq_bot(own, capsys):
    settings = own()
    library.fetch_builtin(settings)
    assert [entry.id for entry in library.load_entries(settings)] == ["pix"]
    assert "lack of an answer: 1" in capsys.readouterr().err
    assert library.load_catalogue(settings).venues == ()
    assert library.load_timetable(settings) is None
    assert library.watched_paths(settings) == settings.faq


def test_own_ids_win_beside_packaged_ones(own):
    entries = {entry.id: entry for entry in library.load_entries(own(sample=True, builtin=True))}
    assert (entries["pix"].question, entries["faq:pix"].question) == ("Prazo?", "O que é o Pix?")


def test_own_venues_and_chosen_domains(own, tmp_path):
    venues = [write_text(tmp_path / "v.csv", "nome,tipo\nSol,hotel\nLua,restaurante\n")]
    settings = own(venues=venues, timetable=library.SAMPLE / "gtfs", domains=["hotel"])
    assert [venue.name for venue in library.load_catalogue(settings).venues] == ["Sol"]
    assert library.load_timetable(settings) is None


def test_damaged_download_names_the_remedy(tmp_path):
    for name in (library.AIA_BDE, library.BACEN_FAQ):
        (tmp_path / "data" / name).parent.mkdir(parents=True)
        write_text(tmp_path / "data" / name, "damaged")
    with pytest.raises(InputError, match="balcao data refresh"):
        library.load_entries(Settings(home=tmp_path, mirror=str(tmp_path / "data")))


def test_sample_pack_is_whole(sample_settings):
    catalogue = library.load_catalogue(sample_settings)
    assert (len(library.load_entries(sample_settings)), len(catalogue.venues)) == (60, 30)
    assert library.load_timetable(sample_settings).journeys("Fátima", "Figueira", date(2050, 1, 1))
    dialogues = read_dialogues(library.SAMPLE / "dialogues.json")
    places = {
        value
        for dialogue in dialogues
        for slot, value in dialogue.turns[-1].state.items()
        if slot.endswith(("name", "departure", "destination"))
    }
    assert len(dialogues) == 10
    assert places <= {*(venue.name for venue in catalogue.venues), *catalogue.stations}


def test_real_faqs_are_readable_text(real_settings):
    entries = library.load_entries(real_settings)
    assert Counter(entry.source == "BACEN" for entry in entries)[False] == 855
    assert all(source.service and source.link for source in library.load_sources(entries).values())
    markup = re.compile(r"</?(div|p|br|a|span)\b|&#?\w+;|\u200b|\(/|file:")
    assert [entry.id for entry in entries if markup.search(entry.answer)] == []


def test_real_catalogue_and_its_stations(real_settings):
    catalogue = library.load_catalogue(real_settings)
    timetable = library.load_timetable(real_settings)
    assert {"multiple sports", "boat", "nightclub"} <= {venue.type for venue in catalogue.venues}
    assert not any(
        value == "?" for venue in catalogue.venues for value in (venue.phone, venue.hours)
    )
    assert len({timetable.station(name) for name in catalogue.stations} - {None}) == 13
    assert timetable.station("Coimbra") == "Coimbra-B"
    for name in set(catalogue.stations) - {"Coimbra"}:
        assert timetable.journeys("Coimbra", name, date(2026, 10, 13))
