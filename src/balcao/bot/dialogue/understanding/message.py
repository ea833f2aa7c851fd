"""A message in its conversation, and what can be told of it without a model."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.cues import Cue, Said, scan
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.understanding.totality import Totality, narrows, totality
from balcao.dst.belief import Belief
from balcao.dst.mentions.mention import Mention
from balcao.dst.schema import SLOTS
from balcao.knowledge_base.retrieval import Faq
from balcao.language.found import Found, blank
from balcao.language.numbers import find_ordinals
from balcao.language.text import fold, key, words

MAX_CONTACT_CHARACTERS = 120
MIN_QUESTION_WORDS = 3

_REFERENCE = re.compile(r"\b[b-df-z]{2}[2-9][b-df-z2-9]{2}[b-df-z]\b", re.IGNORECASE | re.ASCII)
_PHONE = re.compile(r"\d(?:[ ().-]{0,2}\d){7,14}")
_EMAIL = re.compile(r"\w@[\w-]{1,63}\.\w")
_BEFORE_NAME = re.compile(
    r"(?:(?:o )?meu nome e|chamo-me|me chamo|sou [oa]|em nome d[eoa]|nome:?) "
)
_QUESTION = re.compile(
    r"(?:e )?(?:o que|que|como|quant[oa]s?|qual|quais|quando|onde|quem|por ?que"
    r"|tem(?! (?:de|que)\b)|ha|sabes?)\b"
)
_NUMBERED = re.compile(r"(?:quero |prefiro |pode ser |fico com )?[oa] ([1-9])[.!]?")
_MIDDLE = re.compile(r"\bd[oa] meio\b(?!.dia)")
# After an answer to something else, these acknowledge that answer and not the summary below it.
_NOTED = re.compile(
    r"(?:(?:ah|ok+|okay|okey|oki|certo|(?:es)?ta(?: bem| bom)?|muito bem|boa|fixe|legal|otimo"
    r"|perfeito|beleza|blz|obrigad[oa]|obg|valeu|entendi|percebi)(?: |$))+"
)
_GOING_BACK = frozenset({Cue.AMEND, Cue.CHANGE, Cue.SAME_TIME})
_TRAVEL_TIMES = ("leaveat", "arriveby")
_LISTS = (prompts.CHOICE, prompts.SUGGEST, prompts.MENU)


def is_question(text: str) -> bool:
    return "?" in text or bool(_QUESTION.match(fold(text)))


@dataclass(frozen=True)
class Heard:
    """`asked` is what the text answers, which for an edit is what its first version did."""

    state: Conversation
    text: str
    today: date
    asked: str | None
    faq: Faq
    found: dict[str, list[Mention]] = field(default_factory=dict, init=False)
    """The mentions of each form of the text that has been searched in this turn."""

    @cached_property
    def is_stored(self) -> bool:
        return self.faq.is_stored(self.text)

    @property
    def slot(self) -> str | None:
        return self.asked if self.asked in SLOTS else None

    @cached_property
    def belief(self) -> Belief:
        """What to read it against. A booked time must not colour a new request's "às 7"."""
        if self.said.cues & _GOING_BACK:
            return self.state.belief
        tasks = self.state.tasks
        renewed = [d for d in self.said.domains if d in tasks and tasks[d].stage == "booked"]
        stale = {f"{domain}-{role}" for domain in renewed for role in _TRAVEL_TIMES}
        slots = {slot: v for slot, v in self.state.belief.slots.items() if slot not in stale}
        return replace(self.state.belief, slots=slots)

    @property
    def pick(self) -> int | None:
        return self._ordinal.value if self._ordinal else None

    @property
    def named_option(self) -> int | None:
        """The one option on show whose name has every word that is no known phrase: "o stay"."""
        spans = (span for span in self.said.spans if span.meaning is None)
        given = {fold(self.text[span.start : span.end]) for span in spans}
        shown = self.state.task.shown if self.state.task and self.asked == prompts.CHOICE else ()
        places = [n for n, name in enumerate(shown, 1) if given and given <= set(words(name))]
        return places[0] if len(places) == 1 else None

    @cached_property
    def references(self) -> tuple[str, ...]:
        return tuple(found[0].upper() for found in self._references)

    @cached_property
    def totality(self) -> Totality | None:
        return totality(self.text, asked=self.state.about_cancelling)

    @property
    def narrows(self) -> bool:
        """Whether it answers a question about cancelling by naming a kind of booking."""
        said = self.said
        bare = said.whole and said.domains and not said.details and said.cues <= {Cue.YES, Cue.NO}
        return self.state.about_cancelling and bool(bare) and not self.asks and narrows(self.text)

    @cached_property
    def said(self) -> Said:
        """Its phrases, with the pick, any booking's reference and a word for "all" hidden."""
        spans = [found.span() for found in self._references]
        if self.totality:
            spans.append(self.totality.span)
        if self._ordinal:
            spans.append((self._ordinal.start, self._ordinal.end))
        return scan(blank(self.text, spans))

    @property
    def without_greeting(self) -> str:
        return self.text[self.said.start_after(Cue.GREET, Cue.THANKS, Cue.WELLBEING) :]

    @cached_property
    def asks(self) -> bool:
        return is_question(self.text)

    @property
    def agrees(self) -> bool:
        if self.pick or self.references:
            return False
        if self.asked in (prompts.CANCEL, prompts.FORGET):
            verb = Cue.CANCEL if self.asked == prompts.CANCEL else Cue.FORGET
            return self.said.is_plain_yes(verb) and Cue.BOOK not in self.said.cues
        if self.acknowledges:
            return False
        return self.said.is_plain_yes(*filter(None, [self.state.active]))

    @property
    def acknowledges(self) -> bool:
        """Whether it is a bare "ok" to "não registei nada", or to what came above a summary."""
        again = self.state.again and self.asked == prompts.CONFIRM
        return (again or self.asked == prompts.CHANGE) and bool(_NOTED.fullmatch(key(self.text)))

    @property
    def gives_contact(self) -> bool:
        return bool(_PHONE.search(self.text) or _EMAIL.search(self.text))

    @property
    def contact(self) -> str | None:
        """A name and a phone number, as they were written."""
        text = self.text
        if len(text) > MAX_CONTACT_CHARACTERS or not _PHONE.search(text):
            return None
        if all(span.meaning or text[span.start].isdigit() for span in self.said.spans):
            return None
        start = _BEFORE_NAME.match(fold(text))
        return " ".join(text[start.end() if start else 0 :].rstrip(".").split())

    @cached_property
    def _references(self) -> list[re.Match[str]]:
        return list(_REFERENCE.finditer(self.text))

    @cached_property
    def _ordinal(self) -> Found[int] | None:
        """A pick from the list on show."""
        task = self.state.task
        count = len(task.shown or task.rides) if task and task.stage != "booked" else 0
        if self.asked in (prompts.SUGGEST, prompts.MENU):
            count = len(self.state.options)
        if not count or (self.asked or "").endswith("day"):
            return None
        folded = fold(self.text)
        places = find_ordinals(self.text, asked=self.asked in _LISTS)
        if self.asked in _LISTS and (numbered := _NUMBERED.fullmatch(folded)):
            places.append(Found(*numbered.span(1), int(numbered[1])))
        if count == 3 and (middle := _MIDDLE.search(folded)):
            places.append(Found(*middle.span(), 2))
        return next((place for place in reversed(places) if 0 < abs(place.value) <= count), None)
