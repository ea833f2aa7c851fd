import pytest

from balcao.dst.belief import Belief
from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.mentions.mention import Context
from balcao.dst.model.exchange import read_exchange
from balcao.knowledge_base.catalogue import Catalogue, Venue

VENUES = [Venue("hotel", "Hotel Maré"), Venue("hotel", "Hotel Duna"), Venue("restaurant", "Búzio")]
FINDER = MentionFinder(Catalogue(VENUES))
SETTLED = Belief({"hotel-name": "Hotel Maré"}, offered={"restaurant": "Búzio"})


@pytest.mark.parametrize(
    ("belief", "text", "ends"),
    [
        (SETTLED, "do restaurante para a pensão", {"restaurante": "Búzio", "pensão": "Hotel Maré"}),
        (SETTLED, "para o Hotel Duna", {"Hotel Duna": "Hotel Duna"}),
        (SETTLED, "até ao museu", {}),
        (Belief({"hotel-name": "dontcare"}), "para o hotel", {}),
    ],
)
def test_a_kind_of_venue_stands_for_the_one_that_was_settled_on(belief, text, ends):
    mentions = read_exchange(FINDER, Context(belief), "", text).user_mentions
    found = {text[m.start : m.end]: m.values.get("taxi-destination") for m in mentions}
    assert {written: name for written, name in found.items() if name} == ends
