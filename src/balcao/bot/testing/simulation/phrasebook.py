"""User turns of labelled dialogues, made reusable by cutting out their times, days and names."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from random import Random

from balcao.bot.testing.simulation.goals import Goal, roles
from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.schema import SLOTS, Kind, Slot, intent_domain
from balcao.language.text import fold

_STEM = 5
_SIGNS = {"parking": "estaciona", "internet": r"internet|wi-?fi"}
# What ties a turn to its own dialogue: a number, day or name that no label explains, or a pointer.
_UNEXPLAINED = re.compile(
    r"\d|-feira|(?i:sábado|domingo|\bhoje|amanhã|mesm[oa]|perto d|em vez|\bou\b|\boutr[oa])"
    r"|[a-zà-ú,] (?!Coimbra|Wi|Internet)[A-ZÀ-Ú]"
)
# An opening turn must say what it is about, since it will open other conversations than its own.
_SUBJECTS = {
    "restaurant": "restaurante|com[ei]|jantar|almoc|mesa",
    "hotel": "hote|residencia|aloja|ficar|quarto|hosped",
    "attraction": "atrac|visit|museu|parque|teatro|colegio|faculd|piscina|discoteca|cinema|para ir",
    "train": "comboio|trem",
    "taxi": "taxi",
}
_NOUNS = {
    "restaurant": "restaurante",
    "hotel": "hotel",
    "attraction": "atrac",
    "train": "comboio|bilhete",
    "taxi": "taxi",
}
_PLAIN_YES = re.compile(
    r"sim(?:,? (?:por favor|obrigad[oa]|(?:isso )?seria (?:otimo|bom)|esta bem|parece-me bem))*\.?"
)


@dataclass(frozen=True, slots=True)
class Wording:
    """`text` has a {role} for each value cut out. `values` has all that the turn stated."""

    text: str
    values: Mapping[str, str]

    def fits(self, goal: Goal) -> bool:
        return all(
            role in goal.values and self._can_say(role, goal.values[role]) for role in self.values
        )

    def _can_say(self, role: str, value: str) -> bool:
        if f"{{{role}}}" not in self.text:
            return value == self.values[role]
        return _agreement(value) == _agreement(self.values[role])


@dataclass(frozen=True, slots=True)
class Utterance:
    text: str
    stated: frozenset[str] = frozenset()
    from_corpus: bool = False


class Phrasebook:
    def __init__(self, dialogues: Iterable[Dialogue]) -> None:
        self._wordings: dict[tuple[str, bool], list[Wording]] = {}
        self._assents: list[str] = []
        for dialogue in dialogues:
            self._read(dialogue)

    def opening(self, goal: Goal, rng: Random) -> Utterance | None:
        return _pick(self._wordings.get((goal.domain, True), []), goal, rng)

    def stating(self, goal: Goal, role: str, unsaid: Collection[str], rng: Random) -> Utterance:
        """A turn that gives this role, and perhaps unsaid ones; failing that, the bare value."""
        allowed = {role, *unsaid}
        known = self._wordings.get((goal.domain, False), [])
        found = _pick([w for w in known if role in w.values and {*w.values} <= allowed], goal, rng)
        return found or Utterance(_bare(goal, role), frozenset([role]))

    def assent(self, rng: Random) -> Utterance:
        return Utterance(rng.choice(self._assents or ["Sim"]), from_corpus=bool(self._assents))

    def _read(self, dialogue: Dialogue) -> None:
        before: Mapping[str, str] = {}
        opened: set[str] = set()
        for turn in dialogue.turns:
            changed = {slot for slot, value in turn.state.items() if before.get(slot) != value}
            domains = {SLOTS[slot].domain for slot in changed} | {*map(intent_domain, turn.intents)}
            if _PLAIN_YES.fullmatch(fold(turn.user)):
                self._assents.append(turn.user)
            elif len(domains) == 1 and (wording := _cut(turn, domain := min(domains), before)):
                opens = domain not in opened
                if not opens or re.search(_SUBJECTS[domain], fold(turn.user)):
                    self._wordings.setdefault((domain, opens), []).append(wording)
            before, opened = turn.state, opened | domains


def _cut(turn: Turn, domain: str, before: Mapping[str, str]) -> Wording | None:
    """The turn as a wording, if each value that it set can be seen in it and nothing else can."""
    text, stated = turn.user.replace("{", "").replace("}", ""), {}
    earlier = roles(before, domain)
    for role, value in roles(turn.state, domain).items():
        slot = _slot(domain, role)
        if slot.kind in (Kind.CHOICE, Kind.CATEGORY):
            stems = [re.escape(fold(word)[:_STEM]) for word in slot.values.get(value, [value])]
            seen = bool(re.search(_SIGNS.get(role) or rf"\b(?:{'|'.join(stems)})", fold(text)))
        else:
            written = rf"(?<![\w:]){re.escape(_written(slot, value))}(?![\w:])"
            text, count = re.subn(written, f"{{{role}}}", text, flags=re.IGNORECASE)
            if count > 1:
                return None
            seen = bool(count)
        if seen:
            stated[role] = value
        elif earlier.get(role) != value:
            return None
    others = "|".join(noun for other, noun in _NOUNS.items() if other != domain)
    if _UNEXPLAINED.search(text) or re.search(others, fold(text)):
        return None
    return Wording(text, stated)


def _pick(wordings: Iterable[Wording], goal: Goal, rng: Random) -> Utterance | None:
    fitting = [wording for wording in wordings if wording.fits(goal)]
    if not fitting:
        return None
    chosen = rng.choice(fitting)
    fills = {role: _written(_slot(goal.domain, role), goal.values[role]) for role in chosen.values}
    return Utterance(chosen.text.format_map(fills), frozenset(chosen.values), from_corpus=True)


def _slot(domain: str, role: str) -> Slot:
    return SLOTS.get(f"{domain}-{role}") or SLOTS[f"{domain}-book{role}"]


def _written(slot: Slot, value: str) -> str:
    return slot.values.get(value, [value])[0]


def _agreement(value: str) -> tuple[bool, bool]:
    """What the words around a value agree with: "1 noite", "no sábado"."""
    return value == "1", value in ("saturday", "sunday")


_BARE = {
    "area": "Zona {}",
    "food": "Comida {}",
    "stars": "{} estrelas",
    "parking": "Com estacionamento",
    "internet": "Com internet",
    "booktime": "Às {}",
    "bookpeople": "Para {}",
    "bookstay": "{} noites",
    "departure": "Partida de {}",
    "destination": "Para {}",
    "leaveat": "Partir às {}",
    "arriveby": "Chegar até às {}",
}


def _bare(goal: Goal, role: str) -> str:
    return _BARE.get(role, "{}").format(_written(_slot(goal.domain, role), goal.values[role]))
