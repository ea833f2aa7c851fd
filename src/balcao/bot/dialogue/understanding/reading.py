"""Turns the tracker's new belief into what one message says about each domain."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import Update
from balcao.bot.dialogue.understanding import references
from balcao.bot.dialogue.understanding.evidence import Evidence
from balcao.bot.dialogue.understanding.subjects import DOUBTFUL, SHORT_REPLY, Subjects, is_place
from balcao.dst.belief import Belief
from balcao.dst.schema import DONTCARE, ENDS, SLOTS, WEEKDAYS, Kind
from balcao.knowledge_base.catalogue import VENUE_DOMAINS
from balcao.language.text import fold

MAX_VALUE_CHARACTERS = 80

_WELL_FORMED = {
    Kind.NUMBER: re.compile(r"[0-9]{1,6}"),
    Kind.TIME: re.compile(r"(?:[01][0-9]|2[0-3]):[0-5][0-9]"),
    Kind.DAY: re.compile("|".join(WEEKDAYS)),
}
_BOOKABLE = re.compile(r"\b(?:mesa|quartos?|bilhetes?|passage(?:m|ns))\b")
_BETWEEN = re.compile(r"\b(?:entre|dois|ambos|locais|sitios|lugares|reserva)\b")
_BORROWING = re.compile(r"\b(?:mesm[oa]s?|a tempo|reserva|ambos|igual)\b")


def next_weekday(today: date, weekday: str) -> date:
    """The date that a bare weekday, in English, stands for."""
    return today + timedelta((WEEKDAYS.index(weekday) - today.weekday()) % 7)


def stated(before: Belief, after: Belief) -> dict[str, str]:
    return {
        slot: value
        for slot, value in after.slots.items()
        if slot in after.mentioned or before.slots.get(slot) != value
    }


@dataclass(frozen=True)
class Reading:
    """`picks` tells that the message picks from a list, which the tracker does not do."""

    subjects: Subjects
    belief: Belief
    today: date
    picks: bool

    def updates(self) -> tuple[Update, ...]:
        return tuple(map(self._update, self.subjects.domains()))

    def _update(self, domain: str) -> Update:
        subjects = self.subjects
        said, old = subjects.said, subjects.state.tasks.get(domain)
        task = old if old and old.stage != "booked" else Task(domain)
        asked_domain, _, role = (subjects.asked or "").partition("-")
        mentions = subjects.mentions_of(domain)
        evidence = Evidence(said.text, mentions, role if asked_domain == domain else None)
        tracked = {
            SLOTS[slot].role: value
            for slot, value in subjects.stated.items()
            if SLOTS[slot].domain == domain and self._is_credible(slot, value, task, evidence)
        }
        refused = self._refused(task, evidence) | evidence.refusals(task)
        checked = evidence.correct(task, tracked) | evidence.second_thoughts(task)
        found = self._with_places(task, checked, evidence)
        if (name := found.get("name")) and evidence.is_description(task, name):
            del found["name"]
        values = {
            role: value[:MAX_VALUE_CHARACTERS]
            for role, value in found.items()
            if value not in refused.get(role, ()) and not role.endswith("day")
        }
        switches = domain != subjects.state.active and not said.details
        update = Update(
            domain,
            values,
            refused=refused,
            booking=bool(_BOOKABLE.search(fold(said.text))) and not said.details,
            named=domain in subjects.named or switches,
        )
        return self._with_day(update, task, tracked, evidence)

    def _is_credible(self, slot: str, value: str, task: Task, evidence: Evidence) -> bool:
        """Whether to take the tracker's value. A booking's particulars must be in the message."""
        kind, role = SLOTS[slot].kind, SLOTS[slot].role
        if value == DONTCARE:
            needed = SLOTS[slot].is_place or kind is Kind.DAY or role.startswith("book")
            return not needed and task.domain != "taxi"
        if kind in _WELL_FORMED and not _WELL_FORMED[kind].fullmatch(value):
            return False
        if SLOTS[slot].is_place and evidence.runs_into_a_time(value):
            return False
        if (slot, value) == ("hotel-type", "hotel") and self.subjects.said.details:
            return not task.shown  # "o endereço do hotel" speaks of any lodging
        if role == "name":
            listed = any(mention.values.get(slot) == value for mention in evidence.mentions)
            described = value.islower() and evidence.describes(value)
            given = listed or (not described and references.is_given_as_name(evidence.text, value))
            return (
                (given or task.shown == (value,))
                and not self.picks
                and value != self.subjects.anchor
            )
        if role == "area" and self.subjects.anchor:  # what is near may be in the next area
            return evidence.backs(slot, value)
        if kind is Kind.PLACE:
            return evidence.backs(slot, value) or bool(_BETWEEN.search(fold(evidence.text)))
        if kind in _WELL_FORMED or kind is Kind.STATION:
            borrowed = _BORROWING.search(fold(evidence.text))
            return evidence.backs(slot, value) or bool(borrowed) or role == "stars"
        return True

    def _refused(self, task: Task, evidence: Evidence) -> dict[str, tuple[str, ...]]:
        """The tracker's refusals. The "não" of "Não, prefiro o norte" is none of the north."""
        return {
            SLOTS[slot].role: negated
            for slot, values in self.belief.refused.items()
            if SLOTS[slot].domain == task.domain
            if (negated := tuple(value for value in values if evidence.may_negate(slot, value)))
        }

    def _with_places(
        self, task: Task, values: dict[str, str], evidence: Evidence
    ) -> dict[str, str]:
        """Add the places that no catalogue names: an unknown venue, "do hotel", an address."""
        text = evidence.text
        if task.domain in VENUE_DOMAINS and (proper := references.proper_name(text, task.domain)):
            start, end = proper
            inside = [m for m in self.subjects.mentions if m.overlaps(start, end)]
            pieces = all(m.end - m.start < end - start and "whole" not in m.tags for m in inside)
            unknown = "_" in text[start:end] or all("part" in m.tags for m in inside)
            if pieces and unknown and not self.subjects.anchor:
                spelt = {v for m in inside if "number" not in m.tags for v in m.values.values()}
                others = {role: value for role, value in values.items() if value not in spelt}
                return others | {"name": text[start:end]}
        if task.domain in VENUE_DOMAINS and "name" not in values and (name := self._plain_name()):
            return values | {"name": name}
        for role, (start, end) in references.proper_ends(text) if task.domain == "train" else ():
            if not any(m.overlaps(start, end) for m in self.subjects.mentions):
                values = {role: text[start:end]} | values
        if task.domain == "taxi":
            values = _with_kinds_of_place(values, evidence)
        if evidence.asked in ENDS and self._is_bare_answer(values, evidence):
            meaning = references.bare_place(text) if task.domain == "taxi" else None
            return {evidence.asked: meaning or references.without_preposition(text)}
        return values

    def _plain_name(self) -> str | None:
        """Words that stand where a venue's name would, and that mean nothing else."""
        said = self.subjects.said
        start, end = references.plain_name(said.text) or (0, 0)
        meanings = [span.meaning for span in said.spans if start <= span.start < end]
        if not meanings or meanings[0] or meanings[-1] or set(meanings) - {None, Cue.FILLER}:
            return None
        mentioned = (m for m in self.subjects.mentions if m.overlaps(start, end))
        return None if any(DOUBTFUL.isdisjoint(m.tags) for m in mentioned) else said.text[start:end]

    def _is_bare_answer(self, values: dict[str, str], evidence: Evidence) -> bool:
        said = self.subjects.said
        if references.is_bare_noun(said.text):
            return True
        short = len(said.spans) <= SHORT_REPLY and "?" not in said.text
        dated = any("day" in mention.tags for mention in evidence.mentions)
        steers = said.whole or said.opening.cues or said.cues & {Cue.SKIP, Cue.DROP, Cue.HOLD}
        return short and not (values or dated or steers or self.subjects.named)

    def _with_day(
        self, update: Update, task: Task, tracked: dict[str, str], evidence: Evidence
    ) -> Update:
        """The day that the message gives, or that the tracker took from another task."""
        slot = task.slot("day")
        weekday, day = tracked.get(slot.partition("-")[2]), self.belief.dates.get(slot)
        if days := evidence.days(task):
            meant = next((m for m in days if m.values["train-day"] == weekday), days[-1])
            weekday, day = meant.values["train-day"], meant.date
        elif not weekday or any("day" in mention.tags for mention in evidence.mentions):
            return update
        return replace(update, day=day or next_weekday(self.today, weekday), weekday_only=not day)


def _with_kinds_of_place(values: dict[str, str], evidence: Evidence) -> dict[str, str]:
    """A taxi's ends, where "o hotel" and "lá" are left for the policy to resolve."""
    ends = {
        role: references.bare_place(values[role]) or values[role] for role in ENDS if role in values
    }
    names = list(filter(is_place, evidence.mentions))
    for role, meaning, (start, end) in references.taxi_ends(evidence.text):
        part_of_name = any(name.start <= end + 1 and start < name.end for name in names)
        if not part_of_name and not (role in ends and evidence.backs(f"taxi-{role}", ends[role])):
            ends[role] = meaning
    taken = [
        (m.start, m.end) for m in evidence.mentions if is_place(m) or m.tags[0] in ("day", "time")
    ]
    for role, address in references.addresses(evidence.text, taken):
        if fold(ends.get(role, "")) in fold(address):
            ends[role] = address
    return values | ends
