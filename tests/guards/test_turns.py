"""A request that arrives as another is about to commit must fare exactly as if it had come afterwards.

Each row is a scene, two requests, and the second's answer. It is played twice: in turn, and overlapping.
"""

import json
from collections import Counter

import pytest
from django.apps import apps
from django.db.models import BooleanField, IntegerField

from accounts.models import AuditEntry
from matches.reports.pending_logs import logs_replay_batch
from tests.collection.editions.printed_league import BLANK_FILE, scores
from tests.guards.asking import asks
from tests.support.events import Night, table_of
from tests.support.logs import plants, win
from tests.support.races import COMMIT, interrupted

pytestmark = [pytest.mark.postgres, pytest.mark.slow]


def league(shop, spring):
    olive = spring.olive
    spring.di = shop.person("di")
    return {
        "code": olive.patch("leagues/spring/", {"access": "invite_link"})["invite_code"],
        "guest": olive.post("leagues/spring/guests/", {"name": "Sam"})["player"],
        "adjustment": olive.post("leagues/spring/adjustments/", WARNING)["id"],
    }


def guest_removed(shop, spring):
    parts = league(shop, spring)
    spring.olive.delete(f"{LEAGUE}members/{parts['guest']}/")
    return parts


def guest_merged(shop, spring):
    guest = league(shop, spring)["guest"]
    return {"merge": spring.olive.post(f"{LEAGUE}guests/{guest}/merge/", {"into": "bo"})["id"]}


def planned(shop, spring, **settings):
    spring.night = Night(shop, spring.olive, ["ada", "bo", "cy"], **settings)
    return {"event": spring.night.id}


def previewed(shop, spring):
    parts = planned(shop, spring)
    spring.night.pair(publish=False)
    return parts


def paired(shop, spring):
    parts = planned(shop, spring)
    table = table_of(spring.night.pair(["ada", "bo"], ["cy"]), "ada")
    return parts | {"table": table["id"], "match": table["match"]}


def came_late(shop, spring):
    spring.night = Night(shop, spring.olive, ["ada", "bo"])
    spring.night.pair()
    spring.olive.post(f"{LEAGUE}members/")
    spring.night.admit("cy", "olive")
    return {"event": spring.night.id}


def table_added(shop, spring):
    return came_late(shop, spring) | {"table": spring.night.post("rounds/1/tables/", players=["cy", "olive"])["id"]}


def scoring_changed(shop, spring):
    parts = paired(shop, spring)
    spring.olive.patch(LEAGUE, {"scoring": {"win": 5}})
    return parts


def open_play(shop, spring):
    parts = planned(shop, spring, format="open")
    spring.night.post("start/")
    return parts


def closed(shop, spring):
    parts = open_play(shop, spring)
    spring.night.post("close/")
    return parts


def semi_final_played(shop, spring):
    parts = planned(shop, spring, format="single_elimination")
    spring.night.seed("ada", "bo", "cy")
    return parts | {"match": table_of(spring.night.play(), "bo")["match"]}


def challenged(shop, spring):
    return {"match": shop.match(spring.ada, "ada", "bo")}


def wager_offered(shop, spring):
    match = shop.match(spring.olive, "ada", "bo")
    spring.ada.post(f"matches/{match}/wager/", CARDS)
    return {"match": match}


def reported(shop, spring):
    spring.olive.patch("leagues/spring/", {"confirm_at_next_event": True})
    match = shop.match(spring.olive, "ada", "bo")
    log = spring.ada.send(match, win("ada", "bo"))
    logs_replay_batch()
    return planned(shop, spring, format="open") | {"match": match, "log": log}


def disputed(shop, spring):
    parts = reported(shop, spring)
    spring.bo.post(f"matches/{parts['match']}/dispute/", BECAUSE)
    return parts


def void_asked(shop, spring):
    match = shop.match(spring.olive, "ada", "bo")
    spring.ada.post(f"matches/{match}/void/", BECAUSE)
    return {"match": match}


def season_played(shop, spring):
    spring.olive.slip(shop.match(spring.olive, "ada", "bo"), {"ada": 1, "bo": 0})
    return planned(shop, spring)


def settled(shop, spring):
    match = shop.match(spring.olive, "ada", "bo")
    spring.olive.slip(match, {"ada": 1, "bo": 0})
    return {"match": match}


