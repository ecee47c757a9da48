"""The format of a game's log, and every check of it that needs no edition."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from engine.decoding import MAX_NAME_CHARACTERS, Reader, check_players, malformed, read_time, unknown_player
from engine.faults import Invalid
from engine.plantopia.cards import TOP_LEVEL, Family, Weather
from engine.plantopia.names import as_id
from engine.wording import quote

SEATS = range(2, 6)
MAX_ROUNDS = 200
MAX_NUMBER = 1_000_000

Depth = Literal["score_sheet", "table", "open_hand"]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_CHARACTERS)]
Typed = Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)]
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Held = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
CardsByPlayer = dict[str, tuple[Typed, ...]]


# Decoded JSON cannot hold a reference cycle, so the garbage collector need not track it.
class _Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class Gain(_Part, frozen=True, rename={"giver": "from"}):
    """A Bonus Weather card, taken from the stock or from a player."""

    weather: Weather
    giver: str | UnsetType = UNSET


class _Step(_Part, frozen=True, kw_only=True, tag_field="action"):
    player: str
    paid: tuple[Typed, ...] | UnsetType = UNSET
    drawn: tuple[Typed, ...] | UnsetType = UNSET
    kept: tuple[Typed, ...] | UnsetType = UNSET


class PlantStep(_Step, frozen=True, kw_only=True, tag="plant"):
    """Planting a card. `replacing`, `target` and `power_target` are numbers of the player's plants."""

    card: Typed
    replacing: Number | UnsetType = UNSET
    target: Number | UnsetType = UNSET
    family: Family | UnsetType = UNSET
    power_target: Number | UnsetType = UNSET
    gains: tuple[Gain | None, ...] = ()


class GrowStep(_Step, frozen=True, kw_only=True, tag="grow"):
    """Paying to grow plants by one level each."""

    plants: tuple[Number, ...] = ()


class DrawStep(_Step, frozen=True, tag="draw"):
    """Drawing five cards to keep some."""


class PowerStep(_Step, frozen=True, tag="power"):
    """Paying for a character's activated power."""


Step = PlantStep | GrowStep | DrawStep | PowerStep


class WeatherPhase(_Part, frozen=True):
    """The cards from the Weather deck, each player's own card, and any Bonus Weather played."""

    deck: tuple[Weather, ...] = ()
    played: dict[str, Weather] = {}
    bonus: dict[str, tuple[Weather, ...]] | UnsetType = UNSET


class PlantopiaRound(_Part, frozen=True, kw_only=True):
    """A Planting phase and the Weather phase after it."""

    draws: CardsByPlayer | UnsetType = UNSET
    planting: tuple[Step, ...]
    weather: WeatherPhase


class FinalPlant(_Part, frozen=True):
    card: Typed
    level: Annotated[int, Meta(ge=0, le=TOP_LEVEL)]


class FinalGarden(_Part, frozen=True):
    """One player's part of a score sheet. `hand` counts Plant cards."""

    plants: tuple[FinalPlant, ...] = ()
    hand: Held = 0
    bonus_weather: Held = 0


class TimeCalled(_Part, frozen=True):
    reason: Literal["time"]


class PlantopiaLog(_Part, frozen=True, kw_only=True):
    """A game of Plantopia: its final `gardens`, or its `rounds`, or with `deal` its hidden cards too."""

    game: Literal["plantopia"]
    version: Literal[1]
    edition: Name | UnsetType = UNSET
    players: Annotated[tuple[Name, ...], Meta(min_length=SEATS[0], max_length=SEATS[-1])]
    characters: dict[str, Typed] | UnsetType = UNSET
    played_at: Annotated[str, Meta(extra_json_schema={"format": "date-time"})] | UnsetType = UNSET
    deal: CardsByPlayer | UnsetType = UNSET
    mulligan: CardsByPlayer | UnsetType = UNSET
    power_draws: CardsByPlayer | UnsetType = UNSET
    rounds: Annotated[tuple[PlantopiaRound, ...], Meta(max_length=MAX_ROUNDS)] | UnsetType = UNSET
    gardens: dict[str, FinalGarden] | UnsetType = UNSET
    ending: TimeCalled | UnsetType = UNSET
    conceded: tuple[str, ...] = ()
    scores: dict[str, Number] | UnsetType = UNSET
    winners: tuple[str, ...] | UnsetType = UNSET


_READER = Reader(PlantopiaLog)


