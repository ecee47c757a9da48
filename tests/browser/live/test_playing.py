"""Whole matches, played on phones."""

import pytest
from playwright.sync_api import expect

from engine.plantalea import SAMPLE
from engine.plantalea.edition import CATEGORIES
from tests.browser.live.restarting import serving_on
from tests.browser.live.tables import GROW_LIGHT, OTHERS, STRONG, WEAK, Club, names_of, play_matchups, seal_by_api
from tests.browser.tapping import never_says, says
from tests.support.browsers import LAPTOP, press
from tests.support.logs import STANDARD
from tests.support.processes import free_port, shop_at, wait_until

pytestmark = pytest.mark.browser


def test_two_phones_play_a_wagered_best_of_three_through_a_restart_and_nobody_confirms(tmp_path, device):
    port = free_port()
    address, level, (adas_stake, bos_stake) = f"http://127.0.0.1:{port}", OTHERS[:5], OTHERS[5:7]
    with shop_at(address) as shop:
        with serving_on(port, tmp_path):
            club = Club(shop, address, device)
            match = club.match(best_of=3, cycle=True, wagers=True, stakes=(adas_stake, bos_stake))
            ada, bo = (club.seat(player, match) for player in (club.ada, club.bo))
            ada.tap("Sit down")
            ada.is_asked("Waiting for Bo to sit down")
            bo.tap("Sit down")
            says(ada.page, "Staked on this match")
            for seat in (ada, bo):
                seat.seal(*level)
            play_matchups(ada, bo, until="Sudden death")
            bo.is_asked("choose a Plant")
            bo.seal(WEAK[5])
            says(bo.page, "It is turned over once Ada has chosen")

        ada.seal(STRONG[5])
        says(ada.page, "Your move is kept")
        says(bo.page, "You are offline")

        with serving_on(port, tmp_path):
            says(ada.page, "You won round 1 in sudden death")
            says(bo.page, "Ada won round 1 in sudden death")
            never_says(ada.page, "You are offline")
            says(ada.page, "Resting for 4 more rounds")
            expect(ada.page.locator(f'[data-plant="{level[0]}"]')).to_have_count(0)
            ada.seal(*STRONG[:5])
            bo.seal(*WEAK[:5])
            play_matchups(ada, bo, until="You won, 2-0")
            card = SAMPLE.label(bos_stake)
            says(ada.page, f"You have won {card}. Collect it from Bo.")
            says(bo.page, f"Hand {card} over to Ada.")

            settled = club.ada.match(match.id)
            assert (settled["status"], settled["result"]["live"]) == ("settled", True)
            assert (club.ada.card(bos_stake, club.slug)[0], club.bo.card(bos_stake, club.slug)[0]) == (2, 0)
            assert club.ada.resting(club.slug) == sorted([*level, *STRONG[:6], bos_stake])
            assert club.bo.resting(club.slug) == sorted([*level, *WEAK[:6]])

            ada.tap("Rematch")
            ada.is_asked("Waiting for Bo to sit down")
            bo.tap("Go to the rematch")
            for seat in (ada, bo):
                seat.is_asked("Round 1: choose your line-up")
                assert f"/matches/{match.id}/" not in seat.page.url


def test_the_longest_round_takes_15_taps_by_hand_and_8_with_the_line_up_ready(club):
    """Ada is asked about her Action on four matchups, and once more when Bo plays his."""
    match = club.match(best_of=3).sit()
    ada, bo = club.seat(club.ada, match), club.seat(club.bo, match)

    ada.seal(*STRONG[:5], GROW_LIGHT)
    bo.seal(*WEAK[:5], GROW_LIGHT)
    play_matchups(ada, bo, until="Round 2", playing=[bo])
    by_hand, ada.taps = ada.taps, 0
    for seat in (ada, bo):
        seat.tap("Seal Your last line-up")
    play_matchups(ada, bo, until="won", playing=[bo])

    assert (by_hand, ada.taps) == (14, 8)
    rounds = match.state()["view"]["rounds"]
    assert [[each["plants"][club.ada.name] for each in round_["matchups"]] for round_ in rounds] == [STRONG[:5]] * 2


