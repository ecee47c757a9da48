"""Races that need a story of their own. The second request arrives while the first is about to write.

Where a test asserts little, the `shop` fixture's closing `verify` is what finds a lost update.
"""

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.players import player_named
from collection.models import Edition
from common.db.locking import STRIPES
from engine.game import Slip
from leagues.dated.uptime import uptime_beat
from leagues.standings.ranking import tables_rerank
from matches.cases import cases_lock
from matches.models import Match
from matches.replay.late_rests import rests_follow
from matches.reports.batches import matches_confirm_silent, slips_settle
from matches.reports.pending_logs import logs_replay_batch
from matches.settlement.voiding import matches_call_off
from plantleague.access.permissions import actor_for
from plantleague.access.setup_link import setup_path
from plantleague.cli import startup
from tests.guards.asking import asks
from tests.leagues.dated.clubs import clock_at
from tests.leagues.dated.passing import Club
from tests.support.events import Night, table_of
from tests.support.logs import plants, win
from tests.support.people import PASSWORD
from tests.support.races import COMMIT, interrupted

pytestmark = pytest.mark.postgres

HOLDING, CYCLE = "UPDATE collections_holding", "UPDATE collections_cycle "


def twice(action, *, before):
    return interrupted(action, action, before=before)


def gift(giver, receiver, number="001"):
    return asks(giver, f"collections/{giver}/gifts/", {"to": receiver, "number": number})


def closes_account(person):
    return asks(person, "me/closure/", {"password": PASSWORD}, method="PUT")


def settles(shop, olive, winner, loser):
    """A match that its organiser is about to enter, between players whose cycles are stored already."""
    olive.slip(shop.match(olive, winner, loser), {winner: 1, loser: 0})
    return asks(olive, f"matches/{shop.match(olive, winner, loser)}/result/", {"wins": {f"{winner}": 1, f"{loser}": 0}})


def agrees_wager(shop, olive, ada, bo, number):
    match, cards = shop.match(olive, ada, bo), {"cards": {"ada": "060", "bo": number}}
    ada.post(f"matches/{match}/wager/", cards)
    return asks(bo, f"matches/{match}/wager/", cards)


def test_one_copy_is_given_once(ada, bo, cy):
    assert interrupted(gift(ada, bo), gift(ada, cy), before=HOLDING) == ["ok", "card_not_owned"]


def test_two_imports_both_count(ada):
    twice(asks(ada, "collections/ada/imports/", form={"file": b"001,1"}), before=HOLDING)
    assert ada.card("001")[0] == 3


def test_an_import_is_undone_once(ada):
    entered = ada.enter({"001": 1})["id"]
    assert twice(asks(ada, f"collections/ada/imports/{entered}/undo/"), before=HOLDING) == ["ok", "ok"]
    assert ada.card("001")[0] == 1


def test_a_card_is_listed_once(ada):
    wish = asks(ada, "collections/ada/lists/", {"wanted": {"071": 1}}, method="PATCH")
    assert twice(wish, before="INTO collections_listing") == ["ok", "ok"]


def test_the_limit_on_offers_holds(ada, monkeypatch):
    monkeypatch.setattr("collection.trading.trades.MAX_OPEN_OFFERS", 1)
    offer = asks(ada, "trades/", {"to": "bo", "gives": {"001": 1}})
    assert twice(offer, before="INTO collections_trade") == ["ok", "too_many_offers"]


def test_an_offer_is_accepted_or_withdrawn_but_not_both(ada, bo):
    trade = ada.post("trades/", {"to": "bo", "gives": {"001": 1}})["id"]
    accept, withdraw = asks(bo, f"trades/{trade}/accept/"), asks(ada, f"trades/{trade}/decline/")
    assert interrupted(accept, withdraw, before="UPDATE collections_trade") == ["ok", "offer_closed"]


def test_a_card_is_received_once(ada, bo):
    gift(ada, bo)()
    received = asks(bo, "collections/bo/deliveries/", {"from": "ada", "number": "001"})
    assert twice(received, before="INTO collections_handedover") == ["ok", "nothing_due"]


