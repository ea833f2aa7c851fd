"""Clauses about a person's own life, whose numbers are no booking's: "tenho 3 filhos"."""

import re

from balcao.dst.mentions.mention import Mention
from balcao.language.found import Span, inside
from balcao.language.text import fold

_RELATIVES = (
    r"(?:filh|net|sobrinh|prim|amig|menin|miud|garot)[oa]s?|irmao?s?|colegas?|criancas?|bebes?"
)
_HAVING = (
    r"(?:tenho|temos|tem|tens|tive|tivemos|teve|tinha|(?:pais?|mae|avos?) de)"
    rf"(?: so| apenas| ja)? \w+ (?:{_RELATIVES})"
    r"|(?:empresa|firma|loja|escola|predio|aldeia) tem"
)
_AGO = r"ha \w+ (?:dias|semanas)"
# These are verbs only at the start of a clause: "jantar de trabalho com 4 colegas" is a request.
_TELLING = (
    r"(?:(?:eu|nos|ja|ontem|anteontem|hoje|uma vez|da ultima vez|da outra vez) )*"
    r"(?:(?:mor[oa]|moramos|viv[oe]|vivemos|trabalho|trabalhamos) com|(?:estive|estivemos)(?! a\b)"
    r"|jantei|almocei|comi|dormi|acordei|nasci|casei|viajei|trabalhei|fui|fomos)"
)
_ANECDOTE = re.compile(
    rf"(?:\b(?:{_HAVING})|(?:^|(?<=[,.;!] )|(?<= e )|(?<= mas )){_TELLING})\b"
    r".{0,80}?(?=[,.;!?\n]| e | mas | (?:somos|seremos|quer\w+|precis\w+)\b|$)"
    rf"|\b{_AGO}\b"
)
# With these, the clause speaks of who is coming or of what is wanted.
_PERTAINS = re.compile(
    r"\b(?:comigo|conn?osco|para|pra|tambem|vem|vao|levar|(?:reserv|marc)\w+|mesa|quarto|bilhete)\b"
)


def anecdotes(text: str) -> list[Span]:
    clauses = _ANECDOTE.finditer(fold(text))
    return [clause.span() for clause in clauses if not _PERTAINS.search(clause[0])]


def without_anecdotes(text: str, mentions: list[Mention]) -> list[Mention]:
    """The mentions, less the counts, days and times that belong to an anecdote."""
    particulars = [m for m in mentions if m.tags[0] in ("number", "day", "time")]
    spans = anecdotes(text) if particulars else []
    return [m for m in mentions if not (inside(m.start, spans) and m in particulars)]
