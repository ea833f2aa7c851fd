"""Generates live-chat lessons, which the corpus lacks: terse turns in answer to a bot's prompts."""

from collections.abc import Sequence
from dataclasses import dataclass

from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.mentions.mention import Context
from balcao.dst.model.exchange import read_exchange
from balcao.dst.schema import DONTCARE, INTENTS, SLOTS, Kind, Slot, slots_of
from balcao.dst.training.examples import Lesson
from balcao.dst.training.phrases import Phrase, Writer, slot_named
from balcao.dst.training.situation import Situation, is_booking, is_filter
from balcao.dst.training.typing_habits import retype
from balcao.knowledge_base.catalogue import VENUE_DOMAINS
from balcao.settings import DOMAINS

ASKED_KNOWN_RATE = 0.65
_ENDS = {"departure": "destination", "destination": "departure"}


@dataclass(frozen=True)
class Scene:
    """A system turn and the reply. `domain` is None where the reply is about no task."""

    system: str
    user: Phrase
    domain: str | None
    asked: str | None = None
    books: bool = False


def chat_lesson(writer: Writer, finder: MentionFinder) -> Lesson:
    situation = Situation(writer, writer.rng.choices(DOMAINS, (5, 5, 1.5, 4, 3))[0])
    scenes = [(opening, 7.0), (prompt, 8), (correction, 4)]
    if situation.domain in VENUE_DOMAINS:
        scenes += [(offer, 2.5), (listing, 3.5)]
    elif situation.domain == "train":
        scenes += [(timetable, 4)]
    scene = writer.rng.choices(*zip(*scenes, strict=True))[0](situation)
    user = scene.user + writer.words("close")
    asked = scene.asked if writer.chance(ASKED_KNOWN_RATE) else None
    context = Context(situation.belief(), writer.today, asked)
    exchange = read_exchange(finder, context, scene.system, retype(user.text, writer.rng))
    return Lesson(exchange, user.stated, _intents(scene), user.refusals)


def _intents(scene: Scene) -> list[str]:
    slots = [SLOTS[name] for name in scene.user.stated]
    intents = []
    for domain in {scene.domain, *(slot.domain for slot in slots)} - {None}:
        books = (scene.books and domain == scene.domain) or any(
            slot.domain == domain and is_booking(slot) for slot in slots
        )
        intents.append(
            f"book_{domain}" if books and f"book_{domain}" in INTENTS else f"find_{domain}"
        )
    return intents


def opening(now: Situation) -> Scene:
    """A new task: at the start, after another task, or in place of an answer."""
    writer, system, asked = now.writer, now.idle(), None
    if now.earlier and writer.chance(0.25):
        slot = writer.rng.choice(slots_of(now.earlier[-1]))
        now.slots.pop(slot.name, None)
        system, asked = writer.template("ask", slot), slot.name
    elif now.earlier and writer.chance(0.7):
        system = now.system("recorded", now.earlier[-1])
    now.active = now.earlier[-1] if now.earlier else None
    if writer.chance(0.06):
        return Scene(system, writer.words("neutral", "yes", "no"), None, asked)
    user, books = _request(now, now.domain)
    others = [domain for domain in DOMAINS if domain not in (now.domain, *now.earlier)]
    if writer.chance(0.08):
        user += Phrase(writer.rng.choice(("e", "e depois", ", e também", ". Depois")))
        user += _request(now, writer.rng.choice(others))[0]
    return Scene(system, writer.words("lead") + user, now.domain, asked, books)


def _request(now: Situation, domain: str) -> tuple[Phrase, bool]:
    writer = now.writer
    books = f"book_{domain}" in INTENTS and writer.chance(0.2 if domain == "train" else 0.5)
    head = writer.words(f"open.{'book' if books else 'find'}_{domain}")
    slots = [slot for slot in slots_of(domain) if slot.kind is not Kind.VENUE]
    kind = slot_named(domain, "food") or slot_named(domain, "type")
    if domain in VENUE_DOMAINS and writer.chance(0.6 if books else 0.2):
        name = SLOTS[f"{domain}-name"]
        known = not books and writer.chance(0.5)
        template = writer.words("about").text if known else writer.template("open", name)
        head = writer.value(name, known).inside(template)
        slots = [slot for slot in slots if is_booking(slot) == books]
        slots = slots if books or writer.chance(0.15) else []
    elif kind and writer.chance({"attraction": 0.7, "hotel": 0.2}.get(domain, 0.25)):
        value = writer.value(kind, known=True)
        if value.stated != {"hotel-type": ("hotel",)}:
            head = value.inside(writer.template("open", kind))
        slots.remove(kind)
    elif books and writer.chance(0.7) and domain != "train":
        slots = [slot for slot in slots if is_booking(slot)]
    if not books and domain in VENUE_DOMAINS and writer.chance(0.7):
        slots = [slot for slot in slots if not is_booking(slot)]
    if domain in ("train", "taxi") and writer.chance(0.15):
        head += writer.route(domain)
        slots = [slot for slot in slots if not slot.is_place]
    details = now.details(slots, writer.rng.choice((0, 1, 1, 2, 2, 3, 3, 4)))
    return (details + head if writer.chance(0.12) else head + details), books


