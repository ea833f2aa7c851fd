import shutil
from datetime import date, datetime, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.errors import InputError
from balcao.knowledge_base.timetable import Timetable
from balcao.knowledge_base.timetable.gtfs import read_gtfs
from balcao.knowledge_base.timetable.stations import StationNames
from tests.support.tables import write_text

MONDAY, SATURDAY, HOLIDAY = date(2026, 10, 12), date(2026, 10, 17), date(2026, 12, 8)
CALLS = "trip_id,stop_id,stop_sequence,arrival_time,departure_time,pickup_type,drop_off_type\n"
WEEK = "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date"


def write_feed(folder, schedule, **tables):
    """`schedule` maps each weekday train's number to its calls, such as "A 8:00, B 9:00"."""
    calls = [
        f"{trip},{stop},{order},{clock}:00,{clock}:00,,\n"
        for trip, text in schedule.items()
        for order, (stop, clock) in enumerate(call.split() for call in text.split(","))
    ]
    standard = {
        "stops": "stop_id,stop_name\nA,Alfa\nB,Beta\nC,Gama\nD,Delta\n",
        "routes": "route_id,route_short_name\nr,R\n",
        "trips": "trip_id,trip_short_name,route_id,service_id\n"
        + "".join(f"{trip},{trip},r,s\n" for trip in schedule),
        "stop_times": CALLS + "".join(reversed(calls)),
        "calendar": f"{WEEK}\ns,1,1,1,1,1,0,0,20260101,20261212\n",
        "calendar_dates": "service_id,date,exception_type\ns,20261208,2\ns,20261024,1\n",
    }
    folder.mkdir(exist_ok=True)
    for name, text in (standard | tables).items():
        write_text(folder / f"{name}.txt", text)
    return folder


@pytest.fixture
def timetable(tmp_path):
    return lambda schedule, **tables: Timetable(read_gtfs(write_feed(tmp_path, schedule, **tables)))


def names(timetable, origin="Alfa", destination="Gama", day=MONDAY, **limits):
    return [journey.name for journey in timetable.journeys(origin, destination, day, **limits)]


def departures(timetable, origin="Alfa"):
    return [f"{j.departure:%H:%M}" for j in timetable.journeys(origin, "Gama", MONDAY, limit=9)]


def test_leave_after_and_arrive_by(timetable):
    trains = timetable({1: "A 8:00, C 9:00", 2: "A 10:00, C 11:00", 3: "A 23:30, C 24:30"})
    assert names(trains, leave_after=time(10)) == ["R 2", "R 3"]
    assert names(trains, arrive_by=time(11)) == ["R 2", "R 1"]
    assert names(trains, leave_after=time(9), arrive_by=time(12)) == ["R 2"]
    assert names(trains, leave_after=time(22), arrive_by=time(1)) == ["R 3"]
    assert names(trains, leave_after=time(22), arrive_by=time(10)) == []
    assert names(trains, "Gama", "Alfa") == names(trains, "Alfa", "Alfa") == []
    assert names(trains, "Madrid") == []


def test_calendar_and_its_exceptions(timetable):
    trains = timetable({1: "A 8:00, C 9:00"})
    days = [MONDAY, SATURDAY, HOLIDAY, date(2026, 10, 24)]
    assert [bool(names(trains, day=day)) for day in days] == [True, False, False, True]


def test_train_past_midnight_belongs_to_the_day_before(timetable):
    trains = timetable({1: "A 23:30, B 24:10, C 25:00"})
    assert trains.journeys("Alfa", "Gama", MONDAY)[0].arrival == datetime(2026, 10, 13, 1)
    assert names(trains, "Beta") == []
    (journey,) = trains.journeys("Beta", "Gama", SATURDAY)
    assert journey.departure == datetime(2026, 10, 17, 0, 10)


def test_day_outside_the_feed_gets_a_regular_day_not_the_holiday(timetable):
    trains, tuesday = timetable({1: "A 8:00, C 9:00"}), date(2027, 3, 2)
    assert (trains.covers(MONDAY), trains.covers(tuesday)) == (True, False)
    assert trains.guide_day(tuesday) == date(2026, 12, 1)
    assert trains.journeys("Alfa", "Gama", tuesday)[0].departure == datetime(2027, 3, 2, 8)


def test_change_needs_time_and_must_be_worth_it(timetable):
    schedule = {1: "A 8:00, B 9:00", 2: "B 9:02, C 9:30", 3: "B 9:10, C 10:00"}
    (journey,) = timetable(schedule).journeys("Alfa", "Gama", MONDAY)
    assert [(leg.train, leg.destination) for leg in journey.legs] == [
        ("R 1", "Beta"),
        ("R 3", "Gama"),
    ]
    assert names(timetable(schedule | {4: "A 8:00, C 10:05"})) == ["R 4"]
    assert names(timetable({1: "A 8:00, B 9:00", 2: "B 20:00, C 21:00"})) == []


