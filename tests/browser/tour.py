"""A walk over one of every page of the demo."""

import re
from urllib.parse import urlsplit

from tests.browser.dated.touring import weekly_league
from tests.browser.live.touring import live_tables, plantopia_table
from tests.browser.tour_of_changes import Api, changes, objections, opened
from tests.support.browsers import fill, press, sign_in

PASSWORD = "greenhouse-demo"
_FILES = re.compile(r"^/(api|static)/|\.(csv|html|xlsx|txt|json)$|/download/")


def kind_of(url):
    """The same for two pages that differ only in what they are about."""
    path = urlsplit(url).path
    path = re.sub(r"/(people|players|cards|editions|leagues|hello|collections|t/\d+|shared)/[^/]+(?=/)", r"/\1/_", path)
    return re.sub(r"\d+", "_", path)


def crawl(page, start, seen):
    waiting = list(start)
    while waiting:
        url = waiting.pop(0)
        if kind_of(url) in seen or _FILES.search(urlsplit(url).path):
            continue
        seen.add(kind_of(url))
        assert page.goto(url).ok, url
        waiting += page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
        yield kind_of(url)


def tour(page):
    """Leaves the browser on each page in turn, and yields a name for it."""
    yield from (f"anyone {name}" for name in crawl(page, ["/", "/events/6/tv/"], set()))
    page.goto("/no-such-page/")
    yield "anyone lost"
    sign_in(page, "fern", PASSWORD)
    seen = {"/sign-in/", "/sign-up/"}
    yield from (f"player {name}" for name in crawl(page, ["/"], seen))
    yield from _scorers(page)
    yield from _practice(page)
    fern, organiser = Api(page, "fern", PASSWORD), Api(page, "organiser", PASSWORD)
    yield from _practice_review(page, fern)
    claim = yield from _cards(page, fern)
    yield from objections(page, fern, organiser)
    yield from live_tables(page, fern, Api(page, "rowan", PASSWORD))
    yield from plantopia_table(page, fern)
    page.context.clear_cookies()
    sign_in(page, "organiser", PASSWORD)
    seen -= {"/", "/leagues/_/"}
    yield from (f"staff {name}" for name in crawl(page, ["/events/7/desk/", "/", "/leagues/demo/"], seen))
    yield from _states(page)
    yield from changes(page, organiser)
    yield from weekly_league(page, organiser, fern)
    reset = urlsplit(organiser("players/ivy/reset-link/")["link"]).path
    yield from opened(page, {"settling a claim": f"/claims/{claim}/", "a new password": reset})


def _scorers(page):
    page.goto("/")
    page.locator(".next", has_text="round 2").get_by_role("link", name="Keep score").click()
    press(page, "Light")
    yield "scorer plants"
    for _ in range(2):
        page.locator(".numbers button:enabled").first.click()
    yield "scorer reveal"
    press(page, "'s Action")
    yield "scorer action"
    page.goto("/")
    yield "home with a draft"
    page.locator(".next", has_text="round 1").get_by_role("link", name="Keep score").click()
    press(page, "Add a plant")
    yield "pad plants"
    press(page, "Bufftus")
    press(page, "Level 2")
    yield "pad garden"
    page.evaluate("localStorage.clear()")


def _practice(page):
    page.goto("/practice/")
    press(page, "Play the computer")
    page.wait_for_url("**/practice/*/")
    yield "practice"
    page.goto("/practice/")
    yield "practice, with an open game"


def _practice_review(page, fern):
    game = fern("practice/", "GET")["results"][0]["id"]
    fern(f"practice/{game}/play/concede/")
    yield from opened(page, {"review of practice": f"/practice/{game}/review/"})


def _cards(page, fern):
    owned = fern("collections/fern/", "GET")["cards"][0]["number"]
    page.goto("/collections/fern/add/")
    fill(page, typed="012 x2\n071")
    press(page, "Preview")
    page.get_by_text("What would change").wait_for()
    yield "import previewed"
    page.goto("/collections/fern/trades/new/?to=ivy")
    fill(page, gives=owned, takes="012")
    press(page, "Preview")
    page.get_by_role("button", name="Send the offer").wait_for()
    yield "offer previewed"
    paths = {
        "correcting JSON": "/editions/plantopia-classic/correct/",
        "giving": f"/collections/fern/cards/{owned}/give/",
        "claiming a 1-of-1": "/collections/fern/register/087/claim/",
    }
    claim = fern("collections/fern/claims/", number="087")["id"]
    yield from opened(page, paths)
    return claim


def _states(page):
    paths = {
        "tv": "/events/7/tv/",
        "tv of tables": "/events/3/tv/",
        "guest": "/leagues/demo/people/sam~13/",
        "merge": "/leagues/demo/people/sam~13/merge/",
        "settled match": "/matches/30/",
        "bracket": "/events/6/",
        "desk of tables": "/events/3/desk/",
        "replay of gardens": "/logs/1/?step=30",
        "replay of a duel": "/logs/30/?step=2",
    }
    yield from opened(page, paths)
    page.goto("/events/7/desk/")
    press(page, "Rule on table")
    page.get_by_label("'s log").first.check()
    press(page, "Preview")
    yield "ruling without a reason"
    page.get_by_label("Reason").fill("The cards were still on the table.")
    press(page, "Preview")
    yield "ruling previewed"
    page.goto("/leagues/demo/")
    press(page, "Plan next week")
    yield "check-in, empty"
    while page.get_by_role("button", name="is here").count():
        with page.expect_navigation():
            press(page, "is here")
    press(page, "To the desk")
    press(page, "Pair round 1")
    yield "preview"
    press(page, "Settings")
    press(page, "Delete the event")
    page.get_by_role("button", name="Delete the event").click()
    page.get_by_text("is called off").wait_for()
    page.goto("/account/")
    press(page, "Your API tokens")
    press(page, "Make a token")
    yield "secret"