def prompt(now: Situation) -> Scene:
    """An answer to a question about one slot."""
    writer = now.writer
    slots = slots_of(now.domain)
    slot = writer.rng.choices(slots, [1 if is_filter(slot) else 2.5 for slot in slots])[0]
    now.fill(now.domain, writer.rng.random())
    if writer.chance(0.93):
        now.slots.pop(slot.name, None)
    system = f"{now.system('before')} {writer.template('ask', slot)}"
    others = [other for other in slots if other is not slot and other.name not in now.slots]
    draw = writer.rng.random()
    if draw < 0.1:
        return Scene(system, writer.words("neutral"), None, slot.name)
    if draw < 0.2:
        user = now.details([other for other in slots if other is not slot], 1)
    elif draw < 0.25 and is_filter(slot) and slot.kind in (Kind.CHOICE, Kind.CATEGORY):
        user = writer.say(slot) if "yes" in slot.values else writer.refuse(slot)
    else:
        user = _answer(now, slot)
        if writer.chance(0.25):
            free = [other for other in others if other.name not in user.stated]
            user += writer.words("glue") + now.details(free, writer.rng.choice((1, 1, 2)))
    return Scene(system, user, now.domain, slot.name, is_booking(slot))


def _answer(now: Situation, slot: Slot) -> Phrase:
    writer = now.writer
    if writer.chance(0.22 if is_filter(slot) or slot.role in ("leaveat", "arriveby") else 0.04):
        if f"topic.{slot.role}" in writer.templates and writer.chance(0.3):
            return writer.shrug(slot)
        return Phrase(writer.words("whatever").text, {slot.name: (DONTCARE,)})
    if "yes" in slot.values:
        reply = writer.rng.choice(("yes", "no"))
        return Phrase(writer.words(reply).text, {slot.name: (reply,)})
    if slot.role == "bookstay" and now.slots.get("hotel-bookday") and writer.chance(0.2):
        return writer.until(now.slots["hotel-bookday"])
    if writer.chance(0.45):
        return writer.words("filler") + now.details([slot], 1)
    value = writer.value(slot)
    if slot.is_place and writer.chance(0.3):
        value = value.inside(writer.rng.choice(("o {}", "a {}", "é o {}")))
    return (writer.words("filler") if writer.chance(0.5) else Phrase()) + value


def correction(now: Situation) -> Scene:
    """A reply to a summary: yes, no, or a change."""
    writer = now.writer
    now.fill(now.domain, 0.3, booked=True)
    system = now.system("summary" if writer.chance(0.8) else "recorded")
    draw = writer.rng.random()
    if draw < 0.25:
        return Scene(system, writer.words("yes", "book_it"), now.domain, books=True)
    if draw < 0.35:
        return Scene(system, writer.words("no", "neutral"), None)
    if now.domain == "train" and draw < 0.42:
        ends = ("train-departure", "train-destination")
        stated = {end: (now.slots[other],) for end, other in zip(ends, ends[::-1], strict=True)}
        back = Phrase(writer.words("copy.return").text, stated)
        return Scene(system, back + now.details([SLOTS["train-day"]], draw < 0.39), "train")
    slots = [s for s in slots_of(now.domain) if s.name in now.slots and not is_filter(s)]
    return Scene(system, _change(now, slots or slots_of(now.domain)), now.domain, books=True)