def test_a_claim_does_not_take_a_card_that_is_being_staked(shop, olive, ada, bo, cy):
    User.objects.filter(username="olive").update(is_staff=True)
    bo.enter({"087": 1})
    claim = cy.post("collections/cy/claims/", {"number": "087"})["id"]
    uphold = asks(olive, f"claims/{claim}/settle/", {"uphold": True, "reason": "Seen."})
    assert interrupted(agrees_wager(shop, olive, ada, bo, "087"), uphold, before=HOLDING) == ["ok", "card_staked"]


def test_an_account_does_not_close_under_a_wager(shop, olive, ada, bo):
    agree = agrees_wager(shop, olive, ada, bo, "059")
    assert interrupted(agree, closes_account(ada), before=HOLDING) == ["ok", "card_staked"]


def test_two_administrators_do_not_both_leave(shop):
    others = shop.people("root", "admin")
    User.objects.filter(username__in=map(str, others)).update(is_staff=True)
    assert interrupted(*map(closes_account, others), before="UPDATE accounts_user") == ["ok", "last_administrator"]


def test_an_offer_does_not_outlive_the_account_that_it_is_made_to(ada, bo):
    offer = asks(bo, "trades/", {"to": "ada", "gives": {"001": 1}})
    assert interrupted(offer, closes_account(ada), before="INTO collections_trade") == ["ok", "ok"]
    assert [trade["status"] for trade in bo.get("trades/")["results"]] == ["declined"]


def test_values_typed_in_together_are_all_kept(shop):
    olive = shop.person("olive")
    olive.post("editions/", form={"slug": "printed", "game": "plantalea", "file": b"number,light\n001,50\n"})
    fills = [asks(olive, "editions/printed/values/", form={"file": b"number,light\n%d,60\n" % n}) for n in (2, 3)]
    assert interrupted(*fills, before="UPDATE collections_edition") == ["ok", "ok"]
    assert Edition.objects.get(slug="printed").revision == 3


def test_two_results_of_one_player_both_count(shop, olive, ada, bo, cy):
    interrupted(settles(shop, olive, ada, bo), settles(shop, olive, ada, cy), before=CYCLE)
    assert ada.rounds_played() == 4


def test_a_result_entered_in_bulk_counts_beside_another(shop, olive, ada, bo, cy):
    enter, slips = settles(shop, olive, ada, bo), {shop.match(olive, ada, cy): Slip(wins={"ada": 1, "cy": 0})}
    in_bulk = transaction.atomic(lambda: slips_settle(actor=actor_for(player_named("olive")), slips=slips))
    assert interrupted(enter, in_bulk, before=CYCLE) == ["ok", None]
    assert ada.rounds_played() == 3


def test_calling_a_match_off_takes_back_a_result_that_is_being_entered(shop, olive, ada, bo):
    """Called directly, since every request that gets there holds its matches already."""
    match, actor = shop.match(olive, ada, bo), actor_for(player_named("olive"))
    enter = asks(olive, f"matches/{match}/result/", {"wins": {"ada": 1, "bo": 0}})
    call_off = transaction.atomic(lambda: matches_call_off(actor=actor, match_ids=[match], reason="A test."))
    assert interrupted(enter, call_off, before=COMMIT) == ["ok", None]
    assert (ada.match(match)["status"], ada.rounds_played()) == ("void", 0)


def test_an_outage_does_not_move_the_deadline_of_a_match_that_is_being_reported(shop):
    with clock_at() as move_clock:
        club = Club(shop, move_clock)
        club.start({"unplayed": "both_lose"})
        due = club.due("ada")
        report = asks(club.ada, f"matches/{club.match('ada')}/result/", {"wins": {"ada": 1, "di": 0}})
        move_clock("2027-03-02T09:30")
        assert interrupted(report, uptime_beat, before=COMMIT) == ["ok", None]
        assert club.due("ada") == due < club.due("bo")


