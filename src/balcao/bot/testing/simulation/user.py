"""The simulated user's next turn. It sees what a person would: the reply's text and buttons."""

from random import Random

from balcao.actions.ledger import BookingRequest
from balcao.bot.testing.simulation.goals import CONSTRAINTS, WINDOW, Goal, World, outside_window
from balcao.bot.testing.simulation.phrasebook import Phrasebook, Utterance
from balcao.bot.testing.simulation.reading import Screen
from balcao.knowledge_base.catalogue import Venue

_ORDINALS = ("A primeira", "A segunda", "A terceira")
_NOUNS = {
    "restaurant": "um restaurante",
    "hotel": "um alojamento",
    "attraction": "uma atração",
    "train": "um comboio",
    "taxi": "um táxi",
}


class User:
    """Pursues one goal. `found` is the venue that it settled on, once it was told its address."""

    def __init__(self, goal: Goal, world: World, phrasebook: Phrasebook, rng: Random) -> None:
        self.found: Venue | None = None
        self._goal, self._world, self._phrasebook, self._rng = goal, world, phrasebook, rng
        self._unsaid: list[str] = []
        self._shown: list[Venue] = []
        self._chosen: Venue | None = None
        self._opened = False

    def speak(self, screen: Screen) -> Utterance | None:
        """The answer to a reply, or None once the user takes the goal to be reached."""
        if not self._opened:
            self._opened = True
            utterance = self._open()
        elif self._is_content(screen):
            return None
        else:
            utterance = self._answer(screen)
        self._unsaid = [role for role in self._unsaid if role not in utterance.stated]
        return utterance

    def _open(self) -> Utterance:
        """Start, or start over as a patient person would. Booking details come last."""
        self._unsaid = sorted(self._goal.values, key=lambda role: role.startswith(("book", "day")))
        known = self._phrasebook.opening(self._goal, self._rng)
        return known or Utterance(f"Procuro {_NOUNS[self._goal.domain]}.")

    def _is_content(self, screen: Screen) -> bool:
        if self._goal.books:
            return screen.recorded
        venue = self._chosen
        if venue and (venue.address or venue.name) in screen.text:
            self.found = venue
        return self.found is not None

    def _answer(self, screen: Screen) -> Utterance:
        goal = self._goal
        self._shown = screen.venues(self._world.catalogue, goal.domain) or self._shown
        if summary := screen.summary(self._world.catalogue, self._world.today):
            return self._review(summary)
        asked = screen.asked
        if asked in WINDOW and asked not in goal.values:
            asked = next((role for role in WINDOW if role in goal.values), asked)
        if asked and asked in goal.values:
            return self._state(asked)
        if self._unsaid and not self._unsaid[0].startswith("book"):
            return self._state(self._unsaid[0])
        if choice := self._choose(screen):
            return choice
        if self._unsaid:
            return self._state(self._unsaid[0])
        if asked and goal.books:
            return Utterance("Tanto faz")
        return self._phrasebook.assent(self._rng) if "Reservar" in screen.buttons else self._open()

    def _review(self, summary: BookingRequest) -> Utterance:
        """Say yes to a summary only if all of it is right."""
        if summary.domain != self._goal.domain or not self._goal.books:
            self._opened = False
            return Utterance("Desistir")
        fault = next(self._world.faults(self._goal, summary), None)
        if fault is None:
            return self._phrasebook.assent(self._rng)
        if fault == "name" and (venue := self._world.catalogue.named(summary.name, summary.domain)):
            fault = self._lacking(venue)
        return self._state(fault) if fault in self._goal.values else self._open()

    def _choose(self, screen: Screen) -> Utterance | None:
        """Pick from a list. If something in it does not fit, say again what is wanted."""
        if rides := screen.rides if self._goal.domain == "train" else []:
            broken = [list(outside_window(self._goal, *ride)) for ride in rides]
            return self._pick(broken.index([])) if [] in broken else self._state(broken[0][0])
        shown = self._shown
        if not shown:
            return None
        if misfits := [venue for venue in shown if venue not in self._goal.venues]:
            return self._state(self._lacking(misfits[0]))
        if len(shown) > 1:
            place = self._rng.randrange(len(shown))
            self._shown = [shown[place]]
            return self._pick(place, shown[place].name)
        if self._goal.books:
            return None
        self._chosen = shown[0]
        return Utterance("Qual é a morada?")

    def _pick(self, place: int, *names: str) -> Utterance:
        return Utterance(self._rng.choice([str(place + 1), *_ORDINALS[place : place + 1], *names]))

    def _lacking(self, venue: Venue) -> str:
        wanted = self._goal.values
        roles = (role for role in CONSTRAINTS if role in wanted)
        return next((role for role in roles if getattr(venue, role) != wanted[role]), "name")

    def _state(self, role: str) -> Utterance:
        return self._phrasebook.stating(self._goal, role, self._unsaid, self._rng)
