from balcao.dst.dialogues import Dialogue, Turn
from balcao.dst.variants import add_noise, rename_places, short_name
from balcao.knowledge_base.catalogue import Catalogue, Venue

CATALOGUE = Catalogue([Venue("hotel", "Hotel Belvedere", area="north")], ["Tomar"])
STATE = {"hotel-name": "Hotel Belvedere", "train-departure": "Tomar", "hotel-area": "north"}
TURN = Turn("0", "Sugiro o Hotel Belvedere.", "O Belvedere, e parto de Tomar.", state=STATE)


def test_renaming_agrees_across_text_labels_and_catalogue():
    (dialogue,), catalogue = rename_places([Dialogue("d", (TURN,))], CATALOGUE)
    (turn,), (venue,), (station,) = dialogue.turns, catalogue.venues, catalogue.stations
    assert {venue.name, station}.isdisjoint(STATE.values())
    assert turn.system == f"Sugiro o {venue.name}."
    assert turn.user == f"O {short_name(venue.name)}, e parto de {station}."
    assert turn.state == STATE | {"hotel-name": venue.name, "train-departure": station}


def test_noise_folds_the_text_misspells_about_a_tenth_and_keeps_the_labels():
    turn = Turn("0", "", "Estação às 10:30 " * 500, state=STATE)
    (noisy,) = add_noise([Dialogue("d", (turn,))])[0].turns
    assert noisy.user.count(" as 10:30") == 500
    assert 420 < noisy.user.split().count("estacao") < 480
    assert noisy.state == STATE
