import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.errors import InputError
from balcao.knowledge_base import files

WORDS = ["não", "É", "AÇÃO", "pré-aviso", "5 €", "n.º", "«já»", "–", "à", "sim", ";", "\n", "“x”"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join),
    st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
)
def test_even_tiny_texts_come_out_as_typed(text, encoding):
    assert files.decode(text.replace("\n", "\r\n").encode(encoding), "f") == text


def test_one_accent_at_the_end_of_a_long_file_is_kept():
    text = "plain;text\n" * 5000 + "fim;não"
    assert files.decode(text.encode("cp1252"), "f") == files.decode(text.encode(), "f") == text


def test_binary_data_is_refused():
    with pytest.raises(InputError, match="Save it as UTF-8"):
        files.decode(b"PK\x03\x04\x00\x00\x81", "f")


def test_missing_file_and_folder_are_told_apart(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        files.read_text(tmp_path / "faq.csv")
    with pytest.raises(InputError, match="is not a file"):
        files.read_text(tmp_path)


def test_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "faq.csv").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 200 MB"):
        files.read_text(tmp_path / "faq.csv")


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_UNZIPPED_BYTES", "unzips to more"), ("MAX_ZIP_MEMBERS", "files")]
)
def test_zip_past_a_limit_is_refused_unread(tmp_path, monkeypatch, limit, message):
    monkeypatch.setattr(files, limit, 1)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a", "text")
        archive.writestr("b", "text")
    with pytest.raises(InputError, match=message), files.open_zip(tmp_path / "a.zip"):
        pass
