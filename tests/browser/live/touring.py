"""The tour's stops at live tables: a wagered friendly of Plantalea, and practice at Plantopia."""

from engine.plantalea import SAMPLE
from tests.browser.live.gardening import advised
from tests.browser.tapping import says
from tests.support.browsers import press


def live_tables(page, player, opponent):
    """`player` has the page. Both are `Api`s."""
    names = [player.username, opponent.username]
    match = f"matches/{player('matches/', players=names, edition='sample', best_of=3, wagers=True)['id']}/"
    stakes = {each.username: _spare_plant(each) for each in (player, opponent)}
    for each in (player, opponent):
        each(f"{match}wager/", cards=stakes)
    opponent(f"{match}play/")
    page.goto(f"/{match}play/")
    press(page, "Sit down")
    for place in (1, 0, 3):
        page.locator("[data-plant]").nth(place).click()
    page.evaluate("scrollTo(0, 0)")
    yield "live line-up"

    _play(match, player, opponent, until=_is_asked_in_mid_round)
    page.reload()
    yield "live matchup"
    _play(match, player, opponent, until=lambda state: state["status"] == "finished")
    says(page, "The result counts")
    yield "live ending"


def plantopia_table(page, player):
    game = f"practice/{player('practice/', game='plantopia', players=3)['id']}/"

    def play(until):
        state = player(f"{game}play/", "GET")
        while state["prompt"] and not until(state["view"]["round"], state["prompt"]["kind"]):
            state = player(f"{game}moves/", prompt=state["prompt"]["id"], choices=advised(state))
        page.goto(f"/{game}")

    play(until=lambda round_, kind: (round_, kind) == (3, "action"))
    yield "live planting"
    play(until=lambda round_, kind: kind == "weather")
    page.locator("details.plot").first.evaluate("plot => plot.open = true")
    page.locator(".pick-rows").evaluate("rows => rows.scrollIntoView({ block: 'end' })")
    yield "live weather"
    player(f"{game}play/time/")
    play(until=lambda round_, kind: False)
    page.locator("#count summary").last.click()
    page.evaluate("scrollTo(0, 0)")
    yield "live final count"
    press(page, "Watch the replay")
    page.get_by_role("link", name="Last step").click()
    says(page, "Round 3, weather")
    yield "replay with hands"


def _strength(number):
    return sum(scores.get(number, 0) for scores in SAMPLE.scores.values())


def _spare_plant(owner):
    cards = owner(f"collections/{owner.username}/", "GET")["cards"]
    return next(each["number"] for each in cards if each["available"] and each["number"] in SAMPLE.standard_plants)


def _is_asked_in_mid_round(state):
    return state["prompt"] and state["prompt"]["kind"] == "call" and len(state["view"]["round"]["matchups"]) >= 2


def _play(match, player, opponent, *, until):
    """The player takes their strongest Plants and the opponent their weakest. Actions are kept."""
    while not until(state := player(f"{match}play/", "GET")):
        mover = player if state["prompt"] else opponent
        prompt = mover(f"{match}play/", "GET")["prompt"]
        options = sorted(prompt["options"], key=_strength, reverse=mover is player)
        choices = ["keep"] if prompt["kind"] == "action" else options[: prompt["most"]]
        mover(f"{match}moves/", prompt=prompt["id"], choices=choices)
