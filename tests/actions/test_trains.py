from datetime import date, datetime, time

import pytest

from balcao.actions.trains import find_trains
from balcao.knowledge_base.library import load_timetable

NOW = datetime(2026, 10, 12, 10, 0)
TOMORROW = date(2026, 10, 13)


@pytest.mark.parametrize(
    ("day", "limits", "first", "failed"),
    [
        (TOMORROW, {}, "07:15", None),
        (NOW.date(), {}, "11:15", None),
        (NOW.date(), {"leave_after": time(7)}, "11:15", None),
        (TOMORROW, {"arrive_by": time(10)}, "09:15", None),
        (TOMORROW, {"leave_after": time(10), "arrive_by": time(11)}, "09:15", "both"),
        (TOMORROW, {"arrive_by": time(5)}, "07:15", "arriveby"),
        (NOW.date(), {"arrive_by": time(10, 30)}, "11:15", "arriveby"),
    ],
)
def test_the_best_train(sample_settings, day, limits, first, failed):
    found = find_trains(load_timetable(sample_settings), "Coimbra", "Pombal", day, NOW, **limits)
    assert (f"{found.journeys[0].departure:%H:%M}", found.failed) == (first, failed)


def test_after_the_last_train_the_latest_ones_are_offered(sample_settings):
    timetable = load_timetable(sample_settings)
    found = find_trains(timetable, "Coimbra", "Pombal", TOMORROW, NOW, leave_after=time(23, 59))
    departures = [journey.departure for journey in found.journeys]
    assert found.failed == "leaveat"
    assert departures == sorted(departures, reverse=True)
    assert departures[0].hour >= 19
