import json

import pytest

from engine.faults import Invalid
from engine.plantopia import CLASSIC, PLANTOPIA, PRINTING_2024
from tests.engine.plantopia.logs import EDITION_FILE

TEXT = EDITION_FILE.read_text(encoding="utf-8")
DRAW = {"op": "draw", "count": 1, "keep": 1}


def faults_in(data):
    with pytest.raises(Invalid) as caught:
        PLANTOPIA.edition_from_json("mine", json.dumps(data))
    assert {fault.code for fault in caught.value.faults} == {"invalid_edition"}
    return caught.value.faults


def test_the_classic_edition_is_its_card_file():
    loaded = PLANTOPIA.edition_from_json("mine", TEXT)
    assert (loaded.cards, loaded.characters, loaded.rules) == (CLASSIC.cards, CLASSIC.characters, CLASSIC.rules)
    assert (loaded.title, len(loaded.cards), loaded.size) == ("mine", 33, 102)


def test_the_2024_cards_differ_only_in_suckulent_s_cost():
    assert [(card.id, card.cost) for card in PRINTING_2024.cards if card not in CLASSIC.cards] == [("suckulent", 3)]


@pytest.mark.parametrize("edition", [CLASSIC, PRINTING_2024], ids=["classic", "2024"])
def test_an_edition_s_data_is_credited_and_loads_again(edition):
    data = PLANTOPIA.edition_to_data(edition)
    assert "Origame and Daylight Studios" in data["note"]
    assert ("reconstruction" in data["title"]) == (edition is CLASSIC)
    assert PLANTOPIA.edition_from_data(edition.slug, data) == edition
    assert PLANTOPIA.edition_from_json(edition.slug, json.dumps(data)) == edition


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"cost": "two"}, "/cost"),
        ({"cost": 4}, "/cost"),
        ({"copies": 0}, "/copies"),
        ({"colour": "green"}, "/colour"),
        ({"growth": {"sun": 0}}, "/growth"),
        ({"id": "Battus"}, "/id"),
        ({"id": "gumtree"}, "/id"),
        ({"on_plant": [{"op": "steal"}]}, "/on_plant/0/op"),
        ({"on_plant": [DRAW | {"keep": 2}]}, "/on_plant/0/keep"),
        ({"on_plant": [DRAW, DRAW]}, "/on_plant/1"),
        ({"at_scoring": [{"op": "score_per", "what": "plant_of_kind", "points": 2}]}, "/at_scoring/0/kinds"),
        (
            {"at_scoring": [{"op": "score_per", "what": "hand_card", "points": 1, "divisor": 0}]},
            "/at_scoring/0/divisor",
        ),
    ],
)
def test_a_faulty_card_is_refused_by_name_and_field(change, field):
    data = json.loads(TEXT)
    data["plants"][32] |= change
    [fault] = faults_in(data)
    assert (fault.path, fault.message[:18]) == (f"/plants/32{field}", "Card 33 (Battus): ")


def test_every_faulty_card_and_character_is_reported_at_once():
    data = PLANTOPIA.edition_to_data(CLASSIC)
    del data["cards"][0]["cost"]
    data["cards"][1] = 7
    data["characters"][4]["effects"] = [DRAW]
    assert [fault.message for fault in faults_in(data)] == [
        'Card 1 (Gum Tree): It is missing "cost".',
        "Card 2: It must be an object, not 7.",
        'Character 5 (banana): "op" must be "extra_action" when the trigger is "activated".',
    ]


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"game": "plantalea"}, "/game"),
        ({"plants": []}, "/plants"),
        ({"cards": [{}]}, "/plants"),
        ({"plants": [card | {"copies": 20} for card in json.loads(TEXT)["plants"]]}, "/plants"),
        ({"rules": {"draw_keep": 6, "grow_limit": 1, "bonus_shortage": "take_from_player"}}, "/rules/draw_keep"),
    ],
)
def test_faults_of_the_whole_file(change, path):
    assert [fault.path for fault in faults_in(json.loads(TEXT) | change)] == [path]


def test_a_pasted_name_may_hold_a_no_break_space_but_no_control_character():
    edition = PLANTOPIA.edition_from_json("mine", TEXT.replace("Gum Tree", "Gummy\u00a0Tree"))
    assert edition.find("gummy tree").id == "gum-tree"
    assert [fault.path for fault in faults_in(json.loads(TEXT.replace("Gum Tree", "Gum\\nTree")))] == ["/plants/0/name"]
