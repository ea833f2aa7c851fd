import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.knowledge_base.retrieval import synonyms, terms
from balcao.knowledge_base.retrieval.acronyms import Acronyms, mine_acronyms
from balcao.knowledge_base.retrieval.arrays import Lookup, spans
from balcao.knowledge_base.retrieval.postings import (
    Postings,
    bm25_table,
    cosine_table,
    posting_arrays,
)
from balcao.knowledge_base.retrieval.spelling import everyday_words, mine_spellings, respell
from balcao.language.text import words

DOCUMENTS = st.lists(st.lists(st.integers(0, 9), max_size=8), min_size=1, max_size=8)


@pytest.mark.parametrize(
    "text",
    [
        "inscrição inscrições inscricao",
        "colectiva coletivas",
        "cartão cartões",
        "preço custos",
        "telemóvel celular",
        "anual anuais",
    ],
)
def test_inflections_spellings_and_synonyms_share_a_term(text):
    assert len(set(terms.stems(words(text)))) == 1


@pytest.mark.parametrize("text", ["cartão carta", "abrir fechar", "comprar vender", "sem com"])
def test_other_words_do_not(text):
    assert len(set(terms.stems(words(text)))) == 2


def test_every_group_of_synonyms_has_one_term():
    split = [g for g in synonyms.groups() if len(set(terms.stems(words(" ".join(g))))) > 1]
    assert split == []


@pytest.mark.parametrize(
    ("texts", "found"),
    [
        (["Faça a reserva antecipada de alvéolo (RAA) já."], {"raa": "reserva antecipada alveolo"}),
        (["Vá ao Clube de Campismo do Norte.", "O CCN abre."], {"ccn": "clube campismo norte"}),
        (["Vá ao Clube de Campismo do Norte."], {}),
        (["Paga em euros (IVA incluído)."], {}),
        (["O Serviço de Informação Móvel (SIM) responde."], {}),
    ],
)
def test_mines_acronyms_that_the_texts_spell_out(texts, found):
    assert mine_acronyms(texts) == found


def test_either_spelling_of_an_acronym_gives_the_same_words():
    expand = Acronyms({"ccn": "clube campismo norte"}).expand
    texts = (
        "Onde é o CCN?",
        "onde é o clube de campismo do norte",
        "onde clube campismo norte ccn",
    )
    assert {tuple(sorted(expand(text))) for text in texts} == {
        ("campismo", "ccn", "clube", "norte", "onde")
    }


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("ABCabcç ()-.\n", max_size=60), max_size=4))
def test_mining_takes_any_text(texts):
    forms = mine_acronyms(texts)
    assert all(len(form.split()) >= 2 for form in forms.values())


@settings(derandomize=True, deadline=None, max_examples=60)
@given(DOCUMENTS)
def test_a_document_matches_itself_in_full(documents):
    postings = Postings(posting_arrays([cosine_table(documents), bm25_table(documents)]))
    for position, document in enumerate(documents):
        cosine, hits = postings.find((0, document), (1, document))
        assert cosine.cosine()[position] == pytest.approx(int(bool(document)), abs=0.01)
        assert cosine.recall()[position] == pytest.approx(int(bool(document)), abs=0.02)
        assert hits.coverage()[position] == pytest.approx(int(bool(document)))
        assert (hits.bm25() <= hits.coverage() + 1e-6).all()
        assert [bool(score) for score in hits.bm25()] == [
            bool(set(document) & set(other)) for other in documents
        ]


def test_bm25_prefers_rare_terms_and_short_documents():
    documents = [[1, 2], [1, 3], [1, 4, 5, 6, 7], [8, 9]]
    (hits,) = Postings(posting_arrays([bm25_table(documents)])).find((0, [1, 8, 99]))
    scores = hits.bm25()
    assert scores[3] > scores[0] == scores[1] > scores[2]
    assert 0.5 < hits.known() < 0.7


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("qual o preco da cnc", "qual o preço da CNC"),
        ("PRECO DA CNC?", "preço da CNC?"),
        ("Preco: esta e a norte", "Preço: esta e a norte"),
    ],
)
def test_restores_the_faq_s_accents_and_acronyms_where_they_are_sure(typed, read):
    spellings = mine_spellings(["O preço da CNC está em esta lista, no Norte.", "QUAL É?"])
    assert respell(typed, spellings) == read


def test_everyday_accents_are_restored_unless_the_faq_spells_the_word_otherwise():
    spellings = mine_spellings(["Quanto custa o cartao eletrônico?"], everyday_words())
    assert respell("preco do cartao eletronico", spellings) == "preço do cartao eletrônico"


def test_lookup_and_spans():
    lookup = Lookup(Lookup.table(["a", "b", "a"]))
    assert [lookup.find(text).tolist() for text in "abc"] == [[0, 2], [1], []]
    assert spans(np.array([5, 0, 2]), np.array([7, 0, 3])).tolist() == [5, 6, 2]