def _change(now: Situation, slots: Sequence[Slot]) -> Phrase:
    writer = now.writer
    slot = writer.rng.choice(slots)
    draw = writer.rng.random()
    if draw < 0.3 and "yes" not in slot.values:
        new, old = writer.value(slot, known=True), writer.value(slot, known=True)
        if new.stated == old.stated:
            return new
        if writer.chance(0.7):
            now.slots[slot.name] = old.stated[slot.name][-1]
        template = writer.template("say", slot) if _is_ambiguous(slot) or draw < 0.15 else "{}"
        text = writer.words("contrast").text.replace("{old}", old.inside(template).text)
        return new.inside(template).inside(text.replace("{new}", "{}"))
    if draw < 0.4 and slot.role in _ENDS:
        new = writer.value(slot, known=True)
        now.slots.pop(slot.name, None)
        mistaken = f"{slot.domain}-{_ENDS[slot.role]}"
        now.slots[mistaken] = new.stated[slot.name][0]
        undone = Phrase("", {mistaken: ()})
        return writer.words("rethink") + undone + new.inside(writer.template("say", slot))
    if draw < 0.45 and not _is_ambiguous(slot):
        return writer.words("rethink") + writer.value(slot, known=True)
    lead = writer.words("rethink") if draw < 0.85 else Phrase()
    return lead + now.details(slots, writer.rng.choice((1, 1, 1, 2)))


def _is_ambiguous(slot: Slot) -> bool:
    """Whether a bare value could belong to another slot of the same task."""
    return slot.kind in (Kind.NUMBER, Kind.STATION, Kind.PLACE) or "yes" in slot.values


def offer(now: Situation) -> Scene:
    """A reply to one venue put forward."""
    writer, name = now.writer, f"{now.domain}-name"
    now.fill(now.domain, 0.4, filters_only=True)
    venue = now.put_forward()
    system = now.system("offer" if writer.chance(0.8) else "detail")
    taken = Phrase("", {name: (venue,)})
    bookings = [slot for slot in slots_of(now.domain) if is_booking(slot)]
    draw = writer.rng.random()
    if draw < 0.3:
        return Scene(system, taken + writer.words("accept"), now.domain)
    if draw < 0.55 and bookings:
        user = writer.words("book_it", "accept") + now.details(bookings, writer.rng.randrange(4))
        return Scene(system, taken + user, now.domain, books=True)
    if draw < 0.65:
        return Scene(system, taken + writer.words("enquire"), now.domain)
    if draw < 0.8:
        return Scene(system, writer.words("reject", "no", "browse"), now.domain)
    if draw < 0.87:
        return Scene(system, writer.refuse(SLOTS[name], venue), now.domain)
    return Scene(system, _refine(now), now.domain)


def listing(now: Situation) -> Scene:
    """A reply to a list of venues."""
    writer, slot = now.writer, SLOTS[f"{now.domain}-name"]
    now.fill(now.domain, 0.35, filters_only=True)
    venue = now.put_forward()
    system = now.system("list")
    bookings = [slot for slot in slots_of(now.domain) if is_booking(slot)]
    details = now.details(bookings, writer.rng.choice((0, 0, 1, 2, 3)))
    draw = writer.rng.random()
    if draw < 0.3:
        named = Phrase(writer.shortened(venue), {slot.name: (venue,)})
        chosen = named if writer.chance(0.75) else writer.value(slot)
        user = chosen.inside(writer.words("pick", "pick", "about").text) + details
    elif draw < 0.45 and details.text:
        user = writer.words("picked") + details
    elif draw < 0.55:
        user = writer.words("browse", "yes", "no")
    elif draw < 0.6:
        return Scene(system, writer.words("neutral"), None, slot.name)
    else:
        user = _refine(now)
    return Scene(system, user, now.domain, slot.name if writer.chance(0.7) else None)


def _refine(now: Situation) -> Phrase:
    """Another constraint on a search, or the end of one."""
    writer = now.writer
    filters = [slot for slot in slots_of(now.domain) if is_filter(slot)]
    slot = writer.rng.choice(filters)
    draw = writer.rng.random()
    if draw < 0.25 and slot.kind is not Kind.NUMBER and "yes" not in slot.values:
        held = now.slots.get(slot.name)
        return writer.refuse(slot, held if held != DONTCARE and writer.chance(0.6) else None)
    if draw < 0.4:
        return writer.shrug(slot)
    if draw < 0.6:
        return _change(now, filters)
    return writer.words("filler") + now.details(filters, writer.rng.choice((1, 1, 2)))


def timetable(now: Situation) -> Scene:
    """A reply to a list of trains."""
    writer = now.writer
    now.fill("train", 0.0, booked=True)
    now.slots.pop("train-bookpeople")
    system = now.system("trains")
    draw = writer.rng.random()
    if draw < 0.25:
        return Scene(system, writer.words("accept", "browse", "book_it", "enquire"), "train")
    if draw < 0.55:
        lead = writer.words("picked", "accept", "book_it")
        return Scene(system, lead + now.details([SLOTS["train-bookpeople"]], 1), "train")
    return Scene(system, _change(now, slots_of("train")), "train")
