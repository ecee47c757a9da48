"""Every route against every role."""

import re

import pytest

import plantleague.api.routes  # noqa: F401
from plantleague.api.operations import OPERATIONS
from tests.support.events import Night
from tests.support.logs import win

SIGNED_IN = {"stranger", "member", "sender", "opponent", "judge", "organiser", "owner"}
MEMBERS = SIGNED_IN - {"stranger"}
ORGANISERS = {"organiser", "owner"}
STAFF = ORGANISERS | {"judge"}
PLAYERS = {"sender", "opponent"}
PARTIES = PLAYERS | STAFF

# The collection is the sender's, and so is the log. The owner loaded the edition. The league is private.
RIGHTS = [
    (SIGNED_IN | {"anonymous"}, "create_account create_token"),
    (
        SIGNED_IN,
        """revoke_token read_account change_account list_editions load_edition list_leagues create_league
        list_own_invitations claim_record list_formats list_events list_matches send_logs accept_results
        export_account read_sharing change_sharing list_trades read_register list_player_ratings
        list_tokens revoke_other_token change_password close_account""",
    ),
    (
        MEMBERS,
        """correct_edition offer_trade
        read_edition read_league join_league list_members read_standings read_ratings read_match read_event
        list_entries register list_rounds read_round read_bracket read_schedule read_event_standings list_adjustments
        export_standings export_results export_event_standings export_pairings export_event_results""",
    ),
    (
        PARTIES,
        "create_match send_log read_log export_log retry_log enter_result void_match preview_result preview_void",
    ),
    (PARTIES - {"sender"}, "confirm_log dispute_log confirm_match dispute_match"),
    (PLAYERS, "accept_challenge decline_challenge offer_wager withdraw_wager read_trade decline_trade"),
    ({"opponent"}, "accept_trade"),
    (
        {"sender"},
        """import_cards give_cards list_ledger claim_one_of_one list_imports undo_import read_lists
        change_lists list_partners list_deliveries confirm_delivery""",
    ),
    ({"sender"} | STAFF, "drop_player"),
    ({"sender"} | ORGANISERS, "read_collection read_binder export_collection remove_member withdraw_invitation"),
    (
        STAFF,
        """reset_cycle add_guest rename_guest start_event read_loose_ends close_event reopen_event admit_players
        change_entry drop_no_shows restore_no_shows pair_round discard_round swap_players publish_round undo_round
        set_clock rule_on_bracket set_provisional clear_provisional set_forfeit extend_time give_adjustment
        withdraw_adjustment""",
    ),
    (
        ORGANISERS,
        """fill_edition change_league close_league reopen_league copy_league renew_links list_invitations
        invite_player issue_claim_link merge_guest create_event change_event delete_event copy_event seed_final
        list_audit import_roster import_results""",
    ),
    ({"owner"}, "change_member"),
    # The last takes a key in place of a token, and the others are for site administrators.
    (set(), "list_claims settle_claim read_metrics issue_reset_link export_calendar"),
]
ALLOWED = {name: roles for roles, names in RIGHTS for name in names.split()}


@pytest.fixture
def cast(shop):
    names = {"sender": "ada", "opponent": "bo"}
    people = {role: shop.person(names.get(role, role)) for role in sorted(SIGNED_IN)}
    owner, ada, bo = people["owner"], people["sender"], people["opponent"]
    owner.post("editions/", form={"slug": "printed", "game": "plantalea", "file": b"number,light\n001,5\n"})
    members = [people[role] for role in sorted(MEMBERS)]
    for slug, edition in (("spring-league", "sample"), ("other", "printed")):
        shop.league(owner, members, slug, edition=edition)
        owner.patch(f"leagues/{slug}/members/organiser/", {"role": "organiser"})
        owner.patch(f"leagues/{slug}/members/judge/", {"role": "judge"})
        owner.patch(f"leagues/{slug}/", {"access": "private"})
    # Organising one league gives no rights in another.
    shop.league(people["stranger"], [], "elsewhere")
    night = Night(shop, owner, [ada, bo], league="spring-league")
    [table] = night.pair()["tables"]
    match = table["match"]
    guest = owner.post("leagues/spring-league/guests/", {"name": "Sam"})["player"]
    warning = owner.post("leagues/spring-league/adjustments/", {"player": "bo", "kind": "warning", "reason": "Late."})
    log = shop.replayed(ada, match, win(ada, bo))["id"]
    parts = {"matches": match, "logs": log, "leagues": "spring-league", "editions": "printed"}
    parts |= {"events": night.id, "rounds": 1, "pairings": table["id"], "guests": guest, "adjustments": warning["id"]}
    imported = ada.enter({"012": 1})["id"]
    parts |= {"imports": imported, "trades": ada.post("trades/", {"to": "bo", "gives": {"012": 1}})["id"], "claims": 1}
    parts |= dict.fromkeys(("collections", "members", "invitations", "entries", "players", "tokens"), "ada")
    return people | {"anonymous": shop.anonymous}, parts


def test_every_route_is_in_the_table():
    assert sorted(operation.handler.__name__ for operation in OPERATIONS) == sorted(ALLOWED)


def test_each_route_admits_exactly_its_roles(cast, rolled_back):
    people, parts = cast
    admitted = {name: set() for name in ALLOWED}
    for operation in OPERATIONS:
        path = re.sub(r"(\w+)/<[^>]+>", lambda found: f"{found[1]}/{parts[found[1]]}", operation.path)
        sending = {"form" if "form" in operation.hints else "body": operation.example}
        for role, person in people.items():
            with rolled_back():
                answer = person.request(operation.method, path, **sending)
            assert answer.status_code != 404 or answer.json()["code"] == "unknown_link", path
            if answer.status_code not in (401, 403):
                admitted[operation.handler.__name__].add(role)
    assert admitted == ALLOWED


def test_other_members_see_a_result_but_no_logs_and_strangers_list_nothing(cast):
    people, parts = cast
    assert people["member"].match(parts["matches"])["logs"] == []
    assert people["stranger"].get("matches/?player=ada")["results"] == []
    batch = {"logs": [{"match": parts["matches"], "log": win("ada", "bo")}]}
    assert people["member"].post("logs/", batch)["results"][0]["problem"]["status"] == 403
