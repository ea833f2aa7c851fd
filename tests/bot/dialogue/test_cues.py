import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.bot.dialogue.cues import Cue, scan

YESES = [
    "sim",
    "Siiim!",
    "ok",
    "pode ser",
    "Confirmo a reserva.",
    "sim, por favor",
    "tá bom, pode reservar",
    "Sim, está tudo certo, obrigada",
    "sim, reserva a mesa",
    "confirma lá",
    "isso mesmo 👍",
]
HEDGES = ["não", "mas", "se", "só", "talvez", "ainda", "espera", "outro", "amanhã", "5", "?", "👎"]


@pytest.mark.parametrize("text", YESES)
def test_an_explicit_yes(text):
    assert scan(text).is_plain_yes("restaurant")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "obrigado",
        "👍",
        "acho que sim",
        "não reserves",
        "Não, reserve",
        "sim, o hotel",
        "quero jantar",
        "quero outra",
        "pode cancelar",
        "a reserva",
        "sim para um",
    ],
)
def test_what_is_no_explicit_yes(text):
    assert not scan(text).is_plain_yes("restaurant")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(YESES), st.sampled_from(HEDGES), st.integers(0, 6))
def test_any_hedge_anywhere_spoils_a_yes(yes, hedge, position):
    words = yes.split()
    words.insert(position, hedge)
    assert not scan(" ".join(words)).is_plain_yes("restaurant")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=60))
def test_spans_are_in_order_and_within_the_text(text):
    edges = [edge for span in scan(text).spans for edge in (span.start, span.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        ("Deixa estar, já não quero.", Cue.DROP),
        ("deixa pra la", Cue.DROP),
        ("NÃO RESERVES AINDA", Cue.HOLD),
        ("quero falar com um atendente por favor", Cue.HUMAN),
        ("mostra outras opções", Cue.MORE),
    ],
)
def test_control_phrases(text, cue):
    said = scan(text)
    assert (said.whole, said.cues) == (True, {cue})


def test_the_opening_ends_with_a_clause():
    assert scan("Não, às 21h").opening.cues == {Cue.NO}
    assert scan("Não gosto de peixe").opening.cues == set()
