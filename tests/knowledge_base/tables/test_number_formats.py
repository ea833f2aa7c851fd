from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from balcao.knowledge_base.faq import read_faq
from balcao.knowledge_base.tables.number_formats import shown

CELLS = [
    (0.35, "0%", "35%"),
    (0.055, "0.00%", "5,50%"),
    (7.5, '#,##0.00\\ "€"', "7,50 €"),
    (1250, "#,##0.00\\ [$€-816];[Red]\\-#,##0.00\\ [$€-816]", "1250,00 €"),
    (-3, '"R$"\\ #,##0.00;[Red]\\-"R$"\\ #,##0.00', "-R$ 3,00"),
    (12, '_-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-;_-* "-"??\\ "€"_-;_-@_-', "12,00 €"),
    (2.675, "0.00", "2,68"),
    (-8.4316, "0.0000", "-8,4316"),
    (3, '0 "dias"', "3 dias"),
    (7, "000", "007"),
    (276332445, "General", "276332445"),
    (276332445, "000\\ 000\\ 000", "276332445"),
    (date(2027, 2, 1), "dd/mm/yyyy", "01/02/2027"),
    ("Grátis", "0%", "Grátis"),
    (False, "General", "Não"),
    (True, "0", "Sim"),
]


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = Workbook()
    book.active.append(["Capa"])
    sheet = book.create_sheet("Preços & horas")
    sheet["AA3"], sheet["AB3"] = "pergunta", "resposta"
    for row, (value, code, _) in enumerate(CELLS, 4):
        sheet[f"AA{row}"], sheet[f"AB{row}"] = f"Pergunta {row}?", value
        sheet[f"AB{row}"].number_format = code
    book.save(tmp_path / "faq.xlsx")
    assert [e.answer for e in read_faq(tmp_path / "faq.xlsx")] == [text for *_, text in CELLS]


@pytest.mark.parametrize("code", ["General", "@", "0.00E+00", "# ?/?", "#,##0,"])
def test_a_format_that_is_not_understood_changes_nothing(code):
    assert shown(1234.5, code) is None


@settings(derandomize=True, deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False), st.text('#0?,.%;"\\[]$€_* -', max_size=30))
def test_any_format_gives_digits_or_nothing(number, code):
    text = shown(number, code)
    assert text is None or any(map(str.isdigit, text))
