import pytest

from engine.tournament.ratings import Rating, rate, rate_periods
from engine.tournament.results import Line, Played


def test_glickmans_worked_example():
    after = rate(Rating(1500, 200, 0.06), [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)])
    assert (after.rating, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_period_away_adds_only_doubt_and_a_bye_is_no_game():
    first, second = rate_periods([[Played.by_games("a", "b", 1, 0)], [Played.bye("a")]])
    assert (second[0]["a"].rating, second[1]) == (first[0]["a"].rating, {})
    assert first[0]["a"].deviation < second[0]["a"].deviation <= 350


def test_a_table_of_four_is_rated_by_place_and_shared_places_alike():
    [(ratings, _)] = rate_periods([[Played(tuple(map(Line, "abcd", (1, 1, 3, 4), (40, 40, 31, 20))))]])
    assert ratings["a"].rating == ratings["b"].rating > 1500 > ratings["c"].rating > ratings["d"].rating


def test_a_long_run_of_upsets_stays_finite():
    streak = [[Played.by_games("a", "b", 1, 0)] * 30] * 40 + [[Played.by_games("b", "a", 1, 0)] * 30]
    *_, (ratings, _) = rate_periods(streak)
    assert all(-1e5 < each.rating < 1e5 for each in ratings.values())
