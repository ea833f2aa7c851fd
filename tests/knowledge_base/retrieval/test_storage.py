import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from balcao.errors import InputError
from balcao.knowledge_base import library
from balcao.knowledge_base.entries import Entry, Variation
from balcao.knowledge_base.retrieval import Decision, Faq
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.storage import KEPT_EDITIONS
from balcao.settings import Settings
from tests.support.faqs import CAMPSITE, write_faq


@pytest.fixture
def own(tmp_path, home, embedder):
    """An operator's FAQ, in a home that has the compiled models and no index."""
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "models").symlink_to(home / "cache" / "models")
    return Settings(home=tmp_path, faq=[write_faq(tmp_path / "campismo.csv", CAMPSITE)])


@pytest.fixture
def encoded(monkeypatch):
    texts = []
    encode = Embedder.encode
    monkeypatch.setattr(
        Embedder, "encode", lambda self, new: texts.extend(new) or encode(self, new)
    )
    return texts


def indexes(settings):
    return [path for path in (settings.cache / "faq").iterdir() if path.is_dir()]


def test_an_unchanged_file_is_not_read_again(own, monkeypatch):
    built = Faq.open(own).ask("preço da tenda")
    monkeypatch.delattr(library, "load_entries")
    assert Faq.open(own).ask("preço da tenda") == built


def test_only_an_edited_text_is_encoded_again(own, encoded):
    before = Faq.open(own)
    encoded.clear()
    stamp = own.faq[0].stat()
    edited = replace(CAMPSITE[1], answer="Uma tenda custa 15 € por noite.")
    write_faq(own.faq[0], [CAMPSITE[0], edited, *CAMPSITE[2:]])
    os.utime(own.faq[0], ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert Faq.open(own).entry(edited.id) == edited
    assert encoded == [edited.answer]
    assert before.entry(edited.id) == CAMPSITE[1]


def test_a_renamed_file_gives_its_new_name_as_the_source(own):
    Faq.open(own)
    moved = own.faq[0].rename(own.home / "parque.csv")
    assert list(Faq.open(own.model_copy(update={"faq": [moved]})).sources) == ["parque"]


def test_additions_extend_known_entries_and_add_new_ones(own):
    faq = Faq.open(
        own,
        [
            Entry("fogo", "", "", variations=(Variation("dá para assar sardinhas"),)),
            Entry("deleted", "", "", variations=(Variation("há piscina"),)),
            Entry("gelo", "Vendem gelo?", "Sim, no bar."),
        ],
    )
    result = faq.ask("Dá para assar sardinhas?")
    assert (result.decision, result.choices[0].entry.id) == (Decision.ANSWER, "fogo")
    assert faq.entry("gelo").answer == "Sim, no bar."
    assert faq.entry("deleted") is None
    assert not Faq.open(own).is_stored("dá para assar sardinhas")


@pytest.mark.parametrize("name", ["vectors.npy", "records.npy", "manifest.json"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[:50], lambda data: data[:200] + data[:199:-1]]
)
def test_a_damaged_index_is_built_again_with_one_notice(own, capsys, name, damage):
    expected = Faq.open(own).ask("preço da tenda")
    path = indexes(own)[0] / name
    path.write_bytes(damage(path.read_bytes()))
    assert Faq.open(own).ask("preço da tenda") == expected
    assert capsys.readouterr().err.count("is damaged") == 1


def test_old_editions_go_but_other_faqs_and_open_ones_keep_working(own):
    other = own.model_copy(update={"faq": [write_faq(own.home / "outra.csv", CAMPSITE[:3])]})
    Faq.open(other)
    (kept,) = indexes(own)
    oldest = Faq.open(own)
    for edition in range(KEPT_EDITIONS + 1):
        write_faq(own.faq[0], [*CAMPSITE, Entry("n", "Que edição é esta?", str(edition))])
        Faq.open(own)
    assert len(indexes(own)) == KEPT_EDITIONS + 1
    assert kept.exists()
    assert oldest.ask(CAMPSITE[0].question).choices[0].entry == CAMPSITE[0]


def test_an_index_that_nobody_opens_expires(own):
    Faq.open(own)
    (unused,) = indexes(own)
    for path in unused.parent.iterdir():
        os.utime(path, (0, 0))
    Faq.open(own.model_copy(update={"faq": [write_faq(own.home / "outra.csv", CAMPSITE[:3])]}))
    assert not list(unused.parent.glob(f"{unused.name}*"))


def test_simultaneous_first_runs_build_once(own, encoded):
    with ThreadPoolExecutor(3) as pool:
        assert [len(faq) for faq in pool.map(Faq.open, [own] * 3)] == [len(CAMPSITE)] * 3
    assert encoded.count(CAMPSITE[0].question) == 1


def test_a_file_saved_during_the_build_is_not_cached_as_its_old_self(own, monkeypatch):
    def save_then_read(settings, read=library.load_entries):
        write_faq(own.faq[0], CAMPSITE[:2])
        return read(settings)

    with monkeypatch.context() as patch, pytest.raises(InputError, match="changed while"):
        patch.setattr(library, "load_entries", save_then_read)
        Faq.open(own)
    write_faq(own.faq[0], CAMPSITE)
    assert len(Faq.open(own)) == len(CAMPSITE)


def test_a_missing_file_is_named_and_leaves_no_index(own):
    own.faq[0].unlink()
    with pytest.raises(InputError, match=r"campismo\.csv"):
        Faq.open(own)
    assert indexes(own) == []
