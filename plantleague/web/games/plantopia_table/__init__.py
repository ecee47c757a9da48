"""Showing a live game of Plantopia."""

from typing import NamedTuple

import msgspec

from engine.plantopia import Card, Edition
from engine.plantopia.cards import Weather
from engine.plantopia.live.advice import advise
from engine.plantopia.live.view_types import PlantopiaView
from engine.plantopia.scoring import GardenScore
from plantleague.web.games.plantopia_table.faces import Face, face_of
from plantleague.web.games.plantopia_table.felt import Felt, felt_of
from plantleague.web.games.plantopia_table.picks import Question
from plantleague.web.games.plantopia_table.questions import question_of, suggesting
from plantleague.web.games.plantopia_table.telling import RoundTold, Teller
from plantleague.web.games.plantopia_table.tips import tip_of
from plantleague.web.games.tables import Board, Sight


class Counted(NamedTuple):
    place: int
    name: str
    conceded: bool
    garden: GardenScore
    tied: bool
    """On points, so that the tie-breaks matter."""


class Shown(NamedTuple):
    felt: Felt
    question: Question | None
    tip: str
    """Only in practice."""
    mid_action: bool
    aside: str
    """What the viewer has already answered, while others have not."""
    hand: list[Face] | None
    """None for a spectator, and where the question shows it."""
    history: list[RoundTold]
    final_count: list[Counted]
    stock: dict[Weather, int]
    deck: int
    over: bool


def board(sight: Sight) -> Board:
    view = msgspec.convert(sight.view, PlantopiaView)
    teller, own = Teller(view, sight.edition, sight.names), view.own
    question, tip = None, ""
    if own and sight.prompt and not sight.stopped:
        question = question_of(teller, own, sight.prompt)
        if sight.practice:
            advice = advise(view, sight.prompt, sight.edition)
            question = suggesting(question, advice.choices)
            tip = tip_of(question, advice.reason)
    hand = [face_of(teller.card(card)) for card in sorted(own.hand)] if own else None
    shown = Shown(
        felt=felt_of(teller, stopped=sight.stopped),
        question=question,
        tip=tip,
        mid_action=bool(own and (own.draft or own.drawn)),
        aside="" if question else teller.answered(),
        hand=None if question and question.shows_hand else hand,
        history=teller.history(),
        final_count=_count(teller),
        stock=view.stock,
        deck=view.deck,
        over=sight.stopped,
    )
    heading = question.heading if question else teller.waiting()
    # Once a player has begun to act, the news has been read out to them already.
    is_old = shown.mid_action or (view.stage == "planting" and own and own.deeds)
    news = (teller.losses() if view.stage == "planting" else "") or ("" if is_old else teller.news())
    return Board(heading, news, teller.finish(), shown)


def staked_card(edition: Edition, number: str) -> Card:
    return edition.species[number].card


def _count(teller: Teller) -> list[Counted]:
    view, ending = teller.view, teller.view.ending
    if ending is None:
        return []
    scores = [garden["score"] for player, garden in ending.count.items() if player not in view.conceded]
    return [
        Counted(
            place=ending.places[player],
            name=teller.names[player],
            conceded=player in view.conceded,
            garden=ending.count[player],
            tied=player not in view.conceded and scores.count(ending.count[player]["score"]) > 1,
        )
        for player in sorted(view.players, key=ending.places.__getitem__)
    ]
