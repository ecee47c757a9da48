"""The desk on a laptop, and what the room sees of it on the TV, on phones and on paper."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.tapping import box_of, says
from tests.support.browsers import LAPTOP, fill, press, sign_in
from tests.support.events import Night, byes, pairs, seated, table_of
from tests.support.processes import quick_environment, serving, shop_at

pytestmark = pytest.mark.browser

TV = {"viewport": {"width": 1920, "height": 1080}}
NAMES = ("Ana", "Bartholomew Featherstonehaugh", "Cleo", "Dev", "Émile", "Flo", *(f"Guest {n}" for n in range(7, 21)))


class Room:
    def __init__(self, address, shop):
        self.address, self.shop, self.olive = address, shop, shop.person("olive")
        self.slugs, self.signed_in = (f"league-{number}" for number in itertools.count()), None

    def night(self, players, *, late=0, game="plantalea", **settings):
        """In a league of its own. Its `guests` are usernames by name, and the last `late` have not come yet."""
        slug = next(self.slugs)
        self.shop.league(self.olive, [], slug, game=game, public=True)
        guests = {n: self.olive.post(f"leagues/{slug}/guests/", {"name": n})["player"] for n in NAMES[: players + late]}
        night = Night(self.shop, self.olive, list(guests.values())[:players], league=slug, **settings)
        night.guests = guests
        return night


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with serving(environment=quick_environment(tmp_path_factory.mktemp("room"))) as address, shop_at(address) as shop:
        yield Room(address, shop)


@pytest.fixture
def screen(room, device):
    def open_(night, path, kind=LAPTOP):
        page = device(room.address, kind, storage_state=room.signed_in)
        if room.signed_in is None:
            sign_in(page, "olive")
            room.signed_in = page.context.storage_state()
        page.goto(f"/events/{night.id}/{path}")
        return page

    return open_


def enter(desk, table, score):
    fill(desk, table=table, score=score)
    with desk.expect_navigation():
        press(desk, "Enter", exact=True)


def name_heights(page):
    """In pixels on the screen, for each name in the bracket."""
    height = "parseFloat(getComputedStyle(name).fontSize) * name.closest('svg').getScreenCTM().a"
    return page.locator(".bracket").get_by_text("Ana", exact=True).evaluate_all(f"all => all.map(name => {height})")


def is_cut_off(page):
    return page.locator(".scroller").evaluate_all("all => all.some(each => each.scrollWidth > each.clientWidth)")


def test_last_rounds_slip_is_corrected_from_the_desk(room, screen):
    night = room.night(2)
    [table] = night.pair()["tables"]
    night.result(table, seated(table)[0])
    night.pair()
    desk = screen(night, "desk/")
    press(desk, "Round 1", exact=True)
    desk.locator("#done summary").click()
    expect(desk.get_by_role("link", name="Correct", exact=True)).to_be_visible()

    enter(desk, "1/1", "0-1")
    says(desk, "Round 1, table 1 has a result already")
    press(desk, "Correct round 1, table 1")
    expect(desk.get_by_label("Score", exact=True)).to_have_value("0-1")
    fill(desk, reason="Typed the wrong way round.")
    press(desk, "Preview")
    press(desk, "Make these changes")
    says(desk, "Enter a slip")
    assert room.olive.match(table["match"])["result"]["winner"] == seated(table)[1]


def test_a_slip_is_entered_during_a_preview_and_said_back_with_its_draws(room, screen):
    night = room.night(2)
    [table] = night.pair()["tables"]
    night.at_table(table, "provisional", wins=dict(zip(seated(table), (0, 1), strict=True)))
    night.pair(publish=False)
    desk = screen(night, "desk/")
    enter(desk, 1, "1 0 5")
    says(desk, "with 5 drawn rounds")
    says(desk, "have changed since this preview")


def test_players_are_swapped_after_publishing_and_an_undo_is_previewed(room, screen):
    night = room.night(4)
    ana, bart, cleo, dev = night.guests.values()
    night.pair([ana, bart], [cleo, dev])
    desk = screen(night, "desk/")
    press(desk, "Swap players")
    for name in ("Ana", "Dev"):
        desk.get_by_label(name, exact=True).check()
    press(desk, "Swap the two ticked")
    says(desk, "Ana is at table 2 in round 1, against Cleo.")
    assert pairs(night.round(1)) == {frozenset((ana, cleo)), frozenset((bart, dev))}

    press(desk, "Undo round")
    says(desk, "The matches at 2 tables are called off")
    assert night.round(1)["published_at"]
    press(desk, "Undo round 1")
    says(desk, "Round 1 is a preview again")


def test_latecomers_take_the_bye_get_a_table_or_a_bye_and_can_be_taken_off_again(room, screen):
    night = room.night(3, late=3)
    ana, bart, cleo, _, emile, flo = night.guests.values()
    night.pair([ana, bart], [cleo])
    desk = screen(night, "desk/players/")
    press(desk, "Dev is here")
    says(desk, "Dev is at table 2 in round 1, against Cleo. Cleo no longer has the bye")
    for name in ("Émile", "Flo"):
        press(desk, f"{name} is here")
        says(desk, f"{name} is checked in. They have no table in round 1, which counts as a loss")

    press(desk, "To the desk")
    press(desk, "Give a bye Flo")
    says(desk, "Flo has a bye in round 1.")
    for name in ("Émile", "Flo"):
        desk.get_by_role("checkbox", name=name).check()
    press(desk, "Add a table")
    says(desk, "Flo no longer has a bye")
    assert table_of(night.round(1), emile) == table_of(night.round(1), flo)

    desk.get_by_text("More for table 3").click()
    press(desk, "Remove the table")
    says(desk, "The bye goes back to Flo. That leaves Émile with no table.")
    press(desk, "Remove table 3")
    says(desk, "No table in round 1")
    assert byes(night.round(1)) == [flo]


def test_a_table_that_is_voided_stops_looking_live_on_the_tv(room, screen):
    night = room.night(2)
    [table] = night.pair()["tables"]
    tv = screen(night, "tv/", TV)
    # The page looks once as its stream opens, which can be before anyone listens here. So it is loaded again.
    with tv.expect_response(lambda answer: answer.status == 304):
        tv.reload()
    says(tv, "goes first")
    room.olive.void(table["match"])
    says(tv, "Void: this match does not count")
    expect(tv.get_by_text("goes first")).to_have_count(0)


def test_the_cursor_returns_for_the_next_guest_and_a_namesake_is_asked_about(room, screen):
    desk = screen(room.night(2), "desk/players/")
    desk.get_by_label("Guest's name").focus()
    for name in ("Kit", "Emile", "Émile"):
        expect(desk.get_by_label("Guest's name")).to_be_focused()
        with desk.expect_navigation():
            desk.keyboard.type(f"{name}\n")
    says(desk, "Is this the same person?")
    press(desk, "Yes: it is them")
    says(desk, "2 checked in")


def test_checking_in_far_down_a_list_says_so_and_keeps_its_place(room, screen):
    desk = screen(room.night(20), "desk/players/")
    row = desk.get_by_role("link", name="Guest 9")
    row.scroll_into_view_if_needed()
    was = box_of(row)["y"]
    with desk.expect_navigation():
        press(desk, "Check in Guest 9")
    expect(desk.get_by_text("Guest 9 is checked in.")).to_be_in_viewport()
    assert box_of(row)["y"] == pytest.approx(was, abs=2)


def test_a_score_stays_on_one_line_beside_a_long_name(room, screen):
    night = room.night(3, game="plantopia", round_minutes=30)
    [table] = night.pair()["tables"]
    room.olive.slip(table["match"], dict(zip(night.guests.values(), (40, 30, 20), strict=True)))
    for path, kind in (("tv/", TV), ("", {"viewport": {"width": 320, "height": 640}})):
        scores = screen(night, path, kind).locator(".seat > b")
        assert len(set(scores.evaluate_all("scores => scores.map(score => score.offsetHeight)"))) == 1


def test_a_double_elimination_prints_its_byes_and_crowns_nobody_until_its_second_final(room, screen):
    night = room.night(6, format="double_elimination", round_minutes=20)
    ana, bart, *_ = night.guests.values()
    night.seed(*night.guests.values())
    first = night.pair()
    night.post("rounds/1/clock/", action="start")
    paper = screen(night, "print/")
    expect(paper.get_by_role("row").filter(has_text="Bye. Next match: Winners' semi-final")).to_have_count(2)
    phone = screen(night, "", {"viewport": {"width": 360, "height": 640}})
    expect(phone.get_by_role("timer")).to_be_in_viewport()

    night.play(first)
    while (round_ := night.pair())["tables"][0]["title"] != "Grand final":
        night.play(round_)
    night.play(round_, winner=max)
    [decider] = night.pair()["tables"]
    tv, laptop, closing = screen(night, "tv/", TV), screen(night, ""), screen(night, "desk/closing/")
    assert sorted(seated(decider)) == [ana, bart]
    desk = screen(night, "desk/")
    for page in (tv, laptop, closing, desk):
        expect(page.get_by_text("champion")).to_have_count(0)
    expect(tv.locator(".bracket")).to_be_in_viewport(ratio=1, timeout=30_000)  # Once its page has turned.

    night.result(decider, ana)
    says(tv, "Ana is the champion")
    for page in (laptop, closing, desk):
        page.reload()
        says(page, "Ana is the champion")
    expect(tv.locator(".bracket")).to_be_in_viewport(ratio=1)
    assert (is_cut_off(laptop), min(name_heights(laptop)) >= 14, min(name_heights(tv)) >= 26) == (False, True, True)


@pytest.mark.parametrize(("format_", "players"), [("double_elimination", 11), ("single_elimination", 20)])
def test_a_large_bracket_fits_the_laptop_and_ends_whole_on_the_tv(room, screen, format_, players):
    night = room.night(players, format=format_, third_place=True)
    night.play_out()
    tv = screen(night, "tv/", TV)
    says(tv, "Ana is the champion")
    laptop = screen(night, "")
    expect(tv.locator(".bracket")).to_be_in_viewport(ratio=1)
    assert (is_cut_off(laptop), min(name_heights(laptop)) >= 14, min(name_heights(tv)) >= 26) == (False, True, True)


def test_a_shared_night_is_shared_and_an_unfinished_one_has_no_winner(room, screen):
    shared, unplayed, bracket = room.night(2), room.night(3), room.night(4, format="single_elimination")
    room.olive.slip(shared.pair()["tables"][0]["match"], dict.fromkeys(shared.guests.values(), 0), draws=1)
    unplayed.pair()
    bracket.play()
    for night, told in (
        (shared, f"Ana and {NAMES[1]} share the night"),
        (unplayed, "The night is over: nobody won it"),
        (bracket, "Closed with no champion"),
    ):
        night.post("close/")
        says(screen(night, "tv/", TV), told)
    says(screen(shared, "desk/closing/"), "share the night")
