"""A dated match takes its place in the resting cycle from when it was played."""

import pytest

from matches.models import Match
from tests.leagues.dated.clubs import clock_at, london, weekly
from tests.support.events import seated
from tests.support.live import LiveMatch
from tests.support.logs import plants, win

pytestmark = pytest.mark.locks


@pytest.fixture(autouse=True)
def move_to():
    with clock_at("2025-03-03T09:00") as move:  # In the past, since a worker's clock does not move.
        yield move


@pytest.fixture
def fixtures(shop, olive, ada, bo, cy):
    """Ada's two, each with her opponent, in the order of their rounds."""
    event = weekly(shop, olive, [ada, bo, cy], all_open=True, starts_at="2025-03-03T09:00")
    event.pair()
    tables = [table for number in (1, 2, 3) for table in event.round(number)["tables"] if table["match"]]
    return [(each["match"], bo if "bo" in seated(each) else cy) for each in tables if "ada" in seated(each)]


def on(day):
    return {"played_at": london(f"2025-03-{day}T19:00").isoformat()}


def faults(log):
    return [each["code"] for each in log["verdict"]["errors"]]


@pytest.mark.parametrize("says_when", [True, False])
def test_the_later_fixture_rests_plants_for_the_earlier_if_it_was_played_first(shop, ada, fixtures, move_to, says_when):
    (first, one), (second, other) = fixtures
    move_to("2025-03-04T20:00")
    shop.settle(second, ada, other, win(ada, other, **on("04") if says_when else {}))
    move_to("2025-03-05T20:00")

    log = shop.replayed(ada, first, win(ada, one, **on("05") if says_when else {}))

    assert (log["status"], set(faults(log))) == ("rejected", {"card_resting"})


def test_a_log_that_is_sent_late_goes_back_to_when_it_was_played(shop, ada, fixtures, move_to):
    (first, one), (second, other) = fixtures
    move_to("2025-03-06T20:00")
    shop.settle(first, ada, one, win(ada, one, **on("06")))

    shop.settle(second, ada, other, win(ada, other, **on("04")))

    assert [flag["code"] for flag in ada.match(first)["flags"]] == ["now_illegal"]


def test_a_slip_counts_from_its_arrival(shop, olive, ada, fixtures, move_to):
    (first, one), (second, other) = fixtures
    move_to("2025-03-04T20:00")
    shop.settle(second, ada, other, win(ada, other, **on("04")))
    move_to("2025-03-05T20:00")

    olive.slip(first, {ada: 1, one: 0}, plants={"ada": [plants(0)]})

    assert ada.match(second)["flags"] == []
    assert Match.objects.get(pk=first).order_at >= london("2025-03-05T20:00")


def test_a_fixture_of_a_later_week_holds_up_no_log(shop, olive, ada, fixtures, move_to):
    (first, one), _ = fixtures
    move_to("2025-03-04T20:00")
    shop.settle(shop.match(olive, ada, one), ada, one, win(ada, one))
    move_to("2025-03-05T20:00")

    assert shop.replayed(ada, first, win(ada, one, **on("05")))["status"] == "rejected"


def test_a_reset_holds_at_once_though_the_next_fixture_is_weeks_off(shop, olive, ada, fixtures, move_to):
    (first, one), (second, other) = fixtures
    shop.settle(first, ada, one, win(ada, one))
    move_to("2025-03-04T12:00")
    olive.post("collections/ada/resets/", {"league": "spring"})
    move_to("2025-03-04T20:00")

    assert shop.replayed(ada, second, win(ada, other, **on("04")))["status"] == "valid"


def test_a_later_fixture_can_be_played_live_first_and_keeps_its_first_caller(shop, ada, fixtures):
    _, (second, other) = fixtures
    table = LiveMatch(second, ada, other).sit()
    for player in (ada, other):
        table.seal(player)

    [caller] = [str(each) for each in (ada, other) if table.prompt(each)]
    assert caller == ada.match(second)["players"][0]


def test_nobody_is_a_no_show_until_after_the_time_that_they_agreed(shop, ada, fixtures, move_to):
    (first, one), _ = fixtures
    table = LiveMatch(first, ada).sit()
    move_to("2025-03-03T09:20")
    assert table.state()["claim_from"] is None
    table.post(ada, "claim", expect="not_arranged")

    path, time = f"matches/{first}/arrangement/", ["2025-03-03T09:30"]
    one.post(
        f"{path}accept/", {"proposal": ada.post(f"{path}propose/", {"times": time})["proposal"]["id"], "times": time}
    )
    table.post(ada, "claim", expect="clock_running")
    move_to("2025-03-03T09:34")

    assert table.post(ada, "claim")["claim"]["against"] == [str(one)]
