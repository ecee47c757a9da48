import pytest

from engine.tournament.standings import PRESETS, Line, Played, Scoring, rank

# Points: a 7, b 6, c 3, d 1.
RESULTS = [
    Played((Line("a", 1, 1, 4), Line("b", 2, 0, 1))),
    Played.by_games("a", "c", 1, 0),
    Played.by_games("a", "d", 0, 0, 1),
    Played.by_games("b", "c", 1, 0),
    Played.by_games("b", "d", 1, 0),
    Played.by_games("c", "d", 1, 0),
]


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("buchholz", [10, 11, 14, 16]),
        ("median_buchholz", [3, 3, 6, 6]),
        ("sonneborn_berger", [9.5, 4, 1, 3.5]),
        ("matchup_points", [4, 1, 0, 0]),
        ("wins", [2, 2, 1, 0]),
    ],
)
def test_figures_worked_by_hand(name, figures):
    assert [row.tiebreaks[name] for row in rank([], RESULTS, Scoring(tiebreaks=(name,)))] == figures


def test_head_to_head_decides_only_among_players_who_have_all_met():
    def order(*wins):
        rows = rank([], [Played.by_games(*pair, 1, 0) for pair in wins], Scoring(tiebreaks=("head_to_head",)))
        return [(row.player, row.decided_by) for row in rows][:2]

    assert order("ba", "ax") == [("b", "head_to_head"), ("a", "points")]
    assert order("ba", "ax", "cy") == [("a", "name"), ("b", "name")]


def test_a_bye_has_points_of_its_own():
    rows = rank([], [Played.bye("a"), Played.by_games("b", "c", 2, 0)], Scoring(bye=1))
    assert [(row.player, row.points) for row in rows] == [("b", 3), ("a", 1), ("c", 0)]


@pytest.mark.parametrize(
    "places", [(1, 2), (1, 1), (1, 2, 3), (1, 2, 2), (1, 1, 3, 4), (1, 2, 3, 4, 5), (1, 2, 2, 2, 5)]
)
def test_by_place_a_seat_is_worth_the_same_on_average_at_any_table(places):
    rows = rank([], [Played(tuple(Line(str(seat), place, 0) for seat, place in enumerate(places)))], PRESETS["places"])
    assert sum(row.points for row in rows) / len(places) == 1.5
