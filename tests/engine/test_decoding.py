from datetime import UTC, datetime
from typing import Annotated, Literal

import msgspec
import pytest

from engine.decoding import NotJson, Reader, check_players, is_json, read_time, unknown_player
from engine.faults import Invalid
from engine.games import GAMES, game_of
from engine.wording import clip


class Water(msgspec.Struct, tag="water", tag_field="do"):
    cups: Annotated[int, msgspec.Meta(ge=1, le=9)]


class Wait(msgspec.Struct, tag="wait", tag_field="do"):
    pass


class Plan(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1] = 1
    pair: tuple[str, str] = ("a", "b")
    counts: dict[str, int] = {}
    steps: list[Water | Wait] = []
    note: str | None = None


READER = Reader(Plan)


def refusal(data, reader=READER):
    with pytest.raises(Invalid) as raised:
        reader.read(data)
    assert [fault.code for fault in raised.value.faults] == ["malformed"]
    return raised.value


@pytest.mark.parametrize("data", ['{"note": "é"}', '{"note": "é"}'.encode(), '\ufeff{"note": "é"}\r\n'])
def test_text_or_bytes_with_or_without_a_byte_order_mark(data):
    assert READER.read(data) == Plan(note="é")


@pytest.mark.parametrize(
    ("data", "path", "cause"),
    [
        ("[]", "", "must be an object, not a list"),
        ('{"nope": 1}', "/nope", 'unknown key "nope". It may have: version, pair'),
        ('{"version": true}', "/version", "must be 1, not true"),
        ('{"version": 1.0}', "/version", "must be 1, not 1.0"),
        ('{"note": 1e999}', "/note", "text in quotes or null, not inf"),
        ('{"note": "a\\u0000"}', "/note", "NUL"),
        ('{"pair": ["a"]}', "/pair", "must have 2 entries, not 1"),
        ('{"counts": {"a/b~": "2"}}', "/counts/a~1b~0", 'a whole number, not "2"'),
        ('{"counts": {"\\u001b": "2"}}', "/counts", '"\\x1b" in "counts"'),
        ('{"counts": {"\\u0000": 2}}', "/counts", "NUL"),
        ('{"steps": [{}]}', "/steps/0", 'Entry 1 in "steps" is missing "do"'),
        ('{"steps": [{"do": "run"}]}', "/steps/0/do", '"water" or "wait", not "run"'),
        ('{"steps": [{"do": "water"}]}', "/steps/0", 'missing "cups"'),
        ('{"steps": [{"do": "water", "cups": 10}]}', "/steps/0/cups", "at most 9, not 10"),
        pytest.param('{"note": ' + "9" * 5000 + "}", "", "too many digits", id="long number"),
    ],
)
def test_the_wrong_shape_is_placed_and_explained(data, path, cause):
    invalid = refusal(data)
    assert not isinstance(invalid, NotJson)
    assert invalid.faults[0].path == path
    assert cause in str(invalid)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (" \n", "it is empty"),
        ('{"note": "a', "stops before it is complete"),
        ('{\n"note": "é",\n}', "trailing comma in object at line 3, column 1"),
        ("```json\n{}\n```", 'line 1, column 1, where it has "```json"'),
        ('{"note": NaN}', 'at column 10, where it has "NaN}"'),
        ("{\u201cnote\u201d: 1}", 'where it has "\u201cnote'),
        (b'{"note": "\xe9"}', "not UTF-8"),
        pytest.param('{"note": "\ud800"}', "not UTF-8", id="lone surrogate"),
    ],
)
def test_what_is_not_json_is_told_apart(data, cause):
    invalid = refusal(data)
    assert isinstance(invalid, NotJson)
    assert cause in str(invalid)


def test_an_escaped_backslash_before_u0000_is_not_a_nul():
    assert READER.read(r'{"note": "\\u0000"}').note == r"\u0000"


@pytest.mark.parametrize(("depth", "too_deep"), [(32, False), (33, True), (100_000, True)])
def test_the_limit_on_nesting(depth, too_deep):
    assert ("limit of 32 levels" in str(refusal("[" * depth + "]" * depth))) == too_deep


def test_a_reader_has_its_own_name_and_size_counted_in_bytes():
    reader = Reader(Plan, called="The plan", max_bytes=12)
    assert reader.read('{"note":"e"}').note == "e"
    assert str(refusal('{"note":"é"}', reader)) == "The plan is larger than the limit of 12 bytes."
    assert isinstance(refusal("{", reader), NotJson)


def test_input_is_repeated_short_and_printable():
    assert [clip("x" * 40), clip("x" * 41), clip("é\n")] == ["x" * 40, "x" * 40 + "...", "é\\n"]


def test_is_json_means_exactly_one_value():
    assert [is_json(text) for text in ("{}\n", "{}\n{}", "{", "")] == [True, False, False, False]


@pytest.mark.parametrize("name", ["ada", " ", "a\nb", "\x9b"])
def test_a_name_that_is_repeated_blank_or_has_a_control_character(name):
    with pytest.raises(Invalid) as raised:
        check_players(["ada", name])
    assert raised.value.faults[0].path == "/players/1"


def test_names_that_only_look_the_same_are_explained():
    assert "accents are encoded differently" in str(unknown_player("Zoë", ["Zoe\u0308", "bo"], "winner"))
    assert "accents" not in str(unknown_player("cy", ["Zoë", "bo"], "winner"))


@pytest.mark.parametrize("text", ["2026-03-14T19:30:00+01:00", "2026-03-14t18:30:00z", "2026-03-14 18:30Z"])
def test_a_time_with_an_offset(text):
    assert read_time(text, "at") == datetime(2026, 3, 14, 18, 30, tzinfo=UTC)


@pytest.mark.parametrize("text", ["2026-03-14T19:30:00", "2026-03-14", "14/03/2026", ""])
def test_any_other_time_is_refused(text):
    with pytest.raises(Invalid, match="with an offset"):
        read_time(text, "at")


def test_a_log_names_its_game():
    assert game_of('{"game": "plantalea", "more": 1}') is GAMES["plantalea"]


@pytest.mark.parametrize("data", ["{}", '{"game": "chess"}', '{"game": []}'])
def test_an_unknown_game_is_refused_with_the_known_ones(data):
    with pytest.raises(Invalid, match='"plantalea"') as raised:
        game_of(data)
    assert raised.value.faults[0].path == "/game"
