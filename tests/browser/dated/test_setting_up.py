"""An organiser follows `docs/guides/a-weekly-league.md`, and presses nothing that it does not name."""

from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.tapping import says
from tests.support.browsers import press, sign_in
from tests.support.processes import quick_environment, serving, shop_at

pytestmark = pytest.mark.browser

GUIDE = " ".join((Path(__file__).parents[3] / "docs/guides/a-weekly-league.md").read_text().split())
ZONE = "America/Chicago"


def guided(name):
    assert f"**{name}**" in GUIDE
    return name


def test_an_organiser_sets_up_a_weekly_league_and_its_first_round_opens(tmp_path, device):
    with serving(environment=quick_environment(tmp_path)) as address, shop_at(address) as shop:
        olive, *players = shop.people("olive", "ada", "bo", "cy", "di", "ed", "flo")
        page = device(address, timezone_id=ZONE)
        sign_in(page, "olive")

        def field(label):
            return page.get_by_label(guided(label), exact=True)

        press(page, guided("Start a league"))
        field("League name").fill("Ferns")
        page.get_by_role("group", name=guided("Game and cards")).get_by_role("radio").nth(1).check()
        page.get_by_label(guided("A match a week")).check()
        expect(field("Time zone")).to_have_value(ZONE)
        press(page, guided("Create it"))

        field("Venues").fill("The Fern Shop\nThe library")
        press(page, guided("Save"))
        says(page, "Saved.")
        assert field("Send them this link").input_value().endswith("/leagues/ferns/join/")
        for player in players:
            player.post("leagues/ferns/members/")
        says(page, "6 players so far")

        press(page, guided("Draw divisions"))
        opening = datetime.now(ZoneInfo(ZONE)) - timedelta(minutes=2)
        field("Divisions").fill("2")
        field("Players who go up, and down").fill("1")
        field("First round opens").fill(f"{opening:%Y-%m-%dT%H:%M}")
        field("Holidays").fill(f"{opening + timedelta(days=9):%d %B}")
        expect(field("Rounds open by themselves")).to_be_checked()
        press(page, guided("Preview again"))
        press(page, guided("Draw these divisions"))
        says(page, "The divisions are drawn")

        press(page, guided("To do"))
        expect(page.get_by_text("Nobody has proposed a time.")).to_have_count(2, timeout=45_000)
        expect(page.get_by_text(f"Round 2 opens {opening + timedelta(weeks=2):%a %-d %b}")).to_have_count(2)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert olive.get("leagues/ferns/")["venues"] == ["The Fern Shop", "The library"]
