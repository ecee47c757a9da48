"""Whole games, in a league, a bracket and practice, and the editions and modes that they are played with."""

import json
import random

import pytest

from engine.plantopia import CLASSIC, replay
from plantleague.worker.drain import sweep
from tests.matches.live.gardens.steps import move_plainly, play_plainly
from tests.matches.live.steps import flags, result
from tests.support.events import Night
from tests.support.live import LiveMatch, any_answer
from tests.support.visitors import Visitor, words


def load_edition(organiser, **changes):
    shipped = organiser.get("editions/plantopia-classic/")
    file = json.dumps(shipped["data"] | {"cards": shipped["cards"]} | changes).encode()
    organiser.post("editions/", form={"slug": "ours", "game": "plantopia", "file": file})


def free_baby(name, copies, *effects):
    card = {"id": name, "name": name.title(), "family": "cactus", "stage": "baby", "cost": 0, "growth": {"sun": 1}}
    return card | {"points_per_level": 1, "copies": copies, "on_plant": effects, "at_scoring": []}


def test_a_league_game_settles_by_itself_and_only_then_shows_hands(shop, table, olive, ada, bo, cy):
    assert "Back to the table" in words(Visitor(ada).get("/"))
    hand = table.state(ada)["view"]["own"]["hand"]
    table.answer(ada, ["keep"])
    table.play(until=lambda state: state["round"] == 2)
    assert (table.state(olive)["view"]["own"], olive.match(table.id)["logs"]) == (None, [])
    table.post(olive, "time")
    scores = table.play()["score"]
    settled = result(shop, table)
    assert (settled["score"], settled["checked"], settled["live"]) == (scores, "replayed", True)
    log_id = table.state()["ending"]["log"]
    log = bo.get(f"logs/{log_id}/export/")
    assert (sorted(log["deal"]["ada"]), replay(json.dumps(log), CLASSIC)["scores"]) == (sorted(hand), scores)
    assert len({each.post(f"matches/{table.id}/rematch/")["id"] for each in (ada, bo, cy)}) == 1


def test_a_night_shows_the_table_on_its_tv_and_its_clock_calls_time(shop, olive, gardeners, wait):
    night = Night(shop, olive, gardeners)
    table = LiveMatch(night.pair()["tables"][0]["match"], *gardeners).sit()
    night.post("rounds/1/clock/", action="start", minutes=10)
    assert 'id="felt"' in Visitor(olive).get(f"/events/{night.id}/tv/").text
    wait(minutes=11)
    sweep()
    assert play_plainly(table, *gardeners)["round"] == 1
    assert result(shop, table)["live"]
    assert "ada's hand" in words(Visitor(olive).get(f"/logs/{table.state()['ending']['log']}/"))


def test_a_level_game_in_a_bracket_goes_to_staff(shop, olive, ada, bo):
    night = Night(shop, olive, [ada, bo], format="single_elimination")
    table = LiveMatch(night.pair()["tables"][0]["match"], ada, bo).sit()
    play_plainly(table, ada, bo, until=lambda state: state["round"] == 1)
    table.post(olive, "time")
    play_plainly(table, ada, bo)
    assert (result(shop, table), flags(table)) == (None, ["level_in_bracket"])
    assert table.state()["ending"]["state"] == "with_staff"


