"""Finding one person in a long list, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.tapping import box_of
from tests.support.browsers import press, sign_in
from tests.support.events import Night
from tests.support.processes import quick_environment, serving, shop_at

pytestmark = pytest.mark.browser


def test_a_search_outlasts_a_redraw_and_the_guest_form_comes_first(device, tmp_path):
    with serving(environment=quick_environment(tmp_path)) as address, shop_at(address) as shop:
        [olive] = shop.people("olive")
        shop.league(olive, [])
        names = ("Łukasz Nowak", "Émile Roux", "Mia Nowak")
        lukasz, emile, _ = (olive.post("leagues/spring/guests/", {"name": name})["player"] for name in names)
        night, phone = Night(shop, olive, [lukasz]), device(address)
        sign_in(phone, "olive")
        shown, find = phone.locator("[data-name]:visible"), phone.get_by_label("Find someone")

        for path in ("/leagues/spring/people/", f"/events/{night.id}/desk/players/"):
            phone.goto(path)
            assert box_of(phone.get_by_role("heading", name="Add a guest"))["y"] < box_of(find)["y"]
            find.fill("now luk")
            expect(shown).to_have_count(1)
            expect(shown).to_contain_text("Łukasz")
            find.fill("zed")
            expect(phone.get_by_text("Nobody here has that name.")).to_be_visible()

        find.fill("nowak")
        night.admit(emile)
        expect(phone.locator("li[data-name='Émile Roux']")).to_be_attached()
        expect(shown).to_contain_text(["Łukasz", "Mia"])
        expect(shown).to_have_count(2)
        press(phone, "Mia Nowak")
        expect(phone.locator("main")).to_contain_text("Mia Nowak is checked in.")
