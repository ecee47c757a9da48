"""Replay, on the logs of seeded games that the live engine has played."""

import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from engine.faults import Invalid
from engine.plantopia import CLASSIC, PLANTOPIA, PRINTING_2024, frames
from engine.plantopia.play import play
from plantleague.demo.plantopia_logs import logs_of_a_game, play_game
from tests.engine.plantopia.logs import edition_with, read, verdict_on

# So few cards that the deck is reshuffled often and sometimes runs dry.
THIN = edition_with(PRINTING_2024, only={card.id for card in CLASSIC.cards[::3]} | {"cattus"})
EDITIONS = (CLASSIC, PRINTING_2024, THIN)
DEPTHS = ("score_sheet", "table", "open_hand")
JUNK = [None, True, -1, 0, 2, 10**30, 1.5, "", "ada", "sun", "violet", "Dogtus", "\0", [], {}, [1], ["cattus"], [None]]


@cache
def played(seed):
    edition, players = EDITIONS[seed % 3], ["ada", "bo", "cy", "di", "ed"][: 2 + seed % 4]
    return logs_of_a_game(Random(seed), edition, players, powers=seed % 5 > 0), edition


def game(seed, depth):
    logs, edition = played(seed)
    return logs[depth], edition


class Auditor:
    looks = 0

    def look(self, table, *_):
        self.looks += 1
        piles, seats = table.piles, table.seats.values()
        planted = Counter(plant.species.id for seat in seats for plant in seat.plants.values())
        held = Counter(card for hand in piles.hands.values() for card in hand)
        assert Counter(piles.deck) + Counter(piles.discards) + held + planted == table.edition.copies
        assert [seat.hand for seat in seats] == [len(hand) for hand in piles.hands.values()]
        assert table.undrawn == sum(piles.deck.values()) + len(piles.discards)
        bonus = Counter(table.stock) + Counter(weather for seat in seats for weather in seat.bonus)
        assert bonus == {"sun": 3, "rain": 3, "wind": 3}

    laid_out = drew = stepped = weathered = look


@pytest.mark.parametrize("seed", range(24))
def test_cards_are_conserved_at_every_step(seed):
    log, edition = game(seed, "open_hand")
    auditor = Auditor()
    play(read(log), edition, auditor)
    assert auditor.looks > 3 * len(log["rounds"]) > 0


@pytest.mark.parametrize("seed", range(48))
def test_all_three_depths_give_the_same_result(seed):
    games = [game(seed, depth) for depth in DEPTHS]
    verdicts = [verdict_on(*each) for each in games]
    assert [verdict.pop("depth", verdict) for verdict in verdicts] == list(DEPTHS)
    assert verdicts[0] == verdicts[1] == verdicts[2]
    assert len({PLANTOPIA.moves(read(log), edition) for log, edition in games}) == 1


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from slots(item)


def damaged(rng, original):
    copy = json.loads(json.dumps(original))
    places = list(slots(copy))
    holder, key = rng.choice(places)
    roll = rng.random()
    if roll < 0.25:
        del holder[key]
    elif roll < 0.5:
        holder[key] = rng.choice(JUNK)
    else:
        holder[key] = json.loads(json.dumps(rng.choice([h[k] for h, k in places if type(h[k]) is type(holder[key])])))
    return copy


@pytest.mark.parametrize("seed", range(6))
def test_a_damaged_log_gets_an_answer_whose_path_exists(seed):
    rng, codes = Random(seed), set()
    original, edition = game(seed * 4, DEPTHS[seed // 2])
    for _ in range(60):
        log = damaged(rng, original)
        verdict = verdict_on(log, edition)
        code = None if verdict["valid"] else verdict["errors"][0]["code"]
        codes.add(code)
        if code != "malformed":
            assert PLANTOPIA.tell(read(log), edition)[-1].startswith("Not legal") == bool(code)
            same = PLANTOPIA.moves(read(log), edition) == PLANTOPIA.moves(read(original), edition)
            assert (PLANTOPIA.first_difference(read(log), read(original), edition) is None) == same
        for step in verdict["errors"][0]["path"].split("/")[1:-1] if code else ():
            log = log[int(step) if isinstance(log, list) else step]
    assert len(codes) > 1


def test_a_damaged_edition_is_refused_or_can_be_played():
    rng, outcomes = Random(0), Counter()
    for _ in range(150):
        try:
            edition = PLANTOPIA.edition_from_json("mine", json.dumps(damaged(rng, PLANTOPIA.edition_to_data(CLASSIC))))
        except Invalid as invalid:
            outcomes.update({fault.code for fault in invalid.faults})
        else:
            outcomes[verdict_on(play_game(rng, edition, ["ada", "bo"], depth="open_hand"), edition)["valid"]] += 1
    assert set(outcomes) == {"invalid_edition", True}


def test_there_is_a_frame_for_every_part_and_the_last_holds_the_scores():
    log, edition = game(1, "table")
    pictures = frames(read(log), edition)
    assert len(pictures) == 1 + sum(len(round_["planting"]) + 1 for round_ in log["rounds"])
    assert {view.player: view.score for view in pictures[-1].gardens} == verdict_on(log, edition)["scores"]
