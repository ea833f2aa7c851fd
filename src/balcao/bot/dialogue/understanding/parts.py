"""A message that holds several questions for the FAQ, or one beside a request."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from balcao.bot.dialogue.cues import Cue, scan
from balcao.bot.dialogue.turn import Question
from balcao.bot.dialogue.understanding.message import MIN_QUESTION_WORDS, is_question
from balcao.bot.routing import Routing
from balcao.knowledge_base.retrieval.followups import has_no_topic, topic_words
from balcao.knowledge_base.retrieval.index import MAX_QUERY_CHARACTERS
from balcao.language.text import words

MAX_PARTS = 3

_WHAT = r"(?:o que|como|quant[oa]s?|qual|quais|onde|quando)\b"
_WHETHER = (
    r"(?:posso|podemos|pode-se|[eé] poss[ií]vel|d[aá] pa?ra|aceitam?|t[eê]m|h[aá]|voc[eê]s)\b"
)
_JOINT = (
    rf"(?<=[.?!;]) +|,? (?:e )?j[aá] agora,? |,? e (?={_WHAT})"
    rf"|,? e (?:tamb[eé]m )?(?:quero |queria |gost\w+ de )?(?:saber (?={_WHAT})|(?=saber se ))"
)
_BETWEEN_PARTS = re.compile(_JOINT, re.IGNORECASE)
# Only a request ends at a comma: in "tenho um restaurante, posso aceitar Pix?" all is one question.
_AFTER_REQUEST = re.compile(
    rf"{_JOINT}|(?:,(?: e| mas)?| e) (?=(?:{_WHAT}|{_WHETHER})[^.,!?]*\?)", re.IGNORECASE
)
_REQUEST = re.compile(
    r"(?:(?:quer\w+|preciso de) )?(?:uma? )?(?:reserv|marc|mesa|quarto|hotel|comboio|trem|t[aá]xi)"
    r"|(?:quer\w+|preciso de) uma? restaurante|(?:sim|somos)\b",
    re.IGNORECASE,
)
_PERMISSION = re.compile(r"(?:posso|podemos|pode-se|aceitam?) ", re.IGNORECASE)
_FURTHER = re.compile(rf"(?:e )?{_WHAT}", re.IGNORECASE)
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
    parts = (_AFTER_REQUEST if _REQUEST.match(text) else _BETWEEN_PARTS).split(text)
    if len(parts) == 1 or (len(parts) > MAX_PARTS and len(text) <= MAX_QUERY_CHARACTERS):
        return [], text
    asked: list[str] = []
    for before, part in pairwise(["", *parts]):
        if _is_faq_like(part) or (before in asked[-1:] and _leans(part) and topic_words(before)):
            asked.append(part)
    asked = asked[-MAX_PARTS:]
    return asked, " ".join(part for part in parts if part not in asked)


def questions(
    parts: Iterable[str], route: Callable[[str, str | None], Routing], *, beside_request: bool
) -> tuple[Question, ...]:
    """The answered ones first. Nothing, if the parts are better read as one message.

    `route` takes a part and, if it leans on the one before it, the entry that answered that.
    """
    answered: dict[str | None, Question] = {}
    unanswered = []
    last: str | None = None
    for part in parts:
        topic = last if _leans(part) else None
        routing = route(part, topic)
        question = Question(part, routing.faq if routing.route == "faq" else None)
        if routing.is_answer:
            last = question.likeliest
            answered.setdefault(last, question)
        elif (topic and "isso" not in words(part)) or _stands_alone(part, routing, beside_request):
            unanswered.append(question)
        else:
            return ()
    likeliest = [*answered, *filter(None, (question.likeliest for question in unanswered))]
    rewords = len(set(likeliest)) < len(likeliest)
    if rewords or not (answered or beside_request or any(q.result for q in unanswered)):
        return ()
    return (*answered.values(), *unanswered)


def _leans(part: str) -> bool:
    """Whether a question has no subject of its own: "quanto custa"."""
    return bool(_FURTHER.match(part)) and has_no_topic(part)


def _stands_alone(part: str, routing: Routing, beside_request: bool) -> bool:
    """Whether a question with no answer has its own subject, as "e quanto custa?" has not."""
    if beside_request and (routing.route != "faq" or scan(part).details):
        return False
    return routing.route in ("faq", "out_of_domain") and bool(topic_words(part))


def _is_faq_like(text: str) -> bool:
    """A question that is about no venue, train or booking."""
    asks = is_question(text) or text.startswith("saber se ")
    if len(text.split()) < MIN_QUESTION_WORDS - bool(_PERMISSION.match(text)) or not asks:
        return False
    said = scan(text)
    return not (said.domains or said.whole or said.cues & {Cue.BOOK, Cue.BOOKING})
