"""A demo says what it is, and lets anyone in with a tap. No other installation does."""

import pytest
from django.contrib.auth import get_user

from accounts.services import account_create
from plantleague.handlers.account.demo import ORGANISER, PASSWORD
from plantleague.practice.games import MAX_OPEN
from tests.support.events import Night
from tests.support.visitors import Visitor, words


def tap(person):
    """The status of the answer, and who is then signed in."""
    visitor = Visitor()
    answer = visitor.post("/demo/", person=person)
    return answer.status_code, get_user(visitor.client).username


@pytest.mark.parametrize("person", ["fern", ORGANISER])
def test_one_tap_signs_in_only_on_a_demo(shop, settings, person):
    account_create(username=person, password=PASSWORD)
    assert tap(person) == (404, "")
    assert 'action="/demo/"' not in Visitor().get("/").text + Visitor().get("/sign-in/").text
    settings.DEMO = True
    assert f'name="person" value="{person}"' in Visitor().get("/").text
    assert tap(person) == (200, person)


def test_the_tap_opens_no_account_with_another_name_or_password(shop, settings):
    settings.DEMO = True
    account_create(username="ada", password=PASSWORD)
    shop.person(ORGANISER)
    assert (tap("ada"), tap(ORGANISER), tap("fern")) == ((400, ""), (409, ""), (409, ""))


def test_every_kind_of_page_says_so_on_a_demo_and_on_no_other(shop, settings, olive, ada, bo):
    olive.patch("leagues/spring/", {"public": True})
    event, match, visitor = Night(shop, olive).id, shop.match(olive, ada, bo), Visitor(ada)
    paths = ["/", "/no-such-page/", f"/matches/{match}/score/", f"/matches/{match}/play/"]
    paths += [f"/events/{event}/tv/", f"/events/{event}/print/", "/leagues/spring/embed/"]
    for settings.DEMO in (False, True):
        assert ["demo" in words(visitor.get(path)).lower() for path in paths] == [settings.DEMO] * len(paths)


def test_one_tap_starts_a_game_against_the_computer(shop, settings):
    settings.DEMO = True
    account_create(username="fern", password=PASSWORD)
    paths = [Visitor().post("/demo/", person="fern", practice="yes").request["PATH_INFO"] for _ in range(MAX_OPEN + 1)]
    assert [path == "/practice/" for path in paths] == [False] * MAX_OPEN + [True]
    assert all(path.startswith("/practice/") for path in paths)


def test_either_game_can_be_tried(shop, settings):
    settings.DEMO = True
    account_create(username="fern", password=PASSWORD)
    assert "Plantopia practice, easy" in words(Visitor().post("/demo/", person="fern", practice="plantopia"))
