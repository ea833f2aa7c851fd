"""Combines the linear model with retrieval, which is asked only when the model cannot settle it."""

import re
from dataclasses import dataclass
from functools import cached_property

from balcao.bot.messages import Route
from balcao.bot.routing.context import Context
from balcao.bot.routing.features import Message
from balcao.bot.routing.model import Chances, RouteModel
from balcao.dst.mentions.phrases import content_words
from balcao.dst.mentions.places import STATION, Form, Gazetteer
from balcao.knowledge_base.catalogue import Catalogue
from balcao.knowledge_base.retrieval import Decision, Faq, FaqResult
from balcao.settings import Settings

CANDIDATES = 8
# Chances of a booking: from SURE, retrieval is skipped; from LIKELY a task may start;
# from POSSIBLE it may if the message names a place; from CONTINUES an open one goes on.
SURE, LIKELY, POSSIBLE, CONTINUES = 0.8, 0.6, 0.2, 0.25
# The overlap with a stored wording from which a booking turn is also put to the FAQ. An operator's
# FAQ may be about the very things that are booked; the built-in ones are not.
OWN_OVERLAP, BUILTIN_OVERLAP = 0.25, 0.8
# The chance of its first entry from which an operator's FAQ takes a question from a booking.
GOOD_SUGGESTION = 0.4
# Short of an answer, the chance of being a question that a message needs to go to the FAQ.
QUESTION_LIKE = {Decision.SUGGEST: 0.02, Decision.REFER: 0.15}
MAX_BARE_WORDS = 3
_REQUEST = re.compile(
    r"\b(?:quer(?:o|ia|emos)|gost(?:ava|aria) de|preciso|procur\w+)\b(?! (?:de )?saber)"
    r"|^(?:\w+ )?(?:reserv|marc|cancel|alter)(?:a|e|ar)\b"
)


@dataclass(frozen=True, slots=True)
class Routing:
    route: Route
    faq: FaqResult | None
    """Retrieval's verdict; always there on the FAQ route."""
    confidence: float


class Router:
    """Thread-safe. The model knows kinds of wording; what this FAQ covers is for retrieval."""

    def __init__(self, settings: Settings, faq: Faq, catalogue: Catalogue) -> None:
        self._faq = faq
        self._catalogue = catalogue
        self._model = RouteModel.load(settings.router_weights)
        self._own_faq = bool(settings.faq)
        has_places = catalogue.venues or catalogue.stations or settings.timetable
        self._takes_bookings = bool(settings.domains and has_places)

    def route(self, text: str, context: Context) -> Routing:
        message = Message.read(text)
        if not message.words:
            return Routing("smalltalk", None, 1.0)
        chances = self._model.chances(message, context)
        if not self._takes_bookings:  # a booking's wording is then one more kind of question
            chances |= {"faq": chances["faq"] + chances["booking"], "booking": 0.0}
        booking = Routing("booking", None, chances["booking"])
        if chances["booking"] >= SURE and not self._may_be_in_faq(message, context):
            return booking
        result = self._faq.ask(text, CANDIDATES, context.topic)
        if self._faq.is_stored(text) or self._is_answered(message, result, chances):
            return Routing("faq", result, result.candidates[0].score)
        if self._takes_bookings and self._is_booking(message, context, result, chances):
            return booking
        if result.decision in QUESTION_LIKE and chances["faq"] >= QUESTION_LIKE[result.decision]:
            return Routing("faq", result, result.in_domain)
        if chances["smalltalk"] == max(chances.values()):
            return Routing("smalltalk", None, chances["smalltalk"])
        return Routing("out_of_domain", result, 1 - result.in_domain)

    def _may_be_in_faq(self, message: Message, context: Context) -> bool:
        """Whether a message that reads as a booking turn is worth putting to the FAQ."""
        is_bare = len(message.words) <= MAX_BARE_WORDS and not message.text.endswith("?")
        if context.task and (is_bare or not self._own_faq):
            return False
        if _is_request(message):
            return self._faq.is_stored(message.text)
        return self._faq.overlap(message.text) >= (
            OWN_OVERLAP if self._own_faq else BUILTIN_OVERLAP
        )

    def _is_answered(self, message: Message, result: FaqResult, chances: Chances) -> bool:
        if chances["booking"] >= LIKELY and _is_request(message):
            return False
        if self._own_faq and result.decision is Decision.SUGGEST:
            return result.candidates[0].score >= GOOD_SUGGESTION
        return result.decision is Decision.ANSWER

    def _is_booking(
        self, message: Message, context: Context, result: FaqResult, chances: Chances
    ) -> bool:
        chance = chances["booking"]
        if chance >= LIKELY:
            return True
        if result.decision is Decision.SUGGEST and chances["faq"] > chance:
            return False
        in_task = context.task and context.last_route != "faq"
        if in_task and chance >= max(CONTINUES, chances["out_of_domain"]):
            return True
        return self._names_a_place(message.text, chances)

    def _names_a_place(self, text: str, chances: Chances) -> bool:
        """Whether the text names a place in the catalogue. A weaker name needs likelier wording."""
        found = content_words(text)
        for place in self._gazetteer.find(text, found):
            if Message.read(text[place.start : place.end]).is_value:
                continue
            in_full = place.form is not Form.PART and not place.misspelt
            distinctive = place.words > 1 and STATION not in place.names
            if place.words == len(found) and (in_full or distinctive):
                return True
            if in_full and distinctive and chances["out_of_domain"] < SURE:
                return True
            if (in_full or distinctive) and chances["booking"] >= POSSIBLE:
                return True
        return False

    @cached_property
    def _gazetteer(self) -> Gazetteer:
        return Gazetteer(self._catalogue)


def _is_request(message: Message) -> bool:
    """A request says what is wanted, or when or for how many. A question about a place does not."""
    return bool(message.values or _REQUEST.search(" ".join(message.words)))
