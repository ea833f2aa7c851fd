import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.errors import InputError
from balcao.knowledge_base import tables
from balcao.knowledge_base.tables import Layout, read_table
from tests.support.tables import SUFFIXES, workbook, write_table, write_text

LAYOUT = Layout({"q": "pergunta, question", "a": "resposta, answer"}, required=("q", "a"))
HEADER = ["pergunta", "resposta"]
ROWS = [["Há café?", 'Sim; custa 0,80 €.\nPeça "uma bica".'], ["Não há?", "Não"]]
CELLS = st.text("aãçÉ0 ,;|\t\n\"'#:[{-€", min_size=1).map(lambda text: f"x{text}.")


def cells(path):
    return [[row.get("q"), row.get("a")] for row in read_table(path, LAYOUT)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), min_size=1), st.sampled_from(SUFFIXES))
def test_any_cells_survive_any_format(tmp_path_factory, rows, suffix):
    path = tmp_path_factory.getbasetemp() / f"table{suffix}"
    assert cells(write_table(path, [HEADER, *rows])) == rows


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from([*HEADER, *'\n,;\t"[]{}:-*& 1', ": ", "- "])).map("".join),
    st.sampled_from(SUFFIXES),
)
def test_any_text_gives_rows_or_a_message_that_names_the_file(tmp_path_factory, text, suffix):
    path = write_text(tmp_path_factory.getbasetemp() / f"noise{suffix}", text)
    try:
        assert all(any(row) for row in cells(path))
    except InputError as error:
        assert path.name in str(error)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_separators_and_encodings(tmp_path, separator, encoding):
    assert cells(write_table(tmp_path / "t.csv", [HEADER, *ROWS], separator, encoding)) == ROWS


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_title_gaps_odd_headers_and_other_columns(tmp_path, suffix):
    header = ["", " RESPOSTA (texto) ", "Notas", "Question:"]
    body = [["", answer, "nota", question] for question, answer in ROWS]
    rows = [["Perguntas, dúvidas; etc."], [], header, body[0], [], ["", " "], header, body[1], []]
    assert cells(write_table(tmp_path / f"t{suffix}", rows)) == ROWS


def test_tsv_whose_quotes_are_text(tmp_path):
    path = write_text(tmp_path / "t.tsv", 'pergunta\tresposta\n"Bica" é o quê?\tUm café de 2"\n')
    assert cells(path) == [['"Bica" é o quê?', 'Um café de 2"']]


def test_an_exports_formula_guard_is_dropped(tmp_path):
    path = write_text(tmp_path / "t.csv", "pergunta,resposta\n'Olá',\"'- um\n'- dois\"\n")
    assert cells(path) == [["'Olá'", "- um\n- dois"]]


def test_workbook_sheets_merged_cells_and_typed_values(tmp_path):
    book = workbook([HEADER, ["Onde?", "Aqui"], ["Em que sítio?"], ["Quantos?", 12]])
    book.active.merge_cells("B2:B3")
    book.active["B2"].hyperlink = "https://example.org/mapa"
    book.create_sheet("Leia-me", 0).append(["Instruções"])
    for name, state in (("Datas", "visible"), ("Antigas", "hidden")):
        sheet = book.create_sheet(name)
        sheet.sheet_state = state
        sheet.append(HEADER)
        sheet.append([name, datetime.date(2026, 11, 3)])
    book.save(tmp_path / "t.xlsx")
    assert cells(tmp_path / "t.xlsx") == [
        ["Onde?", "Aqui (https://example.org/mapa)"],
        ["Em que sítio?", "Aqui (https://example.org/mapa)"],
        ["Quantos?", "12"],
        ["Datas", "03/11/2026"],
    ]


def test_workbook_with_a_far_off_cell_is_refused(tmp_path):
    book = workbook([HEADER, *ROWS])
    book.active["XFD1048576"] = "x"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="column XFD and row 1048576"):
        cells(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.json", '{"dados": {"faqs": [{"pergunta": "010", "resposta": "no"}, {}]}}'),
        ("t.jsonl", '{"pergunta": "010", "resposta": "no"}\n\n{"pergunta": null}\n'),
        ("t.yml", "faqs:\n  - pergunta: 010\n    resposta: no\n"),
        ("t.yaml", "nao: &n no\n---\npergunta: 010\nresposta: *n\n"),
    ],
)
def test_documents_keep_values_as_typed(tmp_path, name, text):
    assert cells(write_text(tmp_path / name, text)) == [["010", "no"]]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "", "no header with the columns: pergunta or question; resposta or answer"),
        ("t.csv", "pergunta,resposta\na,b\nc,sim, claro\n", "row 3: 3 cells under a header of 2"),
        ("t.csv", 'pergunta,resposta\na,b\nc,"d\ne,f\n', "row 3: a quote is not closed"),
        ("t.csv", "pergunta,resposta\na,b\nc;d\n", "row 3: the whole row is one cell"),
        ("t.csv", "\nQ;A\na;b\n", "It starts with 'Q;A'"),
        ("t.csv", "pergunta,resposta,Resposta\na,b,c\n", "row 1: 'resposta' and 'Resposta'"),
        ("t.csv", "pergunta,resposta\na," + "b" * 100_001, "row 2: a cell is longer"),
        ("t.json", '[\n{"pergunta": "a",}\n]', "line 2: not valid JSON"),
        ("t.json", '[{"pergunta": "a", "resposta": "b"}, "c"]', "record 2: expected named"),
        ("t.json", '[{"pergunta": "a", "pergunta": "b"}]', "'pergunta' twice"),
        ("t.json", "[" * 100_000, "nested too deeply"),
        ("t.yaml", "- pergunta: a\n  resposta: b\n  pergunta: c\n", "line 3: 'pergunta' is rep"),
        ("t.yaml", "- pergunta: a\n  resposta: b: c\n", "line 2: not valid YAML"),
        ("t.yaml", "[" * 30 + "]" * 30, "nested too deeply"),
        ("t.yaml", "a: &a [x]\nb: [*a, *a]\n", r"line 2: \*a does not name an earlier text"),
        ("t.xlsx", "pergunta,resposta\n", "another format"),
        ("t.ods", "", "Save the table as XLSX or CSV"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_file_names_its_place_and_cause(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        cells(write_text(tmp_path / name, text))


def test_too_many_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 1)
    with pytest.raises(InputError, match="limit of 1 rows"):
        cells(write_table(tmp_path / "t.csv", [HEADER, *ROWS]))
