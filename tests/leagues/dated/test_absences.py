"""Being away for a round."""

import pytest

from leagues.dated.no_shows import no_show_counts
from leagues.models import Event
from tests.leagues.dated.passing import RULE_FALLS, told
from tests.support.events import seated
from tests.support.visitors import Visitor, words

pytestmark = pytest.mark.locks


def away(club, player, number, *, by=None, expect=None):
    return (by or player).post(f"events/{club.event.id}/entries/{player}/away/", {"round": number}, expect=expect)


def back(club, player, number, *, expect=None):
    return player.delete(f"events/{club.event.id}/entries/{player}/away/{number}/", expect=expect)


def test_an_open_fixture_is_put_off_once_and_is_never_a_no_show(club):
    event = club.start({"unplayed": "both_lose", "drop_after": 1})
    assert away(club, club.ada, 1)["left"] == 1
    assert told(club.di, "deadline") == [
        "The deadline of your match against ada was moved to Sun 14 Mar, 20:00 GMT. ada is away for that round."
    ]
    away(club, club.di, 1)
    back(club, club.di, 1)
    club.goes_on(RULE_FALLS)
    assert club.due("ada") == "2027-03-14T20:00"
    back(club, club.ada, 1, expect="round_over")
    club.goes_on("2027-03-15T08:01")
    assert (club.forfeits("ada"), event.statuses()["ada"], event.statuses()["di"]) == (
        {"ada", "di"},
        "registered",
        "dropped",
    )
    assert sum(no_show_counts(Event.objects.all()).values()) == 3


def test_taking_it_back_restores_the_deadline_unless_a_later_time_is_agreed(club):
    club.start()
    away(club, club.ada, 1)
    club.agree(club.ada, club.di, "2027-03-10T19:00")
    back(club, club.ada, 1, expect="before_meeting")
    club.arranges(club.ada, "cancel")
    assert (back(club, club.ada, 1)["away"], club.due("ada")) == ([], "2027-03-07T20:00")


def test_swiss_leaves_out_whoever_said_so_in_time(club):
    event = club.start(format="swiss", rounds=3)
    away(club, club.ada, 1, expect="already_paired")
    away(club, club.ada, 4, expect="unknown_round")
    away(club, club.ada, 2, by=club.bo, expect=403)
    away(club, club.ada, 2, by=club.olive)
    assert told(club.ada, "absence") == ["olive marked you as away for round 2 of Week 1."]
    event.play(event.round(1))
    assert "ada" not in {name for table in event.pair()["tables"] for name in seated(table)}
    back(club, club.ada, 2, expect="already_paired")


def test_the_page_offers_as_many_rounds_as_the_league_allows(club):
    event = club.start({"away_rounds": 1})
    page, ada = f"/events/{event.id}/away/", Visitor(club.ada)
    assert words(ada.get(page)).count("Mark as away") == 3
    shown = words(ada.post(f"/events/{event.id}/entries/ada/away/", round=3, next=page))
    assert ("Mark as away" in shown, "Can play in round 3" in shown, "no more rounds away" in shown) == (
        False,
        True,
        True,
    )
    away(club, club.ada, 2, expect="too_many_absences")
    assert "When ada is away" in words(Visitor(club.olive).get(f"{page}?player=ada"))
    assert Visitor(club.bo).get(f"{page}?player=ada").status_code == 403
    ada.post(f"/events/{event.id}/entries/ada/back/", round=3, next=page)
    assert club.ada.get(f"events/{event.id}/entries/ada/away/")["away"] == []
