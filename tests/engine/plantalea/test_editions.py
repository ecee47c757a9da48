import json
from collections import Counter

import pytest

from engine.faults import Invalid
from engine.plantalea import PLANTALEA, SAMPLE, Card
from engine.plantalea.edition import CATEGORIES
from tests.engine.plantalea.logs import faults_of

SCORES = dict.fromkeys(CATEGORIES, "50")


def edition_of(*rows):
    return PLANTALEA.edition_from_rows("mine", list(enumerate(rows, start=2)))


@pytest.mark.parametrize(
    ("number", "column", "text", "value"),
    [
        *[("12", "light", text, 40) for text in ("40", " 40 ", "40.0", "40,00", "4.0E+01", "\uff14\uff10")],
        *[("12", "light", text, None) for text in ("", "-", "?", "N/A")],
        *[("61", "effect", text, -15) for text in ("-15", "\u221215", "'-15", "- 15", "-1.5E+01")],
        *[("87", "kind", text, "one_of_one") for text in ("1-of-1", "One of One Plant", "")],
        ("12", "light", "1", 1),
        ("12", "light", "99", 99),
        ("61", "effect", "-99", -99),
        ("66", "effect", "+99", 99),
        ("#12", "name", " Cafe\u0301\n plant ", "Café plant"),
        ("12", "name", "x" * 100, "x" * 100),
        ("999", "kind", "Holo", "holographic"),
        ("66", "covers", "Care, water and LIGHT", ("light", "water", "care")),
    ],
)
def test_a_cell_as_people_write_it(number, column, text, value):
    card = edition_of({"number": number, column: text}).cards[number.lstrip("#").zfill(3)]
    assert getattr(card, column) == value


@pytest.mark.parametrize(
    ("number", "column", "text", "cause"),
    [
        *[("12", "light", text, "1 to 99") for text in ("0", "100", "4.5", "1.000", "4.55E+01", "high")],
        *[("12", "number", text, "001 to 999") for text in ("0", "1000", "x")],
        *[("61", "effect", text, "other than 0") for text in ("0", "-100", "100")],
        ("12", "number", "", "is blank"),
        ("12", "name", "x" * 101, "limit of 100"),
        ("12", "name", "\x1b[32m", "cannot be printed"),
        ("12", "kind", "shiny", "standard, holographic"),
        ("90", "kind", "", "not a First Edition number"),
        ("12", "effect", "5", "blank for a Plant"),
        ("61", "care", "5", "blank for an Action"),
        ("61", "effect", "10", "write -10"),
        ("66", "effect", "-10", "write 10"),
        ("66", "covers", "light rarity", "cannot include rarity"),
        ("66", "covers", "sun", '"sun"'),
    ],
)
def test_a_bad_cell_is_named_with_its_cause(number, column, text, cause):
    with pytest.raises(Invalid) as raised:
        edition_of({"number": number} | {column: text})
    assert faults_of(raised) == [("invalid_edition", f"/2/{column}")]
    assert cause in str(raised.value)


def test_every_bad_line_is_reported_at_once():
    with pytest.raises(Invalid, match="001 is already on line 2") as raised:
        edition_of({"number": "1", "light": "x", "care": "y"}, {"number": "2"}, {"number": "001"})
    assert [path for _, path in faults_of(raised)] == ["/2/light", "/2/care", "/4/number"]


def test_an_edition_needs_a_card():
    with pytest.raises(Invalid, match="no cards"):
        edition_of()


def test_part_of_the_first_edition_is_filled_out_with_blank_cards():
    edition = edition_of(
        {"number": "1"} | SCORES,
        {"number": "2"} | SCORES | {"care": ""},
        {"number": "66", "effect": "15", "covers": "light"},
        {"number": "67", "effect": "15"},
    )
    assert (len(edition.cards), edition.invented) == (89, False)
    assert PLANTALEA.blank_cards(edition) == sorted(edition.cards.keys() - {"001", "066"})


def test_another_set_has_only_its_own_cards():
    assert list(edition_of({"number": "1", "kind": "pest"}, {"number": "2"}).cards) == ["001", "002"]


@pytest.mark.parametrize("edition", [SAMPLE, edition_of({"number": "66"})], ids=["sample", "blank"])
def test_an_edition_survives_storage_as_json(edition):
    stored = json.loads(json.dumps(PLANTALEA.edition_to_data(edition)))
    assert PLANTALEA.edition_from_data(edition.slug, stored) == edition


def test_the_sample_has_the_first_editions_shape_and_says_that_it_is_invented():
    kinds = Counter(card.kind for card in SAMPLE.cards.values())
    assert kinds == {"standard": 60, "pest": 5, "accessory": 5, "holographic": 16, "one_of_one": 3}
    assert list(SAMPLE.cards) == [f"{number:03}" for number in range(1, 90)]
    assert len({card.name for card in SAMPLE.cards.values()}) == 89
    assert PLANTALEA.blank_cards(SAMPLE) == []
    assert SAMPLE.invented
    assert "invented" in SAMPLE.title
    grow_light = Card(number="066", name="Grow Light", kind="accessory", effect=15, covers=("light",))
    assert SAMPLE.cards["066"] == grow_light


def test_the_sample_passes_the_checks_of_a_table():
    rows = [
        {column: " ".join(value) if column == "covers" else str(value) for column, value in card.items() if value}
        for card in PLANTALEA.edition_to_data(SAMPLE)["cards"]
    ]
    assert edition_of(*rows).cards == SAMPLE.cards