def test_two_players_reach_for_the_last_bonus_weather_card(shop, ada, bo):
    gain = {"op": "gain_weather", "weather": "any"}
    grown = free_baby("grown", 4) | {"stage": "treevolved", "cost": 3}
    load_edition(ada, cards=[grown, *(free_baby(name, 20, gain) for name in ("sunny", "sunnier"))])
    match = shop.match(ada, ada, bo, league=None, edition="ours", mode="no_powers")
    table = LiveMatch(match, ada, bo).sit()

    def reach(player):
        play_plainly(table, ada, bo, until=lambda state: state["view"]["stage"] == "planting")
        prompt = table.prompt(player)
        return table.move(player, prompt, [next(each for each in prompt["options"] if "plant:sunn" in each)])["prompt"]

    while (stock := table.state()["view"]["stock"]["sun"]) > 1:
        table.move(ada, reach(ada), ["sun"])
        table.move(bo, reach(bo), ["sun" if stock > 2 else "rain"])
    first, second = reach(ada), reach(bo)
    assert "sun" in set(first["options"]) & set(second["options"])
    table.move(ada, first, ["sun"])
    table.move(bo, second, ["sun"], expect="prompt_outdated")
    again = table.prompt(bo)
    assert (again["kind"], "sun" in again["options"]) == ("gain", False)
    view = table.move(bo, again, ["wind"])["view"]
    assert (view["stock"]["sun"], view["gardens"]["bo"]["bonus"].count("wind")) == (0, 1)


def test_an_edition_that_cannot_be_played_is_refused_with_the_reason(shop, ada, bo):
    load_edition(ada, cards=[free_baby("lonely", 3)])
    table = LiveMatch(shop.match(ada, ada, bo, league=None, edition="ours"), ada)
    reason = ada.post("practice/", {"game": "plantopia", "edition": "ours"}, expect="not_playable_live")["detail"]
    assert reason in table.post(ada, expect="not_playable_live")["detail"]
    assert reason in words(Visitor(ada).get(f"/matches/{table.id}/"))


def test_no_powers_is_chosen_on_the_pages_for_a_league_an_event_and_a_friendly(shop, olive, ada):
    page = Visitor(olive)
    page.submit("/leagues/spring/settings/", mode="standard", move_seconds="600")
    league = olive.get("leagues/spring/")
    assert (league["mode"], league["move_seconds"]) == ("standard", 600)
    assert "no longer plays without characters' powers" in str(ada.get("me/notices/"))
    page.submit("/leagues/spring/new-event/", mode="no_powers")
    assert olive.get("events/?league=spring")["results"][0]["mode"] == "no_powers"
    sent = page.submit("/new-friendly/", players="ada", edition=CLASSIC.slug, best_of=1, mode="no_powers")
    assert all(said in words(sent) for said in ("No powers: ", "Play live"))


@pytest.mark.parametrize("players", [2, 5])
def test_practice_starts_from_its_page_and_its_log_exports(ada, players):
    phone, chance = Visitor(ada), random.Random(1)
    phone.submit("/practice/", edition=CLASSIC.slug, players=players, mode="no_powers")
    path = f"practice/{ada.get('practice/')['results'][0]['id']}/"
    state = ada.get(f"{path}play/")
    assert (len(state["seats"]), state["prompt"]["kind"]) == (players, "mulligan")
    while state["round"] < 2:
        move = {"prompt": state["prompt"]["id"], "choices": any_answer(chance, state["prompt"])}
        state = ada.post(f"{path}moves/", move)
    state = ada.post(f"{path}play/concede/")
    verdict = replay(json.dumps(ada.get(f"{path}export/")), CLASSIC)
    assert (state["status"], state["round"] <= 2, verdict["places"]["ada"]) == ("finished", True, players)
    assert "Watch the replay" in words(phone.get(f"/{path}"))
    assert phone.get(f"/{path}review/").status_code == 200


def test_starting_an_action_over_gains_no_time(table, ada, wait):
    def drafts(state):
        return state["prompt"] and state["prompt"]["kind"] == "action" and state["view"]["own"]["leads_on"]

    while not drafts(table.state(ada)):
        for player in table.players:
            if prompt := table.prompt(player):
                move_plainly(table, player, prompt)
            if drafts(table.state(ada)):
                break
    state = table.state(ada)
    action = state["view"]["own"]["leads_on"][:1]
    due = table.move(ada, state["prompt"], action)["seats"][0]["due_at"]
    for _ in range(2):
        wait(minutes=1)
        again = table.post(ada, "take-back")
        assert again["seats"][0]["due_at"] == due
        assert table.move(ada, again["prompt"], action)["seats"][0]["due_at"] == due
