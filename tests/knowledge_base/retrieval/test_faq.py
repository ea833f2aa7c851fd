import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.errors import InputError
from balcao.knowledge_base.entries import Entry, Source, Variation
from balcao.knowledge_base.retrieval import Decision, Faq
from balcao.knowledge_base.retrieval.aspects import names_otherwise
from balcao.language.text import clean, fold
from tests.support.faqs import CAMPSITE


def first(result):
    return result.candidates[0].entry.id


@pytest.mark.parametrize("entry", CAMPSITE, ids=lambda entry: entry.id)
def test_a_stored_question_gets_its_answer_however_it_is_cased(campsite, entry):
    result = campsite.ask(fold(entry.question).upper().rstrip("?"))
    assert result.decision is Decision.ANSWER
    assert [choice.entry for choice in result.choices] == [entry]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("qual o preço do aluguer de uma canoa", "canoa-preco"),
        ("posso fazer uma fogueira", "fogo"),
        ("ha agua qente nos balnearios", "duche"),
        ("onde peço a cnc", "licenca"),
        ("o alvéolo tem tomada?", "caravana"),
    ],
)
def test_finds_synonyms_slips_acronyms_and_words_of_the_answer(campsite, text, wanted):
    result = campsite.ask(text)
    assert result.choices[0].entry.id == first(result) == wanted


@pytest.mark.parametrize("text", ["quem foi o primeiro rei?", "gosto muito de ti", "???", "👍"])
def test_admits_not_knowing_but_still_lists_candidates(campsite, text):
    result = campsite.ask(text)
    assert (result.decision, result.source, result.choices) == (Decision.NONE, None, ())
    assert len(result.candidates) == 3


@pytest.mark.parametrize(
    "text", ["Quanto custa alugar uma bicicleta?", "É permitido fazer festas?", "quanto custa?"]
)
def test_a_near_miss_is_not_answered(campsite, text):
    assert campsite.ask(text).decision is not Decision.ANSWER


def test_a_candidate_is_the_stored_entry_once_and_never_its_variation(embedder):
    varied = (Variation("Há duches quentes?"), Variation("O banho é de água quente?"))
    entries = [replace(e, variations=varied) if e.id == "duche" else e for e in CAMPSITE]
    found = Faq.build(entries, embedder).ask("ha duches quentes", top=20).as_json()
    assert found["decision"] == "answer"
    assert found["candidates"][0] == {
        "id": "duche",
        "question": "Os balneários têm água quente?",
        "answer": "Sim, das 7h às 23h, sem fichas.",
        "source": "campismo",
        "score": 1.0,
    }
    assert sorted(c["id"] for c in found["candidates"]) == sorted(e.id for e in CAMPSITE)


def test_a_question_outranks_another_entry_s_equal_variation(embedder):
    thief = replace(CAMPSITE[0], variations=(Variation(CAMPSITE[4].question),))
    result = Faq.build([thief, *CAMPSITE[1:]], embedder).ask(CAMPSITE[4].question)
    assert (result.decision, first(result)) == (Decision.ANSWER, "fogo")


def test_entries_without_questions_are_found_by_their_answers(embedder):
    faq = Faq.build([replace(entry, question="") for entry in CAMPSITE], embedder)
    result = faq.ask("qual é o preço de uma canoa?")
    assert first(result) == "canoa-preco"
    assert result.candidates[0].entry.question == ""
    assert result.candidates[0].label == "Uma canoa custa 7 € por hora."


@pytest.mark.parametrize("entry", [CAMPSITE[0], Entry("x", "", "!"), Entry("x", "?", "o")])
def test_one_entry_is_enough_even_without_a_word(embedder, entry):
    faq = Faq.build([entry], embedder)
    assert first(faq.ask("e quanto custa?", topic=entry.id)) == entry.id
    assert faq.confusable() == []


def test_portugal_and_brazil_are_offered_side_by_side(embedder):
    entries = [
        Entry("pt", "Como peço a licença de pesca?", "No multibanco.", "ICN"),
        Entry("br", "Como peço minha licença de pesca?", "No portal federal.", "MPA"),
    ]
    sources = [Source("ICN", country="Portugal"), Source("MPA", country="Brasil")]
    result = Faq.build([*entries, *CAMPSITE], embedder, sources).ask("pedir licença de pesca")
    assert result.decision is Decision.SUGGEST
    assert {choice.label for choice in result.choices} >= {
        "Portugal: Como peço a licença de pesca?",
        "Brasil: Como peço minha licença de pesca?",
    }


@pytest.mark.parametrize(
    ("fields", "hints"),
    [
        ([{"category": "Bar"}, {"category": "Piscina"}], ["Bar", "Piscina"]),
        ([{"source": "Norte"}, {"source": "Sul"}], ["Norte", "Sul"]),
        ([{}, {}], ["…abre às 8h.", "…abre às 9h."]),
    ],
)
@pytest.mark.parametrize("text", ["Qual é o horário?", "qual o horário"])
def test_entries_that_share_a_question_are_told_apart(embedder, fields, hints, text):
    twins = [
        Entry(f"h{hour}", "Qual é o horário?", f"Todos os dias abre às {hour}h.", **own)
        for hour, own in zip((8, 9), fields, strict=True)
    ]
    result = Faq.build([*twins, *CAMPSITE], embedder).ask(text, top=1)
    assert result.decision is Decision.SUGGEST
    assert {c.label for c in result.choices} >= {f"Qual é o horário? ({hint})" for hint in hints}