def printed(shop, spring):
    spring.olive.post("editions/", form={"slug": "printed", "game": "plantalea", "file": BLANK_FILE})
    spring.olive.patch(LEAGUE, {"edition": "printed"})
    return {}


def proposed(shop, spring):
    printed(shop, spring)
    spring.bo.post(f"{LEAGUE}proposals/", FERN)
    return {"proposal": spring.olive.get(f"{LEAGUE}values/")["ready"][0]}


def edition_borrowed(shop, spring):
    printed(shop, spring)
    shop.league(spring.ada, [], "kitchen", edition="printed")
    return {}


def lineup_saved(shop, spring):
    return {"lineup": spring.ada.post("lineups/", {"plants": plants(0)})["id"]}


BECAUSE, CARDS = {"reason": "Because."}, {"cards": {"ada": "060", "bo": "059"}}
WARNING, ADA_WINS = {"player": "ada", "kind": "warning", **BECAUSE}, {"wins": {"ada": 1, "bo": 0}}
PAST = {"file": b"round,player,opponent,wins,losses\n1,ada,bo,1,0\n", "name": "Week 0", "starts_at": "2020-03-16"}
FERN, SHOWN = {"number": "001", "values": scores(50)}, {"proposals": ["<proposal>"]}

LEAGUE, EVENT, MATCH = "leagues/spring/", "events/<event>/", "matches/<match>/"
CLOSE_LEAGUE, REMOVE_BO = (f"olive POST {LEAGUE}close/",), (f"olive DELETE {LEAGUE}members/bo/",)
START, CLOSE, DELETE = (f"olive POST {EVENT}start/",), (f"olive POST {EVENT}close/",), (f"olive DELETE {EVENT}",)
PAIR, UNDO = (f"olive POST {EVENT}rounds/", {"publish": True}), (f"olive POST {EVENT}rounds/1/undo/",)
VOID, DISPUTE = (f"olive POST {MATCH}void/", BECAUSE), (f"bo POST {MATCH}dispute/", BECAUSE)
FORFEIT = ("olive POST pairings/<table>/forfeit/", {"players": ["bo"], **BECAUSE})
DELETE_LEAGUE, STRIKE = (f"olive DELETE {LEAGUE}",), (f"olive POST {EVENT}strike/", BECAUSE)
DECIDE, PROPOSE = (f"olive POST {LEAGUE}values/", FERN), (f"bo POST {LEAGUE}proposals/", FERN)
ACCEPT, DELETE_LINEUP = (f"olive POST {LEAGUE}values/accept/", SHOWN), ("ada DELETE lineups/<lineup>/",)
COPY = (f"olive POST {LEAGUE}copy/", {"slug": "autumn", "name": "Autumn"})
AGAIN = None

