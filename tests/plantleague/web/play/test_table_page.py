"""What the live table's page says, and what it takes."""

import re

import pytest

from engine.games import LIVE_GAMES
from tests.support.events import Night
from tests.support.live import LiveMatch, let_pass
from tests.support.logs import STANDARD, win
from tests.support.visitors import Visitor, words

FIVE, OTHER_FIVE = list(STANDARD)[:5], list(STANDARD)[5:10]


@pytest.fixture
def match(shop, olive, ada, bo):
    return LiveMatch(shop.match(olive, ada, bo), ada, bo)


@pytest.fixture
def wagered(shop, match, ada, bo):
    shop.wager(match.id, {ada: "020", bo: "021"})
    return match.sit()


def page(person, match):
    return words(Visitor(person).get(f"/matches/{match.id}/play/"))


def act(person, match, **sent):
    return Visitor(person).client.post(f"/matches/{match.id}/play/act/", sent, content_type="application/json")


def reach_action_question(match, actions):
    """Monstera, with 74 Light, against Golden Barrel Cactus, with 71."""
    for player, action in zip(match.players, actions, strict=True):
        player.enter({action: 1})
    match.sit()
    for player, first, action in zip(match.players, ("001", "012"), actions, strict=True):
        match.move(player, match.prompt(player), [first, *OTHER_FIVE[:4]], then={"action_card": [action]})
    match.answer(next(each for each in match.players if match.prompt(each)), ["light"])


def test_the_action_question_says_what_playing_would_do_and_hides_the_opponents_cards(match, ada, bo, cy):
    reach_action_question(match, ["066", "066"])
    assert "Play Grow Light You would lead 86 to 74 Keep it You trail 71 to 74" in page(ada, match)
    match.answer(ada, ["keep"])
    match.answer(bo, ["play"])
    assert "Play Grow Light You would trail 86 to 89" in page(ada, match)
    assert "Only the score is shown" in page(cy, match)
    assert "Monstera" not in page(cy, match)


def test_a_matchups_result_is_marked_as_past_under_the_next_two_cards(match, ada, bo):
    reach_action_question(match, ["066", "066"])
    for player in match.players:
        match.answer(player, ["keep"])
    assert "Before this" not in page(ada, match)
    match.answer(next(each for each in match.players if match.prompt(each)), ["water"])
    assert "Before this: Light, 71 to 74. Point to bo." in page(ada, match)


def test_a_line_up_that_was_chosen_through_the_api_is_sealed_or_taken_back_here(match, ada):
    ada.enter({"066": 1})
    match.sit().answer(ada, FIVE)
    assert "You have chosen these five, but not sealed them." in page(ada, match)
    assert act(ada, match, act="take_back").status_code == 200
    assert "Suggested, as you call" in page(ada, match)


def test_too_few_plants_are_explained_and_the_reset_opens_the_table(shop, olive, ada):
    dee = shop.person("dee")
    dee.enter(dict.fromkeys(FIVE, 1))
    shop.league(olive, [ada, dee], "short", cycle=True, early_reset="when_short")
    LiveMatch(shop.match(olive, ada, dee, league="short"), ada, dee).sit().play()
    shop.drain()
    match = LiveMatch(shop.match(olive, ada, dee, league="short"), ada, dee)

    said = words(Visitor(dee).post(f"/matches/{match.id}/play/sit/"))
    assert "This table cannot open dee has fewer than 5 Plants that can play." in said
    assert "Reset my cycle early" in said
    assert "Reset my cycle early" not in page(ada, match)
    assert act(dee, match, act="reset").status_code == 200
    assert "Waiting for ada to sit down" in words(Visitor(dee).post(f"/matches/{match.id}/play/sit/"))


def test_only_the_players_are_told_of_a_wager_that_is_not_agreed(match, ada, bo, cy):
    ada.post(f"matches/{match.id}/wager/", {"cards": {"ada": "020", "bo": "021"}})
    assert "A wager is offered by ada, but not agreed." in page(bo, match)
    assert "Nobody is at this table" in page(cy, match)
    assert "wager" not in page(cy, match)


