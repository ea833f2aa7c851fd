"""Weekday names, told from the ordinals, verbs and places that are spelt the same."""

import re

from balcao.language.phrase import REACH, START, Match, Phrase, follows, is_alone, precedes

_NAMES = ("segunda", "terca", "quarta", "quinta", "sexta", "sabado", "domingo")
_INDEX = {name[:3]: index for index, name in enumerate(_NAMES)}
WEEKDAY = re.compile(
    rf"{START}(?P<name>{'|'.join([*_NAMES, *_INDEX])}|[2-6]\.?a)(?P<feira>\.? ?(?:feira|f))?\b"
)

_NOT_A_DAY = re.compile(
    r" (?:opcao|hipotese|alternativa|sugestao|escolha|reserva|vez|via|mao|classe|pessoa|mesa"
    r"|viagem|parcela|prestacao|linha|pergunta|semana|quinzena|residencial|pousada|da lista)\b"
)
_FARM = re.compile(r" d[aeo]s? (?!manha|tarde|noite|madrugada|semana|proxima|outra)[a-z]")
_DESTINATION = re.compile(r" (?:para|pra|pro|ate) ")
_ARTICLE = re.compile(r"\b(?:a|da|pela|uma|minha) $")
_DAY_BEFORE = re.compile(
    r"\b(?:(?:para|pra|ate|desde) a|(?:partir|noite|tarde|manha|antes|depois) da"
    rf"|(?:{'|'.join(_NAMES)}|feira|hoje|amanha|[2-6]\.?a) a) $"
)
_DAY_AFTER = re.compile(
    r" (?:(?:[ad] ?|de |pela )(?:noite|tarde|manha)|que vem|d[ae] (?:proxima )?semana|passada)\b"
)
_PREPOSITION = re.compile(r"\b(?:n[ao]|nest[ae]|ness[ae]|para|pra|ate|proxim[ao]|de) $")
_TIME_OR_END = re.compile(r"\.?,? (?:as )?\d|\.?$")


def weekday_of(match: Match) -> int:
    """The weekday of a `WEEKDAY` match; Monday is 0."""
    name = match["name"]
    return int(name[0]) - 2 if name[0].isdigit() else _INDEX[name[:3]]


def names_weekday(phrase: Phrase, word: Match, *, asked: bool = False) -> bool:
    """Whether the word that a match starts with is a weekday here."""
    match = WEEKDAY.match(phrase.text, word.start())
    if not match:
        return False
    name = match["name"]
    if match["feira"] or name in ("terca", "sabado", "domingo"):
        return True
    if name in _INDEX:
        return _is_abbreviation(match, asked)
    if precedes(_NOT_A_DAY, match) or (name == "quinta" and _is_farm(phrase, match)):
        return False
    if asked or follows(_DAY_BEFORE, match) or precedes(_DAY_AFTER, match):
        return True
    return not follows(_ARTICLE, match) or phrase.has_grave(match.start() - 2)


def _is_abbreviation(match: Match, asked: bool) -> bool:
    if match["name"] in ("ter", "dom"):  # "tem de ter 4 estrelas", "no Dom Pedro"
        return asked and is_alone(match)
    return follows(_PREPOSITION, match) or precedes(_TIME_OR_END, match)


def _is_farm(phrase: Phrase, match: Match) -> bool:
    """True of "Quinta das Lágrimas", but not of "na quinta de Coimbra para o Porto"."""
    named = match.start() > 0 and phrase.original[phrase.offset(match.start())] == "Q"
    if not precedes(_FARM, match):
        return named and phrase.original[phrase.offset(match.end()) :][1:2].isupper()
    onward = phrase.text[match.end() : match.end() + REACH]
    return named or not (onward.startswith(" de ") or _DESTINATION.search(onward))
