"""Two sweeps or two servers at once do each thing to a dated match once, and never over a player's report."""

import pytest

from leagues.dated.sweeping import dated_sweep
from leagues.dated.uptime import uptime_beat
from tests.guards.asking import asks
from tests.leagues.dated.clubs import clock_at
from tests.leagues.dated.passing import RULE_FALLS, Club, kept_up, told
from tests.support.races import COMMIT, interrupted, locks_off

pytestmark = pytest.mark.postgres

SAVING = "UPDATE leagues_fixture"


@pytest.fixture
def club(shop):
    with clock_at() as move_clock:
        club = Club(shop, move_clock)
        club.start({"unplayed": "both_lose"})
        yield club


@pytest.mark.parametrize(("locking", "reminders"), [(True, 1), (False, 2)])
def test_a_reminder_is_sent_once(club, monkeypatch, locking, reminders):
    club.move_clock("2027-03-05T09:00")
    kept_up()
    if not locking:
        locks_off(monkeypatch)
    interrupted(dated_sweep, dated_sweep, before=SAVING)
    assert len(told(club.ada, "reminder")) == reminders


def test_a_report_that_is_on_its_way_is_not_forfeited(club):
    report = asks(club.ada, f"matches/{club.match('ada')}/result/", {"wins": {"ada": 1, "di": 0}})
    club.move_clock(RULE_FALLS)
    kept_up()
    assert interrupted(report, dated_sweep, before=COMMIT) == ["ok", None]
    assert (club.table("ada")["state"], club.forfeits("bo")) == ("reported", {"bo", "cy"})


def test_an_outage_is_given_back_once(club):
    club.move_clock("2027-03-02T09:30")
    interrupted(uptime_beat, uptime_beat, before=COMMIT)
    assert club.due("ada") == "2027-03-08T20:00"


def test_an_outage_is_added_to_an_extension_that_is_on_its_way(club):
    extend = asks(club.olive, f"matches/{club.match('ada')}/deadline/", {"due_at": "2027-03-10T19:00"})
    club.move_clock("2027-03-02T09:30")
    assert interrupted(extend, uptime_beat, before=COMMIT) == ["ok", None]
    assert club.due("ada") == "2027-03-11T19:00"


def test_an_event_that_is_struck_out_under_the_sweep_is_no_failure(club, caplog):
    strike = asks(club.olive, f"events/{club.event.id}/strike/", {"reason": "A test."})
    club.move_clock(RULE_FALLS)
    kept_up()
    assert interrupted(strike, dated_sweep, before=COMMIT) == ["ok", None]
    assert "The sweep failed" not in caplog.text