TURNS = [
    (league, (f"olive PATCH {LEAGUE}", {"max_meetings": 2}), AGAIN, "ok"),
    (league, CLOSE_LEAGUE, AGAIN, "ok"),
    (league, (f"olive POST {LEAGUE}links/",), (f"di POST {LEAGUE}members/", {"code": "<code>"}), "not_invited"),
    (league, CLOSE_LEAGUE, (f"olive POST {LEAGUE}guests/", {"name": "Kim"}), "league_closed"),
    (league, CLOSE_LEAGUE, (f"olive POST {LEAGUE}invitations/", {"player": "di"}), "league_closed"),
    (league, CLOSE_LEAGUE, ("olive POST events/", {"league": "spring", "name": "Week 1"}), "league_closed"),
    (league, CLOSE_LEAGUE, ("olive POST matches/", {"league": "spring", "players": ["ada", "bo"]}), "league_closed"),
    (league, REMOVE_BO, (f"olive PATCH {LEAGUE}members/bo/", {"fixed_table": 1}), "not_a_member"),
    (league, REMOVE_BO, (f"olive POST {LEAGUE}adjustments/", WARNING | {"player": "bo"}), "not_a_member"),
    (league, (f"olive POST {LEAGUE}adjustments/<adjustment>/withdraw/", BECAUSE), AGAIN, "ok"),
    (league, (f"olive POST {LEAGUE}guests/<guest>/merge/", {"into": "bo"}), AGAIN, "not_a_member"),
    (league, (f"olive FORM {LEAGUE}roster/", {"file": b"name\nKim\n"}), AGAIN, "ok"),
    (league, (f"olive FORM {LEAGUE}past-results/", PAST), AGAIN, "already_imported"),
    (league, (f"olive POST {LEAGUE}guests/", {"name": "Kim"}), DELETE_LEAGUE, "ok"),
    (league, DELETE_LEAGUE, (f"olive POST {LEAGUE}guests/", {"name": "Kim"}), "unknown_league"),
    (league, (f"olive POST {LEAGUE}archive/",), AGAIN, "ok"),
    (league, (f"olive PATCH {LEAGUE}", {"max_meetings": 2}), COPY, "ok"),
    (guest_removed, CLOSE_LEAGUE, (f"olive POST {LEAGUE}guests/<guest>/return/",), "league_closed"),
    (guest_merged, (f"olive POST {LEAGUE}merges/<merge>/undo/",), AGAIN, "unknown_merge"),
    (planned, PAIR, STRIKE, "ok"),
    (planned, DELETE, (f"olive POST {LEAGUE}adjustments/", WARNING | {"event": "<event>"}), "unknown_event"),
    (planned, DELETE, (f"ada POST {EVENT}entries/",), "unknown_event"),
    (planned, START, (f"olive PATCH {EVENT}", {"name": "Week 2"}), "ok"),
    (planned, (f"olive POST {EVENT}copy/",), AGAIN, "ok"),
    (planned, (f"ada POST {EVENT}entries/ada/drop/",), (f"olive PATCH {EVENT}entries/ada/", {"paid": True}), "ok"),
    (planned, (f"olive POST {EVENT}no-shows/",), (f"olive DELETE {EVENT}no-shows/",), "ok"),
    (planned, (f"olive POST {EVENT}rounds/", {"number": 1}), AGAIN, "ok"),
    (season_played, START, (f"olive POST {EVENT}seed/", {"size": 2}), "event_started"),
    (previewed, (f"olive POST {EVENT}rounds/1/publish/",), AGAIN, "ok"),
    (paired, UNDO, (f"olive POST {EVENT}rounds/1/clock/", {"action": "start", "minutes": 40}), "not_published"),
    (paired, UNDO, ("olive POST pairings/<table>/extension/", {"minutes": 5}), "not_published"),
    (paired, UNDO, ("olive POST pairings/<table>/provisional/", ADA_WINS), "not_published"),
    (paired, UNDO, ("olive POST pairings/<table>/featured/",), "not_published"),
    (paired, UNDO, FORFEIT, "not_published"),
    (paired, (f"olive DELETE {EVENT}rounds/1/",), AGAIN, "unknown_round"),
    (paired, CLOSE, (f"olive POST {EVENT}rounds/1/swap/", {"players": ["bo", "cy"]}), "event_closed"),
    (paired, (f"ada POST {MATCH}result/", ADA_WINS), UNDO, "tables_reported"),
    (paired, (f"olive POST {MATCH}result/", ADA_WINS), FORFEIT, "ok"),
    (paired, (f"ada POST {MATCH}result/", ADA_WINS), DELETE_LEAGUE, "league_played"),
    (paired, STRIKE, (f"ada POST {MATCH}result/", ADA_WINS), "match_void"),
    (came_late, (f"olive POST {EVENT}rounds/1/tables/", {"players": ["cy", "olive"]}), AGAIN, "already_seated"),
    (table_added, ("olive POST pairings/<table>/remove/",), AGAIN, "unknown_pairing"),
    (scoring_changed, (f"olive POST {EVENT}rescore/",), AGAIN, "ok"),
    (scoring_changed, (f"olive POST {LEAGUE}rescore/",), AGAIN, "ok"),
    (open_play, CLOSE, ("olive POST matches/", {"event": "<event>", "players": ["ada", "bo"]}), "event_not_running"),
    (open_play, CLOSE, (f"olive POST {EVENT}admissions/", {"players": ["ada"]}), "event_closed"),
    (closed, (f"olive POST {EVENT}reopen/",), AGAIN, "ok"),
    (semi_final_played, PAIR, (f"olive POST {MATCH}result/", {"wins": {"bo": 0, "cy": 1}, **BECAUSE}), "ok"),
    (challenged, (f"ada POST {MATCH}decline/",), (f"bo POST {MATCH}accept/",), "match_void"),
    (wager_offered, (f"bo POST {MATCH}wager/", CARDS), (f"ada DELETE {MATCH}wager/",), "wager_fixed"),
    (reported, VOID, (f"bo POST {MATCH}logs/", win("ada", "bo")), "match_void"),
    (reported, VOID, (f"bo POST {MATCH}confirm/",), "match_void"),
    (reported, VOID, ("bo POST logs/<log>/confirm/",), "match_void"),
    (reported, VOID, ("bo POST logs/<log>/dispute/", BECAUSE), "match_void"),
    (reported, DISPUTE, ("olive POST results/accept/", {"matches": ["<match>"]}), "ok"),
    (reported, DISPUTE, START, "ok"),
    (disputed, VOID, (f"bo DELETE {MATCH}dispute/",), "match_void"),
    (void_asked, (f"bo POST {MATCH}void/", BECAUSE), (f"ada DELETE {MATCH}void/",), "match_void"),
    (void_asked, (f"ada DELETE {MATCH}void/",), (f"bo POST {MATCH}void/", BECAUSE), "ok"),
    (settled, VOID, (f"ada POST {MATCH}plants/", {"plants": {"ada": [plants(0)]}}), "match_void"),
    (printed, DECIDE, (f"olive POST {LEAGUE}values/", FERN | {"values": scores(55)}), "value_differs"),
    (printed, DECIDE, PROPOSE, "ok"),
    (printed, REMOVE_BO, PROPOSE, "not_a_member"),
    (proposed, ACCEPT, (f"olive POST {LEAGUE}values/decline/", SHOWN), "ok"),
    (proposed, ACCEPT, (f"bo POST {LEAGUE}proposals/withdraw/", {"number": "001"}), "proposal_accepted"),
    (edition_borrowed, ("ada POST leagues/kitchen/values/copy/",), AGAIN, "edition_is_own"),
    (lineup_saved, ("ada POST lineups/", {"name": "Ferns", "plants": plants(1)}), AGAIN, "name_taken"),
    (lineup_saved, DELETE_LINEUP, ("ada PATCH lineups/<lineup>/", {"name": "Ferns"}), "unknown_lineup"),
    (lineup_saved, ("ada PUT lineups/plan/", {"league": "spring"}), AGAIN, "ok"),
]


