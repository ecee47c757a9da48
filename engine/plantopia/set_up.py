"""Everything before the first round: characters, the deal, mulligans and set-up powers."""

from collections.abc import Mapping

from msgspec import UNSET, UnsetType

from engine.decoding import malformed
from engine.plantopia.bonus_weather import gain_weather
from engine.plantopia.cards import STARTING_HAND, DrawCards, Effect, GainWeather
from engine.plantopia.log import CardsByPlayer, PlantopiaLog
from engine.plantopia.table import Seat, Tabletop
from engine.wording import broken, listed, quote


def choose_characters(table: Tabletop, typed: Mapping[str, str]) -> None:
    edition = table.edition
    owners: dict[str, str] = {}
    reused = None
    for name, seat in table.seats.items():
        character = seat.character = edition.find_character(typed[name])
        if character is None:
            known = listed([quote(character.id) for character in edition.characters]) or "none"
            message = f"{name}'s character is {quote(typed[name])}, but the edition has {known}."
            raise malformed(message, "characters", name)
        if (owner := owners.setdefault(character.id, name)) != name and reused is None:
            message = f"{owner} and {name} are both {character.id.title()}, but each needs a character of their own."
            reused = broken("character_reused", message, "characters", name, player=name)
    # Held back, because an unknown character is a fault of shape and so comes first.
    if reused is not None:
        raise reused


def set_up(table: Tabletop, log: PlantopiaLog) -> None:
    seats = table.seats.values()
    for seat in seats:
        deal(table, seat, STARTING_HAND, log.deal, "deal")
    if log.mulligan:
        for seat in seats:
            if seat.name in log.mulligan:
                take_mulligan(table, seat, log.mulligan)
    if log.characters is not UNSET or log.power_draws:
        for seat in seats:
            use_set_up_power(table, seat, log.power_draws)


def deal(table: Tabletop, seat: Seat, count: int, named: CardsByPlayer | UnsetType, field: str) -> None:
    due = table.deal(seat, count)
    if table.piles is not None:
        table.piles.deal(seat.name, named.get(seat.name, ()) if named else (), due, field)


def take_mulligan(table: Tabletop, seat: Seat, named: CardsByPlayer) -> None:
    if table.piles is not None:
        table.piles.discard_hand(seat.name)
    table.undrawn += seat.hand
    seat.hand = 0
    deal(table, seat, STARTING_HAND, named, "mulligan")


def set_up_effects(seat: Seat) -> tuple[Effect, ...]:
    return seat.character.effects if seat.character is not None and seat.character.trigger == "setup" else ()


def use_set_up_power(table: Tabletop, seat: Seat, named: CardsByPlayer | UnsetType) -> None:
    count = 0
    for effect in set_up_effects(seat):
        if isinstance(effect, GainWeather):
            gain_weather(table, seat, effect, None, 0)
        elif isinstance(effect, DrawCards):
            count = effect.count
    if count or named:
        deal(table, seat, count, named, "power_draws")
