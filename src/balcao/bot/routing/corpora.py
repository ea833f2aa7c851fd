"""The public texts that the router learns from, and the parts of them kept for scoring it."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from zlib import crc32

from balcao.bot.messages import Route
from balcao.bot.routing.context import Context
from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.schema import intent_domain
from balcao.errors import InputError
from balcao.knowledge_base.downloads import fetch, fetch_optional
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.faq import read_faq
from balcao.knowledge_base.files import read_text
from balcao.knowledge_base.library import AIA_BDE, BACEN_FAQ
from balcao.language.text import key
from balcao.settings import Settings

HELD_OUT_ONE_IN = 4
_SUBTITLES = "aia-bde/chitchat_v1.7_20.txt"
_MASSIVE = "out-of-domain/massive_pt-PT.tsv"
_NEVER_TRAIN = "bacen/never_train_ids.json"
# MASSIVE's intents that overlap with bookings, the central bank's FAQ or small talk.
_NOT_OUT_OF_DOMAIN = ("transport", "takeaway", "recommend", "qa_currency", "qa_stock", "general")
_NEAR_BOOKINGS = ("transport", "recommendation_locations")
_BOOKABLE = re.compile("comboio|táxi|uber|restaurante|jantar|almoç|comer|hotel")


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    route: Route
    context: Context
    weight: float = 1.0


def is_held_out(name: str) -> bool:
    """Whether a text, or an entry's question, is kept out of training."""
    return crc32(key(name).encode()) % HELD_OUT_ONE_IN == 1


def faq_entries(settings: Settings) -> tuple[list[Entry], list[Entry]]:
    """The entries of AIA-BDE, and those of BACEN that repeat no benchmark pair."""
    if settings.sample or settings.faq:
        raise InputError(
            "The router is trained and scored on the public corpora, and serves any FAQ as it is. "
            "Leave out --sample and --faq."
        )
    listed = fetch_optional(settings, _NEVER_TRAIN)
    barred = {str(name) for name in json.loads(read_text(listed))} if listed else set()
    bacen = [entry for entry in read_faq(fetch(settings, BACEN_FAQ)) if entry.id not in barred]
    return read_faq(fetch(settings, AIA_BDE)), bacen


def subtitles(settings: Settings) -> list[str]:
    lines = read_text(fetch(settings, _SUBTITLES)).splitlines()
    return [line[2:] for line in lines if line.startswith("P:")]


def assistant_requests(settings: Settings) -> list[str]:
    """MASSIVE's out-of-domain requests; none if that optional corpus is absent."""
    return [
        text for intent, text in _massive(settings) if not intent.startswith(_NOT_OUT_OF_DOMAIN)
    ]


def assistant_bookings(settings: Settings) -> list[str]:
    """MASSIVE's requests for a train, a taxi or a restaurant."""
    near = (text for intent, text in _massive(settings) if intent.startswith(_NEAR_BOOKINGS))
    return [text for text in near if _BOOKABLE.search(text)]


def _massive(settings: Settings) -> list[list[str]]:
    path = fetch_optional(settings, _MASSIVE)
    return [line.split("\t", 1) for line in read_text(path).splitlines()[1:]] if path else []


def turns_in_context(dialogues: Iterable[Dialogue]) -> Iterator[tuple[Turn, Context]]:
    """Each user turn, with the task that the labels of the turns before it leave open."""
    for dialogue in dialogues:
        context = Context()
        for turn in dialogue.turns:
            yield turn, context
            if turn.intents:
                context = Context(intent_domain(turn.intents[0]), last_route="booking")