def request_in(spring, parts, line, body=None):
    """`<name>` stands for one of the scene's parts, in the path or as a value in the body."""
    for name, value in parts.items():
        line = line.replace(f"<{name}>", str(value))
    person, method, path = line.split()
    if method == "FORM":
        return asks(getattr(spring, person), path, form=body)
    text = json.dumps(body or {})
    for name, value in parts.items():
        text = text.replace(f'"<{name}>"', json.dumps(value))
    return asks(getattr(spring, person), path, text.encode(), method=method)


def stored():
    """What is in the database, without the ids, times and codes that differ from one playing to the next."""
    rows = Counter(AuditEntry.objects.values_list("action"))
    for model in (
        each for app in ("collections", "matches", "leagues") for each in apps.get_app_config(app).get_models()
    ):
        if steady := [field.name for field in model._meta.fields if _is_steady(field)]:
            rows.update((model.__name__, *row) for row in model.objects.values_list(*steady))
    return rows


def _is_steady(field):
    plain = isinstance(field, BooleanField | IntegerField) or field.choices
    return plain and not field.primary_key and not field.name.endswith(("_id", "seed", "event"))


@pytest.mark.parametrize(
    ("scene", "first", "second", "answer"),
    TURNS,
    ids=[f"{first[0]}, {second[0] if second else 'again'}" for _, first, second, _ in TURNS],
)
def test_overlapping_requests_take_turns(shop, spring, rolled_back, scene, first, second, answer):
    parts = scene(shop, spring)
    requests = [request_in(spring, parts, *each) for each in (first, second or first)]
    with rolled_back():
        assert [request() for request in requests] == ["ok", answer]
        in_turn = stored()
    assert interrupted(*requests, before=COMMIT) == ["ok", answer]
    assert stored() == in_turn
