"""Who met in a row, and how it ended."""

import re
from collections.abc import Mapping

from common.spreadsheets.questions import Questions
from common.text import quoted, tidy_name
from engine.tournament.event import AWARDED_BYE, BYE
from engine.tournament.results import NOBODY
from leagues.files.results.rows import BadRow, Meeting, Seat
from leagues.files.results.scores import (
    FORFEITED,
    NEITHER,
    OPPONENT,
    PLAYER,
    Score,
    counted_in,
    games_in_columns,
    score_of,
    side_named,
)
from leagues.files.results.statuses import Status, is_ticked, status_of

MAX_NAME_CHARACTERS = 200
MAX_SEATS = 5
BYE_GAMES = 2

_MAX_MATCHUPS = 9_999
_BYE = re.compile(r"[-*(\[ ]*bye[-*)\] ]*", re.IGNORECASE)
_NO_OPPONENT = re.compile(r"[-\u2013\u2014]*|#?n/a|null", re.IGNORECASE)
_SIDES = {"player": {PLAYER}, "opponent": {OPPONENT}, "both": {PLAYER, OPPONENT}}

Cells = Mapping[str, str]


def meeting_of(cells: Cells, questions: Questions, most_score: int) -> Meeting:
    names = _names(cells)
    players = tuple(filter(None, names))
    status = status_of(cells, questions)
    void = Meeting(tuple(map(Seat, players)), counts=False)
    if status == "void":
        return void
    if status == "unplayed_draw" and len(players) > 1:
        return Meeting(tuple(map(Seat, players)), drawn=True)
    score = score_of(cells, names, most_score)
    absent = _sides_marked(cells, "forfeit", status, score, names)
    absent |= {side for side, games in enumerate(score.games or ()) if games == FORFEITED}
    if len(players) == 1:
        return _alone(cells, players[0], status, score, absent, most_score)
    if score.games is None and score.winner is None and not absent:
        if "wins" in cells:
            score = Score(games_in_columns(cells, most_score))
        elif _blank_is_void(names, questions):
            return void
    conceded = _sides_marked(cells, "conceded", status, score, names)
    games, draws, places = _decided(score, conceded, names, questions)
    seats = tuple(
        Seat(
            names[side],
            0 if side in absent else max(games[side], 0),
            counted_in(cells, f"{who}_place", MAX_SEATS) or places[side],
            counted_in(cells, f"{who}_matchups", _MAX_MATCHUPS),
            absent=side in absent,
            conceded=side in conceded,
        )
        for side, who in enumerate(("player", "opponent"))
    )
    return Meeting(seats, 0 if absent else draws)


def _names(cells: Cells) -> tuple[str, str]:
    """In an export, whoever has a name beside their username is a player, even if that username is `bye`."""
    player, opponent = _name(cells["player"]), _name(cells["opponent"])
    if not player or (_BYE.fullmatch(player) and not ("against" in cells and cells.get("name"))):
        raise BadRow("missing_player", "The player is missing. For a bye, leave the opponent empty instead.")
    is_named = "name" in cells and cells.get("against") and opponent[:1].isalpha() and opponent != "BYE"
    if (_BYE.fullmatch(opponent) or _NO_OPPONENT.fullmatch(opponent)) and not is_named:
        opponent = NOBODY
    if player == opponent:
        raise BadRow("own_opponent", f"{quoted(player)} cannot play against themself.")
    return player, opponent


def _name(cell: str) -> str:
    if len(cell) > MAX_NAME_CHARACTERS:
        raise BadRow("name_too_long", f"{quoted(cell)} is longer than {MAX_NAME_CHARACTERS} characters.")
    return tidy_name(cell)


def _sides_marked(cells: Cells, field: str, status: Status, score: Score, names: tuple[str, str]) -> set[int]:
    """Who forfeited, or conceded: whoever its own column names, or else the loser."""
    cell = cells.get(field, "")
    if sides := _SIDES.get(cell.casefold()):
        return set(sides)
    if not cell.isdigit() and (side := side_named(cell, names)) is not None:
        return {side}
    if field == "forfeit" and status == "double_forfeit":
        return {PLAYER, OPPONENT}
    if (status != field and not is_ticked(cell)) or FORFEITED in (score.games or ()):
        return set()
    winner = _leader(score.games or (0, 0)) if score.winner is None else score.winner
    if winner != NEITHER:
        return {1 - winner}
    if not names[OPPONENT]:
        return {PLAYER}
    did = "forfeited" if field == "forfeit" else field
    raise BadRow("bad_score", f"The row does not say who {did}. Name them in a column headed {field}.")


def _alone(cells: Cells, player: str, status: Status, score: Score, absent: set[int], most_score: int) -> Meeting:
    """With no opponent the score still decides, between a bye and a loss."""
    kind, games = AWARDED_BYE if status == "awarded_bye" else BYE, score.games
    if games is None and score.winner is None and "wins" in cells and not absent:
        games = (BYE_GAMES, 0) if _BYE.fullmatch(cells["opponent"]) else games_in_columns(cells, most_score)
    if games is None and score.winner == NEITHER:
        return Meeting((Seat(player),), 1, kind, against_nobody=0)
    if games is None or FORFEITED in games:
        return Meeting((Seat(player, absent=PLAYER in absent or score.winner == OPPONENT),), kind=kind)
    return Meeting((Seat(player, games[0], absent=games[0] < games[1]),), score.draws, kind, games[1])


def _decided(
    score: Score, conceded: set[int], names: tuple[str, str], questions: Questions
) -> tuple[tuple[int, int], int, tuple[int, int]]:
    """The games, the drawn games, and the places where the games alone would give others."""
    games, draws, winner = score
    if len(conceded) > 1:
        raise BadRow("bad_score", "Only one of the two players can have conceded.")
    for side in conceded:
        return games or (0, 0), draws, _places(1 - side)
    if games is None:
        if winner in (PLAYER, OPPONENT):
            return (int(winner == PLAYER), int(winner == OPPONENT)), draws, (0, 0)
        return (0, 0), draws or 1, (0, 0)
    if winner in (None, _leader(games)) or FORFEITED in games:
        return games, draws, (0, 0)
    if winner == NEITHER:
        raise BadRow("bad_score", f"The row says both that it was a draw and that it ended {games[0]}-{games[1]}.")
    if games[0] == games[1]:
        return games, draws, _places(winner)
    text = f"{quoted(names[winner])} is named as a winner, but the score is for {quoted(names[1 - winner])}. Why?"
    options = {
        "winner": "Scores are written with the winner's games first",
        "conceded": "The player who led conceded",
        "score": "The winner is wrong, and the score decides",
    }
    answer = questions.ask("winner_or_score", text, options)
    return (
        (games[1], games[0]) if answer == "winner" else games,
        draws,
        _places(winner) if answer == "conceded" else (0, 0),
    )


def _leader(games: tuple[int, int]) -> int:
    return NEITHER if games[0] == games[1] else PLAYER if games[0] > games[1] else OPPONENT


def _places(winner: int) -> tuple[int, int]:
    return (1, 2) if winner == PLAYER else (2, 1)


def _blank_is_void(names: tuple[str, str], questions: Questions) -> bool:
    text = f"The match of {quoted(names[0])} and {quoted(names[1])} has no result. What does a blank mean?"
    return questions.ask("blank_result", text, {"draw": "A draw", "void": "It was not played"}) == "void"
