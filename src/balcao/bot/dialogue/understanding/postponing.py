"""An answer that is put off, whose day and time are no booking's: "confirmo amanhã"."""

import re
from collections.abc import Callable

from balcao.dst.mentions.mention import Mention
from balcao.language.found import blank
from balcao.language.text import fold, key

_HOLDING = "já confirmo"
_ANSWERING = (
    r"(?:confirm(?:o|amos|arei|aremos)|digo|dizemos|aviso|avisamos|respondo|decido|decidimos|vejo"
    r"|falamos|dou (?:a |uma )?(?:resposta|certeza|confirmacao)"
    r"|(?:vou|vamos|posso|podemos|consigo|para|pra)(?: te| lhe)? (?:confirmar|decidir|responder))"
)
_VERB = re.compile(rf"\b{_ANSWERING}\b")
_CLAUSE = re.compile(r"(?:(?! mas | e (?!meia|um quarto))[^,.;!?])+\??")
_WHEN = re.compile(
    r"\b(?:mais (?:tarde|logo)|depois|logo|(?:para a|pra|na proxima) semana"
    r"|(?:daqui(?: a)?|dentro de|em) (?:pouco|\w+ (?:minutos?|horas?|dias?|bocad\w+))"
    r"|(?:de|a|pela|esta) (?:manha|tarde|noite))\b"
)
# "Para" is not among these: "confirmo para amanhã" moves the booking.
_AROUND = (
    r"(?:eu|nos|te|lhe|vos|so|ok|sim|mas|e|entao|ate|[ao]s?|n[ao]|la|isso|tudo|ainda|cedo|deixa"
    r"|reserva|mesa|algo|alguma coisa|qualquer coisa|sem falta|obrigad[oa]|(?:com|para) (?:voce|vc)"
    r"|contigo|consigo)"
)
_BARE = re.compile(rf"(?:{_AROUND} )*{_ANSWERING}(?: {_AROUND})*")


def as_hold(text: str, mentions: Callable[[str], list[Mention]]) -> str | None:
    """The text with a plain "not yet" in place of a clause that says when the answer will come."""
    folded = fold(text)
    for clause in _CLAUSE.finditer(folded) if _VERB.search(folded) else ():
        if not _VERB.search(clause[0]):
            continue
        when = [found.span() for found in _WHEN.finditer(clause[0])]
        when += [(m.start, m.end) for m in mentions(clause[0]) if m.tags[0] in ("day", "time")]
        if when and _BARE.fullmatch(key(blank(clause[0], when))):
            return f"{text[: clause.start()]} {_HOLDING}{text[clause.end() :]}".strip()
    return None
