"""What lies on the table: the gardens, the Weather cards, and how far the round has got."""

from typing import NamedTuple

from django.utils.text import capfirst
from msgspec.structs import replace

from engine.plantopia.cards import TREEVOLVED_TO_END, WEATHER_CARDS, Weather
from engine.plantopia.live.view_types import GardenView, RoundView
from plantleague.web.games.plantopia_table.beds import Beds, beds_of, close_ups
from plantleague.web.games.plantopia_table.faces import Face, power_in_words
from plantleague.web.games.plantopia_table.telling import Teller, sky_of

_PHASES = {"planting": "Planting", "weather": "Weather", "bonus": "Bonus Weather"}


class Plot(NamedTuple):
    player: str
    garden: GardenView
    beds: Beds
    character: str
    power: str
    doing: str
    """For a player whom the table is not waiting for."""
    latest: str
    pips: list[bool]
    """Towards the Treevolved plants that end the game."""


class Sky(NamedTuple):
    label: str
    cards: list[Weather | None]
    """None is face down."""


class Felt(NamedTuple):
    phase: str
    last_round: bool
    over: bool
    others: list[Plot]
    own: Plot | None
    sky: Sky | None
    latest: str
    close_ups: dict[str, Face]


def felt_of(teller: Teller, *, stopped: bool) -> Felt:
    view = teller.view
    plots = {player: _plot(teller, player, stopped=stopped) for player in view.players}
    if stopped:
        phase = "The final gardens" if view.ending else f"Stopped in round {view.round}"
    else:
        phase = f"Round {view.round} · {_PHASES[view.stage]}" if view.stage in _PHASES else "Setting up"
    return Felt(
        phase=phase,
        last_round=view.last_round and not stopped,
        over=stopped,
        others=[plot for player, plot in plots.items() if player != view.you],
        own=plots.get(view.you or ""),
        sky=_sky(teller),
        latest="" if stopped else _latest(teller),
        close_ups=close_ups(plot.beds for plot in plots.values()),
    )


def _last_weather(teller: Teller) -> RoundView | None:
    """The Weather phase that is the table's news, until the next one begins."""
    view = teller.view
    return view.earlier[-1] if view.earlier and view.stage in ("planting", "finished") else None


def _plot(teller: Teller, player: str, *, stopped: bool) -> Plot:
    view = teller.view
    garden = view.gardens[player]
    if view.own and player == view.you:  # The engine's count has the cards that are yet to be kept.
        garden = replace(view.own.garden, hand=len(view.own.hand))
    last = _last_weather(teller)
    grew = {each.plant: each.now - each.was for each in last.grown.get(player, ())} if last else {}
    told = last or view.now
    deeds = [deed for deed in told.deeds if deed.player == player] if told else []
    character = teller.edition.find_character(garden.character) if garden.character else None
    ready = not stopped and player not in view.waiting_for and view.stage != "characters"
    return Plot(
        player=player,
        garden=garden,
        beds=beds_of(garden.plants, teller.edition, grew),
        character=capfirst(character.id) if character else "",
        power=power_in_words(character) if character else "",
        doing="Ready" if ready else "",
        latest=teller.briefly(deeds) + " last round" * bool(last and deeds and not stopped),
        pips=[count < garden.treevolved for count in range(TREEVOLVED_TO_END)],
    )


def _sky(teller: Teller) -> Sky | None:
    view = teller.view
    if last := _last_weather(teller):
        return Sky("Last weather", list(sky_of(last)))
    if view.now is None or view.stage == "planting":
        return None
    shown = sky_of(view.now)
    return Sky("This weather", [*shown, *[None] * (WEATHER_CARDS - len(shown))])


def _latest(teller: Teller) -> str:
    """What has just happened to the viewer's own garden."""
    view, last = teller.view, _last_weather(teller)
    if view.you is None:
        return ""
    grown = teller.growth(last.grown.get(view.you, ())) if last else ""
    weather = f"The weather grew {grown or 'none of your plants'}." if last else ""
    return f"{weather} {teller.losses()}".strip()
