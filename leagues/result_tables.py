"""Reading a table of results: one row for each match, with the games counted from `player`'s side."""

import re
from typing import NamedTuple

from common.refusals import BadInput
from common.tables import BadLines, read_table, whole_number
from common.text import described, quoted, tidy_name
from engine.tournament.results import NOBODY, Played

MAX_GAMES = 99
MAX_NAME_CHARACTERS = 200
BYE_GAMES = 2

COLUMNS = {
    "round": ("Rnd", "Rd", "Round Number", "Round No.", "Round #"),
    "player": ("Player 1", "Player A", "Player Name"),
    "opponent": ("Player 2", "Player B", "Opponent Name"),
    "wins": ("Win", "Won", "W", "Games Won", "Game Wins", "Player 1 Wins"),
    "losses": ("Loss", "Lost", "L", "Games Lost", "Game Losses", "Player 2 Wins"),
    "draws": ("Draw", "Drawn", "D", "Ties", "Tied", "Games Drawn", "Game Draws"),
}
REQUIRED = ("round", "player", "opponent", "wins", "losses")

_ROUND_PREFIX = re.compile(r"^r(ound)? ?", re.IGNORECASE)
_BYE = re.compile(r"[-*(\[ ]*bye[-*)\] ]*", re.IGNORECASE)
_NO_OPPONENT = re.compile(r"[-\u2013\u2014]*|#?n/a|null", re.IGNORECASE)


class ResultRow(NamedTuple):
    round: int
    player: str
    opponent: str
    """`NOBODY` for a bye or an assigned loss."""
    wins: int
    losses: int
    draws: int

    @property
    def played(self) -> Played:
        return Played.by_games(self.player, self.opponent, self.wins, self.losses, self.draws)

    @property
    def from_other_side(self) -> "ResultRow":
        return ResultRow(self.round, self.opponent, self.player, self.losses, self.wins, self.draws)


class _BadRow(Exception):
    def __init__(self, code: str, message: str) -> None:
        self.code, self.message = code, message


def read_results(data: bytes) -> list[ResultRow]:
    """Each match once, in the order of the file. One bad line refuses it all."""
    matches = _Matches()
    problems = BadLines()
    for line, cells in read_table(data, COLUMNS, required=REQUIRED).rows:
        try:
            matches.add(line, _result(cells))
        except _BadRow as problem:
            problems.add(line, problem.code, problem.message)
    problems.raise_if_any()
    if not matches.results:
        raise BadInput("no_results", "The table has a header but no results under it.")
    return matches.results


def shown_names(data: bytes) -> dict[str, str]:
    """Our own export has usernames in `player` and `opponent`, and names beside them."""
    rows = read_table(data, {**COLUMNS, "name": (), "against": ()}, required=REQUIRED).rows
    sides = (("player", "name"), ("opponent", "against"))
    return {
        tidy_name(c[who]): tidy_name(c[name]) for _, c in rows if "against" in c for who, name in sides if c.get(name)
    }


class _Matches:
    """The results so far, against which each new row is checked."""

    def __init__(self) -> None:
        self.results: list[ResultRow] = []
        self._seats: dict[tuple[int, str], tuple[int, ResultRow]] = {}
        self._spellings: dict[str, tuple[int, str]] = {}

    def add(self, line: int, result: ResultRow) -> None:
        players = [player for player in (result.player, result.opponent) if player != NOBODY]
        for player in players:
            self._check_spelling(line, player)
        for player in players:
            if seat := self._seats.get((result.round, player)):
                _check_is_other_side(result, player, *seat)
                return
        self._seats.update({(result.round, player): (line, result) for player in players})
        self.results.append(result)

    def _check_spelling(self, line: int, player: str) -> None:
        first_line, spelling = self._spellings.setdefault(player.casefold(), (line, player))
        if spelling != player:
            raise _BadRow(
                "unclear_player",
                f"{quoted(player)} is spelt {quoted(spelling)} on line {first_line}. "
                "Spell one player one way, and give two players different names.",
            )


def _check_is_other_side(result: ResultRow, player: str, earlier_line: int, earlier: ResultRow) -> None:
    """A player's second row in a round is only right as the same match, told by the opponent."""
    if (result.player, result.opponent) != (earlier.opponent, earlier.player):
        message = f"{quoted(player)} already has a result in round {result.round}, on line {earlier_line}."
        raise _BadRow("twice_in_round", message)
    if result != earlier.from_other_side:
        message = f"Line {earlier_line} has this match from the other side, with a different score."
        raise _BadRow("sides_disagree", message)


def _result(cells: dict[str, str]) -> ResultRow:
    round_number = whole_number(_ROUND_PREFIX.sub("", cells["round"]))
    if round_number is None:
        raise _BadRow("bad_round", f"The round must be a whole number, not {described(cells['round'])}.")
    player, opponent = _name(cells["player"]), _name(cells["opponent"])
    if not player or _BYE.fullmatch(player):
        raise _BadRow("missing_player", "The player is missing. For a bye, leave the opponent empty instead.")
    if _BYE.fullmatch(opponent) and not cells["wins"] and not cells["losses"]:
        return ResultRow(round_number, player, NOBODY, BYE_GAMES, 0, 0)
    if _BYE.fullmatch(opponent) or _NO_OPPONENT.fullmatch(opponent):
        opponent = NOBODY
    if player == opponent:
        raise _BadRow("own_opponent", f"{quoted(player)} cannot play against themself.")
    draws = _games(cells, "draws") if cells.get("draws") else 0
    return ResultRow(round_number, player, opponent, _games(cells, "wins"), _games(cells, "losses"), draws)


def _name(cell: str) -> str:
    if len(cell) > MAX_NAME_CHARACTERS:
        raise _BadRow("name_too_long", f"{quoted(cell)} is longer than {MAX_NAME_CHARACTERS} characters.")
    return tidy_name(cell)


def _games(cells: dict[str, str], field: str) -> int:
    games = whole_number(cells[field])
    if games is None or games > MAX_GAMES:
        found = described(cells[field])
        raise _BadRow("bad_score", f"The {field} must be a whole number from 0 to {MAX_GAMES}, not {found}.")
    return games
