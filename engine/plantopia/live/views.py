"""The one door by which a position is seen. Only `own` is made from anything that has not been shown."""

from typing import Any, cast

import msgspec
from msgspec import UNSET

from engine.live import Progress
from engine.plantopia.cards import TREEVOLVED_TO_END, Weather
from engine.plantopia.live.chain import options_leading_on
from engine.plantopia.live.limits import fills_the_log
from engine.plantopia.live.position import Position, Shown, piles_of
from engine.plantopia.live.view_types import (
    Action,
    Deed,
    GainView,
    GardenView,
    Grown,
    Loss,
    OwnView,
    PlantopiaView,
    PlantView,
)
from engine.plantopia.log import PlantStep, Step
from engine.plantopia.scoring import score_garden
from engine.plantopia.table import Seat, Tabletop


def view(position: Position, player: str | None) -> dict[str, Any]:
    shown, now = position.shown, position.round.shown
    you = player if player in position.chairs else None
    own = None if you is None else _own(position, you)
    in_play = now.number > 0 and position.ending is None
    known = [*shown.gardens.values(), *([own.garden] if own else [])]
    won = any(garden.treevolved >= TREEVOLVED_TO_END for garden in known)
    seen = PlantopiaView(
        players=position.players,
        you=you,
        stage=position.stage,
        round=now.number,
        powers=bool(position.picking_order),
        picking_order=position.picking_order,
        gardens=shown.gardens,
        stock=position.table.stock,
        deck=shown.deck,
        discards=shown.discards,
        waiting_for=position.waiting_for,
        conceded=position.conceded,
        mulligans=tuple(position.heading.mulligan or ()),
        last_round=in_play and (won or position.time_called or fills_the_log(position)),
        now=now if in_play else None,
        earlier=position.earlier,
        own=own,
        ending=position.ending,
    )
    return cast(dict[str, Any], msgspec.to_builtins(seen))


def progress(position: Position, player: str | None) -> Progress:
    return Progress(
        score={name: garden.score for name, garden in position.shown.gardens.items()},
        round=position.round.shown.number,
        waiting_for=position.waiting_for,
        time_called=position.time_called,
        conceded=position.conceded,
    )


def shown_of(table: Tabletop) -> Shown:
    piles = piles_of(table)
    return Shown({name: _garden(seat) for name, seat in table.seats.items()}, piles.deck_size, len(piles.discards))


def growth_between(before: Seat, after: Seat) -> tuple[Grown, ...]:
    levels = {number: plant.level for number, plant in before.plants.items()}
    return tuple(
        Grown(plant=number, card=plant.species.id, was=was, now=plant.level)
        for number, plant in after.plants.items()
        if plant.level > (was := levels.get(number, 0))
    )


def deed_of(step: Step, before: Seat, after: Seat) -> Deed:
    deed = Deed(
        player=step.player,
        action=cast(Action, step.__struct_config__.tag),
        paid=len(step.paid or ()),
        kept=len(step.kept or step.drawn or ()),
        grown=growth_between(before, after),
    )
    if not isinstance(step, PlantStep):
        return deed
    return msgspec.structs.replace(
        deed,
        card=step.card,
        plant=after.planted,
        replaced=None if step.replacing is UNSET else before.plants[step.replacing].species.id,
        gains=tuple(GainView(weather=gain.weather, giver=gain.giver or None) for gain in step.gains if gain),
    )


def _garden(seat: Seat) -> GardenView:
    count = score_garden(seat)
    return GardenView(
        character=None if seat.character is None else seat.character.id,
        plants=tuple(
            PlantView(number=number, card=plant["card"], level=plant["level"], points=plant["points"])
            for number, plant in zip(seat.plants, count["plants"], strict=True)
        ),
        hand=seat.hand,
        bonus=tuple(sorted(seat.bonus)),
        score=count["score"],
        treevolved=seat.treevolved,
    )


def _own(position: Position, player: str) -> OwnView:
    stage, round_, chair, seat = position.stage, position.round, position.chairs[player], position.table.seats[player]
    hand, drawn = piles_of(position.table).hands[player], None
    if chair.keeping is not None:
        step = round_.steps[chair.keeping]
        hand, drawn = hand[: -len(step.kept or ())], step.drawn
    planting = stage == "planting"
    acting = planting and bool(chair.prompt or chair.ready)
    drafting = chair.prompt if planting and chair.answers else None
    sealed = cast(tuple[Weather, ...] | None, position.sealed.get(player))
    return OwnView(
        hand=tuple(hand),
        garden=_garden(seat) if planting else position.shown.gardens[player],
        deeds=tuple(deed for deed in round_.deeds if deed.player == player) if planting else (),
        losses=tuple(
            Loss(weather=gain.weather, taker=deed.player)
            for deed in round_.deeds
            for gain in deed.gains
            if gain.giver == player
        ),
        drew=round_.draws.get(player, ()),
        draft=chair.draft,
        leads_on=options_leading_on(position.table, player, chair.answers, drafting) if drafting else (),
        drawn=drawn or (),
        actions_left=seat.actions_allowed - seat.actions_taken if acting else 0,
        awaits_reshuffle=chair.ready is not None,
        weather=sealed[0] if sealed and stage == "weather" else round_.shown.played.get(player),
        bonus=sealed if stage == "bonus" else None,
    )
