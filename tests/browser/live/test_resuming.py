"""What a table's page does when something comes between a player and their move."""

import pytest
from playwright.sync_api import expect

from tests.browser.live.tables import GROW_LIGHT, STRONG, WEAK, names_of, seal_by_api
from tests.browser.tapping import never_says, says
from tests.support.browsers import LAPTOP, press, sign_in

pytestmark = pytest.mark.browser

PLACE = "[scrollY, document.activeElement.dataset.plant, document.activeElement.getBoundingClientRect().top]"


def own_view(match, player):
    return match.state(player)["view"]["own"]


def test_a_half_picked_line_up_outlasts_the_opponents_move_and_a_reload_and_a_laptop_takes_over(club):
    match = club.match().sit()
    ada = club.seat(club.ada, match)
    ada.tap("Water")
    scores = [int(each.split()[-1]) for each in ada.page.locator("[data-on=water]").all_text_contents()]
    assert scores == sorted(scores, reverse=True)
    ada.page.locator(f'[data-plant="{STRONG[0]}"]').dblclick()
    ada.pick(STRONG[1], STRONG[9], STRONG[2], STRONG[9])
    place = ada.page.evaluate(PLACE)
    assert place[0] > 0

    seal_by_api(match, club.bo, WEAK[:5])
    expect(ada.page.locator(".doing", has_text="Sealed")).to_have_count(1)
    assert (ada.page.evaluate(PLACE), ada.tray()) == (place, names_of(STRONG[:3]))
    ada.page.reload()
    expect(ada.page.locator("#tray .card-name")).to_have_text(names_of(STRONG[:3]))

    ada.pick(STRONG[3], STRONG[4], STRONG[5])
    says(ada.page, "Your line-up is full")
    for button in ("Move number 5", "Earlier", "Move number 1", "Take out"):
        ada.tap(button)
    ada.seal(STRONG[5], GROW_LIGHT)
    order = [STRONG[each] for each in (1, 2, 4, 3, 5)]
    expect(ada.page.locator(".mini.down")).to_have_count(5)
    own = own_view(match, club.ada)
    assert (own["lineup"], own["action_card"]) == (order, GROW_LIGHT)

    laptop = club.seat(club.ada, match, LAPTOP)
    expect(laptop.page.locator("#felt .card-name")).to_have_text(names_of(order))


def test_a_move_kept_offline_that_another_device_has_overtaken_changes_nothing_and_says_so(club):
    match = club.match().sit()
    ada = club.seat(club.ada, match)
    ada.page.context.set_offline(True)
    ada.tap("Seal these")
    says(ada.page, "Your move is kept")
    seal_by_api(match, club.ada, WEAK[:5])
    ada.page.context.set_offline(False)
    says(ada.page, "The first answer stands")
    ada.is_asked("waiting for Bo to seal")
    assert own_view(match, club.ada)["lineup"] == WEAK[:5]


def test_a_move_waits_out_a_lost_sign_in_and_is_never_made_as_the_opponent(club):
    match = club.match().sit()
    ada = club.seat(club.ada, match)
    ada.pick(*STRONG[:5])
    context = ada.page.context
    context.clear_cookies()
    other_tab = context.new_page()
    sign_in(other_tab, club.bo.name)
    other_tab.close()
    ada.seal()
    says(ada.page, "Your move is kept until you sign in")
    assert [own_view(match, each)["lineup"] for each in match.players] == [[], []]

    context.clear_cookies()
    press(ada.page, "Sign in again")
    sign_in(ada.page, club.ada.name)
    ada.is_asked("waiting for Bo to seal")
    assert own_view(match, club.ada)["lineup"] == STRONG[:5]


def test_going_on_by_hand_loads_nothing_and_drops_the_unsent_move(club):
    match = club.match().sit()
    ada = club.seat(club.ada, match)
    ada.page.context.set_offline(True)
    ada.tap("Seal these")
    press(ada.page.locator("#trouble"), "Carry on by hand")
    expect(ada.page.locator("#scorer [data-prompt]")).to_be_visible()
    ada.page.context.set_offline(False)
    press(ada.page, "Live table")
    never_says(ada.page, "You are offline")
    assert own_view(match, club.ada)["lineup"] == []
    ada.tap("Seal these")
    ada.is_asked("waiting for Bo to seal")


def test_someone_who_goes_on_by_hand_hears_that_the_match_was_called_off(club):
    match = club.match().sit()
    ada = club.seat(club.ada, match)
    ada.page.get_by_text("More", exact=True).click()
    ada.tap("Carry on by hand")
    expect(ada.page.locator("#scorer [data-prompt]")).to_be_visible()
    club.olive.void(match.id)
    says(ada.page, "At the live table: This match was called off.")
    press(ada.page, "Live table")
    expect(ada.page.locator("#from-table")).to_be_hidden()


def test_a_tap_that_was_not_sent_is_told_only_until_soon_after_the_server_is_back(club):
    ada = club.seat(club.ada, club.match().sit())
    ada.page.clock.install()
    ada.page.get_by_text("More", exact=True).click()
    ada.page.context.set_offline(True)
    ada.tap("Ask for time")
    says(ada.page, "may not have been done")
    ada.page.context.set_offline(False)
    never_says(ada.page, "You are offline")
    ada.page.clock.run_for(10_000)
    never_says(ada.page, "may not have been done")


def test_several_unsent_records_take_one_line_at_a_table_and_can_be_told_apart(club):
    match = club.match()
    page = club.open(club.ada, "/").page
    recorded = [club.shop.match(club.olive, club.ada, club.bo, league=club.slug) for _ in range(2)]
    for each in recorded:
        page.goto(f"/matches/{each}/score/")
        press(page, "Bo", exact=True)
    page.goto(f"/matches/{match.id}/play/")
    expect(page.get_by_role("button", name="Drop it")).to_have_count(0)
    page.get_by_text("2 recorded matches need a look").click()
    press(page, f"Drop it Ada v Bo (match {recorded[0]})")
    expect(page.get_by_role("link", name="Open it")).to_have_attribute("href", f"/matches/{recorded[1]}/score/")
