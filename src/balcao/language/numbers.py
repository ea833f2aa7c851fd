"""Cardinal and ordinal numbers, in digits or in European or Brazilian words."""

import re

from balcao.language.found import Found
from balcao.language.phrase import NUMBER, START, Match, Phrase, follows, number, precedes
from balcao.language.weekdays import names_weekday

LAST = -1

_CARDINAL = re.compile(rf"{START}(?:\d{{1,3}}(?:\.\d{{3}}){{1,5}}|{NUMBER})(?![.,]?\d|\.?[ao]\b)")
_STEMS = "primeir segund terceir quart quint sext setim oitav non decim"
_PLACES = {stem: place for place, stem in enumerate(_STEMS.split(), 1)}
_PLACES |= {"ultim": LAST, "penultim": LAST - 1}
_ORDINAL = re.compile(
    rf"{START}(?:(?P<stem>{'|'.join(_PLACES)})|(?P<digits>\d{{1,2}})\.?)(?P<gender>[oa°])(?!\w)"
)
_LABELLED = re.compile(rf"\b(?:opcao|numero|n\.?[o°]) ?({NUMBER})(?![.,:/h]?\d)")
_ARTICLE = re.compile(r"\b(?:[dn]?[oa]|pel[oa]|ess[ea]) $")
# "O quarto" is a room, unless the phrase ends there or goes on to say what is being counted.
_AFTER_FOURTH = re.compile(r" ?(?:$|[.,!]|(?:hotel|restaurante|comboio|trem|da lista|por favor)\b)")
_NOT_A_CHOICE = re.compile(r" (?:vez|classe|andar|piso|lugar|via|mao|dia|noite|semana|de \w+o)\b")


def find_numbers(text: str) -> list[Found[int]]:
    """Every whole number, the articles "um" and "uma" included."""
    phrase = Phrase(text)
    return phrase.restore(phrase.scan([(_CARDINAL, lambda m: number(m[0].replace(".", "")))]))


def find_ordinals(text: str, *, asked: bool = False) -> list[Found[int]]:
    """Places in a list, from 1, or back from `LAST`: "a segunda", "o 3.º", "opção 2".

    With `asked`, a list was just shown, and "segunda" alone is a place rather than Monday.
    """
    phrase = Phrase(text)

    def read(match: Match) -> int | None:
        if asked and match[0] == phrase.text.strip(" .!"):
            return _place(match)
        if precedes(_NOT_A_CHOICE, match) or names_weekday(phrase, match):
            return None
        if match[0] == "quarto" and not precedes(_AFTER_FOURTH, match):
            return None
        # Without an article these are a room, "according to" and "first of all".
        needs_article = match[0] in ("quarto", "segundo", "primeiro")
        if needs_article and not follows(_ARTICLE, match) and match[0] != phrase.text.strip(" .!"):
            return None
        return _place(match)

    return phrase.restore(phrase.scan([(_ORDINAL, read), (_LABELLED, lambda m: number(m[1]))]))


def _place(match: Match) -> int:
    return _PLACES[match["stem"]] if match["stem"] else int(match["digits"])
