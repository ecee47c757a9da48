"""What players do at live tables."""

import time
from contextlib import closing, contextmanager
from datetime import datetime

from tests.faults.records import LIVE_LEAGUE
from tests.faults.stories import PLAYERS, wager_agreed
from tests.support.live import any_answer
from tests.support.processes import wait_until

MOVES_AT_A_TIME = 4
LEAST_SECONDS_DOWN = 0.5


def live_match(client, records, chance):
    match, stakes = _table_opened(client, records, chance)
    yield from _played(client, records, chance, match, stakes)
    yield from _settled(client, records, match, stakes)


def garden_match(client, records, chance):
    """A friendly of Plantopia for three. One concedes, and the others play a round and agree to stop."""
    leaver, *stayers = players = chance.sample(PLAYERS, 3)
    match = client.post(leaver, "matches/", {"players": players, "game": "plantopia"}, expect=201)["id"]
    records.matches[match] = None
    for player in players:
        client.post(player, f"matches/{match}/play/")
    client.post(leaver, f"matches/{match}/play/concede/")
    for player in stayers:
        client.post(player, f"matches/{match}/play/time/")
    yield from _played(client, records, chance, match, stayers)
    state = yield from _counted(client, records, match, leaver)
    assert state["ending"]["result"]["places"][leaver] == 3, state


def _played(client, records, chance, match, players):
    moves = 0
    while (turn := _next_turn(client, match, players)) is not None:
        player, prompt = turn
        while prompt:
            choices = any_answer(chance, prompt)
            # A move is safe to repeat by its nature, so most go without a key.
            body, keyed = {"prompt": prompt["id"], "choices": choices}, chance.random() < 0.3
            state = client.post(player, f"matches/{match}/moves/", body, keyed=keyed)
            records.answers.append((match, player, prompt["id"], *choices))
            prompt, moves = state["prompt"], moves + 1
            if moves % MOVES_AT_A_TIME == 0:
                yield


@contextmanager
def clocks_spared(load):
    """Around killing the one server. Gives what starts it again, and the time until then must go on a waiting clock."""
    with closing((client := load.new_client()).http):
        match, stakes = _table_opened(client, load.records, client.chance)
        player, down_for = min(stakes), []

        def deadline():
            return datetime.fromisoformat(client.get(player, f"matches/{match}/play/")["seats"][0]["due_at"])

        def restart(server):
            killed = time.time()
            time.sleep(LEAST_SECONDS_DOWN)
            down_for.append(time.time() - killed)
            server.restart()

        was_due = deadline()
        yield restart
        wait_until(lambda: (deadline() - was_due).total_seconds() >= sum(down_for))
        client.post(player, f"matches/{match}/play/concede/")
        for _ in _settled(client, load.records, match, stakes):
            time.sleep(0.05)


def _table_opened(client, records, chance):
    match, stakes = wager_agreed(client, records, chance, LIVE_LEAGUE)
    for player in stakes:
        client.post(player, f"matches/{match}/play/")
    return match, stakes


def _next_turn(client, match, players):
    for player in players:
        if prompt := client.get(player, f"matches/{match}/play/")["prompt"]:
            return player, prompt
    return None


def _counted(client, records, match, player):
    """Nobody confirms anything. Returns the table."""
    while (state := client.get(player, f"matches/{match}/play/"))["ending"]["state"] == "settling":
        yield
    assert state["ending"]["state"] == "settled", state
    records.table_logs.append((state["ending"]["log"], match, "valid"))
    return state


def _settled(client, records, match, stakes):
    state = yield from _counted(client, records, match, min(stakes))
    winner = state["view"]["ending"]["winner"]
    [loser] = stakes.keys() - {winner}
    records.results.append((match, winner, loser, stakes[loser]))
