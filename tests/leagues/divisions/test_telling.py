"""What players and staff are told as divisions start, move, end and are corrected."""

import pytest

from tests.leagues.dated.clubs import clock_at
from tests.leagues.divisions.seasons import notices

pytestmark = pytest.mark.locks


def test_players_hear_where_they_finished_and_staff_that_the_season_is_over(spring, people):
    spring.draw("abc", "def")
    spring.play_out()

    assert [notices(people[each], "division.finished") for each in "bcd"] == [
        ["Division 1 of Spring is over."],
        ["Division 1 of Spring is over. You finished in a place for relegation."],
        ["Division 2 of Spring is over. You finished in a place for promotion."],
    ]
    assert len(notices(spring.staff, "divisions.finished")) == 1


def test_staff_hear_once_of_a_correction_that_changes_who_goes_up(spring, people):
    spring.draw("abc", "def")
    played = spring.play_out()
    spring.next("summer", people.values()).draw()

    for pair, winner, told in [("ab", "b", 0), ("de", "e", 1), ("ab", "a", 1)]:
        spring.correct(played[pair], winner)
        assert len(notices(spring.staff, "divisions.outdated")) == told


def test_someone_who_has_not_joined_by_the_start_hears_that_their_place_has_gone(spring, people):
    summer = spring.next("summer", [people["a"], people["b"]])
    summer.draw("abc")
    summer.division(1).pair()

    assert [len(notices(people[each], "division.place_lapsed")) for each in "ac"] == [0, 1]


def test_players_hear_of_a_holiday_that_is_added_and_of_nothing_that_moves_no_date(spring, people):
    with clock_at("2027-02-20T12:00"):
        spring.draw("abc", "def", starts_at="2027-03-01T09:00")
        for change in ({"skip_dates": ["2027-03-03"]}, {"all_open": True}):
            spring.staff.patch(spring.path, change)

        [notice] = notices(people["a"], "event.redated")
    assert notice == "olive changed the dates of Division 1. Its next round opens on Mon 8 Mar, 09:00 UTC."
