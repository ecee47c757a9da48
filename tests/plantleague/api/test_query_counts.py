"""The number of queries for a batch, or for a page of a list, does not grow with its length."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from plantleague.worker.drain import drain
from tests.support.logs import plants, win


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return len(captured)


def counts_for(shop, olive, slug, size):
    players = shop.people(*(f"{slug}{index}" for index in range(2 * size)))
    shop.league(olive, players, slug, cycle=True, wagers=True)
    batch = []
    for first, second in zip(players[::2], players[1::2], strict=True):
        for player in (first, second):
            player.enter(dict.fromkeys([*plants(0), "060"], 1))
        match = shop.match(olive, first, second, league=slug)
        shop.wager(match, {first: "060", second: "060"})
        batch.append({"match": match, "log": win(first, second)})
    drain()
    counts = {"submit": queries(lambda: olive.post("logs/", {"logs": batch})), "drain": queries(drain)}
    assert len(olive.get(f"matches/?league={slug}&status=settled")["results"]) == size
    for name in (
        "leagues/{}/members/",
        "leagues/{}/standings/",
        "matches/?league={}",
        "leagues/",
        "editions/",
    ):
        counts[name] = queries(lambda name=name: olive.get(name.format(slug)))
    return counts


def test_batches_and_pages_take_the_same_queries_at_any_length(shop, monkeypatch):
    monkeypatch.setattr("leagues.ranking.SLOW_SECONDS", 60)
    olive = shop.person("olive")
    counts_for(shop, olive, "warm", 1)
    assert counts_for(shop, olive, "small", 2) == counts_for(shop, olive, "large", 12)
