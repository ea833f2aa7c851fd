"""What a message's form shows: a question, a pick, a reference, a contact, a task given up."""

import re
from collections.abc import Sequence
from dataclasses import replace

from balcao.bot.dialogue import acts
from balcao.bot.dialogue.cues import Cue, Said, scan
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Update
from balcao.bot.dialogue.understanding import references
from balcao.bot.dialogue.understanding.shortcuts import CONTROLS
from balcao.dst.mentions.mention import Mention
from balcao.dst.schema import DONTCARE, SLOTS
from balcao.language.found import blank
from balcao.language.numbers import find_ordinals
from balcao.language.text import fold, key
from balcao.settings import DOMAINS

MAX_CONTACT_CHARACTERS = 120
REFERENCE = re.compile(r"\b[b-df-z]{2}[2-9][b-df-z2-9]{2}[b-df-z]\b", re.IGNORECASE | re.ASCII)

_PHONE = re.compile(r"\+?\(?\d(?:[ ().-]{0,2}\d){7,14}")
_BEFORE_NAME = re.compile(
    r"^(?:(?:o )?meu nome e|chamo-me|me chamo|sou [oa]|em nome d[eoa]|nome:?) "
)
_QUESTION_WORD = r"(?:o que|que|como|quanto|quantos|quantas|qual|quais|quando|onde|quem|por ?que)"
_QUESTION = re.compile(rf"(?:e )?(?:{_QUESTION_WORD}|tem(?! (?:de|que)\b)|ha|sabe|sabes)\b")
_NUMBERED = re.compile(r"(?:quero |prefiro |pode ser |fico com )?[oa] ([1-9])[.!]?")
_MIDDLE = re.compile(r"\bd[oa] meio\b(?!.dia)")
_SUPERLATIVE = re.compile(
    r"\b[dn]?[oa] (?:\w+ )?(?:mais (?:barat|car|proxim|pert|econom|em conta)|menos car)"
)
_HEDGE = re.compile(r"\b(?:se|mas|nao|so|caso|desde|antes|primeiro|porem|afinal|vez|sem)\b")
_ASKING = re.compile(r"\b(?:sab\w+|diz\w*|diga|dar|d[ae]-me|me d[ae]|indi\w+|qual|envi\w+|obter)\b")
# These are constraints too, so only a question asks for them.
_ALSO_WANTED = {"parking": "parking", "internet": "internet", "area": "area", "food": "food"}
_ALSO_WANTED |= {"stars": "stars", "price": "pricerange"}
_OPENERS = {Cue.YES, Cue.NO, Cue.DROP}
_ONLY_ALONE = CONTROLS | _OPENERS | {Cue.RESUME}


def is_question(text: str) -> bool:
    return "?" in text or bool(_QUESTION.match(fold(text)))


def is_open_question(text: str) -> bool:
    """A question that is about no venue, train or booking."""
    if not is_question(text):
        return False
    said = scan(text)
    return not (said.domains or said.whole or said.cues & {Cue.BOOK, Cue.BOOKING})


def wants_human(said: Said) -> bool:
    spans = (span for span in said.spans if span.meaning is Cue.HUMAN)
    return any(" " in said.text[span.start : span.end] for span in spans)


def ordinal(text: str, state: Conversation, asked: str | None) -> tuple[int, int, int] | None:
    """The span and the place of a pick from the list on show."""
    task = state.task
    count = len(task.shown or task.rides) if task and task.stage != "booked" else 0
    count = len(state.choices) if asked in (acts.SUGGEST, acts.MENU) else count
    if not count or (asked or "").endswith("day"):
        return None
    listed = asked in (acts.CHOICE, acts.SUGGEST, acts.MENU)
    places = [(f.start, f.end, f.value) for f in find_ordinals(text, asked=listed)]
    if listed and (numbered := _NUMBERED.fullmatch(fold(text))):
        places.append((*numbered.span(1), int(numbered[1])))
    if count == 3 and (middle := _MIDDLE.search(fold(text))):
        places.append((*middle.span(), 2))
    return next((place for place in reversed(places) if 0 < abs(place[2]) <= count), None)


def contact(text: str) -> str | None:
    """A name and a phone number, as they were written."""
    phone = _PHONE.search(text)
    if not phone or len(text) > MAX_CONTACT_CHARACTERS or not re.search(r"[^\W\d]{2}", text):
        return None
    start = _BEFORE_NAME.match(fold(text))
    return " ".join(text[start.end() if start else 0 :].rstrip(".").split())


