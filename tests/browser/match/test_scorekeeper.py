import pytest
from playwright.sync_api import expect

from engine.plantalea import SAMPLE
from tests.browser.tapping import Thumb, box_of, says
from tests.support.browsers import press, sign_in
from tests.support.logs import plants, round_won, win
from tests.support.processes import quick_environment, serving, shop_at, wait_until

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(environment=quick_environment(tmp_path_factory.mktemp("data"))) as address:
        yield address


@pytest.fixture
def table(server, device, request):
    """A league of its own with the cycle on, three players, and the first one's phone."""
    slug = f"t{abs(hash(request.node.name)) % 10**6}"
    with shop_at(server) as shop:
        olive, people = shop.person(f"olive{slug}"), [shop.collector(f"{name}{slug}") for name in ("ada", "bo", "cy")]
        shop.league(olive, people, slug, cycle=True)
        phone = device(server)
        sign_in(phone, people[0].name)
        yield phone, *people, lambda *players: shop.match(olive, *players, league=slug)


def lineups(winner, loser, run=0):
    return list(round_won(winner, loser, run)["lineups"].values())


def test_a_round_with_both_actions_takes_at_most_30_taps_with_all_79_plants_on_offer(table):
    phone, ada, bo, _, new_match = table
    for player in (ada, bo):
        player.enter(dict.fromkeys(SAMPLE.actions, 1))
    match = new_match(ada, bo)
    phone.goto(f"/matches/{match}/score/")
    thumb = Thumb(phone)
    thumb.tap(ada.name)
    thumb.tap("Light")
    assert phone.locator(".numbers button:enabled").count() == 60
    thumb.plant("001")
    assert phone.locator(".numbers button:enabled").count() == 79
    # The last card of the grid is as near as the first.
    assert box_of(phone.locator('[data-number="89"]'))["y"] < 640 - 38
    thumb.plant("002")
    thumb.tap(f"{ada}'s Action")
    thumb.tap("Grow Light")
    pest = next(card for card in SAMPLE.cards.values() if card.kind == "pest" and "care" in card.covers)
    thumb.matchups(
        [["001", "003", "004", "005", "006"], ["002", "007", "008", "009", "010"]], range(1, 5), [(4, bo, pest.name)]
    )
    thumb.finish()
    says(phone, "It is legal")
    assert thumb.taps <= 30
    log = ada.get(f"logs/{ada.match(match)['logs'][0]['id']}/export/")
    assert log["rounds"][0]["actions"] == {ada.name: "066", bo.name: pest.number}


def test_r7_two_matches_recorded_offline_survive_a_closed_browser_and_an_expired_sign_in(table, server, device):
    phone, ada, bo, cy, new_match = table
    first, second = new_match(ada, bo), new_match(ada, cy)
    phone.goto(f"/matches/{first}/score/")
    phone.context.set_offline(True)
    thumb, (mine, theirs) = Thumb(phone), lineups(ada, bo)
    thumb.tap(ada.name)
    thumb.matchups([mine, [*theirs[:2], "071", *theirs[3:]]])
    thumb.finish()
    says(phone, "Saved on this phone")
    press(phone, cy.name)
    thumb.tap(cy.name)
    thumb.matchups(lineups(ada, cy, 1))
    thumb.finish()
    says(phone, "Not sent yet")
    assert "Received" not in phone.content()

    later = device(server, storage_state={**phone.context.storage_state(), "cookies": []})
    phone.goto("about:blank")  # A context that is closing is online again for a moment, which is enough to send.
    phone.context.close()
    later.goto("/")
    expect(later.get_by_text(f"Sign in as {ada}")).to_have_count(2)
    assert ada.match(second)["logs"] == []
    sign_in(later, ada.name)

    says(later, "Needs mending")
    wait_until(lambda: ada.match(second)["status"] == "reported")
    press(later, "Mend it")
    says(later, "Round 1, matchup 3")
    thumb = Thumb(later)
    thumb.tap(f"Change {bo}'s Plant")
    thumb.plant(theirs[2])
    thumb.tap("Done")
    thumb.tap("Send the log")
    says(later, "It is legal")
    assert [[log["status"] for log in ada.match(each)["logs"]] for each in (first, second)] == [
        ["rejected", "valid"],
        ["valid"],
    ]


