"""FAQs kept as a table: an operator's own, a QnA Maker export or BACEN's API response."""

import re
from dataclasses import replace
from pathlib import Path

from balcao.knowledge_base.entries import Entry, Variation
from balcao.knowledge_base.sources import BACEN
from balcao.knowledge_base.tables import Layout, Row, read_table
from balcao.language.text import key
from balcao.progress import notify

LAYOUT = Layout(
    {
        "id": "id, qnaid, identificador, código, code, n.º, número",
        "question": "pergunta, question, perguntas, questions, questão, questões, dúvida, "
        "pergunta frequente, perguntas frequentes",
        "answer": "resposta, answer, respostas, answers",
        "variations": "variações, variations, variação, variation, variantes, variante, variants, "
        "alternativas, alternatives, perguntas alternativas, pergunta alternativa, "
        "alternate questions, alternative questions",
        "category": "categoria, category, tema, topic, assunto, secção, seção, idSubcategoria",
        "source": "fonte, source display name, source, origem",
        "link": "link, ligação, url, hiperligação, página",
        "bacen page": "urlPaginaBCB",
        "qna metadata": "metadata",
    },
    required=("question", "answer"),
    repeatable=("question", "variations"),
)

_VARIATION_BREAK = re.compile(r"[|;\n]")
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\((https?://[^\s()]+)\)")
_TITLED_LINK = re.compile(r" \((https?://\S+)\)$")
_QNA_CATEGORY = re.compile(r"(?:^|\|)\s*categor(?:y|ia)\s*:\s*([^|]+)", re.I)


def tabular_entries(path: Path) -> list[Entry]:
    """Rows with one id and one answer are one entry, asked in several ways."""
    groups: dict[object, list[tuple[Row, Entry]]] = {}
    for number, row in enumerate(read_table(path, LAYOUT)):
        entry = _entry(row)
        if entry.question or entry.answer:
            shared_answer = (entry.source, entry.answer) if "qna metadata" in row.cells else None
            groups.setdefault(entry.id or shared_answer or number, []).append((row, entry))
        elif entry.variations:
            raise row.error("it has variations, but no question and no answer")
        elif " " in entry.id:
            notify(f"{row.place} is left out: it has no question and no answer.")
    return [_merged(group) for group in groups.values()]


def _entry(row: Row) -> Entry:
    question, *others = row.all("question") or [""]
    others += (part for cell in row.all("variations") for part in _VARIATION_BREAK.split(cell))
    entry = Entry(
        id=row.get("id"),
        question=question,
        answer="\n".join(row.all("answer")),
        source=row.get("source"),
        variations=tuple(Variation(text) for other in others if (text := other.strip())),
        category=row.get("category"),
        link=address[1] if (address := _TITLED_LINK.search(row.get("link"))) else row.get("link"),
    )
    if "bacen page" in row.cells:
        from balcao.knowledge_base.faq.html import html_to_text

        page = row.get("bacen page") or BACEN.link
        return replace(entry, answer=html_to_text(entry.answer, page), source=BACEN.name, link=page)
    return _from_qna_maker(entry, row) if "qna metadata" in row.cells else entry


def _from_qna_maker(entry: Entry, row: Row) -> Entry:
    """QnA Maker writes answers in Markdown on one line, and a page's address as their source."""
    answer = _MARKDOWN_LINK.sub(r"\1 (\2)", entry.answer.replace("\\n", "\n")).replace("**", "")
    category = _QNA_CATEGORY.search("|".join(row.all("qna metadata")))
    is_page = entry.source.startswith(("http://", "https://"))
    return replace(
        entry,
        answer=answer.strip(),
        source="" if is_page or entry.source.lower().endswith("editorial") else entry.source,
        category=entry.category or (category[1].strip() if category else ""),
        link=entry.link or (entry.source if is_page else ""),
    )


def _merged(group: list[tuple[Row, Entry]]) -> Entry:
    (first_row, first), *others = group
    if not others:
        return first
    variations = list(first.variations)
    for row, entry in others:
        if entry.answer not in ("", first.answer):
            where = first_row.place.rpartition(", ")[2]
            raise row.error(f"the id '{entry.id}' is also that of {where}, with another answer")
        if key(entry.question) not in ("", key(first.question)):
            variations.append(Variation(entry.question))
        variations += entry.variations
    return replace(first, variations=tuple(dict.fromkeys(variations)))