def test_silence_does_not_confirm_what_is_being_disputed(shop, olive, ada, bo):
    ada.slip(match := shop.match(olive, ada, bo), {ada: 1, bo: 0})
    Match.objects.update(confirm_by=timezone.now())
    dispute = asks(bo, f"matches/{match}/dispute/", {"reason": "No."})
    assert interrupted(dispute, matches_confirm_silent, before=COMMIT) == ["ok", 1]
    assert ada.match(match)["status"] == "disputed"


def test_a_log_does_not_revive_a_match_that_is_being_made_void(shop, olive, ada, bo):
    ada.send(match := shop.match(olive, ada, bo), win(ada, bo))
    void = asks(olive, f"matches/{match}/void/", {"reason": "A mistake."})
    assert interrupted(void, logs_replay_batch, before=COMMIT) == ["ok", 1]
    assert ada.match(match)["status"] == "void"


def test_a_reset_is_not_lost_under_a_result(shop, olive, ada, bo):
    reset = asks(olive, "collections/ada/resets/", {"league": "spring"})
    assert interrupted(settles(shop, olive, ada, bo), reset, before=CYCLE) == ["ok", "ok"]
    assert ada.rounds_played() == 0


def test_a_fresh_cycle_is_not_lost_under_a_result(shop, olive, ada, bo):
    night = Night(shop, olive, [ada, bo], fresh_cycles=True)
    publish = asks(olive, f"events/{night.id}/rounds/", {"publish": True})
    assert interrupted(settles(shop, olive, ada, bo), publish, before=CYCLE) == ["ok", "ok"]
    assert ada.rounds_played() == 0


def test_a_late_rest_is_not_lost_under_its_receivers_result(shop, olive, ada, bo, cy):
    late = shop.match(olive, ada, cy)
    gift(ada, bo)()
    olive.slip(late, {ada: 1, cy: 0}, plants={"ada": [plants(0)]})
    assert interrupted(settles(shop, olive, bo, cy), rests_follow, before=CYCLE) == ["ok", None]
    assert (bo.resting(), bo.rounds_played()) == (["001"], 2)


def test_a_preview_that_reaches_a_third_player_does_not_deadlock_with_them(shop, olive, ada, bo, cy):
    match = shop.match(olive, cy, bo)
    olive.slip(match, {cy: 1, bo: 0}, plants={"cy": [plants(0)]})
    gift(cy, ada)()
    preview = asks(olive, f"matches/{match}/void/preview/", {"reason": "Misread."})
    assert interrupted(preview, gift(ada, cy, "010"), before="UPDATE matches_result") == ["ok", "ok"]


def test_a_result_follows_a_guest_who_is_being_merged(shop, olive, ada, bo):
    guest = olive.post("leagues/spring/guests/", {"name": "Sam"})["player"]
    merge = asks(olive, f"leagues/spring/guests/{guest}/merge/", {"into": "bo"})
    assert interrupted(settles(shop, olive, guest, ada), merge, before="INTO matches_result") == ["ok", "ok"]
    assert shop.points(olive)["bo"] == 6


def test_whoever_waited_for_a_guest_holds_the_account_that_took_their_seat(shop, olive, ada, bo):
    guest = olive.post("leagues/spring/guests/", {"name": "Sam"})["player"]
    match = shop.match(olive, guest, ada)

    @transaction.atomic
    def held():
        cases_lock([match])
        with connection.cursor() as cursor:
            cursor.execute("SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()")
            return {stripe for (stripe,) in cursor.fetchall()}

    merge = asks(olive, f"leagues/spring/guests/{guest}/merge/", {"into": "bo"})
    assert player_named("bo").pk % STRIPES in interrupted(merge, held, before=COMMIT)[1]


