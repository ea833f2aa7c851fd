from balcao.knowledge_base.check import check_entries
from balcao.knowledge_base.entries import Entry, Variation


def test_each_finding_is_reported_once():
    empty = Entry("1", "Sem resposta?", "")
    one, copy, rival = (
        Entry("2", "Prazo?", "A"),
        Entry("3", "prazo", "a"),
        Entry("4", "Prazo?", "B"),
    )
    price, fee = (
        Entry("5", "Preço?", "C"),
        Entry("6", "Taxa?", "D", variations=(Variation("preco"),)),
    )
    cost, texts = Entry("7", "Custo?", "E"), [Entry("8", "", "F"), Entry("9", "", "G")]
    alike = [(one, rival), (fee, price), (price, cost)]
    findings = check_entries([empty, one, copy, rival, price, fee, cost, *texts], alike)
    assert findings.empty == [(empty,)]
    assert findings.duplicates == [(one, copy)]
    assert findings.conflicts == [(one, copy, rival)]
    assert findings.confusable == [(fee, price), (price, cost)]


def test_questions_that_differ_only_in_stop_words_are_confusable():
    short = Entry("1", "Preço da massagem?", "40 euros.")
    long = Entry("2", "Qual o preço da massagem?", "50 euros.")
    other = Entry("3", "Qual o preço sem massagem?", "20 euros.")
    assert check_entries([short, long, other], []).confusable == [(short, long)]
