import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import luhn
from stdnum.iso7064 import mod_97_10
from stdnum.pt import nif

from balcao.bot.masking import mask

seeded = settings(derandomize=True, deadline=None, max_examples=200)


def digits(count, first="0123456789"):
    rest = st.text("0123456789", min_size=count - 1, max_size=count - 1)
    return st.builds(str.__add__, st.sampled_from(first), rest)


def grouped(number, size, separator):
    return separator.join(re.findall(f".{{1,{size}}}", number))


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("pago com 4111 1111 1111 1111, pode ser?", "pago com [cartão], pode ser?"),
        ("4111-1111-1111-1111 12/28 123", "[cartão] 12/28 123"),
        ("somos 2 5555555555554444", "somos 2 [cartão]"),
        ("3782 822463 10005", "[cartão]"),
        ("o cartão é 4111 1111 1111 1112", "o cartão é [cartão]"),
        ("4111\u00a01111\u00a01111\u00a01111", "[cartão]"),
        ("４１１１１１１１１１１１１１１１", "[cartão]"),
        ("IBAN PT50 0002 0123 1234 5678 9015 4 para o reembolso", "IBAN [IBAN] para o reembolso"),
        ("pt50000201231234567890154", "[IBAN]"),
        ("PT50 0002 0123 1234 5678 9015 5", "[IBAN]"),
        ("IBANPT50000201231234567890154", "IBAN[IBAN]"),
        ("BR18 0036 0305 0000 1000 9795 493C 1 é o meu", "[IBAN] é o meu"),
        ("BR18 0036 0305 0000 1000 9795 493 C 1", "[IBAN]"),
        ("GB82 WEST 1234 5698 7654 32", "[IBAN]"),
        ("o iban é ES91 2100 0418 4502 0005 1333", "o iban é ES[IBAN]"),
        ("0002 0123 12345678901 54", "[IBAN]"),
        ("meu cpf eh 52998224725", "meu cpf eh [CPF]"),
        ("529.982.247-25", "[CPF]"),
        ("52998224725", "[CPF]"),
        ("529 982 247 25", "[CPF]"),
        ("111.222.333-44", "[CPF]"),
        ("CPF:12345678900.", "CPF:[CPF]."),
        ("123456789", "[NIF]"),
        ("PT501964843", "PT[NIF]"),
        ("fatura para 245 716 840 às 20:30", "fatura para [NIF] às 20:30"),
        ("contribuinte n.º 123.456.780", "contribuinte n.º [NIF]"),
        ("123456780 é o meu NIF", "[NIF] é o meu NIF"),
        ("nif 123456780 912345678", "nif [NIF] 912345678"),
        ("NIF 245716840, telefone 239857003", "NIF [NIF], telefone 239857003"),
        ("tlm 912345675 nif 245716840", "tlm 912345675 nif [NIF]"),
        ("nif 245716840 e 912345675", "nif [NIF] e 912345675"),
        ("123456789 501964843", "[NIF] [NIF]"),
        ("liguei por causa do 123456789", "liguei por causa do [NIF]"),
    ],
)
def test_numbers_are_masked(text, masked):
    assert mask(text) == masked
    assert mask(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "Mesa para 4 dia 16/10/2026 às 20:30",
        "de 16-10-2026 18-10-2026 2 pessoas",
        "Perdi o cartão em 12.03.2026",
        "Como peço o NIF? Decreto-Lei 10/2015, CAE 56101, 3000-123 Coimbra",
        "O limite do cartão é 10.000.000,00?",
        "912345675",
        "+351 239 857 003",
        "00351239857003",
        "o meu telefone é 239857003",
        "239857003 é o meu fixo",
        "(11) 98765-4321",
        "+55 11 98765-4321",
        "meu celular é 52998224725",
        "Não tenho NIF, o meu telemóvel é 912 345 678",
        "/reserva BC2D4F",
        "O NIF muda de 2023/2024 com 10.000.000 de faturação?",
        "+34 612345675",
    ],
)
def test_other_numbers_are_kept(text):
    assert mask(text) == text


def test_a_landline_that_passes_for_a_nif_is_kept_when_a_contact_was_asked_for():
    assert nif.is_valid("239857003")
    assert mask("Ana, 239857003") == "Ana, [NIF]"
    assert mask("Ana, 239857003", contact=True) == "Ana, 239857003"
    assert mask("Ana, NIF 239857003", contact=True) == "Ana, NIF [NIF]"
    assert mask("Ana, 4111111111111111", contact=True) == "Ana, [cartão]"


@seeded
@given(digits(15, "23456"), st.sampled_from(["", " ", "-", "."]), st.booleans())
def test_every_card_is_masked(start, separator, contact):
    card = grouped(start + luhn.calc_check_digit(start), 4, separator)
    assert mask(f"é o {card}, obrigado", contact) == "é o [cartão], obrigado"


@seeded
@given(digits(20), st.sampled_from(["ES", "es"]), st.sampled_from(["", " "]))
def test_every_iban_is_masked(account, country, separator):
    iban = grouped(country + mod_97_10.calc_check_digits(f"{account}ES") + account, 4, separator)
    assert mask(f"para {iban} se faz favor") == "para [IBAN] se faz favor"


@seeded
@given(digits(8, "1235"), st.sampled_from(["", " ", "."]))
def test_every_nif_is_masked(start, separator):
    assert mask(f"é {grouped(start + nif.calc_check_digit(start), 3, separator)}") == "é [NIF]"


@seeded
@given(
    st.sampled_from(["91", "96", "23", "+351 21", "119", "(21) 9", "+55 31 9"]),
    digits(8),
    st.sampled_from(["", " "]),
)
def test_every_phone_given_as_a_contact_is_kept(prefix, rest, separator):
    rest = rest if prefix.endswith("9") else rest[:7]
    text = f"Ana Silva {prefix}{rest[0]}{separator}{grouped(rest[1:], 3, separator)}"
    assert mask(text, contact=True) == text
