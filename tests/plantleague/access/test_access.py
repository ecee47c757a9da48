"""Every route and every page against every role."""

import pytest
from django.contrib.messages import ERROR, get_messages
from django.urls import get_resolver

import plantleague.urls  # noqa: F401
from accounts.passwords import reset_link_issue
from accounts.players import player_named
from plantleague.access.permissions import table_key
from plantleague.api.routes import OPERATIONS
from plantleague.mail.codes import UNSUBSCRIBING
from plantleague.mail.models import Mailbox
from plantleague.web.urls import PAGES
from tests.plantleague.access.rights import NEED_NO_RIGHT, PAGES_AND_BUTTONS, PUBLIC, ROUTES
from tests.support.cast import MEMBERS, SECRETS, Cast
from tests.support.logs import win
from tests.support.visitors import Visitor

pytestmark = pytest.mark.slow


def allowed(table):
    return {name: roles for roles, names in table for name in names.split()}


def addresses(patterns, before=""):
    for each in patterns:
        here = before + str(each.pattern)
        yield from addresses(each.url_patterns, here) if hasattr(each, "url_patterns") else [here]


def given_away(role, said):
    """What a refusal tells an outsider about the private league."""
    return [] if role in MEMBERS else [secret for secret in SECRETS if secret in said]


@pytest.fixture
def cast(shop):
    return Cast(shop)


@pytest.fixture
def leaks():
    return []


@pytest.fixture
def visit(cast, rolled_back, leaks):
    """The roles that a page lets in, by each of its methods. What it should not have said is added to `leaks`."""
    ada, owner, parts = cast.people["sender"], cast.people["owner"], cast.parts
    visitors = {role: Visitor(person if person.token else None) for role, person in cast.people.items()}
    own_parts = {
        "binder_shared": {"key": ada.patch("me/sharing/", {"link": True})["link"].split("/")[-2]},
        "reset_password": {"code": reset_link_issue(actor=None, player=player_named("ada"))},
        "mail_unsubscribe": {"code": UNSUBSCRIBING.make(Mailbox.objects.create(player=player_named("ada")))},
        "claim_guest": owner.post(f"leagues/spring-league/guests/{parts['guests']}/link/"),
        "table_code": {"id": parts["matches"], "key": table_key(parts["matches"])},
        "extend_round": {"number": 1},
        "member_claim_link": {"player": parts["guests"]},
        "member_bring_back": {"player": parts["guests"]},
        "edition_adopt": {"slug": "sample", "league": parts["leagues"]},
    }
    usual = {"number": "012", "kind": "csv", "name": "standings", "code": "guessed", "signed": "guessed"}
    sent = {"round": 1, "players": ["ada", "bo"], "action": "pause", "match_ids": parts["matches"], "player": "ada"}
    sent |= {"league": parts["leagues"], "giver": "bo", "number": "012", "mine": "012", "theirs": "087"}

    def lets_in(role, page, method):
        path = "/" + cast.address(page.path, **usual | own_parts.get(page.view.__name__, {}))
        client = visitors[role].client
        cookies = dict(client.cookies)  # Signing out or in must not outlast this request.
        with rolled_back():
            answer = client.get(path) if method == "GET" else client.post(path, sent)
        client.cookies.update(cookies)
        refusals = [each.message for each in get_messages(answer.wsgi_request) if each.level == ERROR]
        if answer.status_code >= 400:
            refusals.append(answer.text)
        leaks.extend((role, path, secret) for secret in given_away(role, " ".join(refusals)))
        if answer.status_code == 404:
            assert page.view.__name__ in ("first_run", "phone_check", "backup_download", "match_sent", "demo_home"), (
                path
            )
        unknown_link = answer.status_code == 404 and "guessed" in path
        return not (
            answer.status_code in (401, 403) or unknown_link or answer.get("Location", "").startswith("/sign-in/")
        )

    def admitted(page):
        methods = [method for method in page.methods if method != "HEAD"]
        return [{role for role in visitors if lets_in(role, page, method)} for method in methods]

    return admitted


def test_every_address_is_in_a_table():
    assert sorted(operation.handler.__name__ for operation in OPERATIONS) == sorted(allowed(ROUTES))
    assert sorted(page.view.__name__ for page in PAGES) == sorted(allowed(PAGES_AND_BUTTONS))
    declared = {*(f"api/v1/{each.path}" for each in OPERATIONS), *(page.path for page in PAGES), *NEED_NO_RIGHT}
    assert set(addresses(get_resolver().url_patterns)) == declared


def test_each_route_admits_exactly_its_roles(cast, rolled_back):
    admitted = {name: set() for name in allowed(ROUTES)}
    for operation in OPERATIONS:
        path = cast.address(operation.path)
        sending = {"form" if "form" in operation.hints else "body": operation.example}
        for role, person in cast.people.items():
            with rolled_back():
                answer = person.request(operation.method, path, **sending)
            assert answer.status_code != 404 or answer.json()["code"] == "unknown_link", path
            if answer.status_code >= 400:
                assert given_away(role, answer.text) == [], (role, path)
            if answer.status_code not in (401, 403):
                admitted[operation.handler.__name__].add(role)
    assert admitted == allowed(ROUTES)


def test_each_page_admits_exactly_its_roles_to_look_and_to_send(visit, leaks):
    rights = allowed(PAGES_AND_BUTTONS)
    found = {page.view.__name__: visit(page) for page in PAGES}
    wrong = {name: differing for name, each in found.items() if any(differing := [r ^ rights[name] for r in each])}
    assert (wrong, leaks) == ({}, [])


def test_a_public_league_opens_only_its_tables_and_results_to_strangers(cast):
    cast.people["owner"].patch("leagues/spring-league/", {"public": True})
    pages = [
        page
        for page in PAGES
        if "GET" in page.methods and page.path.startswith(("leagues", "events", "matches", "logs", "pairings"))
    ]
    for visitor in (Visitor(), Visitor(cast.people["stranger"]), Visitor(cast.people["removed_organiser"])):
        statuses = {
            page: visitor.client.get("/" + cast.address(page.path, name="standings")).status_code for page in pages
        }
        opened = {page.view.__name__ for page, status in statuses.items() if status == 200}
        assert opened == {*PUBLIC.split(), "league_join", "event_join", "league_embed", "event_embed"}


def test_other_members_see_a_result_but_no_logs_and_strangers_list_nothing(cast):
    people, match = cast.people, cast.parts["matches"]
    assert people["member"].match(match)["logs"] == []
    assert people["stranger"].get("matches/?player=ada")["results"] == []
    batch = {"logs": [{"match": match, "log": win("ada", "bo")}]}
    assert people["member"].post("logs/", batch)["results"][0]["problem"]["status"] == 403
