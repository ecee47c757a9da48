"""One tap makes one choice, and what a step shows fits a small phone."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from engine.plantalea.edition import CATEGORIES
from tests.browser.tapping import Thumb, box_of, says
from tests.support.browsers import LAPTOP, PHONE, sign_in
from tests.support.events import Night
from tests.support.logs import plants
from tests.support.processes import quick_environment, serving, shop_at, wait_until

pytestmark = pytest.mark.browser

ADA, BO = "Adalheidis Featherstonehaugh-Moss", "Bo"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with serving(environment=quick_environment(tmp_path_factory.mktemp("data"))) as address, shop_at(address) as shop:
        olive, ada, bo = shop.people("olive", "ada", "bo")
        for player, name in ((ada, ADA), (bo, BO)):
            player.patch("me/", {"name": name})
        for slug, settings in {"plain": {}, "easy": {"mode": "easy"}, "garden": {"game": "plantopia"}}.items():
            shop.league(olive, [ada, bo], slug, **settings)
        yield SimpleNamespace(address=address, shop=shop, olive=olive, players=(ada, bo))


@pytest.fixture
def pad(club, device):
    """With `frozen`, time passes only when the test says so."""

    def open_(league, kind=PHONE, *, frozen=False, match=None):
        page = device(club.address, kind)
        sign_in(page, "ada")
        if frozen:
            page.clock.install(time=0)
        page.goto(f"/matches/{match or club.shop.match(club.olive, *club.players, league=league)}/score/")
        expect(page.locator("[data-prompt]")).to_be_visible()
        if frozen:
            page.clock.pause_at(3600)
        return page

    return open_


def hit(page, target, times=1, *, wait_ms=500):
    """At a spot, whatever is there by then. A thumb drifts a little."""
    box = box_of(page.get_by_role("button", name=target).first if isinstance(target, str) else target)
    tap = page.touchscreen.tap if page.viewport_size == PHONE["viewport"] else page.mouse.click
    for number in range(times):
        tap(box["x"] + box["width"] / 2 + 4 * number, box["y"] + box["height"] / 2 + 4 * number)
    page.clock.run_for(wait_ms)


def number(page, card):
    return page.locator(f'[data-number="{card}"]')


def asks(page, question):
    expect(page.locator("[data-prompt]")).to_have_text(question)


@pytest.mark.parametrize("kind", [PHONE, LAPTOP], ids=["touch", "mouse"])
def test_a_double_tap_makes_one_choice(pad, kind):
    page = pad("plain", kind, frozen=True)
    hit(page, BO, 2)
    asks(page, f"{BO} calls")
    hit(page, "Light", 2)
    asks(page, f"Light: {ADA}'s Plant")
    hit(page, number(page, 12), 2)
    asks(page, f"Light: {BO}'s Plant")
    hit(page, number(page, 12), 2)
    asks(page, f"{ADA} calls")


def test_quick_taps_elsewhere_the_keyboard_and_undo_lose_nothing(pad):
    page = pad("plain", frozen=True)
    hit(page, BO)
    hit(page, "Light")
    hit(page, number(page, 44), wait_ms=0)
    hit(page, number(page, 45), wait_ms=0)
    asks(page, f"{ADA} calls")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    for _ in range(2):
        page.keyboard.type("12")
        page.keyboard.press("Enter")
    asks(page, f"{BO} calls")
    hit(page, "Undo", 2)
    asks(page, f"Water: {ADA}'s Plant")


def test_a_double_tap_makes_one_choice_in_a_garden_but_counts_twice_on_a_stepper(pad):
    page = pad("garden", frozen=True)
    for _ in range(2):
        hit(page, "Add a plant", 2)
        asks(page, "Which plant?")
        hit(page, page.locator(".choices.cards button:enabled").first, 2)
        expect(page.locator("[data-prompt]")).to_contain_text("which level?")
        hit(page, "Level 1", 2)
    hit(page, "Remove", 2)
    expect(page.get_by_role("button", name="Remove")).to_have_count(1)
    hit(page, "More Plant cards in hand", 3)
    expect(page.locator("li", has_text="Plant cards in hand").locator("b")).to_have_text("3")


def test_news_leaves_the_folds_the_scroll_and_the_focus_as_they_were(pad, club):
    ada, bo = club.players
    match = club.shop.match(club.olive, ada, bo, league="plain")
    page = pad("plain", frozen=True, match=match)
    hit(page, BO)
    hit(page, "Light")
    page.get_by_text("End the match early").click()
    concede = page.get_by_role("button", name=f"{BO} concedes")
    concede.focus()
    top = page.evaluate("scrollY")
    assert top > 0

    bo.slip(match, {"ada": 0, "bo": 1})
    page.clock.run_for(10_000)
    wait_until(lambda: '"reported"' in page.evaluate("Object.values(localStorage).join()"), seconds=20)
    expect(concede).to_be_focused()
    assert page.evaluate("scrollY") == top

    concede.click()
    expect(page.locator("[data-prompt]")).to_be_focused()
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("league", ["plain", "easy"])
def test_every_matchup_shows_its_result_and_actions_with_the_next_choice(pad, league):
    page = pad(league)
    thumb = Thumb(page)
    thumb.tap(BO)
    for slot, category in enumerate(CATEGORIES):
        if league == "plain" and slot < 4:
            thumb.tap(category.capitalize())
        thumb.plant(plants(0)[slot])
        thumb.plant(plants(3)[slot])
        actions = page.get_by_role("button", name="'s Action")
        expect(actions).to_have_count(2 if league == "plain" and category != "rarity" else 0)
        expect(page.locator(".total")).to_have_count(2)
        last_choice = page.locator(".choices button, .numbers button").last
        for shown in (*page.locator(".total").all(), *actions.all(), last_choice):
            expect(shown).to_be_in_viewport(ratio=1)


def test_an_action_on_the_fourth_matchup_is_in_view(pad):
    page = pad("plain")
    thumb = Thumb(page)
    thumb.tap(BO)
    for slot, category in enumerate(("Rarity", "Water", "Care", "Light")):
        thumb.tap(category)
        thumb.plant(plants(0)[slot])
        thumb.plant(plants(3)[slot])
    for shown in (*page.get_by_role("button", name="'s Action").all(), number(page, 89)):
        expect(shown).to_be_in_viewport(ratio=1)
    thumb.tap(f"{BO}'s Action")
    thumb.tap("Grow Light")
    expect(page.get_by_role("button", name="Grow Light +15")).to_be_in_viewport(ratio=1)
    says(page, f"Humidity: {ADA}'s Plant")


def test_level_gardens_share_first_place_or_go_to_the_tie_break(pad):
    page = pad("garden")
    thumb = Thumb(page)
    for button in (f"Next: {BO}", "See the result"):
        thumb.tap(button)
    asks(page, f"{ADA} and {BO} share first place")
    for button in ("Undo", "More Plant cards in hand", "See the result"):
        thumb.tap(button)
    asks(page, f"{BO} wins the tie-break")


def test_the_rounds_clock_is_on_the_pad(pad, club):
    night = Night(club.shop, club.olive, club.players, league="plain", round_minutes=50)
    [table] = night.pair()["tables"]
    night.post("rounds/1/clock/", action="start")
    page = pad("plain", match=table["match"])
    expect(page.get_by_role("timer")).to_contain_text(":")
