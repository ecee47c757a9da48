"""Plantopia, played on phones."""

import sqlite3
from contextlib import closing

import msgspec
import pytest
from playwright.sync_api import expect

from engine.live import Prompt
from engine.plantopia import CLASSIC
from engine.plantopia.log import MAX_ROUNDS
from tests.browser.live.gardening import Gardener, advised
from tests.browser.live.restarting import serving_on
from tests.browser.live.tables import Club
from tests.browser.tapping import says
from tests.plantleague.web.play.taps import taps_to_answer
from tests.support.browsers import LAPTOP, press
from tests.support.live import LiveMatch
from tests.support.processes import DATABASE_FILE, free_port, shop_at, wait_until

pytestmark = pytest.mark.browser

# Reads nothing but the page. It runs there, as a whole game of round trips would take too long.
FOLLOW_THE_TIPS = """() => {
  const question = document.querySelector("#answers:not([inert]) #question");
  for (const pick of question?.querySelectorAll('.suggested[aria-pressed="false"]') ?? []) pick.click();
  document.querySelector("#answers:not([inert]) #confirm")?.click();
  return Boolean(document.getElementById("ending"));
}"""
LOOK = """() => new Promise((looked) => {
  addEventListener("live-looked", () => looked(), { once: true });
  dispatchEvent(new Event("live-look"));
})"""


def table_of_three(club, **settings):
    cy = club.shop.person(f"cy{club.slug}")
    cy.patch("me/", {"name": "Cy"})
    players = [club.ada, club.bo, cy]
    club.shop.league(club.olive, players, club.slug, game="plantopia", **settings)
    return LiveMatch(club.shop.match(club.olive, *players, league=club.slug), *players)


def set_clock(data, seconds):
    """The shortest clock that a league can have is too long to wait for."""
    with closing(sqlite3.connect(data / DATABASE_FILE)) as database, database:
        database.execute("UPDATE matches_livetable SET move_seconds = ?", [seconds])


def play(match, seats, until_round):
    """Until that round begins, or none of these players is asked anything."""
    moved = True
    while moved:
        moved = False
        for player, seat in seats.items():
            while (state := match.state(player))["prompt"] and state["view"]["round"] < until_round:
                seat.give(state["prompt"], advised(state))
                moved = True


def test_three_phones_play_to_the_standings_through_a_reload_a_restart_and_an_absence(tmp_path, device):
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    with shop_at(address) as shop:
        with serving_on(port, tmp_path):
            club = Club(shop, address, device)
            match = table_of_three(club, mode="no_powers")
            seats = {player: Gardener(club.seat(player, match)) for player in match.players}
            ada, bo, cy = seats.values()
            for seat in seats.values():
                seat.tap("Sit down")
            ada.is_asked("Keep this hand?")
            play(match, seats, until_round=1)
            cy.page.goto("about:blank")

            ada.page.locator(".plot summary", has_text="Bo").click()
            ada.tap(ada.page.locator(".pick", has_text="See 5 cards"))
            play(match, {club.bo: bo}, until_round=2)
            expect(ada.page.locator(".plot[open]", has_text="Bo")).to_contain_text("Ready")
            expect(ada.picked).to_contain_text("Draw")
            ada.page.reload()
            expect(ada.picked).to_contain_text("Draw")
            assert match.state()["view"]["own"]["drawn"] == []

        ada.tap("Draw cards")
        says(ada.page, "Your move is kept")
        set_clock(tmp_path, 1)

        with serving_on(port, tmp_path):
            ada.is_asked("Keep 1 of these 5 cards")
            present = {club.ada: ada, club.bo: bo}
            play(match, present, until_round=2)
            ada.tap("Call a stand-in")
            says(bo.page, "Away: stand-in")
            set_clock(tmp_path, 180)
            play(match, present, until_round=2)
            cy.page.goto(f"/matches/{match.id}/play/")
            cy.tap("I am back")
            expect(bo.page.get_by_text("Away: stand-in")).to_have_count(0)
            play(match, seats, until_round=MAX_ROUNDS)

            for seat in seats.values():
                says(seat.page, "reached 4 Treevolved plants")
                says(seat.page, "The result counts")
            scores = match.state()["score"]
            counted = cy.page.locator("#count summary b:last-child").all_inner_texts()
            assert [int(each.split()[0]) for each in counted] == sorted(scores.values(), reverse=True)
            assert club.ada.match(match.id)["result"]["live"]
            rows = club.ada.get(f"leagues/{club.slug}/standings/")["results"]
            assert {row["player"]: row["played"] for row in rows} == dict.fromkeys(scores, 1)
            cy.page.goto(f"/leagues/{club.slug}/standings/")
            for name in ("Ada", "Bo", "Cy"):
                expect(cy.page.get_by_role("row").filter(has_text=name)).to_have_count(1)


