from datetime import UTC, date, datetime

import pytest

from balcao.bot.review import handovers
from balcao.bot.review.activity import DAYS, Day, recent_days
from balcao.bot.store.notices import take_notices
from balcao.bot.store.tables import turns
from balcao.errors import InputError
from tests.support.museum import record


def flagged(store):
    with store.read() as connection:
        return handovers.flagged(connection)


def test_a_flagged_conversation_is_listed_once_and_closed_with_a_reply(store):
    record(store, "uma pessoa", 2, "handover")
    record(store, "uma pessoa", 1, "handover", sender="rui")
    ana, rui = flagged(store)
    assert (ana.sender, rui.sender) == ("ana", "rui")
    assert ana.since == store.settings.local_time()

    handovers.close(store, ana.id, "Ligamos-lhe hoje.")
    with pytest.raises(InputError, match="closed"):
        handovers.close(store, ana.id, "Outra vez.")
    assert flagged(store) == [rui]
    with store.write() as connection:
        (notice,) = take_notices(connection, "rest")
    assert (notice.sender, notice.text) == ("ana", "Resposta da equipa: Ligamos-lhe hoje.")


def test_activity_is_counted_by_local_day(store):
    def turn(day, hour, route="faq", decision=None, text="tem wifi"):
        at = datetime(2026, 10, day, hour, 30, tzinfo=UTC)
        person = {"channel": "rest", "sender": "ana", "text": text, "reply": {}}
        return person | {"at": at, "route": route, "decision": decision}

    rows = [
        turn(11, 22, "out_of_domain"),
        turn(11, 23, decision="answer"),  # past midnight in Lisbon
        turn(12, 8, decision="suggest"),
        turn(12, 8, decision="answer", text="/botao"),
        turn(12, 8, decision="answer", text="2"),
        turn(12, 8, "smalltalk"),
        turn(12, 8, "notice"),
    ]
    with store.write() as connection:
        connection.execute(turns.insert(), rows)
        days = recent_days(connection, store.settings.local_time())
    assert len(days) == DAYS
    assert days[-2:] == [Day(date(2026, 10, 11), 1, 1, 0), Day(date(2026, 10, 12), 5, 2, 1)]
    assert [day.answer_rate for day in days[-3:]] == [None, 0, 50]
