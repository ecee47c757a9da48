"""What becomes of a match that misses its deadline, and of players who keep missing theirs."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.dated import sweeping
from leagues.dated.no_shows import no_show_counts
from leagues.models import Event
from tests.leagues.dated.clubs import weekly
from tests.leagues.dated.passing import RULE_FALLS, kept_up, told
from tests.support.events import Night, stored_equals_rebuild
from tests.support.logs import win

pytestmark = pytest.mark.locks

MISSED = "Your match against di was not played by Sun 7 Mar, 20:00 GMT."


def rated(club):
    club.shop.drain()
    return {row["player"] for row in club.olive.get("leagues/spring/ratings/")["results"]}


def test_staff_are_asked_once_and_only_after_the_grace(club):
    club.start()
    club.goes_on("2027-03-08T07:59")
    assert told(club.olive, "deadline") == []
    club.goes_on(RULE_FALLS)
    club.goes_on("2027-03-09T09:00")
    assert told(club.ada, "deadline") == [f"{MISSED} Staff will decide what happens."]
    assert [text.endswith("Extend it, or record a forfeit.") for text in told(club.olive, "deadline")] == [True] * 2
    club.event.result(club.table("ada"), "ada")
    assert told(club.ada, "deadline") == [f"{MISSED} It has been dealt with."]


def test_both_lose_unless_it_was_reported_and_staff_can_let_it_play_after_all(club):
    event = club.start({"unplayed": "both_lose", "confirm_hours": 400})
    club.bo.slip(club.match("bo"), {"bo": 1, "cy": 0})
    club.goes_on(RULE_FALLS)
    assert (club.forfeits("ada"), club.table("bo")["state"]) == ({"ada", "di"}, "reported")
    assert told(club.ada, "deadline", "match.voided", "table") == [f"{MISSED} You both lose by forfeit."]
    event.at_table(club.table("ada"), "forfeit", players=[], reason="They were snowed in.")
    club.goes_on("2027-03-09T09:00")
    assert (club.table("ada")["state"], club.due("ada")) == ("open", "2027-03-10T08:00")
    assert not no_show_counts(Event.objects.all())


def test_a_draw_scores_is_not_rated_and_survives_an_export(club, shop):
    event = club.start({"unplayed": "draw"})
    event.result(club.table("bo"), "bo")
    club.goes_on(RULE_FALLS)
    points = {"bo": 3, "ada": 1, "di": 1, "cy": 0}
    assert (club.table("ada")["state"], event.points(), rated(club)) == ("drawn", points, {"bo", "cy"})
    stored_equals_rebuild()
    file = club.olive.request("GET", f"events/{event.id}/results.csv").content
    shop.league(club.olive, club.players, "autumn")
    form = {"file": file, "name": "Again", "starts_at": "2027-01-06"}
    again = Night(shop, club.olive, id=club.olive.post("leagues/autumn/past-results/", form=form)["event"])
    assert sorted(again.points().values()) == sorted(points.values())
    assert sorted(table["state"] for table in again.round(1)["tables"]) == ["drawn", "settled"]
    event.at_table(club.table("ada"), "forfeit", players=["di"], expect="reason_required")
    event.at_table(club.table("ada"), "forfeit", players=["di"], reason="Di never came.")
    assert event.points() == points | {"ada": 3, "di": 0}


def test_whoever_never_answered_loses_and_sitting_down_is_an_answer(club):
    event = club.start({"unplayed": "silent_loses"})
    club.arranges(club.ada, "propose", times=["2027-03-03T19:00"])
    club.cy.post(f"matches/{club.match('cy')}/play/")
    club.cy.delete(f"matches/{club.match('cy')}/play/")
    club.goes_on(RULE_FALLS)
    assert (event.points(), rated(club)) == ({"ada": 3, "cy": 3, "bo": 0, "di": 0}, set())
    assert told(club.ada, "deadline") == [f"{MISSED} You win by forfeit, since di never answered."]
    assert told(club.di, "deadline")[0].endswith("You lose by forfeit, since you never answered.")


def test_if_both_answered_staff_decide_and_if_neither_did_both_lose(club):
    club.start({"unplayed": "silent_loses"})
    club.agree(club.ada, club.di, "2027-03-03T19:00")
    club.goes_on(RULE_FALLS)
    assert (club.table("ada")["state"], club.forfeits("bo")) == ("open", {"bo", "cy"})
    assert len(told(club.olive, "deadline")) == 1


def test_a_bracket_takes_no_draw(club):
    club.start({"unplayed": "draw"}, format="single_elimination")
    club.goes_on(RULE_FALLS)
    assert (club.table("ada")["state"], len(told(club.olive, "deadline"))) == ("open", 2)


def test_staked_cards_are_left_to_staff(club, shop):
    club.start({"unplayed": "both_lose", "wagers": True})
    for player in (club.ada, club.di):
        player.enter({"001": 1, "002": 1})
    shop.wager(club.match("ada"), {club.ada: "001", club.di: "002"})
    club.goes_on(RULE_FALLS)
    assert (club.table("ada")["state"], club.forfeits("bo")) == ("open", {"bo", "cy"})


def test_a_table_of_four_shares_a_draw(club):
    event = club.start({"unplayed": "draw", "game": "plantopia"}, format="tables", rounds=2)
    club.goes_on(RULE_FALLS)
    assert club.table("ada")["state"] == "drawn"
    assert len(set(event.points().values())) == 1


def test_a_log_in_the_queue_holds_the_rule_off_until_it_is_rejected(club, shop, monkeypatch):
    club.start({"unplayed": "both_lose"})
    log = win(club.ada, club.di)
    log["rounds"] *= 2
    club.move_clock(RULE_FALLS)
    with monkeypatch.context() as patch:
        patch.setattr("matches.queue.work_queued.send", lambda *_, **__: None)
        sent = club.ada.send(club.match("ada"), log)
        club.goes_on(RULE_FALLS)
    assert club.table("ada")["state"] == "replaying"
    shop.drain()
    assert club.ada.get(f"logs/{sent}/")["status"] == "rejected"
    club.goes_on("2027-03-08T08:03")
    assert club.forfeits("ada") == {"ada", "di"}


def test_a_challenge_in_open_play_only_lapses(club, shop):
    shop.league(club.olive, club.players, unplayed="both_lose")
    event = weekly(shop, club.olive, club.players, format="open")
    event.post("start/")
    match = shop.match(club.ada, club.ada, club.di, event=event.id)
    club.goes_on(RULE_FALLS)
    assert told(club.ada, "deadline", "reminder") == [f"{MISSED} It is void, and counts for nothing."]
    assert (club.ada.match(match)["status"], set(event.points().values())) == ("void", {0})


def test_repeated_no_shows_are_dropped_and_forfeit_what_is_open(club):
    event = club.start({"unplayed": "silent_loses", "drop_after": 2}, all_open=True)
    for number in (1, 2, 3):
        for player in (club.ada, club.bo, club.cy):
            club.arranges(player, "note", number, note="When suits you?")
    club.goes_on(RULE_FALLS)
    assert event.statuses()["di"] == "registered"
    club.goes_on("2027-03-15T08:01")
    assert (event.statuses()["di"], club.forfeits("di", 3)) == ("dropped", {"di"})
    assert told(club.olive, "no_show") == ["di was dropped from Week 1, after forfeiting 2 times by not playing."]
    assert list(no_show_counts(Event.objects.all()).values()) == [2]


def test_a_forfeit_by_staff_after_the_deadline_is_a_no_show(club):
    event = club.start({"drop_after": 1})
    event.at_table(club.table("bo"), "forfeit", players=["cy"])
    club.goes_on(RULE_FALLS)
    event.at_table(club.table("ada"), "forfeit", players=["di"])
    club.goes_on("2027-03-08T08:02")
    assert [name for name, status in event.statuses().items() if status == "dropped"] == ["di"]


def test_whoever_drops_forfeits_later_fixtures_now_and_this_one_at_its_deadline(club):
    event = club.start({"unplayed": "draw"}, all_open=True)
    event.drop("di")
    club.goes_on("2027-03-01T09:05")
    assert [club.forfeits("di", number) for number in (1, 2, 3)] == [set(), {"di"}, {"di"}]
    club.goes_on(RULE_FALLS)
    assert told(club.ada, "deadline") == ["di left Week 1, so you win your match in round 1 by forfeit."]


def test_a_disqualified_player_forfeits_every_open_fixture(club):
    event = club.start(all_open=True)
    penalty = {"player": "di", "event": event.id, "reason": "Marked cards."}
    club.olive.post("leagues/spring/adjustments/", penalty | {"kind": "match_loss"})
    assert [club.forfeits("di", number) for number in (1, 2, 3)] == [{"di"}, set(), set()]
    club.olive.post("leagues/spring/adjustments/", penalty | {"kind": "disqualification"})
    club.goes_on("2027-03-01T09:05")
    assert [club.forfeits("di", number) for number in (1, 2, 3)] == [{"di"}] * 3


def test_nobody_can_wait_a_fixture_away(club):
    club.start(all_open=True)
    club.move_clock("2027-03-17T09:00")
    assert club.ada.void(club.match("ada", 3))["status"] == "open"


def test_a_closed_event_forfeits_nobody_until_it_is_reopened(club):
    event = club.start({"unplayed": "both_lose"})
    event.post("close/")
    club.goes_on(RULE_FALLS)
    assert (club.forfeits("ada"), told(club.ada, "reminder")) == (set(), [])
    event.post("reopen/")
    club.goes_on("2027-03-08T08:05")
    assert club.forfeits("ada") == {"ada", "di"}


def test_a_failing_fixture_holds_up_no_other_and_is_tried_again(club, monkeypatch, caplog):
    club.start({"unplayed": "both_lose"})
    broken, apply = club.match("ada"), sweeping.verdict_apply
    with monkeypatch.context() as patch:
        patch.setattr(sweeping, "verdict_apply", lambda *its: 1 / 0 if its[1].fixture.pk == broken else apply(*its))
        club.goes_on(RULE_FALLS)
    assert (club.forfeits("ada"), club.forfeits("bo"), "ZeroDivisionError" in caplog.text) == (
        set(),
        {"bo", "cy"},
        True,
    )
    club.goes_on("2027-03-08T08:15")
    assert club.forfeits("ada") == {"ada", "di"}


def test_looking_at_a_round_costs_the_same_for_any_field_and_little_when_nothing_is_due(club, shop):
    def queries():
        with CaptureQueriesContext(connection) as made:
            sweeping.dated_sweep()
        return len(made)

    club.start()
    costs = []
    for size in (2, 12):
        guests = [club.olive.post("leagues/spring/guests/", {"name": f"Guest {size} {n}"}) for n in range(size)]
        weekly(shop, club.olive, [each["player"] for each in guests]).pair()
        kept_up()
        costs.append(queries())
    assert (costs[0], queries()) == (costs[1], 2)
