"""Short replies that lean on what the FAQ just said: "a da piscina", "e a sauna?"."""

import re
from collections.abc import Callable, Hashable, Sequence

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.cues import Cue, scan
from balcao.bot.dialogue.state import Choice, Conversation
from balcao.bot.dialogue.understanding.message import Heard, is_question
from balcao.bot.dialogue.understanding.shortcuts import CONTROLS, SOCIAL
from balcao.knowledge_base.retrieval.followups import leans_on_topic, topic_words, without_opening
from balcao.knowledge_base.retrieval.terms import content, stems
from balcao.language.text import key, words

MAX_NAMING_WORDS = 4

_FRAME = re.compile(
    r"\b(?:(?:por|se faz) favor|pode ser|fico com|(?:quero|queria)(?: saber)?|prefiro|escolho"
    r"|sim|ok|obrigad[oa]|pf|sff|eu|sou|estou|moro|vivo|opcao|sobre|ess[ea]|aquel[ea]|entao"
    r"|e|[oa]s?|aos?|[dn][oa]s?|de|em|com|para|pr[ao])\b"
)
_NEGATIONS = frozenset({"nao", "nem", "sem", "menos", "exceto", "excepto"})
_STEERING = frozenset({Cue.CANCEL, Cue.CHANGE, Cue.AMEND, Cue.DROP, Cue.RESUME, Cue.BOOK})
_REFUSING = frozenset({Cue.NO, Cue.NEITHER, Cue.DOWN, Cue.ANOTHER})
_AND_YOU = re.compile(r"e (?:tu|voce|vc|contigo|consigo|com (?:voce|vc)|(?:a|para) ti)")
_PERSONAL = frozenset({"tu", "ti", "teu", "tua", "teus", "tuas", "contigo", "consigo", "voce"})
_NO_TOPIC = frozenset({"agora", "dai", "hoje", "novidades", "vida", "nada", "pronto", "entao"})


def named_suggestion(heard: Heard) -> Choice | None:
    """The one suggestion on show that a short reply names by what sets its label apart."""
    state, said = heard.state, heard.said
    if state.asked != prompts.SUGGEST or heard.pick:
        return None
    if said.whole and said.cues & (CONTROLS | _REFUSING | (_STEERING if state.task else set())):
        return None
    text = key(heard.without_greeting)
    given = _FRAME.sub("", text).split()
    if not 0 < len(given) <= MAX_NAMING_WORDS or is_question(text):
        return None
    shown = {choice: title for choice, title in state.titles.items() if choice.cue is Cue.ENTRY}
    # Spelling comes first, since two labels may differ only by an ending or a synonym.
    for terms in (list, stems):
        if choice := _singled_out(heard, given, shown, terms):
            return None if heard.is_stored else choice
    return None


def asks_further(state: Conversation, text: str) -> bool:
    """Whether a text follows a question to the FAQ with a topic of its own: "e uma toalha?"."""
    after_question = state.topic or state.route in ("faq", "out_of_domain")
    rest = without_opening(text)
    if not after_question or state.route == "booking" or rest == text or not leans_on_topic(text):
        return False
    said = scan(rest)
    if said.cues & (SOCIAL - {Cue.THANKS} | CONTROLS) or _PERSONAL & set(words(rest)):
        return False
    own = (rest[s.start : s.end] for s in said.spans if not isinstance(s.meaning, Cue))
    return any(key(word) not in _NO_TOPIC for word in topic_words(" ".join(own)))


def asks_back(text: str) -> bool:
    """Whether it turns the question on the bot: "e tu?"."""
    return bool(_AND_YOU.fullmatch(key(text)))


def _singled_out(
    heard: Heard,
    given: list[str],
    shown: dict[Choice, str],
    terms: Callable[[list[str]], Sequence[Hashable]],
) -> Choice | None:
    """Beside its telling words, a statement may have others of that entry: "sala de musculação"."""
    wanted = set(terms(given))
    labels = {choice: set(terms(content(words(title)))) for choice, title in shown.items()}
    named = []
    for choice, label in labels.items():
        others = [other for c, other in labels.items() if c != choice]
        if not others or any(wanted & label <= other for other in others):
            continue
        allowed = label - set.intersection(*others)
        if not heard.asks and (entry := heard.faq.entry(choice.argument)):
            beside = set(content(words(f"{shown[choice]} {entry.answer}"))) - _NEGATIONS
            allowed |= set(terms(list(beside))) - (set.union(*others) - label)
        if wanted <= allowed:
            named.append(choice)
    return named[0] if len(named) == 1 else None
