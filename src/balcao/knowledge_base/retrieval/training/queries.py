"""Makes a written question look like one typed into a chat."""

import re
from random import Random

from balcao.knowledge_base.retrieval.terms import content
from balcao.language.text import fold, words

_OPENINGS = (
    "Olá, ",
    "Bom dia. ",
    "Boa tarde, ",
    "Oi, ",
    "Gostaria de saber: ",
    "queria saber ",
    "Pode dizer-me ",
    "Uma dúvida: ",
    "me diz ",
    "Por favor, ",
)
_CLOSINGS = (" Obrigado.", " por favor", " Obrigada!", " sff")
_SHORTHAND = {"que": "q", "para": "pra", "você": "vc", "não": "n", "também": "tb", "porque": "pq"}
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\n+")
_SENTENCE_WORDS = range(6, 45)


def as_typed(text: str, rng: Random) -> str:
    """Sometimes without case, accents or punctuation; with a slip, shorthand or a greeting."""
    parts = text.split()
    if rng.random() < 0.15 and parts:
        place = rng.randrange(len(parts))
        parts[place] = _slip(parts[place], rng)
    if rng.random() < 0.1:
        parts = [_SHORTHAND.get(part, part) for part in parts]
    text = " ".join(parts)
    if rng.random() < 0.08:
        text = rng.choice(_OPENINGS) + text[:1].lower() + text[1:]
    if rng.random() < 0.03:
        text += rng.choice(_CLOSINGS)
    style = rng.random()
    if style < 0.5:
        text = (fold(text) if style < 0.25 else text.lower()).rstrip("?. ")
    return text


def as_keywords(text: str, rng: Random) -> str:
    """The content words alone. A long question loses some of those too."""
    kept = [word for word in re.findall(r"[\w-]+", text) if content(words(word))]
    share = min(1.0, (3 + 0.4 * len(kept)) / max(len(kept), 1))
    return " ".join([word for word in kept if rng.random() < share] or kept) or text


def sentences(answer: str) -> list[str]:
    """The sentences of an answer that say enough to be asked about."""
    found = _SENTENCE_END.split(answer)
    return [s for s in found if len(s.split()) in _SENTENCE_WORDS and "http" not in s]


def _slip(word: str, rng: Random) -> str:
    if len(word) < 5:
        return word
    at = rng.randrange(1, len(word) - 1)
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    return head + rng.choice((tail, letter * 2 + tail, tail[0] + letter + tail[1:]))
