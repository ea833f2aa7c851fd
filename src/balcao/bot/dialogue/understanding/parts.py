"""A message that holds several questions for the FAQ, or one beside a request."""

import re
from collections.abc import Callable, Iterable

from balcao.bot.dialogue.cues import Cue, scan
from balcao.bot.dialogue.turn import Question
from balcao.bot.dialogue.understanding.message import MIN_QUESTION_WORDS, is_question
from balcao.bot.routing import Routing
from balcao.knowledge_base.retrieval.followups import topic_words
from balcao.knowledge_base.retrieval.index import MAX_QUERY_CHARACTERS

MAX_PARTS = 3

_BETWEEN_PARTS = re.compile(
    r"(?<=[.?!;]) +|,? (?:e )?j[aá] agora,? |,? e (?=(?:o que|como|quanto|qual|quais)\b)",
    re.IGNORECASE,
)
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!])\s+|\n+")
_WONDERING = re.compile(r"\b(?:de|quer\w+|preciso) (?:saber|perguntar)\b", re.IGNORECASE)


def gist(text: str) -> str | None:
    """The last few questions of a text that is too long for retrieval to read to its end."""
    if len(text) <= MAX_QUERY_CHARACTERS:
        return None
    sentences = _BETWEEN_SENTENCES.split(text)
    asked = [sentence for sentence in sentences if "?" in sentence or _WONDERING.search(sentence)]
    asked = asked or [s for s in sentences if is_question(s) and not s.endswith((".", "!"))]
    own = [s for s in asked if not (said := scan(s)).whole or said.details or said.domains]
    return " ".join(own[-MAX_PARTS:]) or None


def split(text: str) -> tuple[list[str], str]:
    """The parts of a text that may be for the FAQ, if it has a few parts, and the rest of it."""
    parts = _BETWEEN_PARTS.split(text)
    if len(parts) == 1 or (len(parts) > MAX_PARTS and len(text) <= MAX_QUERY_CHARACTERS):
        return [], text
    asked = list(filter(_is_faq_like, parts))[-MAX_PARTS:]
    return asked, " ".join(part for part in parts if part not in asked)


def questions(
    parts: Iterable[str], route: Callable[[str], Routing], *, beside_request: bool
) -> tuple[Question, ...]:
    """The answered ones first. Nothing, if the parts are better read as one message."""
    answered, unanswered = {}, []
    for part in parts:
        routing = route(part)
        question = Question(part, routing.faq if routing.route == "faq" else None)
        if routing.is_answer:
            answered[question.likeliest] = question
        elif _stands_alone(part, routing, beside_request):
            unanswered.append(question)
        else:
            return ()
    rewords = any(question.likeliest in answered for question in unanswered)
    if rewords or not (answered or beside_request):
        return ()
    return (*answered.values(), *unanswered)


def _stands_alone(part: str, routing: Routing, beside_request: bool) -> bool:
    """Whether a question with no answer has its own subject, as "e quanto custa?" has not."""
    if beside_request and (routing.route != "faq" or scan(part).details):
        return False
    return routing.route in ("faq", "out_of_domain") and bool(topic_words(part))


def _is_faq_like(text: str) -> bool:
    """A question that is about no venue, train or booking."""
    if len(text.split()) < MIN_QUESTION_WORDS or not is_question(text):
        return False
    said = scan(text)
    return not (said.domains or said.whole or said.cues & {Cue.BOOK, Cue.BOOKING})