def test_the_tips_alone_finish_a_practice_game_against_four_computers(club):
    game = club.ada.post("practice/", {"game": "plantopia", "players": 5, "level": "strong"})["id"]
    page = club.open(club.ada, f"/practice/{game}/").page
    page.wait_for_function(FOLLOW_THE_TIPS, polling=50, timeout=120_000)
    says(page, "reached 4 Treevolved plants")
    expect(page.locator("#count table")).to_have_count(5)


def test_a_round_of_planting_takes_at_most_8_taps_and_the_first_can_be_taken_back(club):
    match = table_of_three(club, mode="no_powers").sit()
    match.play(until=lambda state: state["view"]["stage"] == "planting")
    ada = Gardener(club.seat(club.ada, match))

    def ordinary_baby():
        """One that costs a card. Until Ada holds one, everyone draws."""
        state = match.state()
        wanted = {f"plant:{card}" for card in ("cattus", "cutetus", "pepper-tree", "tree-tree", "treegonometree")}
        if found := state["prompt"] and wanted.intersection(state["prompt"]["options"]):
            return min(found)
        for player in match.players:
            if prompt := match.prompt(player):
                match.answer(player, ["draw"] if "draw" in prompt["options"] else prompt["options"][: prompt["least"]])
                if player is club.ada and match.prompt(player):
                    return None
        return None

    planting, before = wait_until(ordinary_baby), match.state()["view"]
    ada.give(match.prompt(club.ada), [planting])
    ada.tap("Start over")
    ada.is_asked("Plant, grow or draw")
    assert match.state()["view"]["own"] == before["own"]

    def give_counting(choices):
        state, taps = match.state(), ada.taps
        ada.give(state["prompt"], choices)
        prompt = msgspec.convert(state["prompt"], Prompt)
        assert ada.taps - taps == taps_to_answer(state["view"], prompt, CLASSIC, choices)

    ada.taps = 0
    give_counting([planting])
    while match.state()["view"]["round"] == before["round"]:
        for player in match.players:
            state = match.state(player)
            if state["prompt"] and state["view"]["round"] == before["round"]:
                if player is club.ada:
                    give_counting(advised(state))
                else:
                    match.answer(player)
    assert ada.taps <= 8


def test_the_keyboard_answers_and_the_score_pad_takes_over_the_gardens(club):
    match = table_of_three(club).sit()
    while (view := match.state()["view"])["stage"] != "weather" or not view["own"]["garden"]["plants"]:
        mover = next(player for player in match.players if player.name in view["waiting_for"])
        match.answer(mover, advised(match.state(mover)))
    page = club.seat(club.ada, match, LAPTOP).page
    page.locator("#asked").focus()
    for key in ("Tab", "Tab", "Space"):
        page.keyboard.press(key)
    says(page, "You chose rain")
    expect(page.locator("#asked")).to_be_focused()

    page.get_by_text("More", exact=True).click()
    press(page, "Carry on by hand")
    gardens = match.state()["view"]["gardens"]
    expect(page.locator("#scorer .tabs b")).to_have_text([str(garden["score"]) for garden in gardens.values()])
    expect(page.get_by_role("button", name="Remove")).to_have_count(len(gardens[club.ada.name]["plants"]))


def test_gardens_that_are_sent_by_hand_keep_a_concession(club):
    match = table_of_three(club, mode="no_powers").sit()
    ada, bo, cy = match.players
    match.play(until=lambda state: state["round"] == 3)
    match.post(cy, "concede")
    page = club.seat(ada, match).page
    page.get_by_text("More", exact=True).click()
    press(page, "Carry on by hand")
    page.locator("#scorer .tabs button").last.click()
    press(page, "See the result")
    says(page, "3. Cy (conceded)")
    press(page, "Send the gardens")
    says(page, "It is legal")
    bo.post(f"logs/{bo.match(match.id)['reported'][0]['id']}/confirm/")
    assert ada.match(match.id)["result"]["places"][cy.name] == 3
    expect(page.locator("#scorer")).to_contain_text("The result stands", timeout=20_000)


def test_a_refusal_goes_once_the_table_asks_something_else(club):
    match = table_of_three(club, mode="no_powers").sit()
    ada = Gardener(club.seat(club.ada, match))
    ada.page.route(
        "**/act/*", lambda route: route.continue_(post_data='{"act": "move", "prompt": "a9", "choices": []}')
    )
    ada.tap(ada.page.locator(".pick").first)
    ada.tap("Keep this hand")
    says(ada.page, "that move was not made")
    ada.page.evaluate(LOOK)
    match.play(until=lambda state: state["round"] == 1)
    ada.is_asked("Plant, grow or draw")
    expect(ada.page.get_by_text("that move was not made")).to_have_count(0)