def test_a_preview_shows_only_what_its_own_change_would_do(shop, olive, ada, bo):
    guest = olive.post("leagues/spring/guests/", {"name": "Sam"})["player"]
    olive.slip(shop.match(olive, ada, bo), {ada: 1, bo: 0})

    def preview():
        return olive.post(f"leagues/spring/guests/{guest}/merge/", {"into": "cy", "dry_run": True})

    award = {"player": "bo", "kind": "points", "points": 9, "reason": "A prize."}
    assert interrupted(asks(olive, "leagues/spring/adjustments/", award), preview, before=COMMIT) == ["ok", preview()]


def test_a_guest_is_claimed_while_the_account_joins(shop, olive):
    sam, guest = shop.person("sam"), olive.post("leagues/spring/guests/", {"name": "Sam"})["player"]
    claim = asks(sam, "me/claims/", {"code": olive.post(f"leagues/spring/guests/{guest}/link/")["code"]})
    assert interrupted(asks(sam, "leagues/spring/members/"), claim, before="INTO leagues_member") == ["ok", "ok"]


def test_an_events_last_place_is_taken_once(shop, olive, ada, bo, cy):
    night = Night(shop, olive, [cy], cap=2)
    interrupted(*(asks(each, f"events/{night.id}/entries/") for each in (ada, bo)), before="INTO leagues_entry")
    assert night.statuses() == {"cy": "registered", "ada": "registered", "bo": "waiting"}


def test_a_player_who_closes_their_account_while_being_admitted_is_dropped(shop, olive, ada):
    admit = asks(olive, f"events/{(night := Night(shop, olive)).id}/admissions/", {"players": ["ada"]})
    assert interrupted(admit, closes_account(ada), before="INTO leagues_entry") == ["ok", "ok"]
    assert night.statuses() == {"ada": "dropped"}


def test_a_worker_passes_over_a_log_that_another_has(shop, olive, ada, bo):
    ada.send(shop.match(olive, ada, bo), win(ada, bo))
    assert twice(logs_replay_batch, before="UPDATE matches_report") == [1, 0]


def test_a_worker_passes_over_a_table_that_another_has(spring):
    assert twice(tables_rerank, before="UPDATE leagues_table") == [1, 0]


def test_an_event_is_not_deleted_under_its_table(shop, olive, ada, bo):
    delete = asks(olive, f"events/{Night(shop, olive, [ada, bo]).id}/", method="DELETE")
    assert interrupted(tables_rerank, delete, before="INTO leagues_eventtable") == [1, "ok"]


def test_a_bracket_is_mended_once_by_the_worker_or_a_ruling(shop, olive, ada, bo, cy):
    night = Night(shop, olive, [ada, bo, cy], format="single_elimination")
    night.seed(ada, bo, cy)
    night.at_table(semi := table_of(night.pair(), bo), "provisional", wins={"bo": 1, "cy": 0})
    night.pair()
    for player in (bo, cy):
        player.slip(semi["match"], {bo: 0, cy: 1})
    rule = asks(olive, f"events/{night.id}/bracket/ruling/", {"later_matches": "void", "reason": "Cy won."})
    assert interrupted(tables_rerank, rule, before="UPDATE leagues_pairing") == [1, "nothing_to_rule"]


def test_a_new_site_gets_one_owner(shop):
    path = setup_path()
    Client().get(path)  # This stores the sample editions, which would make the second wait without any lock.

    def set_up(name):
        fields = {"league_name": name, "edition": "sample", "style": "nights", "time_zone": "UTC", "name": name}
        return lambda: Client().post(path, {**fields, "username": name, "password": PASSWORD}).status_code

    assert interrupted(set_up("ada"), set_up("bo"), before="INTO accounts_user") == [302, 400]
    assert [user.username for user in User.objects.all()] == ["ada"]


def test_servers_that_start_together_migrate_in_turn(database, monkeypatch):
    steps = []

    def migrate(*_, **__):
        steps.append("began")
        with connection.cursor() as cursor:
            cursor.execute("SELECT 'migrating'")
        steps.append("ended")

    monkeypatch.setattr(startup, "call_command", migrate)
    twice(startup.migrate, before="'migrating'")
    assert steps == ["began", "ended", "began", "ended"]