def test_a_game_that_cannot_be_played_live_says_so_and_asks_for_no_board(shop, ada, bo, monkeypatch):
    monkeypatch.delitem(LIVE_GAMES, "plantopia")
    match = shop.match(ada, ada, bo, league=None, game="plantopia")
    answer = Visitor(ada).get(f"/matches/{match}/play/")
    assert "cannot be played live" in words(answer)
    assert "/table/" not in answer.text


def test_a_claim_is_offered_once_time_is_up_and_each_side_is_told_what_comes_of_it(
    wagered, olive, ada, bo, monkeypatch
):
    wagered.answer(ada, FIVE)
    looker, address = Visitor(ada).client, f"/matches/{wagered.id}/play/"
    before = looker.get(address)
    assert "Claim the match" not in words(before)
    assert looker.get(address, headers={"If-None-Match": before["ETag"]}).status_code == 304

    let_pass(monkeypatch, minutes=30)
    assert "bo ran out of time." in words(looker.get(address, headers={"If-None-Match": before["ETag"]}))
    assert act(ada, wagered, act="claim").status_code == 200
    assert "You claimed the match, as bo ran out of time. An organiser will rule on it." in page(ada, wagered)
    assert "Make your move before then, and the claim ends." in page(bo, wagered)
    assert "Rule on it" in page(olive, wagered)


def test_a_player_is_told_that_their_own_time_has_run_out(match, ada, monkeypatch):
    looker, address = Visitor(ada).client, f"/matches/{match.sit().id}/play/"
    before = looker.get(address)
    assert ('id="deadline"' in before.text, "has run out" in before.text) == (True, False)
    let_pass(monkeypatch, minutes=4)
    after = looker.get(address, headers={"If-None-Match": before["ETag"]})
    assert "Your time has run out. Move now, or bo may claim the match." in words(after)
    assert 'id="deadline"' not in after.text


def test_a_claim_that_stood_is_not_told_as_a_concession(shop, match, ada, bo, monkeypatch):
    match.sit().answer(ada, FIVE)
    let_pass(monkeypatch, minutes=4)
    act(ada, match, act="claim")
    assert "You won bo ran out of time, and the claim stood. Being checked" in page(ada, match)
    shop.drain()
    assert "ada won You ran out of time, and the claim stood. Settled" in page(bo, match)


def test_a_refused_claim_is_told_until_the_next_move(shop, match, olive, ada, bo, monkeypatch):
    shop.wager(match.id, {ada: "020", bo: "021"})
    with monkeypatch.context() as earlier:
        let_pass(earlier, minutes=-4)
        match.sit().answer(ada, FIVE)
    act(ada, match, act="claim")
    match.post(olive, "claim/ruling", {"uphold": False, "reason": "A flat battery."})
    for player in match.players:
        assert "refused the claim, and the clocks started afresh. Why: A flat battery." in page(player, match)
    match.answer(bo, FIVE)
    assert "refused" not in page(ada, match)


def test_going_to_a_rematch_does_not_end_the_wager_that_is_offered_on_it(shop, wagered, ada, bo):
    act(bo, wagered, act="concede")
    shop.drain()
    address = f"/matches/{wagered.id}/play/rematch/"
    assert "Get up Offer a wager" in words(Visitor(ada).post(address))
    again = LiveMatch(wagered.state()["ending"]["rematch"], ada, bo)
    ada.post(f"matches/{again.id}/wager/", {"cards": {"ada": "022", "bo": "023"}})
    assert f'action="{address}"' in Visitor(bo).get(f"/matches/{wagered.id}/play/").text
    said = words(Visitor(bo).post(address))
    assert ("A wager is offered by ada" in said, "Sit down See the offer" in said) == (True, True)
    assert again.state()["status"] == "waiting"


def test_a_paired_table_leads_back_to_the_night_and_its_rematch_is_called_a_friendly(shop, olive, ada, bo, match):
    paired = LiveMatch(Night(shop, olive, [ada, bo]).pair()["tables"][0]["match"], ada, bo)
    assert "friendly" not in page(ada, paired)
    for each in (paired, match):
        each.sit().post(bo, "concede")
        shop.drain()
    assert ["Back to the night" in page(ada, each) for each in (paired, match)] == [True, False]
    assert "A friendly, which counts in no league." in words(Visitor(ada).post(f"/matches/{paired.id}/play/rematch/"))


