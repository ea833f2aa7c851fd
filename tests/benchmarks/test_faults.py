"""A small fault run, and proof that its audit can fail."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from balcao.actions.ledger import Booking
from balcao.bot.messages import Message
from balcao.bot.store.turns import Line
from benchmarks.faults.audit import Result, audit_person
from benchmarks.faults.deployment import Deployment
from benchmarks.faults.scenarios import SCENARIOS, Plan
from benchmarks.faults.script import NOW, booked_for
from tests.support.postgres import binaries

PLAN = Plan(conversations=4, turns=160, kills=1, bystanders=4)
RUNS = {
    "sqlite": ("full-disk", "telegram-errors", "load", "overload", "sigterm"),
    "postgresql": ("kills", "database-restart"),
}


@pytest.mark.parametrize("database", RUNS)
def test_a_small_run_has_no_breach(database, home, monkeypatch):
    if database == "postgresql" and not binaries():
        pytest.skip("needs PostgreSQL: apt install postgresql, and the 'postgres' extra")
    monkeypatch.setenv("BALCAO_HOME", str(home))
    with Deployment(database) as deployment:
        for name in RUNS[database]:
            result = SCENARIOS[name](deployment, PLAN)
            assert result.breaches == [], name
            assert result.figures["turns"] > 0


SUMMARY, RECORDED = "Confirma?", "Registado: BC2DFG."
LINES = [Line(NOW, "mesa", (Message(SUMMARY),)), Line(NOW, "sim", (Message(RECORDED),))]
OWNER = {"reference": "BC2DFG", "channel": "telegram", "sender": "1", "status": "requested"}
BOOKING = Booking("restaurant", "Tasca", *booked_for(0), 4, **OWNER)


def breaches(lines=LINES, bookings=(BOOKING,), heard=(SUMMARY, RECORDED), channel="telegram"):
    person = SimpleNamespace(channel=channel, id=1, rounds=1, said=["mesa", "sim"], heard=heard)
    result = Result()
    audit_person(result, person, lines, bookings)
    return result.breaches


def test_the_audit_allows_only_telegram_to_repeat_a_reply():
    assert breaches() == breaches(heard=(SUMMARY, SUMMARY, RECORDED)) == []
    assert breaches(heard=(SUMMARY, SUMMARY, RECORDED), channel="rest")


@pytest.mark.parametrize(
    ("fault", "breach"),
    [
        ({"lines": LINES[::-1]}, "a turn was lost"),
        ({"lines": LINES[:1]}, "a turn was lost"),
        ({"bookings": ()}, "a booking was lost"),
        ({"bookings": (BOOKING, BOOKING)}, "a booking was lost"),
        ({"bookings": (replace(BOOKING, people=2),)}, "not as agreed"),
        ({"bookings": (replace(BOOKING, reference="ZZ9ZZZ"),)}, "references"),
        ({"heard": (RECORDED,)}, "a reply was lost"),
        ({"heard": (SUMMARY, RECORDED, "Confirmado.")}, "never stored"),
    ],
)
def test_the_audit_catches(fault, breach):
    assert any(breach in found for found in breaches(**fault))
