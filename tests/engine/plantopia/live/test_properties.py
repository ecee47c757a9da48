"""What holds for every live game. A failure names its seed, which `random_moves` plays again."""

from collections import Counter
from itertools import islice, pairwise
from random import Random

import msgspec
from msgspec.structs import replace

from engine.plantopia import CLASSIC, PRINTING_2024
from engine.plantopia.live import PLANTOPIA_LIVE as LIVE
from engine.plantopia.live import PlantopiaView, planting
from engine.plantopia.live.deck import Deck
from engine.plantopia.log import PlantStep, PowerStep
from engine.plantopia.piles import Piles
from engine.plantopia.species import Species
from engine.plantopia.table import Tabletop
from tests.engine.plantalea.live.tables import random_answer
from tests.engine.plantalea.live.test_properties import naming, seeds
from tests.engine.plantopia.live.tables import judged, random_moves, waiting

MOST_MOVES = 20_000
KINDS = {"character", "mulligan", "action", "grow_more", "replace", "pay", "target", "power_target", "family", "gain"}
KINDS |= {"keep", "weather", "bonus"}


def everything_in(position):
    def opened_up(thing):
        if isinstance(thing, Species):
            return thing.id
        assert isinstance(thing, Tabletop | Piles)
        return {name: getattr(thing, name) for name in thing.__slots__ if name != "edition"}

    return msgspec.json.encode(position, enc_hook=opened_up)


def seen_by(position, viewer):
    prompt = LIVE.prompt(position, viewer) if viewer else None
    log = None if LIVE.finished(position) else LIVE.log(position)
    return msgspec.json.encode([LIVE.view(position, viewer), LIVE.progress(position, viewer), prompt, log])


def effects_in(log, edition):
    """The cards and powers whose effects did something."""
    characters = log.characters or {}
    yield from (characters[player] for player in log.power_draws or ())
    yield from ("mushroom" for character in characters.values() if character == "mushroom" and log.rounds)
    for step in (step for round_ in log.rounds for step in round_.planting):
        if isinstance(step, PowerStep) or getattr(step, "power_target", None):
            yield characters[step.player]
        if isinstance(step, PlantStep):
            species = edition.species[step.card]
            due = (species.chooses_plant, species.chooses_family, species.draws, species.gains > 0)
            if tuple(map(bool, (step.target, step.family, step.drawn, any(step.gains)))) == due:
                yield step.card
            yield from ("raid" for gain in step.gains if gain and gain.giver)


