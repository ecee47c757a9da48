"""Each documented limit, at its edge and one past it."""

import json

import pytest

from engine.plantalea import SAMPLE, replay
from tests.engine.plantalea.logs import error_in, log_of, tied_round, verdict_on, won_round


def unplayed(**changes):
    return log_of(ending={"reason": "time"}, **changes)


def with_rounds(count):
    return log_of(*[tied_round((None, None))] * (count - 1), won_round())


def with_sudden_deaths(count):
    return log_of(tied_round(*[("011", "011")] * (count - 1), ("011", "012")))


def with_name(length):
    return unplayed(players=["ada", "é" * length])


def with_edition(length):
    return unplayed(edition="e" * length)


def with_copies(count):
    return unplayed(before={"ada": {"owned": {"001": count}}})


def with_rounds_played(count):
    return unplayed(before={"ada": {"owned": {}, "rounds_played": count}})


def with_year(year):
    return unplayed(played_at=f"{year}-01-01T00:00:00Z")


@pytest.mark.parametrize(
    ("build", "inside", "outside", "path"),
    [
        (with_rounds, 100, 101, "/rounds"),
        (with_sudden_deaths, 200, 201, "/rounds/0/sudden_death"),
        (with_name, 150, 151, "/players/1"),
        (with_name, 1, 0, "/players/1"),
        (with_edition, 150, 151, "/edition"),
        (with_copies, 10**9, 10**9 + 1, "/before/ada/owned/001"),
        (with_copies, 0, -1, "/before/ada/owned/001"),
        (with_rounds_played, 4, 5, "/before/ada/rounds_played"),
        (with_rounds_played, 0, -1, "/before/ada/rounds_played"),
        (with_year, 1900, 1899, "/played_at"),
        (with_year, 2999, 3000, "/played_at"),
    ],
)
def test_a_limit_is_inclusive(build, inside, outside, path):
    assert verdict_on(build(inside))["valid"]
    assert error_in(build(outside)) == ("malformed", path)


def test_the_size_of_a_log():
    text = json.dumps(unplayed())
    assert replay(text.ljust(256_000), SAMPLE)["valid"]
    assert "256,000 bytes" in replay(text.ljust(256_001), SAMPLE)["errors"][0]["message"]
