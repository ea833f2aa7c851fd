"""What the simulated user makes of a reply: its text and button titles, as a person sees them."""

import re
from dataclasses import dataclass
from datetime import date

from balcao.actions.ledger import BookingRequest
from balcao.knowledge_base.catalogue import Catalogue, Venue
from balcao.language.dates import Day, find_dates
from balcao.language.text import fold

_QUESTIONS = {
    "day": "que dia",
    "leaveat": "horas quer (?:partir|sair)",
    "arriveby": "horas quer chegar",
    "booktime": "a que horas",
    "bookpeople": "quantas pessoas",
    "bookstay": "quantas (?:noites|diarias)",
    "departure": "de que estacao|de onde",
    "destination": "(?:para|pra) (?:que estacao|onde)",
    "area": "que zona",
    "pricerange": "de precos?",
    "food": "tipo de comida",
}
_SENTENCE_ASKED = re.compile(r"[^.?!:\n]*\?")
_RIDE = re.compile(r"^• .*?(\d\d:\d\d).*?(\d\d:\d\d)", re.MULTILINE)
_LISTED = re.compile(r"^(?:• )?(.+?): ", re.MULTILINE)
_REQUEST = re.compile(
    r"^(?P<kind>Mesa|Estadia|Comboio|Trem|Táxi) (?:(?:n[oa]s?|em) (?P<venue>.+?)"
    r"|(?:(?<!Táxi )[^,]+, )?(?P<departure>.+?) → (?P<destination>.+?)),"
    r"(?P<rest> (?:com entrada|hoje|amanhã|sábado|domingo|\w+-feira).*)",
    re.MULTILINE,
)
_DOMAINS = {"Mesa": "restaurant", "Estadia": "hotel", "Táxi": "taxi"}


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    buttons: tuple[str, ...]

    @property
    def asked(self) -> str | None:
        """The role that the reply's last question is about."""
        question = fold("".join(_SENTENCE_ASKED.findall(self.text)[-1:]))
        return next((role for role, cue in _QUESTIONS.items() if re.search(cue, question)), None)

    @property
    def recorded(self) -> bool:
        return bool(re.search("Pedido regist(r?)ado, com a referência", self.text))

    @property
    def rides(self) -> list[tuple[str, str]]:
        """When each listed train leaves and arrives."""
        return _RIDE.findall(self.text)

    def venues(self, catalogue: Catalogue, domain: str) -> list[Venue]:
        named = (catalogue.named(name, domain) for name in _LISTED.findall(self.text))
        return [venue for venue in named if venue]

    def summary(self, catalogue: Catalogue, today: date) -> BookingRequest | None:
        """The request that the reply asks to have confirmed."""
        match = _REQUEST.search(self.text) if "Confirmar" in self.buttons else None
        if not match:
            return None
        domain, rest = _DOMAINS.get(match["kind"], "train"), match["rest"]
        # A name may have a noun before it: "no restaurante O Burgo".
        written = (match["venue"] or "", (match["venue"] or "").partition(" ")[2])
        venue = next(filter(None, (catalogue.named(name, domain) for name in written)), None)
        days = [f.value.date for f in find_dates(rest, today) if isinstance(f.value, Day)]
        leaves, arrives, *_ = *re.findall(r"\d\d:\d\d", rest), "", ""
        details = {end: match[end] or "" for end in ("departure", "destination")}
        details |= {"arrival": arrives, "arriveby" if "chegar" in rest else "leaveat": leaves}
        people, nights = (re.search(rf"(\d+) (?:{unit})", rest) for unit in ("pess", "noite|diár"))
        return BookingRequest(
            domain,
            venue.name if venue else "",
            next(filter(None, days), date.min),
            leaves or None,
            int(people[1]) if people else None,
            int(nights[1]) if nights else None,
            details,
        )
