"""Ticking a match's Plants with its score, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.tapping import box_of
from tests.support.browsers import press, sign_in
from tests.support.logs import plants
from tests.support.processes import quick_environment, serving, shop_at

pytestmark = pytest.mark.browser


def round_of(page, number):
    return page.get_by_role("group", name=f"Your Plants in round {number}")


def tick(page, number, numbers):
    for each in numbers:
        round_of(page, number).get_by_role("checkbox", name=each, checked=False).tap()


def test_a_score_takes_one_tap_for_each_plant_and_the_opponent_adds_theirs(tmp_path, device):
    with serving(environment=quick_environment(tmp_path)) as address, shop_at(address) as shop:
        olive, ada, bo = shop.person("olive"), shop.collector("ada"), shop.collector("bo")
        ada.enter({"001": 1})
        shop.league(olive, [ada, bo], cycle=True, best_of=3)
        match = shop.match(olive, ada, bo)

        phone = device(address)
        sign_in(phone, "ada")
        press(phone, "Report result")
        expect(phone.get_by_role("checkbox")).to_have_count(0)
        phone.get_by_label("ada won 2-1").tap()
        tick(phone, 1, ["001", "001", "002", "003", "004"])
        expect(round_of(phone, 1).get_by_role("checkbox")).to_have_count(5)
        expect(round_of(phone, 2).get_by_role("checkbox").first).to_have_value("005:1")
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
        box = box_of(round_of(phone, 2).get_by_role("checkbox").first)
        assert min(box["width"], box["height"]) >= 40
        tick(phone, 2, plants(1)[:3])
        press(phone, "Send the result")
        expect(phone.get_by_text("Tick all 5 of your line-up")).to_be_in_viewport()
        tick(phone, 2, plants(1)[3:])
        tick(phone, 3, plants(2))
        press(phone, "Change round 2")
        tick(phone, 2, ["060"])
        phone.get_by_label("ada won 2-0").tap()
        expect(round_of(phone, 3)).to_be_hidden()
        press(phone, "Send the result")
        expect(phone.locator("main")).to_contain_text("It counts once it is confirmed.")

        other = device(address)
        sign_in(other, "bo")
        press(other, "Confirm")
        tick(other, 1, ["020"])
        press(other, "I do not know")
        expect(round_of(other, 1)).to_contain_text("Not known")
        tick(other, 2, plants(5))
        expect(other.get_by_role("button", name="Note them")).to_be_focused()
        other.keyboard.press("Enter")
        expect(other.locator("main")).to_contain_text("Your Plants are noted")

        assert ada.resting() == ["001", "002", "003", "004", *plants(1), "060"]
        assert (ada.card("001"), bo.resting()) == ((2, 2, 0, 0), plants(5))
        assert ada.match(match)["result"]["plants_unknown"]
