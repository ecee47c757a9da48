"""What the players and staff of a live table are told."""

import re

import pytest

from tests.changes.inboxes import caught_up, latest, news
from tests.support.events import Night
from tests.support.live import LiveMatch, let_pass
from tests.support.logs import win

A_TIME = r"\w{3} \d+ \w{3}, \d\d:\d\d UTC"


@pytest.fixture
def seated(shop, olive, ada, bo):
    def sit(*, wager=False, match=None, **terms):
        table = LiveMatch(match or shop.match(ada, ada, bo, **terms), ada, bo)
        if wager:
            shop.wager(table.id, {ada: "060", bo: "059"})
        table.sit()
        caught_up(olive, ada, bo)
        return table

    return sit


def test_sitting_down_is_told_with_a_link_to_the_table(shop, olive, ada, bo):
    table = LiveMatch(shop.match(olive, ada, bo), ada, bo)
    caught_up(ada, bo)
    table.post(ada)
    assert latest(bo)["link"] == f"/matches/{table.id}/play/"
    assert news(bo) == ["ada has sat down to play your match live. Play starts when everyone has."]
    table.post(bo)
    assert (news(ada), news(bo)) == (["bo has sat down, and your match has started."], [])


def test_a_quick_game_tells_of_nothing_but_its_result(shop, seated, ada, bo):
    seated(wager=True).play()
    shop.drain()

    [to_ada], [to_bo] = news(ada), news(bo)
    assert all(re.match(r"Played live: .* goes from ", each) for each in (to_ada, to_bo))


def test_a_slow_game_tells_whose_move_it_is(seated, ada, bo):
    table = seated(move_seconds=86_400)
    table.answer(ada)
    table.answer(bo)
    caller, other = (ada, bo) if table.prompt(ada) else (bo, ada)
    if caller is bo:  # Who has just moved, and so has seen that it is his turn again.
        table.answer(bo, ["light"])
        caller, other = other, caller

    assert re.fullmatch(rf"It is your move against {other}\. Make it by {A_TIME}\.", news(caller)[-1])


def test_time_and_a_concession_are_told_to_the_other_player(seated, ada, bo):
    table = seated()
    table.answer(ada)
    table.post(ada, "time")
    assert news(bo) == [
        "ada asked to end your match after the round in play. It ends that way only if everyone at the table asks."
    ]
    table.post(bo, "time")
    assert news(ada) == [
        "Time was called on your match against bo, as everyone who was at the table asked. No new round starts."
    ]
    table.post(ada, "concede")
    assert news(bo) == ["ada conceded your match."]


def test_a_claim_on_a_wager_is_told_to_the_player_and_to_staff(seated, olive, ada, bo, monkeypatch):
    table = seated(wager=True)
    table.answer(ada)
    let_pass(monkeypatch, minutes=4)
    table.post(ada, "claim")

    assert news(bo) == [
        "ada claims your match, since you ran out of time. "
        "The claim is for the league's staff to rule on. It ends if you move first."
    ]
    assert news(olive) == [
        "A player claims the match between ada and bo in Spring, since the other's time has run out. It needs a ruling."
    ]
    table.post(olive, "claim/ruling", {"uphold": False, "reason": "The wifi."})
    refused = "olive refused the claim on your match against bo, and the clocks started afresh. Reason: The wifi."
    assert news(ada) == [refused]


def test_a_claim_in_a_friendly_says_when_it_stands_and_that_it_has_ended(seated, ada, bo, monkeypatch):
    table = seated(wager=True, league=None)
    table.answer(ada)
    let_pass(monkeypatch, minutes=4)
    table.post(ada, "claim")
    assert re.search(rf"The claim stands on {A_TIME}\. It ends if you move first\.$", latest(bo)["text"])

    table.answer(bo)
    assert latest(bo)["text"] == "ada claims your match, since you ran out of time."
    assert news(ada) == ["bo came back, so the claim on your match has ended."]


def test_a_claim_that_stands_at_once_is_told(seated, ada, bo, monkeypatch):
    table = seated()
    table.answer(ada)
    let_pass(monkeypatch, minutes=4)
    table.post(ada, "claim")

    assert news(bo) == ["The claim on your match against ada stands: you ran out of time."]


def test_a_contradiction_is_told_to_the_players_and_to_staff(shop, seated, olive, ada, bo):
    table = seated()
    table.answer(ada, ["041", "042", "043", "044", "045"])
    table.answer(bo)
    log = shop.replayed(ada, table.id, win(ada, bo))["id"]
    caught_up(ada)
    bo.request("POST", f"logs/{log}/confirm/")

    said = "contradicts what was played at its live table."
    assert news(ada) == [f"A report of your match against bo {said} The match is disputed."]
    assert news(olive) == [f"A report of the match between ada and bo in Spring {said} It needs a ruling."]


def test_a_level_result_in_a_bracket_is_told_to_the_players_and_to_staff(shop, seated, olive, ada, bo):
    [paired] = Night(shop, olive, [ada, bo], format="single_elimination").pair()["tables"]
    table = seated(match=paired["match"])
    table.post(olive, "time")
    while table.state()["status"] == "playing":
        for player in table.players:
            # The same Plants in the same order, so that every matchup and sudden death is a tie.
            if prompt := table.prompt(player):
                table.move(player, prompt, prompt["options"][: prompt["least"]])
    shop.drain()

    level = "ended level, and the bracket needs a winner."
    assert news(ada)[-1] == f"Your match against bo {level} The league's staff will rule on it."
    between = " and ".join(ada.match(table.id)["players"])
    assert news(olive) == [f"The score of the match between {between} in Spring {level} It needs a ruling."]
    assert table.state()["ending"]["state"] == "with_staff"
