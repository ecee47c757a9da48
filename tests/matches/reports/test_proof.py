"""A league that requires proof takes no bare score from a player, by any road."""

from datetime import timedelta

import pytest
from django.utils import timezone

from matches.models import Match
from matches.reports.batches import matches_confirm_silent
from plantleague.access.permissions import table_key
from tests.support.gardens import in_order
from tests.support.live import LiveMatch
from tests.support.logs import log_of, round_won, win
from tests.support.visitors import Visitor, words

REFUSED = "log_required"


def no_round(**ending):
    return {"game": "plantalea", "version": 1, "players": ["ada", "bo"], "rounds": [], "ending": ending}


@pytest.fixture
def wagered(shop, olive, ada, bo):
    olive.patch("leagues/spring/", {"proof": "wagers"})
    match = shop.match(olive, ada, bo)
    shop.wager(match, {ada: "060", bo: "059"})
    return match


@pytest.fixture
def always(shop, olive, ada, bo):
    olive.patch("leagues/spring/", {"proof": "always", "best_of": 3})
    return shop.match(olive, ada, bo)


def test_a_card_moves_on_a_log_and_not_on_a_score(shop, ada, bo, wagered):
    ada.slip(wagered, {ada: 1, bo: 0}, expect=REFUSED)
    bo.slip(wagered, {ada: 0, bo: 0}, conceded="bo", expect=REFUSED)
    bo.post(f"matches/{wagered}/result/preview/", {"wins": {"ada": 1, "bo": 0}}, expect=REFUSED)
    match = ada.match(wagered)
    assert (match["status"], match["reported"], match["proof"], match["log_required"]) == ("open", [], "wagers", True)

    shop.settle(wagered, ada, bo, win(ada, bo))
    assert (ada.match(wagered)["result"]["checked"], ada.card("059")[0], bo.card("059")[0]) == ("replayed", 2, 0)


def test_a_score_is_enough_without_a_wager_and_none_can_follow_it(shop, olive, ada, bo):
    olive.patch("leagues/spring/", {"proof": "wagers"})
    match, cards = shop.match(olive, ada, bo), {"cards": {"ada": "060", "bo": "059"}}
    bo.post(f"matches/{match}/wager/", cards)
    ada.slip(match, {ada: 1, bo: 0})
    ada.post(f"matches/{match}/wager/", cards, expect="wager_too_late")
    assert bo.post(f"matches/{match}/confirm/", {})["result"]["transfer"] is None


def test_a_match_keeps_the_proof_that_it_was_set_up_with(shop, olive, ada, bo, cy):
    before = shop.match(olive, ada, bo)
    olive.patch("leagues/spring/", {"proof": "always"})
    during = shop.match(olive, ada, cy)
    assert ada.slip(before, {ada: 1, bo: 0})["status"] == "reported"
    olive.patch("leagues/spring/", {"proof": "optional"})
    ada.slip(during, {ada: 1, cy: 0}, expect=REFUSED)


def test_a_log_with_no_round_is_a_score_unless_its_sender_concedes(shop, ada, bo, wagered):
    conceded = no_round(reason="concession", player="bo")
    for log in (conceded, no_round(reason="time")):
        ada.post(f"matches/{wagered}/logs/", log, expect=REFUSED)
    [answer] = ada.post("logs/", {"logs": [{"match": wagered, "log": conceded}]})["results"]
    assert (answer["problem"]["code"], ada.match(wagered)["logs"]) == (REFUSED, [])

    shop.settle(wagered, bo, ada, conceded)
    assert ada.card("059")[0] == 2


def test_a_concession_at_a_live_table_needs_no_round(shop, ada, bo, wagered):
    LiveMatch(wagered, ada, bo).sit().post(bo, "concede")
    shop.drain()
    assert (ada.match(wagered)["result"]["checked"], ada.card("059")[0]) == ("replayed", 2)


def test_one_complete_round_makes_it_a_log(shop, ada, bo, always):
    log = log_of(round_won(ada, bo), ending={"reason": "concession", "player": "bo"})
    assert shop.replayed(ada, always, log)["status"] == "valid"


def test_a_score_neither_confirms_a_log_nor_replaces_it_before_silence_does(shop, ada, bo, always):
    shop.replayed(ada, always, win(ada, bo, 0, 1))
    bo.slip(always, {ada: 2, bo: 0}, expect=REFUSED)
    ada.slip(always, {ada: 2, bo: 1}, expect=REFUSED)
    Match.objects.update(confirm_by=timezone.now() - timedelta(hours=1))
    matches_confirm_silent()
    assert ada.match(always)["result"]["checked"] == "replayed"


