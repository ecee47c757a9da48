import random

import pytest

from engine.tournament.divisions import Finish, Move, Zone, by_rating, finishes, moved_by_hand, next_season


def season(*tables, promoted=1, dropped=""):
    """Each table is its players' letters, the best first."""
    return [
        finishes(
            {player: rank for rank, player in enumerate(table)},
            list(table),
            set(dropped),
            promoted=promoted * (tier > 1),
            relegated=promoted * (tier < len(tables)),
        )
        for tier, table in enumerate(tables, 1)
    ]


def letters(divisions):
    return ["".join(each.player for each in division) for division in divisions]


def moves(divisions):
    return {player: move for division in divisions for player, move in division}


def tiers(divisions):
    return {each.player: tier for tier, division in enumerate(divisions, 1) for each in division}


def test_level_players_are_parted_by_their_seeds_and_a_dropout_counts_as_last():
    assert finishes({"a": 2, "b": 2, "c": 1, "d": 4}, "cbad", {"c"}, promoted=1, relegated=1) == [
        Finish("b", Zone.PROMOTION),
        Finish("a"),
        Finish("d"),
        Finish("c", Zone.RELEGATION, dropped=True),
    ]


def test_ratings_fill_the_divisions_from_the_top_and_the_unrated_come_last():
    drawn = by_rating("abcde", {"b": 1400, "c": 1700, "e": 1400}, 2)
    assert letters(drawn) == ["cbe", "ad"]
    assert (moves(drawn)["e"], moves(drawn)["a"]) == (Move.BY_RATING, Move.UNRATED)


@pytest.mark.parametrize(
    ("players", "expected", "told"),
    [
        ("abcdefghi", ["abd", "ceg", "fhi"], {"d": "promoted", "c": "relegated", "e": "stays"}),
        ("bcdefghiz", ["bde", "cgh", "fiz"], {"e": "fills_gap", "h": "fills_gap", "z": "new"}),
        ("cdefghixy", ["dec", "ghi", "fxy"], {"c": "reprieved"}),
        ("abcdef", ["ad", "bc", "ef"], {"b": "makes_room", "e": "makes_room"}),
        ("abcdefghiz", ["abd", "ceg", "fhiz"], {"h": "stays"}),
    ],
)
def test_the_next_season_follows_from_the_last(players, expected, told):
    drawn = next_season(season("abc", "def", "ghi"), players, 3)
    assert list(map(set, letters(drawn))) == list(map(set, expected))
    assert told.items() <= moves(drawn).items()


def test_a_dropout_goes_down_and_saves_whoever_was_last():
    drawn = next_season(season("abc", "def", dropped="a"), "abcdef", 2)
    assert letters(drawn) == ["bcd", "efa"]
    assert moves(drawn)["a"] == Move.DROPPED_OUT


def test_a_rated_newcomer_joins_their_equals():
    ratings = dict(zip("abcdefxy", (1800, 1750, 1600, 1650, 1400, 1300, 1790, 1350), strict=True))
    drawn = next_season(season("abc", "def"), "abcdefxy", 2, ratings)
    assert letters(drawn) == ["abxd", "cefy"]


def test_a_move_by_hand_moves_nobody_else():
    drawn = moved_by_hand(by_rating("abcd", {}, 2), {"a": 2, "c": 2})
    assert letters(drawn) == ["b", "cda"]
    assert [each for each, move in moves(drawn).items() if move == Move.BY_HAND] == ["a"]


@pytest.mark.parametrize("seed", range(5))
def test_any_next_season_is_whole_even_and_fair(seed):
    chance = random.Random(seed)
    for _ in range(100):
        size, count = chance.randint(4, 12), chance.randint(1, 6)
        tables = [[f"{tier}-{place}" for place in range(size)] for tier in range(count)]
        old = [player for table in tables for player in table]
        last = season(*tables, promoted=chance.randint(0, 2), dropped=chance.sample(old, chance.randint(0, 3)))
        new = [f"new-{each}" for each in range(chance.randint(0, 9))]
        players = chance.sample(old, chance.randint(1, len(old))) + new
        ratings = {player: chance.gauss(1500, 200) for player in players} if chance.random() < 0.3 else None
        drawn = next_season(last, players, chance.randint(1, 7), ratings)

        assert sorted(each.player for division in drawn for each in division) == sorted(players)
        assert max(map(len, drawn)) - min(map(len, drawn)) <= 1
        now = tiers(drawn)
        for table in last:
            in_order = [now[each.player] for each in table if each.player in now]
            assert in_order == sorted(in_order), "Someone is below a player whom they beat"
        if not ratings:
            assert all(now[each] >= max(now[player] for player in now if player in old) for each in new)


@pytest.mark.parametrize("seed", range(5))
def test_with_the_same_players_only_the_promoted_and_relegated_move(seed):
    chance = random.Random(seed)
    sizes = [chance.randint(6, 7) for _ in range(chance.randint(2, 6))]
    last = season(*([f"{tier}-{place}" for place in range(size)] for tier, size in enumerate(sizes)), promoted=3)
    step = {Zone.PROMOTION: -1, Zone.RELEGATION: 1, None: 0}
    earned = {each.player: tier + step[each.zone] for tier, table in enumerate(last, 1) for each in table}
    assert tiers(next_season(last, sorted(earned), len(sizes))) == earned