def test_a_log_whose_answer_is_lost_is_stored_once_even_if_it_is_illegal(table):
    phone, ada, bo, _, new_match = table
    match, lost = new_match(ada, bo), []

    def lose_the_answer(route):
        if lost:
            return route.continue_()
        lost.append(route.request.post_data_json)
        ada.send(match, lost[0])
        wait_until(lambda: ada.match(match)["logs"][0]["status"] == "rejected")
        return route.abort()

    phone.route("**/send/*", lose_the_answer)
    phone.goto(f"/matches/{match}/score/")
    thumb = Thumb(phone)
    thumb.tap(ada.name)
    thumb.matchups([lineups(ada, bo)[0], ["071", *plants(0)[1:]]])
    thumb.finish()
    says(phone, "Needs mending")
    assert len(ada.match(match)["logs"]) == 1
    press(phone, "Start again")
    says(phone, "who calls first")
    phone.reload()
    says(phone, "who calls first")


def test_a_draft_survives_a_reload_undo_goes_back_and_resting_plants_are_not_offered(table):
    phone, ada, bo, cy, new_match = table
    earlier = new_match(ada, cy)
    ada.send(earlier, win(ada, cy))
    wait_until(lambda: ada.match(earlier)["status"] == "reported")
    phone.goto(f"/matches/{new_match(ada, bo)}/score/")
    thumb = Thumb(phone)
    thumb.tap(bo.name)
    thumb.tap("Water")
    expect(phone.locator('[data-number="1"]')).to_be_disabled()
    phone.keyboard.type("12")
    phone.keyboard.press("Enter")
    phone.reload()
    says(phone, f"Water: {bo}'s Plant")
    thumb.tap("Undo")
    says(phone, f"Water: {ada}'s Plant")


def test_a_refused_log_from_another_phone_stays_away_once_dropped_and_a_newer_one_does_not(table):
    phone, ada, bo, _, new_match = table
    match, log = new_match(ada, bo), win(ada, bo)
    for card in ("071", "072"):
        log["rounds"][0]["lineups"][bo.name][0] = card
        sent = ada.send(match, log)
        wait_until(lambda sent=sent: ada.get(f"logs/{sent}/")["status"] == "rejected")
        phone.goto(f"/matches/{match}/score/")
        says(phone, "Needs mending")
        phone.goto("/")
        press(phone, "Drop it")
        phone.goto(f"/matches/{match}/score/")
        says(phone, "who calls first")


@pytest.mark.parametrize(("best_of", "ending"), [(1, "Time was called"), (3, "Time was called"), (3, "{} concedes")])
def test_ending_a_match_early_counts_a_round_that_has_its_winner(table, best_of, ending):
    phone, ada, bo, *_ = table
    match = ada.post("matches/", {"players": [ada, bo], "game": "plantalea", "best_of": best_of})["id"]
    phone.goto(f"/matches/{match}/score/")
    thumb = Thumb(phone)
    thumb.tap(ada.name)
    thumb.matchups(lineups(ada, bo))
    says(phone, f"{ada} takes round 1")
    phone.get_by_text("End the match early").tap()
    thumb.tap(ending.format(bo))
    says(phone, f"{ada} wins the match")
    thumb.tap("Send the log")
    says(phone, "It is legal")
    assert ada.match(match)["reported"][0]["score"] == {ada.name: 1, bo.name: 0}


@pytest.mark.parametrize("learns_by", ["sending", "reloading"])
def test_a_phone_that_is_recording_a_void_match_says_that_it_was_called_off(table, learns_by):
    phone, ada, bo, _, new_match = table
    match = new_match(ada, bo)
    phone.goto(f"/matches/{match}/score/")
    thumb = Thumb(phone)
    thumb.tap(ada.name)
    thumb.matchups(lineups(ada, bo))
    for player in (ada, bo):
        player.void(match)
    if learns_by == "sending":
        thumb.finish()
    else:
        phone.reload()
    says(phone, "This match was called off")
    expect(phone.get_by_role("button", name="Send the log")).to_have_count(0)
    phone.goto("/")
    says(phone, "This match was called off")
    press(phone, "Open it")
    thumb.tap("Drop what was recorded")
    says(phone, "This match was called off")
    expect(phone.get_by_role("button", name="Drop what was recorded")).to_have_count(0)
