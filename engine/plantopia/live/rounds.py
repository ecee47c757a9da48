"""A round from its draw to its Weather phase, and the game's end."""

from typing import cast

from msgspec import UNSET
from msgspec.structs import replace

from engine.plantopia.cards import TREEVOLVED_TO_END, WEATHERS, Weather
from engine.plantopia.live import planting
from engine.plantopia.live.deck import FACE_UP, weather_from_deck
from engine.plantopia.live.limits import bytes_for, fills_the_log
from engine.plantopia.live.position import Chair, Position, Question, Round, piles_of
from engine.plantopia.live.view_types import Ending, Reason, RoundView
from engine.plantopia.live.views import growth_between, shown_of
from engine.plantopia.log import CardsByPlayer, PlantopiaRound, WeatherPhase
from engine.plantopia.play import begin_round, result_of
from engine.plantopia.weather import play_weather

ROUNDS_SHOWN = 3


def begin(position: Position) -> Position:
    table, deck = position.table.copy(), position.deck
    draws: CardsByPlayer = {}
    for player, seat in table.seats.items():
        draws[player], deck = deck.draw(1, piles_of(table).discards, position.setup.seed)
        begin_round(table, seat, draws)
    round_ = Round(shown=RoundView(number=len(position.logged) + 1), draws=draws)
    position = replace(
        position, stage="planting", table=table, deck=deck, shown=shown_of(table), sealed={}, round=round_
    )
    for player in position.players:
        position = planting.next_action(position, player)
    return position


def ask_weather(position: Position) -> Position:
    """Show what everyone did, and the face-up cards."""
    round_, players = position.round, position.players
    weather = weather_from_deck(len(players), position.setup.seed, round_.shown.number)
    shown = replace(round_.shown, deeds=round_.deeds, face_up=weather[: FACE_UP[len(players)]])
    position = replace(position, shown=shown_of(position.table), round=replace(round_, shown=shown, weather=weather))
    return position.asking_at_once("weather", [(player, Question("weather", WEATHERS)) for player in players])


def ask_bonus(position: Position) -> Position:
    """Turn the Weather cards over."""
    round_ = position.round
    played = {player: position.sealed[player][0] for player in position.players}
    shown = replace(round_.shown, face_down=round_.weather[len(round_.shown.face_up) :], played=played)
    questions = [
        (player, Question("bonus", garden.bonus, 0, len(garden.bonus)))
        for player, garden in position.shown.gardens.items()
        if garden.bonus
    ]
    return replace(position, round=replace(round_, shown=shown)).asking_at_once("bonus", questions)


def close(position: Position) -> Position:
    """Grow the plants and log the round. Then begin the next, if the game goes on."""
    round_, before, sealed = position.round, position.table, position.sealed
    bonus = {name: cast(tuple[Weather, ...], sealed[name]) for name in position.players if sealed.get(name)}
    phase = WeatherPhase(round_.weather, round_.shown.played, bonus or UNSET)
    logged = PlantopiaRound(draws=round_.draws, planting=round_.steps, weather=phase)
    size = bytes_for(logged, before.edition)
    if size > position.room_bytes:
        return stop(position, "log_full")
    table = before.copy()
    play_weather(table, phase)
    grown = {name: growth for name, seat in table.seats.items() if (growth := growth_between(before.seats[name], seat))}
    closed = replace(
        position,
        table=table,
        earlier=(*position.earlier, replace(round_.shown, bonus=bonus, grown=grown))[-ROUNDS_SHOWN:],
        logged=(*position.logged, logged),
        logged_table=table,
        room_bytes=position.room_bytes - size,
        largest_round_bytes=max(size, position.largest_round_bytes),
    )
    if any(seat.treevolved >= TREEVOLVED_TO_END for seat in table.seats.values()):
        return stop(closed, "treevolved")
    if position.time_called:
        return stop(closed, "time")
    return stop(closed, "log_full") if fills_the_log(position) else begin(closed)


def stop(position: Position, reason: Reason) -> Position:
    """End the game on its complete rounds."""
    table = position.logged_table
    result = result_of(table, position.conceded)
    return replace(
        position,
        stage="finished",
        table=table,
        shown=shown_of(table),
        chairs=dict.fromkeys(position.players, Chair()),
        sealed={},
        round=Round(shown=RoundView(number=len(position.logged))),
        ending=Ending(reason=reason, places=result.places, winners=tuple(result.winners), count=result.gardens),
    )
