"""Live games to test with: seeded random ones, and small ones that are laid out by hand."""

from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.faults import Invalid
from engine.game import Terms
from engine.live import Setup
from engine.plantopia import CLASSIC, PLANTOPIA, PRINTING_2024
from engine.plantopia.live import PLANTOPIA_LIVE as LIVE
from engine.plantopia.live import planting
from engine.plantopia.live.deck import Deck
from engine.plantopia.live.views import shown_of
from engine.plantopia.table import Plant
from tests.engine.plantalea.live.tables import random_answer
from tests.engine.plantopia.logs import edition_with

PLAYERS = ("ada", "bo", "cy", "di", "ed")
# So few cards that the deck is reshuffled often, and sometimes runs dry.
THIN = edition_with(PRINTING_2024, only={card.id for card in CLASSIC.cards[::3]} | {"cattus"})


def opened(players=2, edition=CLASSIC, *, mode="no_powers", seed="seed"):
    names = PLAYERS[:players] if isinstance(players, int) else players
    return LIVE.start(Setup(terms=Terms(players=names, edition=edition.slug, mode=mode), seed=seed), edition)


def waiting(position):
    return LIVE.progress(position, None).waiting_for


def random_moves(seed):
    """Each (player, prompt, choices, position after). Only an answer has a prompt, and time has no player."""
    rng = Random(seed)
    edition = THIN if seed % 9 == 0 else (CLASSIC, PRINTING_2024)[seed // 4 % 2]
    position = opened(2 + seed % 4, edition, mode="standard" if seed % 7 else "no_powers", seed=str(seed))
    upsets = rng.choice([0, 0, 0.01])
    yield None, None, None, position
    while not LIVE.finished(position):
        player, prompt, choices, roll = rng.choice(waiting(position)), None, None, rng.random()
        if roll < upsets:
            player = rng.choice([None, *position.players])
            position = LIVE.end(position, player)
        elif roll > 0.97 and position.chairs[player].draft:
            position = LIVE.take_back(position, player)
        else:
            prompt = LIVE.prompt(position, player)
            choices = random_answer(rng, prompt)
            position = LIVE.apply(position, player, choices)
        yield player, prompt, choices, position


def judged(position):
    """As the service does it: from the log's bytes, bound to the terms."""
    log = PLANTOPIA.read_log(msgspec.json.encode(LIVE.log(position)))
    assert log == LIVE.log(position)
    return PLANTOPIA.judge(PLANTOPIA.bind(log, position.setup.terms, LIVE.before(position)), position.table.edition)


def plainly(position, until=LIVE.finished):
    while not until(position):
        player = waiting(position)[0]
        position = LIVE.apply(position, player, LIVE.plainest(LIVE.prompt(position, player)))
    return position


def at(stage, round_=1):
    return lambda position: (position.stage, position.round.shown.number) == (stage, round_)


def laid_out(hands, edition=CLASSIC, *, plants=None, bonus=None, characters=None, deck=None):
    """The first Planting phase, with these cards in place of the deal. All but `deck` of the rest are discarded."""
    position = plainly(opened(tuple(hands), edition), at("planting"))
    table, left = position.table.copy(), Counter(edition.copies)
    for name, seat in table.seats.items():
        garden = (plants or {}).get(name, ())
        table.piles.hands[name], seat.hand = list(hands[name]), len(hands[name])
        seat.plants = {number: Plant(edition.species[card], level) for number, (card, level) in enumerate(garden, 1)}
        seat.planted, seat.treevolved = len(garden), sum(not plant.species.baby for plant in seat.plants.values())
        seat.bonus = list((bonus or {}).get(name, ()))
        seat.character = edition.find_character((characters or {}).get(name, ""))
        left.subtract([*hands[name], *(card for card, _ in garden)])
        for weather in seat.bonus:
            table.stock[weather] -= 1
    table.in_gardens = dict(Counter(card for garden in (plants or {}).values() for card, _ in garden))
    rest = list(left.elements())
    cards = rest[:deck]
    table.undrawn, table.piles.deck_size, table.piles.discards = len(rest), len(cards), rest[len(cards) :]
    table.piles.deck = {card: cards.count(card) for card in edition.copies}
    position = replace(position, table=table, shown=shown_of(table), deck=Deck(tuple(cards), 1))
    for name in hands:
        position = planting.next_action(position, name)
    return position


def moved(position, player, *answers):
    """Each answer is a list, or one option."""
    for answer in answers:
        position = LIVE.apply(position, player, [answer] if isinstance(answer, str) else answer)
    return position


def asked(position, player):
    prompt = LIVE.prompt(position, player)
    return prompt and (prompt.kind, *prompt.options)


def seen(position, player=None):
    return msgspec.json.decode(msgspec.json.encode(LIVE.view(position, player)))


def own(position, player):
    return seen(position, player)["own"]


def refusal(call, *arguments, **keywords):
    with pytest.raises(Invalid) as caught:
        call(*arguments, **keywords)
    return caught.value.faults[0]
