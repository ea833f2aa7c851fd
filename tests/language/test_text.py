from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.language.text import clean, fold, key


def test_case_accents_and_punctuation_do_not_change_a_key():
    assert (
        key("  Quê-Bê,  RESTAURANTE!")
        == key("que\u0302 be restau\u200brante")
        == "que be restaurante"
    )


def test_clean_drops_control_characters_and_keeps_lines():
    assert clean("\x00ol\x1ba\u0301\nadeus\ud800\u202e ") == "olá\nadeus"


@settings(derandomize=True, max_examples=300)
@given(st.text(st.characters(codec="cp1252")))
def test_a_letter_folds_alike_whatever_stands_beside_it(text):
    assert fold(text) == fold(f"{text}👍")[:-1] == "".join(map(fold, text))


@settings(derandomize=True, max_examples=300)
@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(fold(text)) == len(text)


@settings(derandomize=True, max_examples=300)
@given(st.text(st.characters(max_codepoint=0x2100)))
def test_clean_text_stays_as_it_is(text):
    assert clean(clean(text)) == clean(text)
