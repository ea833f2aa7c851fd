"""Which of a person's own bookings a message is about."""

from dataclasses import replace

from balcao.actions.ledger import Booking
from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.acts import Offer, Say, Step
from balcao.bot.dialogue.cues import Cue
from balcao.bot.dialogue.state import Choice, Conversation
from balcao.bot.dialogue.turn import Understood, World

MAX_LISTED = 10


def in_force(world: World) -> list[Booking]:
    today = world.now.date()
    return [b for b in world.bookings if b.status != "cancelled" and b.period[1].date() >= today]


def asked_about(state: Conversation, world: World) -> list[Booking]:
    """The bookings that the bot asked whether to cancel, and that still stand."""
    references = (state.subject or "").split()
    return [b for b in world.bookings if b.reference in references and b.status != "cancelled"]


def named_domains(turn: Understood) -> set[str]:
    return set(turn.dropped) or {update.domain for update in turn.updates if update.named}


def about_open_task(step: Step, turn: Understood) -> bool:
    task = step.state.open_task
    if not task or turn.references:
        return False
    if named := named_domains(turn):
        return task.domain in named
    return bool(task.reference) or (
        not turn.has(Cue.LIST) and (task.booking or not turn.has(Cue.BOOKING))
    )


def meant(turn: Understood, world: World, *, by_day: bool) -> list[Booking]:
    """The bookings that fit what the message says of them."""
    found = in_force(world)
    if turn.references:
        return [booking for booking in found if booking.reference in turn.references]
    if sum(update.named for update in turn.updates) > 1 and not turn.dropped:
        each = [meant(replace(turn, updates=(u,)), world, by_day=by_day) for u in turn.updates]
        return [booking for booking in found if any(booking in some for some in each)]
    if named := named_domains(turn):
        found = [booking for booking in found if booking.domain in named]
    names = {update.values["name"] for update in turn.updates if "name" in update.values}
    days = {update.day for update in turn.updates if update.day and by_day}
    at_venue = [booking for booking in found if booking.name in names]
    found = at_venue if at_venue or (names and by_day) else found
    return [booking for booking in found if booking.date in days] or found


def listed(step: Step, found: list[Booking]) -> Step:
    return step.add(*(Say("booking.line", {"booking": booking}) for booking in found))


def ask_which(step: Step, found: list[Booking], cue: Cue, world: World) -> Step:
    """Offer the bookings as buttons that cancel or change one; to cancel, also all of them."""
    if not found:
        return step.say("booking.not_found" if in_force(world) else "booking.none_active")
    found = found[-MAX_LISTED:]
    offers = [Offer(f"{b.reference} {b.name}", Choice(cue, b.reference)) for b in found]
    if cue is Cue.CANCEL and len(found) > 1:
        references = " ".join(booking.reference for booking in found)
        offers.append(Offer(Say("button.all"), Choice(Cue.ALL, references)))
    return listed(step, found).ask(prompts.MENU, Say(f"booking.which_{cue}"), offers)