@pytest.mark.parametrize("text", [CAMPSITE[4].question, "é permitido fazer uma fogueira aqui"])
def test_a_repeated_entry_is_not_a_choice(embedder, text):
    result = Faq.build([*CAMPSITE, replace(CAMPSITE[4], id="outra")], embedder).ask(text)
    assert result.decision is Decision.ANSWER
    assert {candidate.entry.id for candidate in result.candidates[:2]} == {"fogo", "outra"}


@pytest.mark.parametrize("topic", ["tenda", "canoa"])
@pytest.mark.parametrize("text", ["e quanto custa?", "Qual é o preço?", "quanto custa isso"])
def test_a_follow_up_takes_the_last_topic(campsite, topic, text):
    assert campsite.ask(text, topic=topic).choices[0].entry.id == f"{topic}-preco"


def test_a_follow_up_can_change_the_topic_and_keep_the_question(campsite):
    assert first(campsite.ask("e uma canoa?", topic="tenda-preco")) == "canoa-preco"


@pytest.mark.parametrize("text", ["e posso fazer fogueiras?", "Quanto custa uma canoa?"])
def test_a_question_with_its_own_topic_ignores_the_last(campsite, text):
    assert first(campsite.ask(text, topic="tenda")) == first(campsite.ask(text))


GYM = [
    Entry("fee", "Quanto custa a mensalidade?", "A mensalidade é de 30 euros."),
    Entry("book", "Como marco um treino personalizado?", "Marque o treino na receção."),
    Entry("price", "Qual é o preço do treino personalizado?", "Cada sessão fica por 25 euros."),
]


def test_a_bare_topic_keeps_the_last_question(embedder):
    assert first(Faq.build(GYM, embedder).ask("e um treino personalizado?", topic="fee")) == "price"


@pytest.mark.parametrize("text", ["Como pago a mensalidade?", "onde pago a mensalidade"])
def test_another_question_on_an_entrys_topic_is_not_answered_outright(embedder, text):
    assert Faq.build(GYM, embedder).ask(text).decision is not Decision.ANSWER


POOL = [
    Entry("pay", "Aceitam MB Way?", "Sim, aceitamos, e também multibanco."),
    Entry("discount", "Há desconto para estudantes?", "Sim, 20%."),
    Entry("cap", "É preciso levar touca?", "Sim, a touca é obrigatória."),
    Entry("hours", "Abrem ao domingo?", "Não, só de segunda a sábado."),
]


@pytest.mark.parametrize(
    "text",
    ["aceitam visa?", "tem desconto pra crianca", "e preciso levar toalha?", "abrem aos feriados?"],
)
def test_the_same_question_about_another_thing_is_not_answered_outright(embedder, text):
    assert any(names_otherwise(text, entry) for entry in POOL)
    assert Faq.build(POOL, embedder).ask(text).decision is not Decision.ANSWER


@pytest.mark.parametrize(
    "text", ["aceitam multibanco?", "desconto pra estudante", "preciso levar toca?", "abrem?", ""]
)
def test_a_slip_or_a_word_of_the_answer_is_not_another_thing(text):
    assert not any(names_otherwise(text, entry) for entry in POOL)


def test_a_variation_shows_that_an_entry_answers_another_question(embedder):
    fee = replace(GYM[0], variations=(Variation("Como posso pagar a mensalidade?"),))
    result = Faq.build([fee, *GYM[1:]], embedder).ask("Como pago a mensalidade?")
    assert (result.decision, first(result)) == (Decision.ANSWER, "fee")


def test_a_topic_that_was_deleted_is_ignored(campsite):
    assert campsite.ask("e quanto custa?", topic="gone") == campsite.ask("e quanto custa?")


def test_confusable_entries_have_like_questions_and_unlike_answers(embedder):
    clash = Entry("fogo-2", "É permitido fazer fogueira?", "Não, nunca.")
    pairs = Faq.build([*CAMPSITE, clash, replace(CAMPSITE[0], id="copy")], embedder).confusable()
    assert [(a.id, b.id) for a, b, _ in pairs] == [("fogo", "fogo-2")]


def test_lookups(campsite):
    assert list(campsite.entries()) == CAMPSITE
    assert (campsite.entry("fogo"), campsite.entry("none")) == (CAMPSITE[4], None)
    assert campsite.is_stored("como alugo uma TENDA")
    assert not campsite.is_stored("como alugo")
    assert campsite.overlap("alugar tenda") > 0.5
    assert campsite.overlap("comboio para Aveiro") == 0


@pytest.mark.parametrize("text", ["", " \n", "\x00\u200b"])
def test_an_empty_question_is_refused(campsite, text):
    with pytest.raises(InputError, match="empty"):
        campsite.ask(text)


def test_threads_and_batches_agree_with_single_questions(campsite):
    texts = ["preço da tenda", "fazer lume", "há luz para a caravana", "canoa"] * 5
    alone = [campsite.ask(text) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(campsite.ask, texts)) == alone
    for batched, single in zip(campsite.ask_many(texts), alone, strict=True):
        assert first(batched) == first(single)
        assert batched.candidates[0].score == pytest.approx(single.candidates[0].score, abs=0.01)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(min_size=1).filter(clean), st.sampled_from([None, "tenda"]))
def test_any_text_gets_ordered_probabilities(campsite, text, topic):
    found = json.loads(json.dumps(campsite.ask(text, topic=topic).as_json(), allow_nan=False))
    scores = [candidate["score"] for candidate in found["candidates"]]
    assert scores == sorted(scores, reverse=True)
    assert 0 <= sum(scores) <= 1.001
