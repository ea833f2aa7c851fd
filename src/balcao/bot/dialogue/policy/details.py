"""Tells what the data holds about a venue, a train or a booking, and what it does not."""

from collections.abc import Iterator

from balcao.actions.search import map_link
from balcao.bot.dialogue.acts import Say
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import World
from balcao.bot.messages import Pin
from balcao.knowledge_base.catalogue import Venue

_STATED = ("address", "postcode", "phone", "price", "hours")
_TRAITS = {"price": "pricerange"} | {r: r for r in ("area", "food", "stars", "parking", "internet")}
_ABOUT = ("address", "phone", "hours", "price")


def tell(task: Task, details: tuple[str, ...], world: World) -> Iterator[Say]:
    """With no venue chosen, the details of each one on show."""
    if "reference" in details:
        booking = world.booking(task.reference)
        yield (
            Say("booking.change_ask", {"booking": booking})
            if booking
            else Say("detail.reference_later")
        )
    if "facility" in details:
        yield Say("detail.facility")
    details = tuple(detail for detail in details if detail not in ("reference", "facility"))
    if not details:
        return
    if task.domain == "taxi":
        yield Say("detail.taxi")
    elif task.domain == "train":
        yield from _of_trains(task, details)
    else:
        known = task.venue and world.catalogue.named(task.venue, task.domain)
        names = [known.name] if known else task.shown
        for venue in filter(None, (world.catalogue.named(name, task.domain) for name in names)):
            for detail in details:
                yield from _of_venue(venue, detail)


def _of_trains(task: Task, details: tuple[str, ...]) -> Iterator[Say]:
    if "price" in details:
        yield Say("train.no_fares")
    if {"ride", "hours", "about"}.intersection(details):
        if task.ride:
            yield Say("train.chosen", {"ride": task.ride, "day": task.day})
        else:
            yield from (Say("train.option", {"ride": ride}) for ride in task.rides)
    elif "price" not in details:
        yield Say("detail.unknown_any")


def _of_venue(venue: Venue, detail: str) -> Iterator[Say]:
    pin = Pin(venue.name, venue.address or "", *venue.location) if venue.location else None
    if detail == "about":
        yield Say("search.chosen", {"venue": venue})
        if venue.description:
            yield Say("detail.description", {"value": venue.description})
        for known in (name for name in _ABOUT if getattr(venue, name)):
            yield from _of_venue(venue, known)
    elif detail == "map" and venue.location:
        yield Say("detail.map", {"venue": venue, "value": map_link(venue.location)}, pin)
    elif detail in _STATED and (value := getattr(venue, detail)):
        yield Say(
            f"detail.{detail}",
            {"venue": venue, "value": value},
            pin if detail == "address" else None,
        )
    elif detail in _TRAITS and (value := getattr(venue, _TRAITS[detail])):
        trait = Task(venue.domain, {_TRAITS[detail]: value})
        yield Say(f"detail.{_TRAITS[detail]}", {"venue": venue, "trait": trait})
    elif detail in ("ride", "other"):
        yield Say("detail.unknown_any")
    else:
        yield Say("detail.unknown", {"venue": venue, "detail": Say(f"detail_names.{detail}")})
