"""Fits the router's linear model to public corpora and model-written wordings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from balcao.bot.messages import Route
from balcao.bot.routing import corpora
from balcao.bot.routing.context import Context
from balcao.bot.routing.corpora import Example, is_held_out
from balcao.bot.routing.features import BUCKETS, Message, features
from balcao.bot.routing.model import ROUTES, RouteModel, feature_value
from balcao.dst.dialogues import Dialogue
from balcao.dst.templates import Templates
from balcao.dst.training import typing_habits
from balcao.dst.training.typing_habits import retype
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval.followups import topic_words
from balcao.language.text import fold
from balcao.progress import notify, tracked
from balcao.settings import Settings

WEAKNESS_OF_PRIOR = 10.0
FRAMED_SHARE = 0.25
# MASSIVE is the only everyday speech here. At full weight, all everyday speech reads as MASSIVE's.
OUT_OF_DOMAIN_WEIGHT = 0.6
# Most other examples in mid-task are booking turns, so there unknown words would pass for one.
MID_TASK_WEIGHT = 5.0

_IDLE = Context()
_ANSWERED = Context(last_route="faq")
_TASK = Context("restaurant", last_route="booking")
_ASKED_PLACE = Context("taxi", "taxi-destination", "booking")
_ASIDE = replace(_TASK, last_route="faq")
_ANYWHERE = (_IDLE, _IDLE, _IDLE, _ANSWERED, _TASK, _TASK, _ASKED_PLACE, _ASIDE)
# A rule of the templates, its route, the contexts in which it has that route, and how many to draw.
_WRITTEN: tuple[tuple[str, Route, Sequence[Context], int], ...] = (
    ("request", "booking", _ANYWHERE, 11000),
    ("reply", "booking", (_TASK, _TASK, _ASKED_PLACE, _ASIDE), 5000),
    ("amenity", "booking", (_TASK,), 400),
    ("detail", "booking", (_TASK,), 300),
    ("place", "booking", (_ASKED_PLACE,), 2000),
    ("detail", "faq", (_ANSWERED, _ASIDE), 500),
    ("follow_up", "faq", (_ANSWERED, _ASIDE), 400),
    ("faq", "faq", _ANYWHERE, 7000),
    ("smalltalk", "smalltalk", _ANYWHERE, 1200),
    ("out_of_domain", "out_of_domain", _ANYWHERE, 7000),
)
_FAREWELL = re.compile(r"obrigad|adeus|e tudo|bom dia|agradec")


def train_router(settings: Settings, dialogues: Iterable[Dialogue], seed: int = 0) -> RouteModel:
    rng = Random(seed)
    examples = [
        *_dialogue_examples(dialogues, rng),
        *_corpus_examples(settings, rng),
        *_written_examples(rng),
    ]
    return fit(examples)


def fit(examples: Sequence[Example]) -> RouteModel:
    """Multinomial logistic regression. The context's own features stand in for a bias."""
    rows = [features(Message.read(e.text), e.context) for e in tracked(examples, "Reading")]
    sizes = [len(row) for row in rows]
    used, columns = np.unique(np.concatenate(rows), return_inverse=True)
    values = np.repeat([feature_value(size) for size in sizes], sizes)
    matrix = csr_matrix((values, columns, np.cumsum([0, *sizes])))
    labels = [ROUTES.index(example.route) for example in examples]
    regression = LogisticRegression(C=WEAKNESS_OF_PRIOR, fit_intercept=False, max_iter=1000)
    emphasis = [
        e.weight * (OUT_OF_DOMAIN_WEIGHT if e.route == "out_of_domain" else 1) for e in examples
    ]
    weights = np.zeros((BUCKETS, len(ROUTES)), np.float32)
    weights[used] = regression.fit(matrix, labels, emphasis).coef_.T
    return RouteModel(weights)


def _written_examples(rng: Random) -> Iterator[Example]:
    here, names = Path(__file__).parent, Path(typing_habits.__file__).with_name("names.toml")
    templates = Templates(names, here / "booking.toml", here / "others.toml")
    for rule, route, contexts, count in _WRITTEN:
        for _ in range(count):
            text = templates.write(rng, rule)
            if route != "smalltalk" and rng.random() < FRAMED_SHARE:
                text = templates.write(rng, "frame").format(text)
            yield Example(retype(text, rng), route, rng.choice(contexts))


def _dialogue_examples(dialogues: Iterable[Dialogue], rng: Random) -> Iterator[Example]:
    for turn, context in corpora.turns_in_context(dialogues):
        if turn.intents:
            # An opening turn is a booking turn wherever it comes.
            elsewhere = [rng.choice(_ANYWHERE)] * 2 if context.task is None else [context]
            yield Example(turn.user, "booking", context)
            yield from (Example(retype(turn.user, rng), "booking", other) for other in elsewhere)
        elif _FAREWELL.search(fold(turn.user)):
            yield Example(turn.user, "smalltalk", context)


def _corpus_examples(settings: Settings, rng: Random) -> Iterator[Example]:
    sources = corpora.faq_entries(settings)
    entries = [e for source in sources for e in source if not is_held_out(e.question)]
    requests = [text for text in corpora.assistant_requests(settings) if not is_held_out(text)]
    if not requests:
        notify("MASSIVE is absent, so the router will tell out-of-domain text less well.")
    texts: dict[Route, Iterable[str]] = {
        "faq": (text for entry in entries for text in _wordings(entry)),
        "booking": corpora.assistant_bookings(settings) * 2,
        "out_of_domain": requests,
    }
    for route, listed in texts.items():
        yield from (Example(text, route, rng.choice(_ANYWHERE)) for text in listed)
    yield from (Example(text, "out_of_domain", _TASK, MID_TASK_WEIGHT) for text in requests)
    for entry in entries:
        yield Example(_keywords(entry, rng), "faq", rng.choice((_IDLE, _IDLE, _ANSWERED, _TASK)))
    # In mid-task, many a line of a film ("Pode ser.", "Para onde?") would be a booking turn.
    for text in corpora.subtitles(settings):
        if not is_held_out(text):
            yield from (
                Example(text, "smalltalk", context) for context in (_IDLE, _IDLE, _ANSWERED)
            )


def _wordings(entry: Entry) -> list[str]:
    return [entry.question, *(variation.text for variation in entry.variations)]


def _keywords(entry: Entry, rng: Random) -> str:
    """A question as someone might type it into a search box."""
    topic = topic_words(entry.question)
    start = rng.randrange(max(len(topic) - 1, 1))
    return " ".join(topic[start : start + rng.choice((2, 3))]) or entry.question
