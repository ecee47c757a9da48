"""Two seasons of a 60-player club in five divisions, each across a change of the clocks, with a three-day outage."""

from datetime import datetime, timedelta

import pytest
import time_machine

from tests.leagues.dated.clubs import london
from tests.leagues.dated.two_seasons.playing import ROUNDS_A_CYCLE, VENUE
from tests.leagues.dated.two_seasons.season import MONDAY, ROUNDS, Club, Season
from tests.support.logs import plants
from tests.support.verifying import differences

pytestmark = pytest.mark.slow

NAMES = [f"player{number:02}" for number in range(1, 65)]
FOUNDERS, NEWCOMERS = NAMES[:60], NAMES[60:]
FIRST, SECOND, THIRD = FOUNDERS[12:15]
"""In the second division, as its results first stand."""
GHOST = FOUNDERS[-1]
OUTAGE_ROUND = 4
USUAL_WAYS = {"live", "log", "slip", "disputed", "unarranged", "unplayed", "after the next round's"}


def test_two_seasons(shop):
    founded = london("2027-01-25T12:00")
    with time_machine.travel(founded.timestamp()) as clock:
        club = Club(shop, clock, founded)
        spring = _found(club)
        spring.go_down(OUTAGE_ROUND)
        spring.play()
        assert set(spring.ways) == {*USUAL_WAYS, "in the outage", "after the outage", "unconfirmed in the outage"}
        _check_season(spring)
        _check_outage(spring)
        _check_ghost(spring)

        club.agenda.move_to(london("2027-08-23T12:00"))
        autumn = _start_again(club, spring)
        autumn.play()
        assert set(autumn.ways) == USUAL_WAYS
        _check_season(autumn)


def _mondays(first, *, skipping=None):
    mondays = (london(first) + timedelta(weeks=week) for week in range(ROUNDS + 1))
    return [each for each in mondays if each != skipping]


