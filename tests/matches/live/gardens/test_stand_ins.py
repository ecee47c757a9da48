"""Someone whose time runs out has their seat played for them, until they return."""

import pytest

from matches.models import Seat
from matches.positions import folding
from plantleague.operations.verification.live_tables import live_tables_differences
from tests.matches.live.gardens.steps import leave_out, move_plainly, play_plainly, seats, stood_in_for
from tests.matches.live.steps import flags, result, told
from tests.support.live import LiveMatch
from tests.support.visitors import Visitor, words

pytestmark = pytest.mark.locks


def test_a_claim_calls_a_stand_in_with_no_staff_and_everyone_is_told(table, olive, ada, bo, cy, wait):
    play_plainly(table, ada, bo)
    table.post(ada, "claim", expect="clock_running")
    wait(minutes=4)
    assert table.state(ada)["overdue"] == ["cy"]
    assert "Call a stand-in" in words(Visitor(ada).get(f"/matches/{table.id}/play/"))
    state = table.post(ada, "claim")
    assert table.post(ada, "claim") == state
    assert (state["status"], state["claim"], flags(table), stood_in_for(table)) == ("playing", None, [], ["cy"])
    assert [seats(table.state(each), "away") for each in (bo, cy, olive)] == [["cy"]] * 3
    assert [told(each).count("live.stood_in") for each in (ada, bo, cy)] == [0, 1, 1]
    for person, page, said in [
        (bo, f"/matches/{table.id}/play/", "A stand-in is playing for cy."),
        (olive, f"/matches/{table.id}/", "A stand-in is playing for cy."),
        (cy, f"/matches/{table.id}/play/", "I am back"),
        (cy, "/", "A stand-in is playing for you."),
    ]:
        assert said in words(Visitor(person).get(page))
    assert "ada called a stand-in for you" in str(cy.get("me/notices/"))


def test_it_moves_only_once_everyone_present_has_and_has_no_clock(table, ada, bo, cy, wait):
    leave_out(table, ada, bo, wait=wait)
    play_plainly(table, ada)
    wait(minutes=4)
    state = table.state(ada)
    assert (stood_in_for(table), state["overdue"], seats(state, "due_at")) == (["cy"], ["bo"], ["bo"])
    play_plainly(table, bo, until=lambda state: state["view"]["stage"] == "weather")
    folding._cache.clear()  # As after a restart.
    state = table.state(cy)
    assert (state["prompt"]["kind"], seats(state, "away")) == ("weather", ["cy"])


@pytest.mark.parametrize("way", ["a move", "sitting down", "asking for time", "the button"])
def test_whatever_they_do_is_their_return_with_a_full_clock(table, ada, bo, cy, wait, way):
    leave_out(table, ada, bo, wait=wait)
    wait(minutes=10)
    if way == "a move":
        move_plainly(table, cy, table.prompt(cy))
    elif way == "the button":
        Visitor(cy).client.post(f"/matches/{table.id}/play/act/", {"act": "return"}, "application/json")
    else:
        table.post(cy, "time" * (way == "asking for time"))
    state = play_plainly(table, ada, bo)
    assert (seats(state, "away"), stood_in_for(table), told(ada).count("live.returned")) == ([], ["cy"], 1)
    table.post(ada, "claim", expect="clock_running")


def test_an_answer_that_the_stand_in_has_given_is_not_taken_for_their_own(table, ada, bo, cy, wait):
    prompt = table.prompt(cy)
    leave_out(table, ada, bo, wait=wait)
    for choice in prompt["options"]:
        assert "stand-in" in table.move(cy, prompt, [choice], expect="prompt_spent")["detail"]
    table.post(cy, "claim", expect="your_move")


def test_it_plays_nothing_with_nobody_present(table, ada, bo, cy, wait):
    leave_out(table, ada, wait=wait)
    answers = stood_in_for(table)
    assert table.post(ada, "concede")["status"] == "playing"
    assert stood_in_for(table) == answers == ["bo", "cy"]
    assert play_plainly(table, bo, until=lambda state: state["round"] == 2)["round"] == 2


def test_time_needs_only_those_who_are_present(shop, table, ada, bo, cy, wait):
    assert not any(table.post(each, "time")["time_called"] for each in (ada, bo))
    play_plainly(table, ada, bo)
    wait(minutes=4)
    adas, cys = (words(Visitor(each).get(f"/matches/{table.id}/play/")) for each in (ada, cy))
    assert "You have asked for time. cy must agree too." in adas
    assert "Everyone else has asked for time, so a stand-in calls that too." in adas
    assert "which also calls time without you" in cys
    assert table.post(ada, "claim")["time_called"]
    assert play_plainly(table, ada, bo)["status"] == "finished"
    assert result(shop, table)["live"]
    assert "ada, you and cy won" in words(Visitor(bo).get(f"/matches/{table.id}/play/"))


def test_nobody_calls_time_alone_on_those_who_are_away(table, ada, bo, wait):
    leave_out(table, ada, wait=wait)
    assert "must come back and agree too" in Visitor(ada).get(f"/matches/{table.id}/play/").text
    assert not table.post(ada, "time")["time_called"]
    assert not table.post(bo)["time_called"]
    assert table.post(bo, "time")["time_called"]


def test_with_no_clock_a_stand_in_can_be_called_after_a_day(shop, ada, bo, wait):
    match = shop.match(ada, ada, bo, league=None, game="plantopia", mode="no_powers", move_seconds=None)
    table = LiveMatch(match, ada, bo).sit()
    play_plainly(table, ada)
    wait(hours=23)
    assert "a day" in table.post(ada, "claim", expect="no_clock")["detail"]
    wait(hours=2)
    assert seats(table.post(ada, "claim"), "away") == ["bo"]


def test_verify_holds_the_seats_to_the_moves(table, ada, bo, wait):
    leave_out(table, ada, bo, wait=wait)
    away = Seat.objects.filter(match=table.id, name="cy")
    away.update(absence="")
    [fault] = live_tables_differences([table.id])
    assert "who is away" in fault
    away.update(absence="away")
