"""The terms by which Portuguese text is matched: stems, pairs of stems and character n-grams."""

import re
import threading
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise

import Stemmer

from balcao.knowledge_base.retrieval import synonyms
from balcao.language.text import fold

STOP_WORDS = frozenset(
    """a afinal ali ao aos aqui as ate ca com da das de dela dele desta deste do dos e ela elas ele
    eles em entao era essa esse esta estao estas este estes estou eu foi ha isso isto ja la lhe lo
    mas me meu meus minha minhas na nas nesta neste no nos nossa nosso num numa o os ou para pela
    pelas pelo pelos pf pfv por pra pro q quais qual que sao se seja ser sera seu seus sff sobre
    sou sua suas te tem ter teu tu tua um uma umas uns vc voce voces vos vossa vosso""".split()  # noqa: SIM905
)
# Words that say what is asked about a topic, but not which topic.
_ASPECTS = """como onde quando quanto quanta quem porque porquê posso pode podem poderei devo deve
    tenho temos quero queria gostaria saber preciso necessário obrigatório possível permitido existe
    fazer faço faz feito dá custa custo taxa pagar pago grátis prazo tempo dia demora leva dura
    duração validade válido pedir peço obter obtenho consultar cancelar alterar renovar usar
    funciona serve significa consiste documento requisito vantagem limite horário contacto online
    direito acontece fica depois antes mais também mesmo não disso nisso deles delas aí algum
    olá oi bom boa obrigado favor"""
GRAM = 4  # characters; adding 3 and 5 took three times as long and ranked no better
_MAX_WORD = 30
_REMEMBERED_WORDS = 1 << 15

# The stemmer knows its suffixes by their accents, which folding has removed.
_ACCENTS = {
    "cao": "ção",
    "coes": "ção",
    "ao": "ão",
    "oes": "ão",
    "encia": "ência",
    "encias": "ência",
    "ancia": "ância",
    "ancias": "ância",
    "avel": "ável",
    "aveis": "ável",
    "ivel": "ível",
    "iveis": "ível",
    "ais": "al",
    "ens": "em",
}
_SUFFIX = re.compile(f"(?<=..)({'|'.join(_ACCENTS)})$")
_SILENT = re.compile("(?<=[aeiou])[cp](?=t|cao|coes|cion)")  # colectiva, acção, óptimo
_stemmer = Stemmer.Stemmer("portuguese", 0)
_stemming = threading.Lock()


def content(words: Sequence[str]) -> list[str]:
    """The folded words that are not stop words."""
    return [word[:_MAX_WORD] for word in words if word not in STOP_WORDS]


def stems(words: Sequence[str]) -> list[int]:
    """A term for each word, which its inflections and synonyms share."""
    return list(map(_concept, words))


def topics(words: Sequence[str]) -> list[int]:
    """The stems that name a topic: "cartão" in "como peço o cartão"."""
    aspects = _aspects()
    return [stem for stem in stems(words) if stem not in aspects]


def pairs(words: Sequence[str]) -> list[int]:
    """A term for each two neighbours, in either order."""
    return [(first + second) & 0xFFFFFFFF for first, second in pairwise(stems(words))]


def grams(words: Sequence[str]) -> list[int]:
    """The character n-grams within each word, which survive a typing slip."""
    return list(chain.from_iterable(map(_grams, words)))


def _stem(word: str) -> str:
    spelled = _SUFFIX.sub(lambda suffix: _ACCENTS[suffix[0]], _SILENT.sub("", word))
    with _stemming:
        return fold(_stemmer.stemWord(spelled))


@cache
def _aspects() -> frozenset[int]:
    return frozenset(stems(fold(_ASPECTS).split()))


@cache
def _synonyms() -> dict[str, str]:
    """One stem for each group. Groups that share a stem, as a noun's and a verb's do, are one."""
    joined: dict[str, set[str]] = {}
    for group in synonyms.groups():
        found = {_stem(fold(word)) for word in group}
        found = found.union(*(joined.get(stem, ()) for stem in found))
        joined |= dict.fromkeys(found, found)
    return {stem: min(found) for stem, found in joined.items()}


@lru_cache(_REMEMBERED_WORDS)
def _concept(word: str) -> int:
    stem = _stem(word)
    return zlib.crc32(_synonyms().get(stem, stem).encode())


@lru_cache(_REMEMBERED_WORDS)
def _grams(word: str) -> tuple[int, ...]:
    padded = f" {word} ".encode()
    starts = range(max(1, len(padded) - GRAM + 1))
    return tuple(zlib.crc32(padded[start : start + GRAM]) for start in starts)