def _found(club):
    rules = {"unplayed": "silent_loses", "drop_after": 2, "confirm_hours": 48, "venues": [VENUE]}
    club.shop.league(club.olive, club.sign_up(FOUNDERS), best_of=1, cycle=True, time_zone="Europe/London", **rules)
    placed = {name: 1 + index // 12 for index, name in enumerate(FOUNDERS)}
    wishes = {"seeding": "hand", "placed": placed, "promoted": 2, "starts_at": "2027-02-01T09:00"}
    draw = club.olive.post("leagues/spring/divisions/", wishes)
    return Season(club, "spring", draw, _mondays("2027-02-01"), steady=(FIRST, SECOND, THIRD), ghost=GHOST)


def _start_again(club, spring):
    """The next season is drawn, then a result of the last is corrected, and it is drawn again."""
    olive, path = club.olive, "leagues/autumn/divisions/"
    middle = [each["table"][5]["player"] for each in olive.get("leagues/spring/divisions/")["results"]]
    leavers = {*middle[2:], GHOST}
    olive.post("leagues/spring/copy/", {"slug": "autumn", "name": "Autumn", "carry_ratings": True})
    olive.patch("leagues/autumn/", {"unplayed": "draw"})
    for name in leavers:
        olive.delete(f"leagues/autumn/invitations/{name}/")
    club.sign_up(NEWCOMERS)
    *prompt, late = (name for name in reversed(NAMES) if name not in leavers)
    for name in prompt:
        club.people[name].post("leagues/autumn/members/")
    dates = {"starts_at": "2027-08-30T09:00", "skip_dates": ["2027-10-06"]}
    tiers = _tiers(olive.post(path, dates))
    assert [tiers[each] for each in (FIRST, SECOND, THIRD)] == [1, 1, 2]

    ratings = _ratings(olive, "autumn", club.shop)
    [game] = [each for each in spring.ledger.games.values() if each.players == [SECOND, THIRD]]
    olive.slip(game.match, {SECOND: 0, THIRD: 1}, reason="The slip was the wrong way round.")
    spring.ledger.count(game.match, game.players, THIRD)
    club.shop.drain()
    zones = _check_tables(spring)
    assert {each["player"] for each in olive.get(path)["misplaced"]} == {SECOND, THIRD}

    preview = olive.post(path, {"dry_run": True})
    draw = olive.post(path, {"basis": preview["basis"]})
    club.people[late].post("leagues/autumn/members/")
    assert _tiers(draw) == _tiers(preview) == tiers | {SECOND: 2, THIRD: 1}
    _check_draw(draw, spring, zones, leavers)
    carried, earned = (_ratings(olive, slug, club.shop) for slug in ("autumn", "spring"))
    assert carried == {name: rating for name, rating in earned.items() if name not in leavers}
    assert carried[THIRD] > ratings[THIRD]
    mondays = _mondays("2027-08-30", skipping=london("2027-10-04"))
    return Season(club, "autumn", draw, mondays, unplayed_is_drawn=True)


def _check_draw(draw, last, zones, leavers):
    tiers = _tiers(draw)
    assert [len(each["players"]) for each in draw["divisions"]] == [12] * 5
    assert (set(tiers), {tiers[each] for each in NEWCOMERS}) == (set(NAMES) - leavers, {5})
    moves = {
        name: tiers[name] - tier for tier, its in enumerate(last.divisions.values(), 1) for name in set(its) - leavers
    }
    earned = {name: {"promotion": -1, "relegation": 1, None: 0}[zones[name]] for name in moves}
    lifted = [name for name in moves if moves[name] != earned[name]]
    # The third division's leaver lifts one player from the fourth, whose own leaver makes that two from the fifth.
    assert [moves[name] - earned[name] for name in lifted] == [-1] * 3


def _check_season(season):
    olive, ledger = season.club.olive, season.ledger
    _check_tables(season)
    trail = _trail(season)
    by_organiser = {each["subject"] for each in trail if each["actor"] == olive.name}
    assert by_organiser == {f"match:{match}" for match in season.disputed}
    assert set(_missed(trail)) == ledger.unplayed
    assert {kind for kind, *_ in ledger.reminders} == {"unarranged", "starting", "due", "confirm"}
    for game in ledger.games.values():
        if game.meets_at and not (game.round == season.outage and game.meets_at.weekday() > 4):
            assert {("starting", game.match, each, game.meets_at) for each in game.players} <= ledger.reminders
    for name, played in ledger.played.items():
        person, rounds = season.club.people[name], played % ROUNDS_A_CYCLE
        cards = person.collection(season.slug)
        resting = {card["number"] for card in cards["cards"] if card["resting"]}
        assert cards["cycle"]["rounds_played"] == rounds
        assert [run for run in range(ROUNDS_A_CYCLE) if resting >= set(plants(run))] == list(range(rounds))
    assert differences() == []


def _check_tables(season):
    """Returns each player's zone."""
    shown, zones = season.club.olive.get(f"leagues/{season.slug}/divisions/"), {}
    assert not shown["stale"]
    for division in shown["results"]:
        table, counted = division["table"], season.ledger.table(season.divisions[division["event"]])
        assert division["status"] == "closed"
        assert {row["player"]: [row[each] for each in ("points", "won", "drawn", "lost")] for row in table} == counted
        points = sorted(record[0] for record in counted.values())
        up, down = (sorted(r["points"] for r in table if r["zone"] == zone) for zone in ("promotion", "relegation"))
        assert (up, down) == (points[-2:] * (division["tier"] > 1), points[:2] * (division["tier"] < 5))
        zones |= {row["player"]: row["zone"] for row in table}
    return zones


def _check_outage(season):
    """Only those who would not have played anyway are forfeited, three days late. Silence gets its days back too."""
    trail, back_at = _trail(season), season.on(OUTAGE_ROUND + 1, MONDAY, 12)
    games = {match: game for match, game in season.ledger.games.items() if game.round == OUTAGE_ROUND}
    late = [at for match, at in _missed(trail).items() if match in games]
    assert late
    assert min(late) >= season.on(OUTAGE_ROUND, 6 + 3, 20 + 12)
    for game in games.values():
        if game.meets_at == season.on(OUTAGE_ROUND, 3, 19):
            last = next(each for each in trail if each["subject"] == f"match:{game.match}")
            assert season.club.olive.match(game.match)["status"] == "settled"
            assert datetime.fromisoformat(last["at"]) >= back_at + timedelta(hours=31)


def _check_ghost(season):
    """They are dropped with no actor, and their forfeits have moved nobody's rating."""
    olive = season.club.olive
    drops = [each for each in _trail(season) if each["action"] == "no_show_dropped"]
    assert [(each["actor"], each["details"]["player"]) for each in drops] == [(None, GHOST)]
    rated = olive.get(f"leagues/{season.slug}/ratings/?page_size=100")["results"]
    assert {each["player"] for each in rated if each["history"]} == set(FOUNDERS) - {GHOST}


def _trail(season):
    """From the first round's opening, newest first."""
    entries, path = [], f"leagues/{season.slug}/audit/?page_size=200"
    while path:
        page = season.club.olive.get(path)
        entries, path = entries + page["results"], page["next"]
    return [each for each in entries if datetime.fromisoformat(each["at"]) >= season.on(1, MONDAY, 9)]


def _missed(trail):
    missed = (each for each in trail if each["action"] == "deadline_missed")
    return {int(each["subject"].removeprefix("match:")): datetime.fromisoformat(each["at"]) for each in missed}


def _tiers(draw):
    return {each["player"]: division["tier"] for division in draw["divisions"] for each in division["players"]}


def _ratings(reader, slug, shop):
    shop.drain()
    return {each["player"]: each["rating"] for each in reader.get(f"leagues/{slug}/ratings/?page_size=100")["results"]}