def read_log(data: bytes | str) -> PlantopiaLog:
    """Decode a log, or raise `Invalid` with the code `malformed`."""
    log = _READER.read(data)
    players = log.players
    check_players(players)
    names = set(players)
    if log.characters is not UNSET and log.characters.keys() != names:
        _check_everyone(log.characters, players, "characters")
    if log.played_at is not UNSET:
        played_at(log)
    if log.deal is not UNSET or log.mulligan is not UNSET or log.power_draws is not UNSET:
        _check_set_up(log)
    if log.gardens is not UNSET:
        if log.rounds is not UNSET:
            raise malformed('A log has either "rounds" or the final "gardens", not both.', "gardens")
        _check_everyone(log.gardens, players, "gardens")
    elif log.rounds is UNSET:
        raise malformed('The log needs either "rounds" or the final "gardens".')
    else:
        _check_rounds(log.rounds, players, names, log.deal is UNSET)
    if log.scores is not UNSET and log.scores.keys() != names:
        _check_everyone(log.scores, players, "scores")
    for index, name in enumerate(log.winners or ()):
        if name not in names:
            raise unknown_player(name, players, "winners", "winners", index)
    if log.conceded:
        _check_conceded(log.conceded, players)
    return log


def one_is_left(players: Sequence[str], conceded: Sequence[str]) -> bool:
    return len(conceded) == len(players) - 1


def shows_play(log: PlantopiaLog, sender: str) -> bool:
    return bool(log.rounds) or log.gardens is not UNSET or sender in log.conceded


def depth_of(log: PlantopiaLog) -> Depth:
    return "score_sheet" if log.rounds is UNSET else "table" if log.deal is UNSET else "open_hand"


def played_at(log: PlantopiaLog) -> datetime | None:
    return None if log.played_at is UNSET else read_time(log.played_at, "played_at")


def cards_named(log: PlantopiaLog) -> dict[str, set[str]]:
    named: dict[str, set[str]] = {player: set() for player in log.players}
    for player, garden in (log.gardens or {}).items():
        named[player].update(as_id(plant.card) for plant in garden.plants)
    for round_ in log.rounds or ():
        for step in round_.planting:
            if isinstance(step, PlantStep):
                named[step.player].add(as_id(step.card))
    return named


def _check_conceded(conceded: Sequence[str], players: Sequence[str]) -> None:
    for index, name in enumerate(conceded):
        if name not in players:
            raise unknown_player(name, players, "conceded", "conceded", index)
        if conceded.index(name) != index:
            raise malformed(f'"conceded" names {quote(name)} twice.', "conceded", index)
    if len(conceded) == len(players):
        raise malformed('"conceded" names everyone, but the game is over once one player is left.', "conceded")


def _check_set_up(log: PlantopiaLog) -> None:
    for field in ("deal", "mulligan", "power_draws"):
        if (cards := getattr(log, field)) is UNSET:
            continue
        if log.gardens is not UNSET:
            raise malformed(f'A log of the final "gardens" has no "{field}".', field)
        if log.deal is UNSET:
            raise _needs_deal(field)
        _check_known(cards, log.players, field)


def _check_rounds(rounds: Sequence[PlantopiaRound], players: Sequence[str], names: set[str], closed: bool) -> None:
    for index, round_ in enumerate(rounds):
        if round_.draws is not UNSET:
            if closed:
                raise _needs_deal("rounds", index, "draws")
            _check_known(round_.draws, players, "rounds", index, "draws")
        for step in round_.planting:
            if step.player not in names or (closed and not (step.paid is step.drawn is step.kept is UNSET)):
                _check_steps(round_.planting, players, closed, index)
            if type(step) is PlantStep:
                for gain in step.gains:
                    if gain is not None and gain.giver is not UNSET and gain.giver not in names:
                        _check_steps(round_.planting, players, closed, index)
        weather = round_.weather
        if not names.issuperset(weather.played):
            _check_known(weather.played, players, "rounds", index, "weather", "played")
        if weather.bonus and not names.issuperset(weather.bonus):
            _check_known(weather.bonus, players, "rounds", index, "weather", "bonus")


def _check_steps(planting: Sequence[Step], players: Sequence[str], closed: bool, index: int) -> None:
    """The slower look, which keeps track of the place, at steps that are known to hold a fault."""
    for slot, step in enumerate(planting):
        at = ("rounds", index, "planting", slot)
        if step.player not in players:
            raise unknown_player(step.player, players, "player", *at, "player")
        for field in ("paid", "drawn", "kept"):
            if closed and getattr(step, field) is not UNSET:
                raise _needs_deal(*at, field)
        for entry, gain in enumerate(step.gains if isinstance(step, PlantStep) else ()):
            if gain is not None and gain.giver is not UNSET and gain.giver not in players:
                raise unknown_player(gain.giver, players, "from", *at, "gains", entry, "from")


def _needs_deal(*steps: str | int) -> Invalid:
    return malformed(f'"{steps[-1]}" names hidden cards, which only a log with a "deal" may do.', *steps)


def _check_known(keys: Collection[str], players: Sequence[str], *steps: str | int) -> None:
    for name in keys:
        if name not in players:
            first = min(key for key in keys if key not in players)
            raise unknown_player(first, players, str(steps[-1]), *steps, first)


def _check_everyone(keys: Collection[str], players: Sequence[str], field: str) -> None:
    _check_known(keys, players, field)
    if missing := [player for player in players if player not in keys]:
        raise malformed(f'"{field}" is missing {quote(missing[0])}.', field)
