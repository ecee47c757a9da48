"""Every route against every role."""

import re

import pytest

import plantleague.api.routes  # noqa: F401
from plantleague.api.operations import OPERATIONS
from tests.support.logs import win

SIGNED_IN = {"stranger", "member", "sender", "opponent", "organiser", "owner"}
MEMBERS = SIGNED_IN - {"stranger"}
ORGANISERS = {"organiser", "owner"}
PLAYERS = {"sender", "opponent"}
PARTIES = PLAYERS | ORGANISERS

# The collection is the sender's, and so is the log. The owner loaded the edition.
ALLOWED = {
    "create_account": SIGNED_IN | {"anonymous"},
    "create_token": SIGNED_IN | {"anonymous"},
    "revoke_token": SIGNED_IN,
    "read_account": SIGNED_IN,
    "list_editions": SIGNED_IN,
    "load_edition": SIGNED_IN,
    "read_edition": MEMBERS,
    "fill_edition": ORGANISERS,
    "read_collection": {"sender"} | ORGANISERS,
    "import_cards": {"sender"},
    "give_cards": {"sender"},
    "reset_cycle": ORGANISERS,
    "list_ledger": {"sender"},
    "claim_one_of_one": {"sender"},
    "list_claims": set(),
    "list_leagues": SIGNED_IN,
    "create_league": SIGNED_IN,
    "read_league": SIGNED_IN,
    "change_league": ORGANISERS,
    "read_standings": SIGNED_IN,
    "list_members": SIGNED_IN,
    "join_league": SIGNED_IN,
    "change_member": {"owner"},
    "list_matches": SIGNED_IN,
    "create_match": PARTIES,
    "read_match": MEMBERS,
    "accept_challenge": PLAYERS,
    "decline_challenge": PLAYERS,
    "offer_wager": PLAYERS,
    "withdraw_wager": PLAYERS,
    "send_log": PARTIES,
    "send_logs": SIGNED_IN,
    "read_log": PARTIES,
    "export_log": PARTIES,
    "retry_log": PARTIES,
    "confirm_log": PARTIES - {"sender"},
    "dispute_log": PARTIES - {"sender"},
    "enter_result": PARTIES,
    "confirm_match": PARTIES - {"sender"},
    "dispute_match": PARTIES - {"sender"},
    "void_match": PARTIES,
}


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
    # Organising one league gives no rights in another.
    shop.league(people["stranger"], [], "elsewhere")
    match = shop.match(owner, ada, bo, league="spring-league")
    log = shop.replayed(ada, match, win(ada, bo))["id"]
    parts = {"matches": match, "logs": log, "leagues": "spring-league", "editions": "printed"}
    return people | {"anonymous": shop.anonymous}, parts | {"collections": "ada", "members": "ada"}


def test_every_route_is_in_the_table():
    assert sorted(operation.handler.__name__ for operation in OPERATIONS) == sorted(ALLOWED)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.handler.__name__)
def test_a_route_admits_exactly_its_roles(cast, operation, rolled_back):
    people, parts = cast
    path = re.sub(r"(\w+)/<[^>]+>", lambda found: f"{found[1]}/{parts[found[1]]}", operation.path)
    sending = {"form" if "form" in operation.hints else "body": operation.example}
    admitted = set()
    for role, person in people.items():
        with rolled_back():
            status = person.request(operation.method, path, **sending).status_code
        assert status != 404
        if status not in (401, 403):
            admitted.add(role)
    assert admitted == ALLOWED[operation.handler.__name__]


def test_other_members_see_a_result_but_no_logs_and_strangers_list_nothing(cast):
    people, parts = cast
    assert people["member"].match(parts["matches"])["logs"] == []
    assert people["stranger"].get("matches/?player=ada")["results"] == []
    batch = {"logs": [{"match": parts["matches"], "log": win("ada", "bo")}]}
    assert people["member"].post("logs/", batch)["results"][0]["problem"]["status"] == 403
