"""Checks the tracker's values against what the message spells out, and fills what it left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.understanding import references
from balcao.bot.dialogue.understanding.implied import implied
from balcao.bot.dialogue.understanding.subjects import DOUBTFUL, overlap
from balcao.dst.mentions.calendar import MAX_COUNT
from balcao.dst.mentions.mention import Mention
from balcao.dst.schema import DONTCARE, ENDS, SLOTS, Kind
from balcao.language.text import fold, key

_UNITS = {"people": "bookpeople", "nights": "bookstay", "stars": "stars"}
_WORDED = ("area", "pricerange", "food", "type")
_COUNTS = [name for name in SLOTS if name.endswith(("bookpeople", "bookstay"))]
_REACH = 48
_TRAVELLING = re.compile(
    r"\b(?:(?P<arriveby>cheg\w+|estar (?:la|em|n[oa]))|(?P<leaveat>sai\w*|part\w+|depois|apos))\b"
)
_DEADLINE = re.compile(r"\b(?:ate|antes d[ao]s?)(?: as| ao| a)? ?$")
_FOR = re.compile(r"\b(?:para|pra|p/?) $")
_OF = re.compile(r"\b(?:e|um|uma) (?:de|com) $")
_ZONE = re.compile(r"\b(?:zona|lado|parte|area|[dn]?o|a) $")
_PREFERRING = re.compile(r"\b(?:prefer\w+|prefiro|do tipo|so|apenas|seja|ser)(?: \w+){0,2} $")
_REFUSING = re.compile(
    r"\b(?:nao(?: (?:me |nos )?(?:quer\w+|gost\w+|apetece|como|curto|suporto|seja|pode ser"
    r"|e|sao|somos|era|(?:estou|to) (?:a fim|com vontade)))?|(?<!pelo )(?<!ou )(?<!ao )menos"
    r"|excep?to|tirando|fora|nada|sem(?: ser)?|nem|esquece|evitar|odeio"
    r"|detesto|farto|farta|demasiado|em vez d[eoa]s?)"
    r"(?: (?:[oa]s?|para|uma?|n[oa]|de|comer|comida|cozinha|restaurante|nada|muito|zona))* $"
)
_CORRECTING = re.compile(
    r"\b(?:afinal|alias|na verdade|ou melhor|pensando (?:bem|melhor)|enganei-me|me enganei"
    r"|(?:quis|quer|quero) dizer|corrigindo|correc?cao|minto)\b|, (?:digo|nao,|desculp[ae]|perdao)"
)
_CLAUSE_END = re.compile(r"[,.;!?]|\bmas\b")
_NEGATIVE = re.compile(r"\b(?:nao|nem|nada|nunca|sem|menos|excep?to|dispens|evit|fart|odei|detest)")
_REFUSED = re.compile(r" (?:e que )?nao(?:$|[.,!;]| obrigad| por favor)| ja comi\b")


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

    def may_negate(self, slot: str, value: str) -> bool:
        """Whether the value is in a clause that has a negative word."""
        folded = fold(self.text)
        spans = [(m.start, m.end) for m in self.mentions if m.values.get(slot) == value]
        clauses = (
            _CLAUSE_END.split(folded[:start])[-1] + _CLAUSE_END.split(folded[end:])[0]
            for start, end in spans
        )
        return any(_NEGATIVE.search(clause) for clause in clauses)

    def runs_into_a_time(self, place: str) -> bool:
        """Whether a span taken for a place has a day or a time in it, as "Madrid amanhã" does."""
        return self._holds(place, ("day", "time"))

    def describes(self, name: str) -> bool:
        """Whether a span taken for a name is a description, as "japonês barato" is."""
        return self._holds(name, ("food", "pricerange"))

    def is_description(self, task: Task, name: str) -> bool:
        """Whether what was taken for a name is no venue's, but an area or the like: "Ribeira"."""
        same = [m for m in self.mentions if key(self.text[m.start : m.end]) == key(name)]
        listed = any(m.values.get(task.slot("name")) == name for m in self.mentions)
        return not listed and any(self._worded_role(mention, task) for mention in same)

    def _holds(self, words: str, tags: tuple[str, ...]) -> bool:
        start = self.text.find(words)
        tagged = (m for m in self.mentions if m.tags[0] in tags)
        return start >= 0 and any(start <= m.start < start + len(words) for m in tagged)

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
            return self._standing(days)
        arrivals = self._standing([mention for mention in days if not self._ends_stay(mention)])
        return arrivals[:1] if any(map(self._ends_stay, days)) else arrivals

    def second_thoughts(self, task: Task) -> dict[str, str]:
        """The values that replace earlier ones of the message: "para 4, afinal somos 6"."""
        found: dict[str, str] = {}
        corrections = self._corrections()
        role = None
        for mention in sorted(self.mentions, key=lambda m: m.start) if corrections else ():
            # In "para 4, aliás 6", a bare number counts what the one before it did.
            counts = mention.tags == ("number",) and task.slot(role or "") in _COUNTS
            role = replace(self, asked=role if counts else self.asked)._role(mention, task, {})
            value = mention.values.get(task.slot(role or ""))
            if role and value and mention.start >= corrections[0] and not self._is_refused(mention):
                found[role] = value
        return found

    def _corrections(self) -> list[int]:
        """Where the message takes back something that it has given."""
        first = min((mention.end for mention in self.mentions), default=len(self.text))
        return [found.end() for found in _CORRECTING.finditer(fold(self.text), first)]

    def _standing(self, mentions: list[Mention]) -> list[Mention]:
        """Those that no later one corrects."""
        for start in self._corrections():
            mentions = [mention for mention in mentions if mention.start >= start] or mentions
        return mentions

    def correct(self, task: Task, tracked: dict[str, str]) -> dict[str, str]:
        """A domain's values by role: the tracker's, and those of the mentions that it left."""
        values = {role: v for role, v in tracked.items() if not self._is_misread(task, role, v)}
        found = implied(task.domain, self.text, any("time" in m.tags for m in self.mentions))
        for mention in self.mentions:
            taken = any(mention.values.get(task.slot(r)) == value for r, value in values.items())
            has_unit = mention.tags[0] in ("number", "day") and len(mention.tags) > 1
            if self._is_refused(mention) or (taken and not has_unit):
                continue
            role = self._role(mention, task, values | found) or ""
            if value := mention.values.get(task.slot(role)):
                found[role] = value
            elif "number" in mention.tags and not mention.values and task.slot(role) in _COUNTS:
                found[role] = str(MAX_COUNT + 1)  # too large to have a value, and so to be booked
        return found | {
            role: value
            for role, value in values.items()
            if role not in found or (value != DONTCARE and self.backs(task.slot(role), value))
        }

    def _is_misread(self, task: Task, role: str, value: str) -> bool:
        """Whether the words that give a value say that it is refused, or is another role's."""
        giving = [m for m in self.mentions if m.values.get(task.slot(role)) == value]

        def contradicts(mention: Mention) -> bool:
            if "number" in mention.tags and len(mention.tags) > 1:
                return _UNITS.get(mention.tags[1]) != role
            if "number" in mention.tags and (replaced := self._replaced_role(mention, task)):
                return replaced != role or self._is_refused(mention)
            if role in _WORDED and self._is_within_name(mention, task):
                return True
            meant = self._end_given(mention, task) if role in ENDS else None
            if role in ("leaveat", "arriveby"):
                meant = self._time_limit(mention)
            return self._is_refused(mention) or meant not in (None, role)

        return bool(giving) and all(map(contradicts, giving))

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
        return None if self._is_within_name(mention, task) else self._worded_role(mention, task)

    def _ends_stay(self, mention: Mention) -> bool:
        return "until" in mention.tags or (self.asked == "bookstay" and len(self.mentions) == 1)

    def _is_introduced(self, mention: Mention) -> bool:
        """Whether a name follows its article, as in "no Toscana", or is the whole message."""
        others = {tag for m in self.mentions if not overlap(m, mention) for tag in m.tags}
        if not mention.start and "short" in mention.tags and others >= {"people", "time"}:
            return True  # "Sete, 2 pessoas, às 20h" leaves the number nothing else to be
        if "unclear" in mention.tags or (self._has_rival(mention) and "whole" not in mention.tags):
            return False
        return self._follows(references.BEFORE_NAME, mention) or self._is_alone(mention)

    def _is_alone(self, mention: Mention) -> bool:
        return not any(map(str.isalnum, self.text[: mention.start] + self.text[mention.end :]))

    def _is_within_name(self, mention: Mention, task: Task) -> bool:
        names = (m for m in self.mentions if task.slot("name") in m.values and overlap(m, mention))
        return any(map(self._is_introduced, names))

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
        if replaced := self._replaced_role(mention, task):
            return replaced
        asked = SLOTS.get(task.slot(self.asked or ""))
        counts = self._follows(_FOR, mention)
        kinds = (Kind.NUMBER,) if counts else (Kind.NUMBER, Kind.TIME)
        if asked and asked.kind in kinds and self.asked not in known:
            return self.asked
        return "bookpeople" if counts else None

    def _replaced_role(self, mention: Mention, task: Task) -> str | None:
        """The count that a bare number takes the place of: "não são 2, são 3", "e de 4?"."""
        if task.get("stars") and self._follows(_OF, mention):
            return "stars"
        denied = [m.values for m in self.mentions if "number" in m.tags and self._is_refused(m)]
        held = ((role, task.get(role)) for role in _UNITS.values() if task.get(role))
        return next((r for r, value in held for d in denied if d.get(task.slot(r)) == value), None)

    def _end_role(self, mention: Mention, task: Task) -> str | None:
        if task.slot("departure") not in mention.values:
            return None
        alone = "destination" if self._is_alone(mention) and task.domain == "train" else None
        return self._end_given(mention, task) or (self.asked if self.asked in ENDS else alone)

    def _end_given(self, mention: Mention, task: Task) -> str | None:
        """Which end of a journey a place is: by its preposition, or as in "Coimbra Porto"."""
        places = [m for m in self.mentions if task.slot("departure") in m.values]
        roles = [references.end_before(self.text, place.start) for place in places]
        gap = self.text[places[0].end : places[-1].start] if len(places) == len(ENDS) else "and"
        if roles == [None, "destination"] or (roles == [None, None] and not key(gap)):
            roles = list(ENDS)
        return roles[places.index(mention)]

    def _is_refused(self, mention: Mention) -> bool:
        """An opening no before a lone number, time or day corrects: "não 4" is "não, 4"."""
        after = fold(self.text[mention.end : mention.end + _REACH])
        opens = mention.start == len("nao ") and fold(self.text[: mention.start]) == "nao "
        bare_no = opens and len(self.mentions) == 1 and mention.tags[0] in ("number", "time", "day")
        return (self._follows(_REFUSING, mention) and not bare_no) or bool(_REFUSED.match(after))

    def _follows(self, pattern: re.Pattern[str], mention: Mention) -> bool:
        before = self.text[max(mention.start - _REACH, 0) : mention.start]
        return bool(pattern.search(fold(before)))
