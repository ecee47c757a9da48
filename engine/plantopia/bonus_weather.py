"""Taking Bonus Weather cards, and what each edition allows when the stock runs short."""

from msgspec import UNSET

from engine.plantopia.cards import WEATHERS, GainWeather
from engine.plantopia.fouls import Foul
from engine.plantopia.log import Gain
from engine.plantopia.table import Seat, Tabletop


def gain_weather(table: Tabletop, seat: Seat, effect: GainWeather, choice: Gain | None, entry: int) -> None:
    """`entry` is the place of the choice in the step's `gains`."""
    stock, printed = table.stock, effect.weather
    if choice is None:
        if printed != "any" and stock[printed]:
            stock[printed] -= 1
            seat.bonus.append(printed)
        return
    weather = choice.weather
    usual = weather == printed and choice.giver is UNSET and stock[weather]
    if not usual and (reason := _why_not(table, seat, effect, choice)):
        source = "" if choice.giver is UNSET else f" from {choice.giver}"
        message = f"{seat.name} cannot take a Bonus {weather}{source}: {reason}."
        raise Foul("bonus_unavailable", seat.name, message, "gains", entry)
    if choice.giver is UNSET:
        stock[weather] -= 1
    else:
        table.seats[choice.giver].bonus.remove(weather)
    seat.bonus.append(weather)


def gains_allowed(table: Tabletop, seat: Seat, effect: GainWeather) -> list[Gain]:
    """Those from the stock come first."""
    choices = [Gain(weather) for weather in WEATHERS]
    choices += [Gain(weather, name) for weather in WEATHERS if not table.stock[weather] for name in table.seats]
    return [choice for choice in choices if _why_not(table, seat, effect, choice) is None]


def _why_not(table: Tabletop, seat: Seat, effect: GainWeather, choice: Gain) -> str | None:
    stock, printed, weather = table.stock, effect.weather, choice.weather
    other_type_first = table.edition.rules.bonus_shortage == "other_type_first"
    if printed != "any" and weather != printed:
        if not other_type_first:
            return f"the card gives {printed}"
        if stock[printed]:
            return f"the card gives {printed}, which is in stock"
    if choice.giver is UNSET:
        return None if stock[weather] else "the stock has none"
    if stock[weather]:
        return "the stock still has one"
    if other_type_first and any(stock.values()):
        return "in this edition the whole stock must be empty first"
    if choice.giver == seat.name:
        return "it must come from another player"
    return None if weather in table.seats[choice.giver].bonus else f"{choice.giver} has none"
