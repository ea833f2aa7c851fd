"""Checks the tracker's values against what the message spells out, and fills what it left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from balcao.bot.dialogue.state import ENDS, Task
from balcao.bot.dialogue.understanding import references
from balcao.bot.dialogue.understanding.subjects import DOUBTFUL, overlap
from balcao.dst.mentions.calendar import MAX_COUNT
from balcao.dst.mentions.mention import Mention
from balcao.dst.schema import DONTCARE, SLOTS, Kind
from balcao.language.text import fold, key

_UNITS = {"people": "bookpeople", "nights": "bookstay", "stars": "stars"}
_WORDED = ("area", "pricerange", "food", "type")
_REACH = 48
_TRAVELLING = re.compile(
    r"\b(?:(?P<arriveby>cheg\w+|estar (?:la|em|n[oa]))|(?P<leaveat>sai\w*|part\w+|depois|apos))\b"
)
_DEADLINE = re.compile(r"\b(?:ate|antes d[ao]s?)(?: as| ao| a)? ?$")
_FOR = re.compile(r"\b(?:para|pra|p/?) $")
_OF = re.compile(r"\b(?:e|um|uma) (?:de|com) $")
_ZONE = re.compile(r"\b(?:zona|lado|parte|area|[dn]?o|a) $")
_PREFERRING = re.compile(r"\b(?:prefer\w+|prefiro|tipo|so|apenas|seja|ser)(?: \w+){0,2} $")
_REFUSING = re.compile(
    r"\b(?:nao(?: (?:quero|queria|gosto de|seja|pode ser))?|menos|excep?to|tirando|nada de|sem ser"
    r"|nem|esquece|evitar|em vez d[eoa])"
    r"(?: (?:[oa]|um|uma|n[oa]|de|comida|cozinha|restaurante|nada|muito|zona))* $"
)
_REFUSED = re.compile(r" (?:e que )?nao(?:$|[.,!;]| obrigad| por favor)")
_AMENITIES = {"parking": r"estacionamento|garagem", "internet": r"internet|wi-?fi"}
_WAIVED = re.compile(r"\b(?:sem|nao|dispenso|tanto faz|indiferente)\b")
_TIMES_OF_DAY = {"manha": "07:00", "tarde": "13:00", "noite": "19:00"}
_TIME_OF_DAY = re.compile(r"\b(?:de|a|da|pela|na|esta) (manha|tarde|noite)\b")


@dataclass(frozen=True)
class Evidence:
    """A message, its mentions of one domain, and the role that the last reply asked for."""

    text: str
    mentions: Sequence[Mention]
    asked: str | None

    def backs(self, slot: str, value: str) -> bool:
        """Whether the message itself gives this value."""
        if any(mention.values.get(slot) == value for mention in self.mentions):
            return True
        return SLOTS[slot].is_place and f" {key(value)} " in f" {key(self.text)} "

    def refusals(self, task: Task) -> dict[str, tuple[str, ...]]:
        """The values that it rules out: "italiano não", "tudo menos o centro"."""
        refused: dict[str, tuple[str, ...]] = {}
        for mention in filter(self._is_refused, self.mentions):
            for role in (*_WORDED, "name"):
                if value := mention.values.get(task.slot(role)):
                    refused[role] = (*refused.get(role, ()), value)
        return refused

    def days(self, task: Task) -> list[Mention]:
        """The mentions that can be the task's day. The day of leaving a hotel cannot."""
        days = [m for m in self.mentions if "train-day" in m.values and not self._is_refused(m)]
        if task.domain != "hotel":
            return days
        arrivals = [mention for mention in days if not self._ends_stay(mention)]
        return arrivals[:1] if len(arrivals) < len(days) else arrivals

    def correct(self, task: Task, tracked: dict[str, str]) -> dict[str, str]:
        """A domain's values by role: the tracker's, and those of the mentions that it left."""
        values = {role: v for role, v in tracked.items() if not self._is_misread(task, role, v)}
        found = self._implied(task)
        for mention in self.mentions:
            taken = any(mention.values.get(task.slot(r)) == value for r, value in values.items())
            if (taken and mention.tags[0] not in ("number", "day")) or self._is_refused(mention):
                continue
            role = self._role(mention, task, values | found)
            if role and task.slot(role) in mention.values and (not taken or len(mention.tags) > 1):
                found[role] = mention.values[task.slot(role)]
            elif (
                role and role.startswith("book") and "number" in mention.tags and not mention.values
            ):
                found[role] = str(MAX_COUNT + 1)  # too large to have a value, and so to be booked
        found = {role: value for role, value in found.items() if task.slot(role) in SLOTS}
        return found | {r: v for r, v in values.items() if v != DONTCARE or r not in found}

    def _is_misread(self, task: Task, role: str, value: str) -> bool:
        """Whether the words that give a value say that it is refused, or is another role's."""
        giving = [m for m in self.mentions if m.values.get(task.slot(role)) == value]

        def contradicts(mention: Mention) -> bool:
            if "number" in mention.tags and len(mention.tags) > 1:
                return _UNITS.get(mention.tags[1]) != role
            if role == "bookpeople" and task.get("stars") and self._follows(_OF, mention):
                return True
            meant = self._end_given(mention, task) if role in ENDS else None
            if role in ("leaveat", "arriveby"):
                meant = self._time_limit(mention)
            return self._is_refused(mention) or meant not in (None, role)

        return bool(giving) and all(map(contradicts, giving))

    def _implied(self, task: Task) -> dict[str, str]:
        """Values that have no mention: a hotel's amenities, a train's time of day."""
        folded = fold(self.text)
        if task.domain == "hotel" and not _WAIVED.search(folded):
            return {role: "yes" for role, words in _AMENITIES.items() if re.search(words, folded)}
        timed = any("time" in mention.tags for mention in self.mentions)
        if task.domain == "train" and not timed and (part := _TIME_OF_DAY.search(folded)):
            return {"leaveat": _TIMES_OF_DAY[part[1]]}
        return {}

    def _role(self, mention: Mention, task: Task, known: dict[str, str]) -> str | None:
        """The one role that a mention can have here, if there is no doubt."""
        if "day" in mention.tags:
            return "bookstay" if self._ends_stay(mention) or "range" in mention.tags else None
        if "time" in mention.tags:
            return self._time_role(mention, task)
        if "number" in mention.tags:
            return self._number_role(mention, task, known)
        if task.domain in ("train", "taxi"):
            return self._end_role(mention, task)
        if name := mention.values.get(task.slot("name")):
            sure = DOUBTFUL.isdisjoint(mention.tags) and not self._has_rival(mention)
            return "name" if sure or name in task.shown or self._is_introduced(mention) else None
        return self._worded_role(mention, task)

    def _ends_stay(self, mention: Mention) -> bool:
        return "until" in mention.tags or (self.asked == "bookstay" and len(self.mentions) == 1)

    def _is_introduced(self, mention: Mention) -> bool:
        """ "No Loggia", or a name that is the whole message."""
        alone = key(self.text) == key(self.text[mention.start : mention.end])
        before = self._follows(references.BEFORE_NAME, mention) or alone
        return before and "unclear" not in mention.tags and not self._has_rival(mention)

    def _has_rival(self, mention: Mention) -> bool:
        """Whether a name's words also read as a value, as "Toscana" does."""
        return any(other is not mention and overlap(other, mention) for other in self.mentions)

    def _worded_role(self, mention: Mention, task: Task) -> str | None:
        demonstrative = fold(self.text[mention.start : mention.end]) in ("este", "estes")
        if "misspelt" in mention.tags or (demonstrative and not self._follows(_ZONE, mention)):
            return None
        if mention.values.get("hotel-type") == "hotel":  # also the word for any lodging
            insists = len(self.mentions) == 1 and len(self.text.split()) <= 4
            preferred = task.shown and (insists or self._follows(_PREFERRING, mention))
            return "type" if preferred and "?" not in self.text else None
        return next((role for role in _WORDED if task.slot(role) in mention.values), None)

    def _time_role(self, mention: Mention, task: Task) -> str:
        if task.domain == "restaurant":
            return "booktime"
        corrects = task.get("arriveby") and not task.get("leaveat") and not task.rides
        return self._time_limit(mention) or ("arriveby" if corrects else "leaveat")

    def _time_limit(self, mention: Mention) -> str | None:
        """Whether a time is to leave at or to arrive by, if the verb before it tells."""
        before = fold(self.text[max(mention.start - _REACH, 0) : mention.start])
        if verbs := list(_TRAVELLING.finditer(re.split(r"[.?!]|\d:\d", before)[-1])):
            return verbs[-1].lastgroup
        return "arriveby" if _DEADLINE.search(before) else None

    def _number_role(self, mention: Mention, task: Task, known: dict[str, str]) -> str | None:
        if len(mention.tags) > 1:
            return _UNITS.get(mention.tags[1])
        if self._has_rival(mention) and "name" in known:
            return None
        if task.get("stars") and self._follows(_OF, mention):
            return "stars"
        asked = SLOTS.get(task.slot(self.asked or ""))
        counts = self._follows(_FOR, mention)
        kinds = (Kind.NUMBER,) if counts else (Kind.NUMBER, Kind.TIME)
        if asked and asked.kind in kinds and self.asked not in known:
            return self.asked
        return "bookpeople" if counts else None

    def _end_role(self, mention: Mention, task: Task) -> str | None:
        if task.slot("departure") not in mention.values:
            return None
        return self._end_given(mention, task) or (self.asked if self.asked in ENDS else None)

    def _end_given(self, mention: Mention, task: Task) -> str | None:
        """Which end of a journey a place is: by its preposition, or as in "Coimbra Porto"."""
        places = [m for m in self.mentions if task.slot("departure") in m.values]
        roles = [references.end_before(self.text, place.start) for place in places]
        gap = self.text[places[0].end : places[-1].start] if len(places) == len(ENDS) else "and"
        if roles == [None, "destination"] or (roles == [None, None] and not key(gap)):
            roles = list(ENDS)
        return roles[places.index(mention)]

    def _is_refused(self, mention: Mention) -> bool:
        after = fold(self.text[mention.end : mention.end + _REACH])
        bare_no = fold(self.text[: mention.start]) == "nao "  # "não 4" is "não, 4"
        return (self._follows(_REFUSING, mention) and not bare_no) or bool(_REFUSED.match(after))

    def _follows(self, pattern: re.Pattern[str], mention: Mention) -> bool:
        before = self.text[max(mention.start - _REACH, 0) : mention.start]
        return bool(pattern.search(fold(before)))
