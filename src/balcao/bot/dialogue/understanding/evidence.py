"""Checks the tracker's values against what the message spells out, and fills what it left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.understanding import references
from balcao.dst.mentions.mention import Mention
from balcao.dst.schema import DONTCARE, SLOTS, Kind
from balcao.language.text import fold, key

_UNITS = {"people": "bookpeople", "nights": "bookstay", "stars": "stars"}
_WORDED = ("area", "pricerange", "food", "type")
_ARRIVING = re.compile(r"\b(?:cheg\w+|estar (?:la|em|n[oa]))\b(?!.*\b(?:sai|part)\w+)")
_LEAVING = re.compile(r"\b(?:sai|part)\w+")
_DEADLINE = re.compile(r"\b(?:ate|antes d[ao]s?)(?: as| ao| a)? ?$")
_FOR = re.compile(r"\b(?:para|pra|p/?) $")
_ZONE = re.compile(r"\b(?:zona|lado|parte|area|n?o|a) $")
_REFUSING = re.compile(
    r"\b(?:nao (?:quero|queria|gosto de|seja|pode ser)|menos|exce(?:p)?to|tirando|nada de|sem ser|nem"
    r"|esquece|evitar)(?: (?:[oa]|um|uma|n[oa]|de|comida|cozinha|restaurante|nada|muito|zona))* $"
)
_REFUSED = re.compile(r",? (?:e que )?nao(?:$|[.,!;]| obrigad| por favor)")
_AMENITIES = {"parking": r"estacionamento|garagem", "internet": r"internet|wi-?fi"}
_WAIVED = r"\b(?:sem|nao|dispenso|tanto faz|indiferente)\b"


@dataclass(frozen=True)
class Evidence:
    """A message, its mentions, and the role that the last reply asked for."""

    text: str
    mentions: Sequence[Mention]
    asked: str | None

    def backs(self, slot: str, value: str) -> bool:
        """Whether the message itself gives this value."""
        spoken = any(mention.values.get(slot) == value for mention in self.mentions)
        return spoken or f" {key(value)} " in f" {key(self.text)} "

    def refusals(self, task: Task) -> dict[str, tuple[str, ...]]:
        """The values that it rules out: "italiano não", "tudo menos o centro"."""
        refused: dict[str, tuple[str, ...]] = {}
        for mention in filter(self._is_refused, self.mentions):
            for role in (*_WORDED, "name"):
                if value := mention.values.get(task.slot(role)):
                    refused[role] = (*refused.get(role, ()), value)
        return refused

    def correct(self, task: Task, tracked: dict[str, str]) -> dict[str, str]:
        """A domain's values by role. A number with its unit overrules the tracker."""
        values = dict(tracked)
        for unit, role in _UNITS.items():
            counted = [m for m in self.mentions if unit in m.tags]
            others = [r for r in _UNITS.values() if r != role and r in values]
            for other in others:
                giving = [
                    m for m in self.mentions if m.values.get(task.slot(other)) == values[other]
                ]
                if giving and all(mention in counted for mention in giving):
                    del values[other]
            if len(counted) == 1 and task.slot(role) in counted[0].values:
                values[role] = counted[0].values[task.slot(role)]
        found: dict[str, str] = {}
        for mention in self.mentions:
            taken = any(mention.values.get(task.slot(r)) == value for r, value in values.items())
            if "day" in mention.tags or not (taken or self._is_refused(mention)):
                role = self._role(mention, task, values | found)
                if role and task.slot(role) in mention.values:
                    found[role] = mention.values[task.slot(role)]
        amenities = self._amenities() if task.domain == "hotel" else {}
        vague = {role: v for role, v in found.items() if values.get(role) == DONTCARE}
        return amenities | found | values | vague

    def _role(self, mention: Mention, task: Task, known: dict[str, str]) -> str | None:
        """The one role that a mention can have here, if there is no doubt."""
        tags = mention.tags
        if "day" in tags:
            ends = "until" in tags or "range" in tags or self.asked == "bookstay"
            return "bookstay" if ends else None
        if "time" in tags:
            return self._time_role(mention, task)
        if "number" in tags:
            return self._number_role(mention, task, known)
        if task.domain in ("train", "taxi"):
            return self._end_role(mention, task, known)
        if task.slot("name") in mention.values:
            sure = {"part", "misspelt", "unclear"}.isdisjoint(tags)
            shown = mention.values[task.slot("name")] in task.shown
            return "name" if shown or (sure and not self._has_rival(mention)) else None
        demonstrative = fold(self.text[mention.start : mention.end]) in ("este", "estes")
        if "misspelt" in tags or (demonstrative and not self._follows(_ZONE, mention)):
            return None
        if mention.values.get("hotel-type") == "hotel":  # also the word for any lodging
            return None
        return next((role for role in _WORDED if task.slot(role) in mention.values), None)

    def _has_rival(self, mention: Mention) -> bool:
        """Whether a name's words also read as a value, as "Sete" and "Toscana" do."""
        return any(
            m is not mention and m.start < mention.end and mention.start < m.end
            for m in self.mentions
        )

    def _time_role(self, mention: Mention, task: Task) -> str:
        if task.domain == "restaurant":
            return "booktime"
        before = fold(self.text[: mention.start])
        if _ARRIVING.search(before) or self._follows(_DEADLINE, mention):
            return "arriveby"
        corrects = task.get("arriveby") and not task.get("leaveat") and not task.rides
        return "arriveby" if corrects and not _LEAVING.search(before) else "leaveat"

    def _number_role(self, mention: Mention, task: Task, known: dict[str, str]) -> str | None:
        if len(mention.tags) > 1:
            return _UNITS.get(mention.tags[1])
        if self._has_rival(mention) and "name" in known:
            return None
        asked = SLOTS.get(task.slot(self.asked or ""))
        if asked and asked.kind in (Kind.NUMBER, Kind.TIME) and self.asked not in known:
            if not (asked.kind is Kind.TIME and self._follows(_FOR, mention)):
                return self.asked
        return "bookpeople" if self._follows(_FOR, mention) else None

    def _end_role(self, mention: Mention, task: Task, known: dict[str, str]) -> str | None:
        if task.slot("departure") not in mention.values or "unclear" in mention.tags:
            return None
        if role := references.end_before(self.text, mention.start):
            return role
        places = [m for m in self.mentions if task.slot("departure") in m.values]
        if len(places) == 2:
            return ("departure", "destination")[places.index(mention)]
        return self.asked if self.asked in ("departure", "destination") else None

    def _amenities(self) -> dict[str, str]:
        folded = fold(self.text)
        if re.search(_WAIVED, folded):
            return {}
        return {role: "yes" for role, words in _AMENITIES.items() if re.search(words, folded)}

    def _is_refused(self, mention: Mention) -> bool:
        after = fold(self.text[mention.end : mention.end + 24])
        return self._follows(_REFUSING, mention) or bool(_REFUSED.match(after))

    def _follows(self, pattern: re.Pattern[str], mention: Mention) -> bool:
        return bool(pattern.search(fold(self.text[max(mention.start - 48, 0) : mention.start])))