def test_staff_enter_a_slip_and_a_player_cannot_bring_an_overruled_one_back(olive, ada, bo, wagered):
    assert olive.slip(wagered, {ada: 1, bo: 0})["result"]["transfer"]["card"] == "059"
    [overruled] = olive.match(wagered)["reported"]
    olive.slip(wagered, {ada: 0, bo: 1}, reason="The wrong way round.")
    olive.patch("leagues/spring/members/ada/", {"role": "organiser"})

    ada.slip(wagered, {ada: 1, bo: 0}, reason="It was right.", expect=REFUSED)
    ada.post(f"matches/{wagered}/result/", {"report": overruled["id"], "reason": "It was right."}, expect=REFUSED)
    bo.post(f"matches/{wagered}/confirm/", {"report": overruled["id"]}, expect="already_settled")
    assert bo.slip(wagered, {ada: 0, bo: 1})["result"]["winner"] == "bo"


def test_staff_who_play_need_a_log_only_for_their_own_wager(shop, olive, ada, bo, always):
    olive.patch("leagues/spring/members/ada/", {"role": "judge"})
    staked = shop.match(olive, ada, bo)
    shop.wager(staked, {ada: "060", bo: "059"})
    assert ada.slip(always, {ada: 2, bo: 0})["status"] == "settled"
    assert "another organiser" in ada.slip(staked, {ada: 2, bo: 0}, expect=REFUSED)["detail"]

    page = Visitor(ada).get(f"/matches/{staked}/rule/")
    assert [value for value, _ in page.context["form"].fields["outcome"].choices] == ["void"]
    assert "It is your own wager, so it takes a log." in words(page)


def test_a_guest_sends_no_score_by_the_tables_code(shop, olive, ada, always):
    sam = olive.post("leagues/spring/guests/", {"name": "Sam"})["player"]
    match = shop.match(olive, ada, sam)
    answer = Visitor().post(f"/matches/{match}/report/?table={table_key(match)}", result=2)
    assert "Nothing was sent. In this league every result needs a log." in words(answer)
    assert olive.match(match)["reported"] == []


def test_a_score_sheet_is_a_log_and_bare_points_are_not(shop):
    olive, ada, bo = shop.people("olive", "ada", "bo")
    shop.league(olive, [ada, bo], game="plantopia", proof="always")
    match = shop.match(olive, ada, bo)
    ada.slip(match, {ada: 20, bo: 18}, expect=REFUSED)
    unplayed = {"game": "plantopia", "version": 1, "players": ["ada", "bo"], "rounds": [], "ending": {"reason": "time"}}
    ada.post(f"matches/{match}/logs/", unplayed, expect=REFUSED)
    shop.settle(match, ada, bo, in_order(ada, bo))
    assert ada.match(match)["result"]["checked"] == "score_checked"


def test_pages_offer_no_score_that_would_be_refused(shop, olive, ada, bo, wagered):
    phone, report = Visitor(ada), f"/matches/{wagered}/report/"
    for path in ("/", f"/matches/{wagered}/"):
        page = phone.get(path)
        assert (report in page.text, "this result needs a log" in words(page)) == (False, True)
    assert "Keeping score makes one, and you can concede there too." in words(phone.get(report))
    assert phone.get(f"/matches/{wagered}/sent/").json()["logRequired"]
    shop.replayed(bo, wagered, win(bo, ada))
    assert report not in phone.get(f"/matches/{wagered}/").text


@pytest.mark.parametrize("proof", ["optional", "wagers"])
def test_both_players_read_that_a_wager_needs_a_log_before_they_agree(shop, olive, ada, bo, proof):
    olive.patch("leagues/spring/", {"proof": proof})
    match = shop.match(olive, ada, bo)
    ada.post(f"matches/{match}/wager/", {"cards": {"ada": "060", "bo": "059"}})
    for person, page in ((ada, "wager/"), (ada, "wager/on-this-phone/"), (bo, "")):
        said = words(Visitor(person).get(f"/matches/{match}/{page}"))
        assert ("a wagered card moves only on a log" in said) == (proof == "wagers")


def test_a_game_whose_scorekeeper_has_no_concession_is_offered_none(shop):
    olive, ada, bo = shop.people("olive", "ada", "bo")
    shop.league(olive, [ada, bo], game="plantopia", proof="always")
    match = shop.match(olive, ada, bo)
    unplayed = {"game": "plantopia", "version": 1, "players": ["ada", "bo"], "rounds": [], "ending": {"reason": "time"}}
    page = words(Visitor(ada).get(f"/matches/{match}/report/"))
    slip = ada.slip(match, {ada: 20, bo: 18}, expect=REFUSED)["detail"]
    log = ada.post(f"matches/{match}/logs/", unplayed, expect=REFUSED)["detail"]
    assert [said for said in (page, slip, log) if "conce" in said] == []
    assert "needs a log, so play live or keep score on a phone." in page