def test_every_game_ends_and_replay_agrees():
    met = Counter()
    for seed in seeds(72):
        with naming(seed):
            moves = list(islice(random_moves(seed), MOST_MOVES))
            position = moves[-1][-1]
            assert LIVE.finished(position)
            ending, verdict = LIVE.view(position, None)["ending"], judged(position).verdict
            assert verdict["valid"], verdict
            assert (verdict["depth"], verdict["scores"]) == ("open_hand", LIVE.progress(position, None).score)
            assert (verdict["places"], verdict["winners"]) == (ending["places"], list(ending["winners"]))
            assert verdict["gardens"] == ending["count"]
            assert LIVE.contradiction(moves[len(moves) // 2][-1], LIVE.log(position)) is None
            edition = position.table.edition
            met.update(prompt.kind for _, prompt, _, _ in moves if prompt)
            met.update([ending["reason"], (edition.slug, len(position.players))])
            met.update(effects_in(LIVE.log(position), edition))
            met.update("waited" for *_, each in moves if any(chair.ready for chair in each.chairs.values()))
    assert met.keys() >= {*KINDS, "treevolved", "time", "concession", "raid", "waited"}
    assert met.keys() >= {each.id for each in (*CLASSIC.cards, *CLASSIC.characters)}
    assert met.keys() >= {(edition.slug, players) for edition in (CLASSIC, PRINTING_2024) for players in range(2, 6)}


def test_every_card_is_somewhere_after_every_move():
    for seed in seeds(10):
        with naming(seed):
            for *_, position in random_moves(seed):
                table, piles = position.table, position.table.piles
                planted = [plant.species.id for seat in table.seats.values() for plant in seat.plants.values()]
                held = [card for hand in piles.hands.values() for card in hand]
                deck = Counter(piles.deck).elements() if LIVE.finished(position) else position.deck.cards
                assert Counter([*deck, *piles.discards, *held, *planted]) == table.edition.copies
                shown = position.shown
                counts = [garden.hand + len(garden.plants) for garden in shown.gardens.values()]
                assert shown.deck + shown.discards + sum(counts) == table.edition.size
                bonus = [weather for garden in shown.gardens.values() for weather in garden.bonus]
                assert Counter(table.stock) + Counter(bonus) == {"sun": 3, "rain": 3, "wind": 3}


def test_a_move_changes_no_earlier_position():
    for seed in seeds(4):
        with naming(seed):
            positions = [(position, everything_in(position)) for *_, position in random_moves(seed)]
            for position, was in positions:
                msgspec.convert(LIVE.view(position, position.players[0]), PlantopiaView)
                assert everything_in(position) == was


def test_a_prompt_outlasts_the_moves_of_others_and_its_id_is_not_used_again():
    for seed in seeds(12):
        with naming(seed):
            spent = set()
            for (*_, before), (mover, _, _, after) in pairwise(random_moves(seed)):
                for player in waiting(before):
                    was, now = LIVE.prompt(before, player), LIVE.prompt(after, player)
                    assert was.least <= was.most <= len(was.options)
                    if now != was:
                        assert player == mover or LIVE.finished(after) or was.kind == "gain"
                        assert was.id not in spent
                        spent.add(was.id)


def with_another_hand(position, player):
    """The player's cards change places with those at the bottom of the deck."""
    table, cards = position.table.copy(), position.deck.cards
    hand = table.piles.hands[player]
    rest, bottom = cards[: len(cards) - len(hand)], cards[len(cards) - len(hand) :]
    table.piles.hands[player] = list(bottom)
    deck = Deck((*rest, *hand), position.deck.shuffles)
    table.piles.deck = {card: deck.cards.count(card) for card in table.edition.copies}
    twin = replace(position, table=table, deck=deck)
    return planting.next_action(twin, player) if position.stage == "planting" else twin


def assert_alike_but_to(player, position, twin):
    for viewer in (None, *position.players):
        assert viewer == player or seen_by(position, viewer) == seen_by(twin, viewer)


def test_another_hand_looks_the_same_to_everyone_else():
    met = Counter()
    for seed in seeds(8):
        with naming(seed):
            for *_, position in islice(random_moves(seed), 0, None, 3):
                for player in waiting(position)[:1]:
                    prompt, enough = LIVE.prompt(position, player), position.table.seats[player].hand
                    if enough > len(position.deck.cards) or (position.stage == "planting" and prompt.kind != "action"):
                        continue
                    twin = with_another_hand(position, player)
                    assert_alike_but_to(player, position, twin)
                    met[position.stage] += seen_by(position, player) != seen_by(twin, player)
    assert (+met).keys() >= {"characters", "mulligan", "planting", "weather", "bonus"}


def test_another_unseen_answer_looks_the_same_to_everyone_else():
    met = Counter()
    for seed in seeds(8):
        rng = Random(seed)
        with naming(seed):
            for (*_, before), (player, prompt, choices, after) in pairwise(random_moves(seed)):
                if not prompt or prompt.kind not in ("mulligan", "pay", "keep", "weather", "bonus"):
                    continue
                other = random_answer(rng, prompt)
                twin = LIVE.apply(before, player, other)
                # The last answer shows them all, and a reshuffle deals from the discards.
                if other != choices and after.stage == before.stage and after.deck.shuffles == before.deck.shuffles:
                    assert_alike_but_to(player, after, twin)
                    met[prompt.kind] += 1
    assert met.keys() == {"mulligan", "pay", "keep", "weather", "bonus"}
