"""What a booking turn wants done, besides giving values: its cues, and whether it agrees."""

import re
from collections.abc import Sequence

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.cues import Cue, Said, scan
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Update
from balcao.bot.dialogue.understanding.message import Heard
from balcao.bot.dialogue.understanding.shortcuts import CONTROLS
from balcao.language.text import fold, key

_SUPERLATIVE = re.compile(
    r"\b[dn]?[oa] (?:\w+ )?m(?:ais|enos) (?:barat|car|proxim|pert|econom|em c)"
)
_YES_THEN_MORE = re.compile(
    r"(?P<yes>(?:sim|confirmo)[^,.!;]*?(?:, ?(?:por favor|obrigad[oa]))?)(?:[,.!;] *| (?=e ))"
    r"(?:(?:e|agora)\b|.*\btambem\b)"
)
_HEDGE = re.compile(r"\b(?:se|mas|nao|so|caso|desde|antes|primeiro|porem|afinal|vez|sem)\b")
_SAME_VENUE = re.compile(r"\bmesm[oa] (?:hotel|restaurante|alojamento|residencial|pousada)\b")
_NEXT_TRAIN = re.compile(r"\bproximos? (?:comboios?|trem|trens)\b")
_LAST_TRAIN = re.compile(r"\bultimo (?:comboio|trem|do dia)\b")
_FOR_THE_MEAL = re.compile(
    r"\b(?:antes d[oa]|hora d[oa]|para(?: o| ir)?|pra(?: ir)?|pro) (?:jantar|almoc\w+|reserva\b)"
    r"|\b(?:cheg\w+|estar)(?: la)? (?:na|a) hora\b"
    r"|\b(?:sem|nao) (?:\w+ )?atras|\bhora marcada|\b(?:antes da|perder a) (?:mesa|reserva)"
)
_OPENERS = frozenset({Cue.YES, Cue.NO, Cue.DROP})


def cues_of(heard: Heard, updates: Sequence[Update], dropped: Sequence[str]) -> frozenset[Cue]:
    """The cues that count. Among other words, a yes or a no must open the message."""
    said, folded = heard.said, fold(heard.text)
    valueless = all(update.is_empty for update in updates)
    cues = set(said.cues - CONTROLS)
    if not said.whole:
        cues = (cues - _OPENERS - {Cue.RESUME}) | (said.opening.cues & _OPENERS)
        if valueless:
            cues |= said.cues & (
                {Cue.DROP} | (_OPENERS & {span.meaning for span in said.spans[:1]})
            )
    if said.details and not dropped:  # "já não preciso de garagem" gives up no task
        cues.discard(Cue.DROP)
    thinks_better = cues - {Cue.THANKS} == {Cue.AMEND, Cue.NO} and heard.state.open_task
    implied = {
        Cue.DROP: dropped or (thinks_better and said.whole and not (said.details or heard.pick)),
        Cue.HOLD: heard.asked == prompts.CHANGE and heard.acknowledges,
        Cue.CANCEL: heard.totality or heard.narrows,
        Cue.IN_TIME: any(u.domain == "taxi" for u in updates) and _FOR_THE_MEAL.search(folded),
        Cue.ALL: heard.totality,
        Cue.EXCEPT: heard.totality and heard.totality.excepts,
        Cue.BEST: _SUPERLATIVE.search(folded),
        Cue.LAST: not (heard.pick and valueless) and _LAST_TRAIN.search(folded),
        Cue.SAME_PLACE: _SAME_VENUE.search(folded),
        Cue.NOW: (heard.slot and key(folded) in ("agora", "ja")) or _NEXT_TRAIN.search(folded),
    }
    return frozenset(cues | {cue for cue, sign in implied.items() if sign})


def agrees_and_adds(said: Said, state: Conversation, updates: Sequence[Update]) -> bool:
    """A plain yes, then a request that leaves the summary alone: "Sim. E preciso de um táxi"."""
    folded = fold(said.text)
    found = _YES_THEN_MORE.match(folded)
    if state.asked != prompts.CONFIRM or not found or not updates or _HEDGE.search(folded):
        return False
    elsewhere = all(update.named and update.domain != state.active for update in updates)
    return elsewhere and "?" not in folded and scan(found["yes"]).is_plain_yes()
