"""Races with a round that opens itself."""

import pytest

from leagues.dated.opening import rounds_open_due
from tests.leagues.dated.clubs import clock_at, weekly
from tests.support.races import at_once, interrupted

pytestmark = pytest.mark.postgres

_PAIRING = "INSERT INTO leagues_round"


@pytest.fixture
def event(shop, olive, ada, bo, cy):
    with clock_at():
        yield weekly(shop, olive, [ada, bo, cy], auto_rounds=True)


def test_two_sweeps_at_once_pair_one_round(event, caplog):
    assert at_once(rounds_open_due, rounds_open_due, before=_PAIRING) == [None, None]

    assert [each["number"] for each in event.get("rounds/")["results"]] == [1]
    assert "could not go on" not in caplog.text


def test_staff_who_publish_as_the_sweep_does_get_the_same_round(event):
    _, by_hand = interrupted(rounds_open_due, lambda: event.pair(number=1), before=_PAIRING)

    assert event.get("rounds/")["results"] == [by_hand]
