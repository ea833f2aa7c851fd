"""How many people, nights, stars or rooms: the numbers that are no part of a date or a time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from balcao.language.dates import find_dates
from balcao.language.found import Found
from balcao.language.phrase import (
    NUMBER,
    REACH,
    START,
    Match,
    Phrase,
    Rule,
    follows,
    is_alone,
    number,
    precedes,
)
from balcao.language.times import find_times

Unit = Literal["people", "nights", "stars", "rooms"]


@dataclass(frozen=True, slots=True)
class Quantity:
    count: int
    unit: Unit | None
    """None for a bare number, which only the question before it can explain."""
    relative: bool = False
    """The count is a change to the one known: "mais uma noite", or -1 for "uma pessoa a menos"."""


_COMPANION = (
    r"(?:mulher|marido|espos[oa]|namorad[oa]|noiv[oa]|companheir[oa]|filh[oa]|amig[oa]|colega"
    r"|irmao?|menin[oa]|mae|pai|net[oa]|soci[oa])"
)
# The words after a number, with the unit and how many of it each one is.
_UNITS: dict[str, tuple[str, Unit, int]] = {
    "people": (
        r"pessoas?|pess?|pesoas?|pax|p(?!/)|adult[oa]s?|criancas?|miud[oa]s?|bebes?|hospedes?"
        rf"|passageir[oa]s?|convidad[oa]s?|de nos|lugares|{_COMPANION}s",
        "people",
        1,
    ),
    "tickets": (r"bilhetes?|passage(?:m|ns)|assentos?", "people", 1),
    "couples": (r"casal|casais", "people", 2),
    "nights": (r"noites?|diarias?|pernoites?|dormidas?|dias?(?! \d)", "nights", 1),
    "weeks": (r"semanas?", "nights", 7),
    "fortnights": (r"quinzenas?", "nights", 14),
    "stars": (r"estrelas?|\*|★|⭐", "stars", 1),
    "rooms": (r"quartos?|suites?", "rooms", 1),
}
_COUNT = (
    rf"{START}(?P<minus>(?<![^ ])-)?"
    rf"(?P<count>(?:meia|uma) duzia(?: de)?|\d{{1,3}}(?:\.\d{{3}}){{1,5}}|{NUMBER})"
)
_WITH_UNIT = re.compile(
    rf"{_COUNT} ?(?:(?:so|unica) )?"
    rf"(?:{'|'.join(f'(?P<{name}>{unit[0]})' for name, unit in _UNITS.items())})(?![^\W_])"
)
_LABELLED = re.compile(rf"\b(?:(?P<people>pessoas)|noites) ?[:=] ?{_COUNT}")
_BARE = re.compile(rf"{_COUNT}(?![^\W_]|[.,:/]\d|\.[ao]\b)")
_ONE_COMPANION = rf"(?:[oa] )?(?:meu |minha |uma? )?{_COMPANION}\b"
_WITH_ME = re.compile(
    rf"\b(?:eu|mim)(?P<listed>(?:, {_ONE_COMPANION}){{0,5}}) (?:e|mais|e mais|com) (?:para )?"
    rf"(?:(?P<one>{_ONE_COMPANION})|(?:[oa]s )?(?:meus |minhas )?(?P<count>{NUMBER})"
    rf"(?: (?:{_UNITS['people'][0]})\b|(?! ?[a-z]*(?:noite|dia|quarto|estrela)|\d)))"
)
_BRINGING = re.compile(
    rf"\b(?:(?:vou|irei|viajo) com|levo) (?:[oa]s )?(?:meus |minhas )?(?P<count>{NUMBER})"
    rf" {_COMPANION}s\b"
)
_ACCOMPANIED = re.compile(rf"\bcom {_ONE_COMPANION}")
_MORE = re.compile(r"(?<!pelo )(?<!ao )(?<!ou )\b(mais|menos) $")
_MORE_AFTER = re.compile(r" a (mais|menos)\b")
_AND_A_HALF = re.compile(r" e meia\b")
_LENGTH_BEFORE = re.compile(r"\b(?:por|durante|so|apenas|ficar|fico) $")
_ALONE = re.compile(
    r"\b(?:sozinh[oa]|(?:so|apenas|somente) (?:eu|(?:para|pra) mim)|(?:eu|mim) (?:so|apenas))\b"
)

_PARTY_BEFORE = re.compile(
    r"\b(?:(?:somos|seremos|eramos|vamos(?: ser)?|seriamos|(?:estamos|somos|vamos|gente e) em"
    r"|(?:grupo|familia"
    r"|mesa) de|nos [oa]s|(?:para|pra) nos)(?: (?:so|apenas|uns|umas|afinal))?"
    r"|(?:mesa|quarto|reserv\w+|bilhetes?|lugar|jantar|almo\w+|taxi)\b.* (?:para|pra|p/?)"
    r"|(?:mesa|quarto|reserv\w+|bilhetes?|jantar|almo\w+) (?:para|pra|p/?)) ?$"
)
_OTHER_UNIT = re.compile(
    r" ?(?:[€%]|(?:euros?|eur|reais|anos?|mes|meses|horas?|minutos?|min|km|metros|vezes)\b)"
)
# After "um" or "uma", only these show that it is a number and not an article.
_NO_NOUN = re.compile(r" ?(?:$|[.,;!?_]|(?:as|a|ao|n[oa]|em|para|pra|por|e|so|apenas|pf)\b)")
_LOOSE_ARTICLE = re.compile(r"(?:^|, )(?:(?:so|apenas|para|pra|e) )*$")
_ADDED = re.compile(r",? (?:e|mais|e mais|com|\+) |, | ")
_PART_OF_A_PARTY = re.compile(r"adult|crianca|miud|bebe|casa|filh")


def find_quantities(
    text: str | Phrase, taken: Sequence[Found[object]] | None = None
) -> list[Found[Quantity]]:
    """Counts with their units. "Somos 3", "um casal" and "eu e a minha mãe" count people.

    `taken` has the text's dates and times, if they were already found with nothing asked for.
    """
    phrase = Phrase.of(text)
    if taken is None:
        taken = [*find_dates(phrase, None), *find_times(phrase)]
    phrase = phrase.without(taken)
    numeric: list[Rule[Quantity]] = [
        (_LABELLED, lambda m: Quantity(_count(m), "people" if m["people"] else "nights")),
        (_BRINGING, lambda m: Quantity(1 + number(m["count"]), "people")),
        (_WITH_UNIT, _read_with_unit),
        (_BARE, _read_bare),
    ]
    found = phrase.scan([(_WITH_ME, _read_with_me), *(numeric if phrase.has_numeral else ())])
    if all(item.value.unit != "people" for item in found):
        found = phrase.scan([(_ALONE, _party(1)), (_ACCOMPANIED, _party(2))], found)
    return phrase.restore(_add_up(phrase, found))


def _party(size: int) -> Callable[[Match], Quantity]:
    return lambda match: Quantity(size, "people")


def _count(match: Match) -> int:
    written = match["count"]
    if "duzia" in written:
        return 6 if written.startswith("meia") else 12
    return number(written.replace(".", "")) * (-1 if match["minus"] else 1)


def _read_with_me(match: Match) -> Quantity:
    others = number(match["count"]) if match["count"] else 1
    return Quantity(1 + others + (match["listed"] or "").count(","), "people")


def _read_with_unit(match: Match) -> Quantity | None:
    some_day = match[0] == "um dia" and not follows(_LENGTH_BEFORE, match)
    a_room = match["rooms"] and match["count"] in ("um", "uma")
    if some_day or a_room or (match["weeks"] and precedes(_AND_A_HALF, match)):
        return None
    _, unit, each = _UNITS[match.lastgroup or ""]
    before = _MORE.search(match.string, max(0, match.start() - REACH), match.start())
    change = before or _MORE_AFTER.match(match.string, match.end())
    sign = -1 if change and change[1] == "menos" else 1
    return Quantity(sign * _count(match) * each, unit, relative=bool(change))


def _read_bare(match: Match) -> Quantity | None:
    if precedes(_OTHER_UNIT, match):
        return None
    party = follows(_PARTY_BEFORE, match)
    if match["count"] in ("um", "uma"):
        counts = party or is_alone(match) or follows(_LOOSE_ARTICLE, match)
        if not (counts and precedes(_NO_NOUN, match)):
            return None
    return Quantity(_count(match), "people" if party else None)


def _add_up(phrase: Phrase, found: list[Found[Quantity]]) -> list[Found[Quantity]]:
    """Make one party of "2 adultos e 1 criança", but not of "4 pessoas, 2 adultos e 2 crianças"."""
    merged: list[Found[Quantity]] = []
    for item in found:
        last = merged[-1] if merged else None
        if last and last.value.unit == item.value.unit == "people":
            link = phrase.text[last.end : item.start]
            part = _PART_OF_A_PARTY.search(phrase.text, item.start, item.end)
            after_part = _PART_OF_A_PARTY.search(phrase.text, last.start, last.end)
            if part and _ADDED.fullmatch(link) and (after_part or link.strip(", ")):
                total = Quantity(last.value.count + item.value.count, "people")
                item = Found(merged.pop().start, item.end, total)
        merged.append(item)
    return merged
