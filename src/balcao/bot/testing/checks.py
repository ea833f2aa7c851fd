"""Compares a reply with what a step expects of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from balcao.bot.reply import Reply
from balcao.bot.testing.sandbox import button_titles, reply_text
from balcao.bot.testing.scripts import BookingCheck, FaqCheck, Step
from balcao.language.text import clean, fold


@dataclass(frozen=True, slots=True)
class Mismatch:
    subject: str
    expected: str
    actual: str


def plain(text: object) -> str:
    """Text as it is compared: case, accents and spacing do not count."""
    return " ".join(fold(clean(str(text))).split())


def mismatches(step: Step, reply: Reply) -> Iterator[Mismatch]:
    if step.route and step.route != reply.route:
        yield Mismatch("route", step.route, reply.route)
    yield from _wording(step, reply_text(reply))
    if step.buttons is not None:
        yield from _buttons(step.buttons, button_titles(reply))
    yield from _slots(step, reply)
    if step.faq:
        yield from _faq(step.faq, reply)
    if step.bookings is not None:
        yield from _bookings(step.bookings, reply)


def _wording(step: Step, text: str) -> Iterator[Mismatch]:
    for wanted in step.bot:
        if plain(wanted) not in plain(text):
            yield Mismatch("bot", wanted, text)
    for barred in step.bot_not:
        if plain(barred) in plain(text):
            yield Mismatch("bot_not", f"anything without: {barred}", text)
    if step.bot_matches and not step.bot_matches.search(text):
        yield Mismatch("bot_matches", step.bot_matches.pattern, text)


def _buttons(wanted: Sequence[str], titles: Sequence[str]) -> Iterator[Mismatch]:
    shown = all(any(plain(part) in plain(title) for title in titles) for part in wanted)
    if not shown or (titles and not wanted):
        yield Mismatch("buttons", " | ".join(wanted) or "none", " | ".join(titles) or "none")


def _slots(step: Step, reply: Reply) -> Iterator[Mismatch]:
    def holds(slot: str, value: str | None) -> bool:
        return slot in reply.state and (value is None or plain(value) == plain(reply.state[slot]))

    for slot, value in step.slot_was_set:
        if not holds(slot, value):
            yield Mismatch(f"slot {slot}", value or "any value", reply.state.get(slot, "not set"))
    for slot, value in step.slot_was_not_set:
        if holds(slot, value):
            yield Mismatch(f"slot {slot}", f"not {value or 'set'}", reply.state[slot])


def _faq(check: FaqCheck, reply: Reply) -> Iterator[Mismatch]:
    if not reply.faq:
        yield Mismatch("faq", "a result from the FAQ", f"none, on the route {reply.route}")
        return
    if check.decision and reply.faq["decision"] not in check.decision:
        yield Mismatch("faq decision", " or ".join(check.decision), reply.faq["decision"])
    first = next(iter(reply.faq["candidates"]), {"id": "none", "question": "", "source": ""})
    if check.id and check.id != first["id"]:
        yield Mismatch("faq id", check.id, f"{first['id']} ({first['question']})")
    if check.question and plain(check.question) not in plain(first["question"]):
        yield Mismatch("faq question", check.question, first["question"])
    if check.source and plain(check.source) != plain(first["source"]):
        yield Mismatch("faq source", check.source, first["source"])


def _bookings(checks: Sequence[BookingCheck], reply: Reply) -> Iterator[Mismatch]:
    made = [booking.as_json() for booking in reply.bookings]
    if len(made) != len(checks):
        listed = "".join(f"\n{b['name']}, {b['date']}, {b['status']}" for b in made)
        yield Mismatch("number of bookings", str(len(checks)), f"{len(made)}{listed}")
        return
    for number, (check, booking) in enumerate(zip(checks, made, strict=True), 1):
        for field, value in check.model_dump(exclude_none=True).items():
            if plain(value) != plain(booking[field]):
                yield Mismatch(f"booking {number} {field}", value, str(booking[field]))
