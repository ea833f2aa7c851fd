import json

import pytest

from balcao.errors import InputError
from balcao.knowledge_base.entries import Entry, Variation
from balcao.knowledge_base.faq import read_faq
from tests.support.tables import SUFFIXES, write_table, write_text

PAIR = ["pergunta", "resposta"]
QNA_HEADER = "Question Answer Source Metadata SuggestedQuestions IsContextOnly Prompts QnaId"
QNA_ANSWER = r"**Três** dias.\nVeja [a tabela](https://example.org/t)."
PAGE = "https://example.org/faq"


def wordings(entry):
    return [entry.question, *(variation.text for variation in entry.variations)]


def ids(tmp_path, rows, header=PAIR):
    return [entry.id for entry in read_faq(write_table(tmp_path / "f.csv", [header, *rows]))]


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "header",
    [
        "id pergunta resposta variações categoria fonte ligação",
        "ID Question Answer Variations Category Source Link",
    ],
)
def test_every_column_in_every_format(tmp_path, suffix, header):
    row = [7, "Prazo?", "Três dias.", "Quando chega? | Demora?", "Envio", "Loja", PAGE]
    variations = (Variation("Quando chega?"), Variation("Demora?"))
    assert read_faq(write_table(tmp_path / f"f{suffix}", [header.split(), row])) == [
        Entry("7", "Prazo?", "Três dias.", "Loja", variations, "Envio", PAGE)
    ]


def test_variations_in_columns_lines_and_further_rows(tmp_path):
    header = ["id", *PAIR, "Variação 1", "Variação 2"]
    rows = [header, ["1", "A?", "Sim", "B?\nC?", "D?; E?"], ["1", "F?", ""], ["1", "G?", "Sim"]]
    (entry,) = read_faq(write_table(tmp_path / "f.csv", rows))
    assert wordings(entry) == [f"{letter}?" for letter in "ABCDEFG"]


def test_answer_only_and_unanswered_rows_are_entries(tmp_path):
    entries = read_faq(write_table(tmp_path / "loja.csv", [PAIR, ["", "Só texto."], ["Sem?", ""]]))
    assert [(e.question, e.answer, e.source) for e in entries] == [
        ("", "Só texto.", "loja"),
        ("Sem?", "", "loja"),
    ]


def test_a_stray_line_is_reported_but_a_spare_id_is_not(tmp_path, capsys):
    assert ids(tmp_path, [["1", "A?", "a"], ["Outros temas"], ["2"]], ["id", *PAIR]) == ["1"]
    (notice,) = capsys.readouterr().err.splitlines()
    assert "row 3 is left out" in notice


def test_ids_survive_edited_answers_and_moved_rows(tmp_path):
    first, second = ids(tmp_path, [["Prazo?", "Sim"], ["Preço?", "Sim"]])
    assert first != second
    assert ids(tmp_path, [["Novo?", "x"], ["preco", "y"], ["Prazo?", "z"]])[1:] == [second, first]


def test_ids_of_a_repeated_question_follow_category_then_answer(tmp_path):
    header = [*PAIR, "categoria"]
    rows = [["Prazo?", "a", "Envio"], ["Prazo?", "b", "Troca"], ["Prazo?", "c", "Troca"]]
    before = ids(tmp_path, rows, header)
    assert len(set(before)) == 3
    assert ids(tmp_path, [rows[2], rows[1], ["Prazo?", "novo", "Envio"]], header) == before[::-1]
    assert len(set(ids(tmp_path, [rows[0], rows[0]], header))) == 2


@pytest.mark.parametrize("name", ["kb.tsv", "kb.xlsx", "old.tsv", "kb.json"])
def test_qna_maker_exports(tmp_path, name):
    questions = ["Prazo?", "Quando chega?"]
    if name == "kb.json":
        metadata = [{"name": "category", "value": "envio"}]
        pair = {"id": 4, "answer": QNA_ANSWER, "source": PAGE, "questions": questions}
        write_text(tmp_path / name, json.dumps({"qnaDocuments": [pair | {"metadata": metadata}]}))
    else:
        rows = [[q, QNA_ANSWER, PAGE, "category:envio", "[]", "false", "[]", 4] for q in questions]
        width = 4 if name == "old.tsv" else 8
        write_table(tmp_path / name, [row[:width] for row in (QNA_HEADER.split(), *rows)])
    (entry,) = read_faq(tmp_path / name)
    assert wordings(entry) == questions
    assert entry.answer == "Três dias.\nVeja a tabela (https://example.org/t)."
    assert (entry.category, entry.link, entry.source) == ("envio", PAGE, name.split(".")[0])


def test_tagged_text(tmp_path):
    text = (
        "FAQ da loja\n\nS:Loja\nSS:01_envios\nSSS:012_Prazos de entrega.txt\nP:Prazo?\n"
        "VUC:Quando chega?\nR:Depende: <br>* dois dias\nou mais.\n\nS:Banco\n p : Juros?\nr: Não.\n"
    )
    first, second = read_faq(write_text(tmp_path / "f.txt", text))
    assert first.variations == (Variation("Quando chega?", "VUC"),)
    assert (first.answer, first.category) == (
        "Depende:\n* dois dias\nou mais.",
        "Prazos de entrega",
    )
    assert second == Entry(second.id, "Juros?", "Não.", "Banco")


def test_bacen_keeps_its_ids_and_pages(tmp_path):
    item = {"id": 12, "pergunta": "Onde?", "resposta": '<p>No <a href="/a">site</a>.</p>'}
    item |= {"idSubcategoria": 3, "urlPaginaBCB": PAGE}
    assert read_faq(write_text(tmp_path / "f.json", json.dumps({"conteudo": [item]}))) == [
        Entry("12", "Onde?", "No site (https://example.org/a).", "BACEN", (), "3", PAGE)
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("f.csv", "pergunta,resposta\n", "has no entries"),
        (
            "f.csv",
            "id,pergunta,resposta\n1,a,b\n1,c,d\n",
            "row 3: the id '1' is also that of row 2",
        ),
        ("f.csv", "pergunta,resposta,variações\n,,a\n", "row 2: it has variations"),
        ("f.txt", "P:a\nR:b\n\nR:c\n", "line 4: this R: has no P:"),
    ],
)
def test_bad_faq_names_its_place_and_cause(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read_faq(write_text(tmp_path / name, text))
