"""From the deal to the first round: characters, mulligans and set-up powers."""

from collections import Counter

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from engine.live import Setup
from engine.plantopia.cards import STARTING_HAND, DrawCards
from engine.plantopia.edition import Edition
from engine.plantopia.live import rounds
from engine.plantopia.live.deck import Deck, shuffled
from engine.plantopia.live.limits import check_playable, room_for_rounds
from engine.plantopia.live.position import Chair, Position, Question, piles_of
from engine.plantopia.live.views import shown_of
from engine.plantopia.log import CardsByPlayer, PlantopiaLog, read_log
from engine.plantopia.set_up import set_up, set_up_effects, take_mulligan, use_set_up_power
from engine.plantopia.table import Tabletop
from engine.plantopia.terms import NO_POWERS, check_bans, check_terms

KEEP = "keep"
MULLIGAN = "mulligan"


def start(setup: Setup, edition: Edition) -> Position:
    terms, seed = setup.terms, setup.seed
    check_terms(terms)
    check_bans(terms, edition)
    powers = terms.mode != NO_POWERS and bool(edition.characters)
    check_playable(edition, len(terms.players), powers=powers)
    deck, deal = Deck().refilled(Counter(edition.copies).elements(), seed), {}
    for player in terms.players:
        deal[player], deck = deck.draw(STARTING_HAND, [], seed)
    heading = PlantopiaLog(
        game="plantopia", version=1, edition=terms.edition, players=terms.players, deal=deal, rounds=()
    )
    # Names that replay would refuse at the end are refused now.
    read_log(msgspec.json.encode(heading))
    table = Tabletop(heading, edition)
    set_up(table, heading)
    position = Position(
        setup=setup,
        picking_order=shuffled(terms.players, seed, "picking order") if powers else (),
        stage="characters",
        table=table,
        deck=deck,
        shown=shown_of(table),
        chairs=dict.fromkeys(terms.players, Chair()),
        heading=heading,
        logged_table=table,
        room_bytes=room_for_rounds(heading, edition),
    )
    return next_pick(position)


def next_pick(position: Position) -> Position:
    """Ask whoever picks a character next, or else everyone about their hand."""
    seats = position.table.seats
    picker = next((player for player in position.picking_order if seats[player].character is None), None)
    if picker is None:
        question = Question("mulligan", (KEEP, MULLIGAN))
        return position.asking_at_once("mulligan", [(player, question) for player in seats])
    taken = [seat.character for seat in seats.values()]
    free = tuple(character.id for character in position.table.edition.characters if character not in taken)
    return position.asking(picker, Question("character", free)) if len(free) > 1 else pick(position, picker, free[0])


def pick(position: Position, player: str, character: str) -> Position:
    table = position.table.copy()
    table.seats[player].character = table.edition.find_character(character)
    return next_pick(replace(position.cleared(player), table=table, shown=shown_of(table)))


def finish(position: Position) -> Position:
    """Carry out the mulligans and then the powers, and begin the first round."""
    table, deck, seed = position.table.copy(), position.deck, position.setup.seed
    piles = piles_of(table)
    mulligan: CardsByPlayer = {}
    for player, seat in table.seats.items():
        if position.sealed[player] == (MULLIGAN,):
            mulligan[player], deck = deck.draw(STARTING_HAND, piles.discards + piles.hands[player], seed)
            take_mulligan(table, seat, mulligan)
    power_draws: CardsByPlayer = {}
    for player, seat in table.seats.items():
        for effect in set_up_effects(seat):
            if isinstance(effect, DrawCards):
                power_draws[player], deck = deck.draw(effect.count, piles.discards, seed)
        use_set_up_power(table, seat, power_draws)
    characters = {player: seat.character.id for player, seat in table.seats.items() if seat.character}
    heading = replace(
        position.heading, characters=characters or UNSET, mulligan=mulligan or UNSET, power_draws=power_draws or UNSET
    )
    return rounds.begin(replace(position, table=table, deck=deck, heading=heading, logged_table=table))
