import pytest

from balcao.bot.dialogue.understanding.anecdotes import anecdotes


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Tenho 3 filhos", "Tenho 3 filhos"),
        ("a minha irmã tem dois netos.", "tem dois netos"),
        ("sou mãe de 4 meninas, somos 5", "mãe de 4 meninas"),
        ("tenho 3 filhos quero mesa para 4", "tenho 3 filhos"),
        ("olá, ontem jantei com 4 amigos e gostei", "ontem jantei com 4 amigos"),
        ("moro com 5 pessoas", "moro com 5 pessoas"),
        ("estou doente há 3 dias", "há 3 dias"),
    ],
)
def test_an_anecdote_ends_with_its_clause(text, told):
    assert [text[start:end] for start, end in anecdotes(text)] == [told]


@pytest.mark.parametrize(
    "text",
    [
        "tenho 6 convidados",
        "tenho 4 amigos para jantar",
        "tenho 2 filhos que também vêm",
        "eu e os meus 3 filhos",
        "jantar de trabalho com 4 colegas",
        "o grupo tem 5 pessoas",
        "moro na Rua Nova, 12",
        "estive a ver o das 9:15",
    ],
)
def test_what_bears_on_a_booking_is_none(text):
    assert anecdotes(text) == []
