"""Elliptical follow-ups, such as "e quanto custa?", which take the topic of the last answer."""

import re
from functools import cache

from balcao.knowledge_base.retrieval.terms import content, stems
from balcao.language.text import words

MAX_OWN_WORDS = 3  # a text that names more than this has a topic of its own
# Words that say what is asked about a topic, but not which topic.
_ASPECTS = """como onde quando quanto quanta quem porque porquê posso pode podem poderei devo deve
    tenho temos quero queria gostaria saber preciso necessário obrigatório possível existe fazer
    faço faz feito custa custo taxa pagar pago grátis prazo tempo dia demora leva dura duração
    validade válido pedir peço obter obtenho consultar cancelar alterar renovar usar funciona serve
    significa documento requisito vantagem limite horário contacto online direito acontece fica
    depois antes mais também mesmo não isso disso nisso dele dela deles delas aí""".split()  # noqa: SIM905
_ASKS = re.compile(r"\b(como|onde|quando|quant[oa]s?|quem|qual|quais|que|porque)\b")
_LEANS = re.compile(r"^((ok|obrigad[oa]|certo|mas|entao) )*e |\b([dn]?iss[oe]|[dn]?el[ea]s?)\b")


@cache
def _aspect_stems() -> frozenset[int]:
    return frozenset(stems(words(" ".join(_ASPECTS))))


def topic_words(text: str) -> list[str]:
    """The words of a text that name a topic, as they are written."""
    return [
        word
        for word in re.findall(r"[^\W_]+", text)
        if not _aspect_stems().issuperset(stems(content(words(word))))
    ]


def has_no_topic(text: str) -> bool:
    """Whether the text asks something without saying about what: "quanto custa?"."""
    found = words(text)
    asks = bool(_ASKS.search(" ".join(found))) or "?" in text or leans_on_topic(text)
    return asks and bool(content(found)) and not topic_words(text)


def leans_on_topic(text: str) -> bool:
    """Whether a short text opens with "e" or points back with a pronoun: "e para empresas?"."""
    return bool(_LEANS.search(" ".join(words(text)))) and len(topic_words(text)) <= MAX_OWN_WORDS


def with_topic(text: str, question: str) -> str:
    """The follow-up, completed with the topic of the question that was last answered."""
    opening = re.sub(r"^\W*(mas )?e ", "", text.strip(" ?!."), flags=re.IGNORECASE)
    return f"{opening} {' '.join(topic_words(question))}?"