def test_a_round_by_the_keyboard_alone_is_read_out_and_never_loses_the_focus(club):
    match = club.match().sit()
    seal_by_api(match, club.bo, WEAK[:5])
    ada = club.seat(club.ada, match, LAPTOP, reduced_motion="reduce")
    page = ada.page

    def tab_to(selector):
        for _ in range(100):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("#more summary")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(page.locator("#more:not([open]) summary")).to_be_focused()
    for _ in range(5):
        tab_to("[data-plant]")
    expect(page.locator("#picked")).to_contain_text("is number 5 of 5")
    expect(page.locator(".dock")).to_be_focused()
    tab_to("#seal")

    def step():
        if prompt := match.prompt(club.bo):
            match.answer(club.bo, prompt["options"][:1])
        if ada.answers.count():
            expect(ada.heading).to_be_focused()
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")
        assert page.evaluate("document.getAnimations().filter((each) => each.animationName).length") == 0
        return "won" in ada.heading.inner_text()

    wait_until(step)
    expect(page.locator("#said")).to_contain_text("Point to you. You won round 1, 5-0. You won.")


def test_a_spectator_follows_the_cards_as_they_turn_and_sees_none_before(club):
    match = club.match(spectators=True, public=True).sit()
    watcher = club.seat(None, match, LAPTOP)
    seal_by_api(match, club.ada, STRONG[:5], GROW_LIGHT)
    seal_by_api(match, club.bo, WEAK[:5])
    expect(watcher.page.locator(".mini.down")).to_have_count(10)

    match.answer(next(each for each in match.players if match.prompt(each)), ["water"])
    expect(watcher.page.locator(".clash .face-name b")).to_have_text(names_of([STRONG[0], WEAK[0]]))
    assert "turn-over" in watcher.page.locator(".turning").first.evaluate("card => getComputedStyle(card).animation")
    assert [name for name in names_of([*STRONG[1:5], *WEAK[1:5], GROW_LIGHT]) if name in watcher.page.content()] == []
    expect(watcher.page.get_by_role("button")).to_have_count(0)

    match.post(club.bo, "concede")
    says(watcher.page, "conceded")


def test_practice_is_played_to_its_end_and_again(club):
    game = club.ada.post("practice/", {"game": "plantalea", "level": "strong"})["id"]
    ada = club.open(club.ada, f"/practice/{game}/")
    ada.tap("Seal these")

    def step():
        if ada.page.locator("[data-kind=sudden_death]:not([inert] *)").count():
            ada.seal()
        ada.answer_if_asked(plays=True)
        return ada.page.locator("#ending").count()

    wait_until(step)
    says(ada.page, "It counts nowhere")
    winner = club.ada.get(f"practice/{game}/play/")["ending"]["result"]["winner"]
    ada.is_asked("You won" if winner == club.ada.name else "Computer won")
    press(ada.page, "Play again")
    ada.is_asked("choose your line-up")
    says(ada.page, "Plantalea practice, strong")


def test_the_easy_game_says_which_category_each_place_is_for(club):
    match = club.match(mode="easy").sit()
    ada = club.seat(club.ada, match)
    ada.pick(STRONG[0])
    expect(ada.page.locator("#tray > li > small")).to_have_text(["Light", "Water", "Humidity", "Rarity", "Care"])
    ada.tap("Seal these")
    ada.is_asked("waiting for Bo to seal")
    left = list(STANDARD)
    for category, number in zip(CATEGORIES, match.state()["view"]["own"]["lineup"], strict=True):
        assert SAMPLE.scores[category][number] == max(SAMPLE.scores[category][each] for each in left)
        left.remove(number)
