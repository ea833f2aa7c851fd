"""Combines the linear model with retrieval, which is asked only when the model cannot settle it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from balcao.bot.messages import Route
from balcao.bot.routing.context import Context
from balcao.bot.routing.features import Message
from balcao.bot.routing.model import Chances, RouteModel
from balcao.bot.routing.names import Names, Naming
from balcao.dst.schema import SLOTS
from balcao.knowledge_base.catalogue import Catalogue
from balcao.knowledge_base.retrieval import Decision, Faq, FaqResult
from balcao.knowledge_base.retrieval.followups import has_no_topic
from balcao.language.text import key
from balcao.settings import Settings

CANDIDATES = 3
# Chances of a booking: from SURE, retrieval is skipped; from LIKELY a task starts if the
# message has a subject to book, and from POSSIBLE if it names a place; from CONTINUES one goes on.
SURE, LIKELY, POSSIBLE, CONTINUES = 0.8, 0.6, 0.2, 0.25
# The overlap with a stored wording from which a booking turn is also put to the FAQ. An operator's
# FAQ may be about the very things that are booked; the built-in ones are not.
OWN_OVERLAP, BUILTIN_OVERLAP = 0.25, 0.8
# The chance of its first entry from which a suggestion counts against a booking.
GOOD_SUGGESTION = 0.4
# Short of an answer, the chance of being a question that a message needs to go to the FAQ.
QUESTION_LIKE = {Decision.SUGGEST: 0.08, Decision.REFER: 0.2}
MAX_BARE_WORDS, MAX_NAME_WORDS = 3, 5
_SUBJECT = re.compile(
    r"\b(?:restaura|mesa|jant|almoc|com[ei](?:r|da)|hote|pousad|quarto|aloja|dorm|fica|combo|tre[mn]"
    r"|taxi|uber|visit|muse|atrac|reserv|sitio|lugar|cidade|passe)"
)
_WANTS_A_SUBJECT = re.compile(rf"^(?:quero|queria|procuro) (?:uma? )?{_SUBJECT.pattern}")
_OPENS_A_BUSINESS = re.compile(r"\b(?:abrir|montar|licenciar|legalizar) (?:uma?|o meu|a minha) ")
_REQUEST = re.compile(
    r"\b(?:quer(?:o|ia|emos)|gost(?:ava|aria) de|preciso|procur\w+)\b(?! (?:de )?saber)"
    r"|^(?:\w+ )?(?:reserv|marc|cancel|alter)(?:a|e|ar)\b|\b(?:vagas?|livres?|disponi\w+)\b"
)


@dataclass(frozen=True, slots=True)
class Routing:
    route: Route
    faq: FaqResult | None
    """Retrieval's verdict; always there on the FAQ route."""
    confidence: float

    @property
    def is_answer(self) -> bool:
        return self.route == "faq" and bool(self.faq and self.faq.decision is Decision.ANSWER)


