"""What every tracker does, and the choice between them."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, Protocol

from balcao.dst.belief import Belief
from balcao.dst.dialogues import Dialogue
from balcao.settings import Settings

if TYPE_CHECKING:
    from balcao.knowledge_base.catalogue import Catalogue


class Tracker(Protocol):
    def update(
        self,
        belief: Belief,
        system: str,
        user: str,
        *,
        today: date | None = None,
        asked: str | None = None,
    ) -> Belief:
        """The belief after one more exchange. It changes nothing and is thread-safe.

        `today` anchors dates such as "amanhã". `asked` is the slot that `system` asked for.
        """


def load_tracker(settings: Settings, catalogue: Catalogue, stations: Iterable[str] = ()) -> Tracker:
    """The tracker that the settings name. `stations` adds a timetable's to the catalogue's."""
    if settings.tracker == "paper":
        from balcao.dst.paper import load_paper_tracker

        return load_paper_tracker(settings, catalogue)
    from balcao.dst.model.runtime import TrainedTracker

    return TrainedTracker.load(settings, catalogue, stations)


def track(tracker: Tracker, dialogue: Dialogue, today: date | None = None) -> list[Belief]:
    """The belief after each user turn. The tracker sees the utterances and its own beliefs."""
    beliefs = [Belief()]
    for turn in dialogue.turns:
        beliefs.append(
            tracker.update(beliefs[-1], turn.system, turn.user, today=today, asked=turn.asked)
        )
    return beliefs[1:]
