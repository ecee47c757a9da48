"""Two players in different time zones, from the notice of their pairing to a settled match."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, fill, press, sign_in
from tests.support.events import Night
from tests.support.processes import quick_environment, serving, shop_at

pytestmark = pytest.mark.browser

# Neither changes its clocks, so they are nine hours apart whenever this runs.
LEAGUES_ZONE, BOS_ZONE = "Atlantic/Reykjavik", "Asia/Tokyo"


def test_two_players_agree_a_time_and_settle_their_match(device, tmp_path):
    with serving(environment=quick_environment(tmp_path)) as address, shop_at(address) as shop:
        olive, ada, bo = shop.people("olive", "ada", "bo")
        shop.league(olive, [ada, bo], time_zone=LEAGUES_ZONE, venues=["The Fern Shop"])
        ada.patch("me/", {"contact": "ada_l on chat"})
        adas, bos = device(address, LAPTOP, timezone_id=LEAGUES_ZONE), device(address, timezone_id=BOS_ZONE)
        sign_in(adas, "ada")
        sign_in(bos, "bo")
        Night(shop, olive, [ada, bo], format="round_robin", round_days=7).pair()
        first, second = (datetime.now(ZoneInfo(LEAGUES_ZONE)) + timedelta(days=days) for days in (2, 3))

        expect(adas.locator("#front")).to_contain_text("Play by")
        press(adas, "Propose a time")
        expect(adas.locator("#own-zone")).to_be_hidden()
        press(bos, "Inbox")
        bos.locator("li", has_text="You play ada").get_by_role("button", name="Open").click()
        press(bos, f"Use {BOS_ZONE}")
        expect(bos.locator("#arranging")).to_contain_text(f"These times are in {BOS_ZONE}.")
        expect(bos.locator("#arranging")).to_contain_text("ada_l on chat")

        fill(bos, time_1=f"{first:%Y-%m-%d}T21:00", time_2=f"{second:%Y-%m-%d}T20:30")
        adas.get_by_label("Write a note").fill("Half typed")
        bos.get_by_label("Note (optional)").fill("<b>Evenings</b> suit me.")
        press(bos, "Propose", exact=True)
        offered = adas.locator("#arranging li", has_text=f"{second:%A} 20:30 JST for bo")
        expect(offered).to_contain_text("11:30 GMT")
        expect(adas.locator("#arranging")).to_contain_text("<b>Evenings</b> suit me.")
        expect(adas.get_by_label("Write a note")).to_have_value("Half typed")

        offered.get_by_role("button", name="Accept").click()
        expect(adas.locator("#arranging")).to_contain_text(f"Agreed for {second:%A} 11:30 GMT, online.")
        expect(bos.locator("#arranging")).to_contain_text("20:30 JST, online.")
        assert bos.evaluate("document.documentElement.scrollWidth <= innerWidth")

        press(bos, "Report result")
        bos.get_by_role("radio").first.check()
        bos.locator("form.fields button.primary").click()
        press(adas, "Confirm")
        expect(bos.locator("#match")).to_contain_text("accepted by ada")
        expect(bos.locator("#arranging")).to_have_count(0)