class Router:
    """Thread-safe. The model knows kinds of wording; what this FAQ covers is for retrieval."""

    def __init__(
        self, settings: Settings, faq: Faq, catalogue: Catalogue, stations: Iterable[str] = ()
    ) -> None:
        self._faq = faq
        self._names = Names(catalogue, stations)
        self._model = RouteModel.load(settings.router_weights)
        self._own_faq = bool(settings.faq)
        has_places = catalogue.venues or catalogue.stations or settings.timetable
        self._takes_bookings = bool(settings.domains and has_places)

    def route(self, text: str, context: Context, stored: bool | None = None) -> Routing:
        """`stored` is whether the FAQ has this very wording, if the caller has looked."""
        message = Message.read(text)
        if not message.words:
            return Routing("smalltalk", None, 1.0)
        if stored is None:
            stored = self._faq.is_stored(text)
        chances = self._model.chances(message, context)
        # With nothing to book, or from someone opening a venue, a booking's words ask a question.
        if not self._takes_bookings or _OPENS_A_BUSINESS.search(" ".join(message.words)):
            chances |= {"faq": chances["faq"] + chances["booking"], "booking": 0.0}
        booking = Routing("booking", None, chances["booking"])
        is_clear = chances["booking"] >= SURE or _is_bare_answer(message, context, chances)
        if is_clear and not self._may_be_in_faq(message, context, stored):
            return booking
        result = self._faq.ask(text, CANDIDATES, context.topic)
        answered = self._is_answered(message, result, chances)
        # Only a short message can be a name alone, which outweighs an answer.
        looks_up = self._takes_bookings and (not answered or len(message.words) <= MAX_NAME_WORDS)
        naming = (
            self._names.naming(message.text, towns=bool(context.task)) if looks_up else Naming.NONE
        )
        if stored or (answered and naming is not Naming.ALONE):
            return Routing("faq", result, result.candidates[0].score)
        if self._takes_bookings and _is_booking(message, context, result, chances, naming):
            return booking
        if self._is_question(text, result, chances["faq"]):
            return Routing("faq", result, result.in_domain)
        if chances["smalltalk"] == max(chances.values()):
            return Routing("smalltalk", None, chances["smalltalk"])
        return Routing("out_of_domain", result, 1 - result.in_domain)

    def _may_be_in_faq(self, message: Message, context: Context, stored: bool) -> bool:
        """Whether a message that reads as a booking turn is worth putting to the FAQ."""
        text = message.text
        if context.task and (_is_bare(message) or not self._own_faq):
            return not message.values and stored and not has_no_topic(text)
        if _is_request(message):
            return stored
        if self._own_faq:
            return text.endswith("?") or self._faq.overlap(text) >= OWN_OVERLAP
        return stored or self._faq.overlap(text) >= BUILTIN_OVERLAP

    def _is_question(self, text: str, result: FaqResult, chance: float) -> bool:
        """Short of an answer, it must read as a question or share a word with a stored one."""
        if chance >= SURE or _is_good_suggestion(result):
            return chance >= QUESTION_LIKE[Decision.SUGGEST]
        return chance >= QUESTION_LIKE.get(result.decision, SURE) and self._faq.overlap(text) > 0

    def _is_answered(self, message: Message, result: FaqResult, chances: Chances) -> bool:
        if chances["booking"] >= LIKELY and _is_request(message):
            return False
        return result.decision is Decision.ANSWER or (self._own_faq and _is_good_suggestion(result))


def _is_booking(
    message: Message, context: Context, result: FaqResult, chances: Chances, naming: Naming
) -> bool:
    """For a message that the FAQ did not answer. A weaker name needs likelier wording."""
    chance = chances["booking"]
    has_subject = context.task or _SUBJECT.search(" ".join(message.words))
    if chance >= (LIKELY if has_subject else SURE) or naming is Naming.ALONE:
        return True
    if (
        naming is Naming.FULL
        and chances["out_of_domain"] < SURE
        and not _is_good_suggestion(result)
    ):
        return True
    if _is_good_suggestion(result) and chances["faq"] > chance:
        return False
    if chance >= POSSIBLE and _WANTS_A_SUBJECT.search(" ".join(message.words)):
        return True
    in_task = context.task and context.last_route != "faq"
    if in_task and chance >= max(CONTINUES, chances["out_of_domain"]):
        return True
    return naming is not Naming.NONE and chance >= POSSIBLE


def _is_good_suggestion(result: FaqResult) -> bool:
    return result.decision is Decision.SUGGEST and result.candidates[0].score >= GOOD_SUGGESTION


def _is_request(message: Message) -> bool:
    """A request says what is wanted, or when or for how many. A question about a place does not."""
    return bool(message.values or _REQUEST.search(" ".join(message.words)))


def _is_bare_answer(message: Message, context: Context, chances: Chances) -> bool:
    """A value or a name on its own goes on with the task, unless it is likely something else."""
    if not context.task or not _is_bare(message):
        return False
    if " ".join(message.words) in _slot_words():
        return True
    other = max(chance for route, chance in chances.items() if route != "booking")
    if message.values:
        return len(message.words) == 1 or other < SURE
    return context.asks_for_a_place and other < LIKELY


@cache
def _slot_words() -> frozenset[str]:
    return frozenset(key(w) for slot in SLOTS.values() for ws in slot.values.values() for w in ws)


def _is_bare(message: Message) -> bool:
    return len(message.words) <= MAX_BARE_WORDS and not message.text.endswith("?")
