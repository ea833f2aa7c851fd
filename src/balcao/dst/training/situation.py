"""The made-up conversation that comes before a generated turn."""

from collections.abc import Sequence

from balcao.dst.belief import Belief
from balcao.dst.schema import DONTCARE, INTENTS, SLOTS, Kind, Slot, slots_of
from balcao.dst.training.phrases import Phrase, Writer, slot_named
from balcao.knowledge_base.catalogue import VENUE_DOMAINS
from balcao.settings import DOMAINS

COPY_RATE = 0.3
REFUSAL_RATE = 0.13


def is_booking(slot: Slot) -> bool:
    return slot.role.startswith("book")


def is_filter(slot: Slot) -> bool:
    """Whether the slot narrows a search for venues."""
    return slot.domain in VENUE_DOMAINS and not is_booking(slot) and not slot.is_place


class Situation:
    """A task in `domain`, after up to two finished tasks whose values must not leak into it."""

    def __init__(self, writer: Writer, domain: str) -> None:
        self.writer = writer
        self.domain = domain
        self.active: str | None = domain
        self.slots: dict[str, str] = {}
        self._offered: dict[str, str] = {}
        self._forward: str | None = None
        others = [other for other in DOMAINS if other != domain]
        counts = (0, 1, 2, 2) if domain == "taxi" else (0, 0, 1, 1, 2)
        self.earlier = writer.rng.sample(others, writer.rng.choice(counts))
        for other in self.earlier:
            self.fill(other, 0.3, booked=writer.chance(0.85))

    def belief(self) -> Belief:
        """Half of them say nothing of the turn before, like those the dialogue manager builds."""
        rng = self.writer.rng
        if self.writer.chance(0.5):
            return Belief(self.slots, domain=self.active, offered=self._offered)
        held = [name for name in self.slots if SLOTS[name].domain == self.active]
        mentioned = rng.sample(held, min(len(held), rng.randrange(3)))
        intents = [intent for intent in INTENTS if self.active and intent.endswith(self.active)]
        return Belief(
            slots=self.slots,
            intents=tuple(rng.sample(intents, min(len(intents), 1))),
            mentioned=tuple(mentioned),
            domain=self.active,
            offered=self._offered,
        )

    def fill(
        self, domain: str, share: float, booked: bool = False, filters_only: bool = False
    ) -> None:
        """Set this share of a domain's slots and, if `booked`, all that a booking needs."""
        writer = self.writer
        unused = f"{domain}-{writer.rng.choice(('leaveat', 'arriveby', 'arriveby'))}"
        for slot in slots_of(domain):
            if slot.name == unused or (filters_only and not is_filter(slot)):
                continue
            if (booked and not is_filter(slot)) or writer.chance(share):
                values = writer.value(slot, known=True).stated[slot.name]
                indifferent = is_filter(slot) and writer.chance(0.1)
                self.slots[slot.name] = DONTCARE if indifferent else values[-1]
        if f"{domain}-name" in self.slots and writer.chance(0.8):
            self._offered[domain] = self.slots[f"{domain}-name"]

    def put_forward(self) -> str:
        """Choose the venue that the system's turn will name."""
        self._forward = self._venue(self.domain)
        return self._forward

    def idle(self) -> str:
        return self.system("idle")

    def system(self, rule: str, domain: str | None = None) -> str:
        """A system turn about the task in a domain."""
        writer, domain = self.writer, domain or self.domain
        held = [SLOTS[name] for name in self.slots if SLOTS[name].domain == domain]
        held = [slot for slot in held if self.slots[slot.name] != DONTCARE]
        needed = self._facts([slot for slot in held if not is_filter(slot)])
        fields = {
            "facts": self._facts(held),
            "request": f"{writer.words(f'system.request.{domain}').text} {needed}",
            "noun": writer.words(f"system.noun.{domain}").text,
            "town": writer.rng.choice(writer.catalogue.stations),
        }
        if self._forward:
            names = [self._forward, self._venue(domain)]
            if rule == "list":
                writer.rng.shuffle(names)
            fields |= {"name": names[0], "other": names[1]}
        text = writer.words(f"system.{rule}").text.replace("[", "(").replace("]", ")")
        while "{traits}" in text:
            text = text.replace("{traits}", writer.words(f"system.traits.{domain}").text, 1)
        return text.format_map(fields).replace("Anotei: .", "")

    def details(self, slots: Sequence[Slot], count: int) -> Phrase:
        """Words for up to `count` of these slots: new values, earlier tasks' values or refusals."""
        writer = self.writer
        weights = {
            slot: 0.3 if slot.role == "type" else 3 if slot.is_place else 1 for slot in slots
        }
        drawn = sorted(slots, key=lambda slot: writer.rng.expovariate(weights[slot]))[:count]
        if writer.chance(0.5):
            drawn.sort(key=list(SLOTS.values()).index)
        phrase = Phrase()
        for slot in drawn:
            if slot.name not in phrase.stated:
                glue = writer.words("glue") if phrase.text else Phrase()
                piece = self._detail(slot, phrase)
                phrase += piece if piece.text[:2] == "e " else glue + piece
        return phrase

    def _detail(self, slot: Slot, so_far: Phrase) -> Phrase:
        writer = self.writer
        rate = COPY_RATE * 2 if slot.domain == "taxi" else COPY_RATE
        if writer.chance(rate) and (copied := self._copy(slot, so_far)):
            return copied
        if f"topic.{slot.role}" in writer.templates and writer.chance(0.05):
            return writer.shrug(slot)
        refusable = slot.kind in (Kind.CHOICE, Kind.CATEGORY) and "yes" not in slot.values
        if refusable and writer.chance(REFUSAL_RATE):
            return writer.refuse(slot)
        opens_stay = slot.name == "hotel-bookday" and "hotel-bookstay" not in so_far.stated
        if opens_stay and writer.chance(0.2) and (stay := writer.stay()).text:
            return stay
        if (
            slot.name == "hotel-bookstay"
            and "hotel-bookday" in so_far.stated
            and writer.chance(0.15)
        ):
            return writer.until(so_far.stated["hotel-bookday"][0])
        return writer.say(slot)

    def _copy(self, slot: Slot, so_far: Phrase) -> Phrase | None:
        """A reference to a value of an earlier task."""
        writer = self.writer
        role = "name" if slot.kind is Kind.PLACE else "day" if slot.kind is Kind.DAY else slot.role
        role = "booktime" if slot.name == "taxi-arriveby" else role
        taken = {value for values in so_far.stated.values() for value in values}
        sources = {
            domain: value
            for domain in self.earlier
            if (source := slot_named(domain, role)) and (value := self._value(source))
            if not (slot.is_place and value in taken)
        }
        template = writer.template("copy", slot)
        if not sources or template == "{}":
            return None
        domain = writer.rng.choice(list(sources)) if "{}" in template else list(sources)[-1]
        if slot.kind is Kind.PLACE and domain == self.earlier[-1] and writer.chance(0.4):
            template = writer.words(
                "copy.there" if slot.role == "destination" else "copy.thence"
            ).text
        noun = writer.words(f"noun.{domain}").text
        return Phrase(noun, {slot.name: (sources[domain],)}).inside(template)

    def _value(self, slot: Slot) -> str | None:
        value = self.slots.get(slot.name, DONTCARE)
        if value != DONTCARE:
            return value
        venue = self.writer.catalogue.named(self.slots.get(f"{slot.domain}-name", ""), slot.domain)
        return getattr(venue, slot.role, None)

    def _venue(self, domain: str) -> str:
        return self.writer.rng.choice(self.writer.catalogue.in_domain(domain)).name

    def _facts(self, slots: Sequence[Slot]) -> str:
        def fact(slot: Slot) -> str:
            value = self.slots[slot.name]
            shown = slot.values.get(value, (value,))[0]
            return self.writer.template("system.fact", slot).replace("{}", shown)

        return ", ".join(map(fact, slots)).replace(", →", " →")