TRIPS = st.tuples(st.permutations("ABCD"), st.lists(st.integers(1, 22), min_size=2, max_size=4))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(TRIPS, min_size=2, max_size=7))
def test_earliest_arrival_agrees_with_brute_force(tmp_path_factory, drawn):
    trips = [list(zip(stops, sorted(5 * m for m in times), strict=False)) for stops, times in drawn]
    rides = [(n, *a, *b) for n, t in enumerate(trips) for i, a in enumerate(t) for b in t[i + 1 :]]
    outward = [ride for ride in rides if ride[1] == "A"]
    costs = [arrives for _, _, _, end, arrives in outward if end == "C"] + [
        arrives + 10
        for first, _, _, middle, reached in outward
        for second, start, leaves, end, arrives in rides
        if (start, end) == (middle, "C") and leaves >= reached + 5 and first != second
    ]
    schedule = {
        n: ",".join(f"{s} {m // 60}:{m % 60:02}" for s, m in t) for n, t in enumerate(trips)
    }
    feed = read_gtfs(write_feed(tmp_path_factory.getbasetemp() / "feed", schedule))
    found = [
        journey.arrival.hour * 60 + journey.arrival.minute + 10 * (len(journey.legs) - 1)
        for journey in Timetable(feed).journeys("Alfa", "Gama", MONDAY, limit=99)
    ]
    assert min(found, default=None) == min(costs, default=None)


def test_untimed_and_set_down_only_calls(timetable):
    calls = "1,A,1,8:00:00,8:00:00\n1,B,2,,\n1,D,3,9:00,9:00,1,0\n1,C,4,9:30:00,9:30:00\n"
    trains = timetable({1: "A 8:00"}, stop_times=CALLS + calls)
    assert departures(trains, "Beta") == ["08:30"]
    assert (names(trains, "Alfa", "Delta"), names(trains, "Delta")) == (["R 1"], [])


def test_frequencies_repeat_a_trip(timetable):
    frequencies = "trip_id,start_time,end_time,headway_secs\n1,10:00:00,11:00:00,1800\n"
    trains = timetable({1: "A 0:00, C 0:20", 2: "A 7:00, C 8:00"}, frequencies=frequencies)
    assert departures(trains) == ["07:00", "10:00", "10:30"]


def test_platforms_are_one_station_and_distant_namesakes_are_two(timetable):
    stops = "stop_id,stop_name,stop_lat,stop_lon,parent_station\nA,Alfa,1,1\nP,Beta,2,2\n"
    stops += "B,Linha 1,2,2,P\nD,Linha 2,2,2,P\nC,Gama,3,3\nE,Gama,9,9\n"
    trains = timetable({1: "A 8:00, B 9:00", 2: "D 9:10, C 10:00, E 11:00"}, stops=stops)
    assert names(trains) == ["R 1 + R 2"]
    assert trains.stations == ("Alfa", "Beta", "Gama", "Gama (E)")


@pytest.mark.parametrize(
    ("text", "index"),
    [
        ("coimbra", 0),
        ("Estação de Coimbra B", 0),
        ("Coimbar", 0),
        ("Fátima", 1),
        ("Lisboa", 3),
        ("Sta. Apolónia", 2),
        ("Gaia", 4),
        ("Braga", 5),
        ("Bragança", None),
        ("Santa", None),
        ("Fechada", None),
        ("", None),
    ],
)
def test_stations_by_loose_name(text, index):
    stations = ["Coimbra-B", "Chao de Macas - Fatima", "Lisboa Santa Apolonia", "Lisboa Oriente"]
    stations += ["Vila Nova de Gaia - Devesas", "Braga", "Aguas Santas", "Fechada"]
    assert StationNames(stations, [5, 5, 1, 9, 5, 5, 5, 0]).find(text) == index


def test_zip_is_cached_and_read_again_when_changed_or_damaged(tmp_path, capsys):
    def zipped(schedule):
        write_feed(tmp_path / "feed", schedule)
        shutil.make_archive(tmp_path / "gtfs", "zip", tmp_path, "feed")

    def opened():
        return names(Timetable.open(tmp_path / "gtfs.zip", tmp_path / "cache"))

    zipped({1: "A 8:00, C 9:00"})
    assert opened() == ["R 1"]
    zipped({22: "A 8:00, C 9:00"})
    assert opened() == ["R 22"]
    (saved,) = tmp_path.rglob("*.npz")
    saved.write_bytes(b"damaged")
    assert opened() == ["R 22"]
    assert "damaged" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("calls", "tables", "message"),
    [
        ("A 8:00, X 9:00", {}, "stop_times.txt, row 2: stop_id 'X' is not in stops.txt"),
        ("A 8:00, C 9h", {}, "row 2: arrival_time is '9h:00'"),
        ("A 23:00, C 0:10", {}, "trip '1', stop_sequence 1: the time is earlier"),
        ("A 8:00, C 9:00", {"stops": ""}, "stops.txt is missing"),
        ("A 8:00, C 9:00", {"routes": "linha\nr\n"}, "no header with the columns: route_id"),
        ("A 8:00", {"calendar": f"{WEEK}\ns,1,1,1,1,1,0,0,01/02/2026,x"}, "row 2: start_date"),
    ],
)
def test_bad_feed_names_its_place_and_cause(timetable, calls, tables, message):
    with pytest.raises(InputError, match=message):
        timetable({1: calls}, **tables)