def test_a_deadline_that_is_days_away_names_its_time_zone(shop, ada, bo):
    match = LiveMatch(shop.match(ada, ada, bo, league=None, edition="sample", move_seconds=86_400), ada, bo).sit()
    assert re.search(r"Your move by \d+ \w+ \d\d:\d\d UTC", page(ada, match))


def test_time_is_asked_for_and_agreed(wagered, ada, bo):
    wagered.answer(ada, FIVE)
    assert 'data-sure="Ask to stop early?' in Visitor(ada).get(f"/matches/{wagered.id}/play/").text
    act(ada, wagered, act="time")
    assert "You have asked for time." in page(ada, wagered)
    assert "ada asked for time, which ends the match early. Agree to time" in page(bo, wagered)
    act(bo, wagered, act="time")
    assert "Time is called." in page(ada, wagered)


def test_a_win_on_time_says_why_it_wins_no_card(shop, olive, ada, bo):
    shop.league(olive, [ada, bo], "long", best_of=3, wagers=True)
    match = LiveMatch(shop.match(olive, ada, bo, league="long"), ada, bo)
    shop.wager(match.id, {ada: "020", bo: "021"})
    match.sit().answer(ada, FIVE)
    match.post(olive, "time")
    match.play()
    assert "Time was called. No card changes hands, as that takes 2 rounds won." in page(ada, match)


def test_a_card_is_not_called_won_until_the_match_is_settled(shop, wagered, ada, bo):
    act(bo, wagered, act="concede")
    assert "Once this is settled, Cast Iron Plant (021) goes from bo to you. Being checked" in page(ada, wagered)
    shop.drain()
    assert "You won bo conceded." in page(ada, wagered)
    assert "You have won Cast Iron Plant (021). Collect it from bo. Settled" in page(ada, wagered)


def test_a_ruling_is_told_in_place_of_what_happened_at_the_table(shop, wagered, olive, ada, bo):
    act(bo, wagered, act="concede")
    shop.drain()
    olive.slip(wagered.id, {ada: 0, bo: 1}, reason="The wrong phone.")
    said = page(ada, wagered)
    assert "Hand Peacock Plant (020) over to bo. Ruled An organiser gave this result" in said
    assert ("Why: The wrong phone." in said, "You won" in said, "conceded" in said) == (True, False, False)


def test_a_void_stops_the_table_and_a_late_move_is_told_so(wagered, olive, ada, cy):
    prompt = wagered.prompt(ada)
    olive.void(wagered.id)
    said = page(ada, wagered)
    assert "This match was called off olive made it void. Why: A mistake. No card changes hands." in said
    assert "A mistake" not in page(cy, wagered)
    assert ("Your move" in said, "Seal" in said) == (False, False)
    assert act(ada, wagered, act="move", prompt=prompt["id"], choices=FIVE).json()["code"] == "match_void"


def test_a_log_sent_by_hand_is_told_as_unconfirmed_and_then_as_the_result(shop, match, ada, bo):
    match.sit()
    log = shop.replayed(ada, match.id, win(ada, bo))
    assert "ada sent a log for this match by hand. It does not count unless it is confirmed" in page(bo, match)
    bo.post(f"logs/{log['id']}/confirm/")
    assert "ada won Settled The result is from a report" in page(bo, match)


def test_names_stay_text(match, ada, bo):
    bo.patch("me/", {"name": "<i>Bo</i>"})
    reach_action_question(match, ["066", "066"])
    drawn = Visitor(ada).get(f"/matches/{match.id}/play/").text
    assert ("&lt;i&gt;Bo" in drawn, "<i>Bo" in drawn) == (True, False)


@pytest.mark.parametrize("sent", [{}, {"act": "win"}, {"act": "move"}, {"act": "move", "prompt": "a1", "choices": [1]}])
def test_what_cannot_be_read_changes_nothing(match, ada, sent):
    before = match.sit().state()
    assert act(ada, match, **sent).json()["code"] == "malformed"
    assert match.state() == before