def without_dropped(said: Said) -> tuple[tuple[str, ...], Said]:
    """The domain that a message gives up, as in "esquece o hotel", and the rest of the message."""
    spans = [span for span in said.spans if span.meaning not in (Cue.FILLER, Cue.POLITE)]
    for first, second in zip(spans, spans[1:], strict=False):
        between = said.text[first.end : second.start]
        refusal = first.meaning is Cue.NO and " " in said.text[first.start : first.end]
        gives_up = first.meaning is Cue.DROP or (refusal and said.whole)
        if gives_up and second.meaning in DOMAINS and not re.search(r"[,.;!]", between):
            return (second.meaning,), scan(blank(said.text, [(first.start, second.end)]))
    return (), said


def asks_about(said: Said, state: Conversation) -> tuple[str, ...]:
    """The details that a message asks for."""
    details = said.details
    if not details:
        return ()
    asking = is_question(said.text) or _ASKING.search(fold(said.text))
    bare = said.whole and not {"com", "sem", "de"}.intersection(key(said.text).split())
    wanted = [detail for detail in details if detail not in _ALSO_WANTED]
    searching = re.search(
        r"\b(?:algum|alguma|um|uma|outr[oa]s?|hoteis|mesm[oa]|qualquer)\b", fold(said.text)
    )
    task = state.task
    known = task and (task.venue or task.shown or task.domain in ("train", "taxi"))
    if (asking or bare or wanted) and not (searching and not wanted and "price" not in details):
        if known or not said.domains or wanted or is_question(said.text):
            return details
    return tuple(wanted)


def without_asked(
    updates: tuple[Update, ...], details: tuple[str, ...], state: Conversation
) -> tuple[Update, ...]:
    """ "Tem estacionamento?" asks about a venue; it does not start a search for one that has."""
    roles = {_ALSO_WANTED.get(detail) for detail in details}

    def kept(update: Update) -> Update:
        task = state.tasks.get(update.domain)
        if not ("name" in update.values or (task and task.venue)):
            return update
        return replace(update, values={r: v for r, v in update.values.items() if r not in roles})

    return tuple(map(kept, updates))


def cues_of(said: Said, updates: Sequence[Update], dropped: Sequence[str]) -> frozenset[Cue]:
    """The cues that count. Among other words, a yes or a no must open the message."""
    cues = set(said.cues)
    if not said.whole:
        cues = (cues - _ONLY_ALONE) | (said.opening.cues & _OPENERS)
        if all(update.is_empty for update in updates):
            first = {span.meaning for span in said.spans[:1]}
            cues |= said.cues & ({Cue.DROP} | (first & _OPENERS))
    elif said.domains or said.details:
        cues -= CONTROLS
    if dropped:
        cues.add(Cue.DROP)
    if _SUPERLATIVE.search(fold(said.text)):
        cues.add(Cue.BEST)
    return frozenset(cues)


def agrees_and_adds(said: Said, state: Conversation, updates: Sequence[Update]) -> bool:
    """ "Sim. E preciso de um táxi": a plain yes, then a request that leaves the summary alone."""
    if state.asked != acts.CONFIRM or not updates or _HEDGE.search(fold(said.text)):
        return False
    clause = re.match(r"[^,.!;]*[,.!;]", said.text)
    adds = clause and re.search(
        r"^ *(?:e|agora|depois)\b|\btambem\b", fold(said.text[clause.end() :])
    )
    elsewhere = all(update.named and update.domain != state.active for update in updates)
    return bool(clause and adds and elsewhere and scan(clause[0]).is_plain_yes())


def with_skip(
    updates: tuple[Update, ...], cues: frozenset[Cue], asked: str | None
) -> tuple[Update, ...]:
    """A booking needs a real value for what it asked, so "tanto faz" sets none."""
    if not (asked and Cue.SKIP in cues):
        return updates
    role = SLOTS[asked].role
    return tuple(
        replace(u, values={r: v for r, v in u.values.items() if (r, v) != (role, DONTCARE)})
        for u in updates
    )


def roles(said: Said, cues: frozenset[Cue]) -> tuple[str, ...]:
    return references.roles_named(said.text) if Cue.CHANGE in cues else ()


def impossible(mentions: Sequence[Mention]) -> tuple[str, ...]:
    kinds = (m.tags[0] for m in mentions if "impossible" in m.tags)
    return tuple(dict.fromkeys("time" if kind == "time" else "date" for kind in kinds))
