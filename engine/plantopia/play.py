"""A whole game, from set-up to the checking of its claims."""

from collections.abc import Sequence
from typing import Protocol

import msgspec
from msgspec import UNSET, UnsetType

from engine.faults import Invalid
from engine.plantopia.actions import take_step
from engine.plantopia.cards import TREEVOLVED_TO_END
from engine.plantopia.edition import Edition
from engine.plantopia.fouls import Foul
from engine.plantopia.log import CardsByPlayer, PlantopiaLog, PlantopiaRound, Step, WeatherPhase, one_is_left
from engine.plantopia.score_sheet import lay_out
from engine.plantopia.scoring import GardenScore, places_by, score_garden
from engine.plantopia.set_up import choose_characters, deal, set_up
from engine.plantopia.table import Seat, Tabletop
from engine.plantopia.weather import play_weather
from engine.wording import broken, broken_in_round, counted, listed


class Watcher(Protocol):
    """Is shown the table after each legal part of a game. `index` counts rounds from 0, and `slot` steps."""

    def laid_out(self, table: Tabletop) -> None: ...

    def drew(self, table: Tabletop) -> None: ...

    def stepped(self, table: Tabletop, step: Step, index: int, slot: int) -> None: ...

    def weathered(self, table: Tabletop, phase: WeatherPhase, index: int) -> None: ...


class Result(msgspec.Struct, frozen=True, gc=False):
    scores: dict[str, int]
    places: dict[str, int]
    winners: list[str]
    gardens: dict[str, GardenScore]


def play(log: PlantopiaLog, edition: Edition, watcher: Watcher | None = None) -> Result:
    """Raises `Invalid` at the first fault."""
    table = Tabletop(log, edition)
    if log.characters is not UNSET:
        choose_characters(table, log.characters)
    if log.gardens is not UNSET:
        lay_out(table, log.gardens)
    else:
        try:
            set_up(table, log)
        except Foul as foul:
            raise foul.at("Set-up") from None
    if watcher is not None:
        watcher.laid_out(table)
    if log.rounds:
        _play_rounds(table, log.rounds, watcher)
    cut_short = log.ending is not UNSET or one_is_left(log.players, log.conceded)
    if not cut_short and (most := max([seat.treevolved for seat in table.seats.values()])) < TREEVOLVED_TO_END:
        message = (
            f"The game ends when someone has {TREEVOLVED_TO_END} Treevolved plants, but the most is {most}. "
            'If time was called, add "ending": {"reason": "time"}.'
        )
        raise broken("game_unfinished", message, "rounds" if log.gardens is UNSET else "gardens")
    result = result_of(table, log.conceded)
    if log.scores is not UNSET and log.scores != result.scores:
        raise _wrong_score(log.scores, result)
    if log.winners is not UNSET and sorted(log.winners) != sorted(result.winners):
        raise _wrong_winner(log.winners, result)
    return result


def _play_rounds(table: Tabletop, rounds: Sequence[PlantopiaRound], watcher: Watcher | None) -> None:
    finisher = None
    for index, round_ in enumerate(rounds):
        if finisher is not None:
            message = (
                f"the game ended with round {index}, when {finisher.name} had {finisher.treevolved} Treevolved plants."
            )
            raise broken_in_round(index, "game_overrun", message)
        try:
            for seat in table.seats.values():
                begin_round(table, seat, round_.draws)
        except Foul as foul:
            raise foul.at(f"Round {index + 1}", "rounds", index) from None
        if watcher is not None:
            watcher.drew(table)
        for slot, step in enumerate(round_.planting):
            try:
                take_step(table, step)
            except Foul as foul:
                raise foul.at(f"Round {index + 1}", "rounds", index, "planting", slot) from None
            if watcher is not None:
                watcher.stepped(table, step, index, slot)
        for seat in table.seats.values():
            if not seat.actions_taken:
                message = f"{seat.name} takes no action, but everyone must Plant, Grow or Draw."
                raise broken_in_round(index, "action_missing", message, "planting", player=seat.name)
            if seat.treevolved >= TREEVOLVED_TO_END:
                finisher = seat
        try:
            play_weather(table, round_.weather)
        except Foul as foul:
            raise foul.at(f"Round {index + 1}", "rounds", index, "weather") from None
        if watcher is not None:
            watcher.weathered(table, round_.weather, index)


def begin_round(table: Tabletop, seat: Seat, draws: CardsByPlayer | UnsetType) -> None:
    seat.actions_allowed = 1
    seat.actions_taken = seat.powers_used = 0
    deal(table, seat, 1, draws, "draws")


def result_of(table: Tabletop, conceded: Sequence[str]) -> Result:
    gardens, scores, merits = {}, {}, {}
    for name, seat in table.seats.items():
        garden = gardens[name] = score_garden(seat)
        score = scores[name] = garden["score"]
        outlasted = conceded.index(name) if name in conceded else len(conceded)
        merits[name] = (outlasted, score, garden["treevolved"], garden["cards_in_hand"])
    places = places_by(merits)
    return Result(scores, places, [name for name in places if places[name] == 1], gardens)


def _wrong_score(claimed: dict[str, int], result: Result) -> Invalid:
    name = next(name for name, score in result.scores.items() if claimed[name] != score)
    parts = [f"{plant['name']} {plant['points']}" for plant in result.gardens[name]["plants"]]
    worth = f"the garden is worth {result.scores[name]} ({', '.join(parts) or 'no plants'})"
    message = f"The log gives {name} {counted(claimed[name], 'point')}, but {worth}."
    return broken("wrong_score", message, "scores", name, player=name)


def _wrong_winner(claimed: Sequence[str], result: Result) -> Invalid:
    named = listed(list(dict.fromkeys(claimed))) or "nobody"
    if len(set(claimed)) < len(claimed):
        named += ", with a name repeated,"
    verb = "wins" if len(result.winners) == 1 else "share the win"
    return broken("wrong_winner", f"The log names {named} as winning, but {listed(result.winners)} {verb}.", "winners")
