"""The one way to put a result into words, in any game."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from engine.game import Transfer, conceders
from engine.wording import counted, listed

_PLACES = ("first", "second", "third", "fourth", "fifth")


class Ended(Protocol):
    """An `Outcome`, or a result as the API shows it."""

    @property
    def places(self) -> Mapping[str, int]: ...
    @property
    def score(self) -> Mapping[str, int]: ...
    @property
    def draws(self) -> int: ...
    @property
    def transfer(self) -> Transfer | None: ...
    @property
    def conceded(self) -> str | None: ...
    @property
    def timed_out(self) -> bool: ...


class Description(NamedTuple):
    """Whole sentences. `str` joins them."""

    score: str
    verdict: str
    """Who won, and how."""
    card: str
    """Empty if nothing was staked."""
    remark: str
    """The verdict where the score alone would mislead, and otherwise empty."""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.score, self.verdict, self.card)))


def describe(result: Ended, names: Mapping[str, str], *, stakes: Mapping[str, str] | None = None) -> Description:
    """`names` are by the result's own keys. A table's are in seat order; a whole league's will do too.

    `stakes` has what to call each staked card, by its number. With them it also says when no card moves.
    """
    players = list(names if names.keys() == result.score.keys() else result.score)
    called = {player: names.get(player, player) for player in players}
    scores = [f"{called[player]} {result.score[player]}" for player in players]
    if result.draws:
        scores.append(f"with {counted(result.draws, 'drawn round')}")
    verdict = " ".join(_verdict(result, called))
    plain = not (result.conceded or result.timed_out) and len(set(result.score.values())) == len(players)
    return Description(f"{', '.join(scores)}.", verdict, _card(result, called, stakes or {}), "" if plain else verdict)


def _verdict(result: Ended, called: Mapping[str, str]) -> Iterator[str]:
    leaders = [called[player] for player in called if result.places[player] == 1]
    gone = conceders(result.places, result.conceded) if result.conceded else []
    conceded = f"{listed([called[player] for player in gone])} conceded"
    stayed = {player: name for player, name in called.items() if player not in gone}
    if gone and len(stayed) < 2:
        yield f"{conceded}, so {leaders[0]} won."
    elif result.timed_out:
        yield f"Time was called, and {leaders[0]} won." if len(leaders) == 1 else "Time was called, and it is a draw."
    else:
        if gone:
            yield f"{conceded}."
        for rank, score in enumerate(sorted({result.score[player] for player in stayed}, reverse=True)):
            level = {player: name for player, name in stayed.items() if result.score[player] == score}
            if rank == 0 and len(level) == 1:
                yield f"{leaders[0]} won."
            yield from _tie(level, result.places)


def _tie(level: Mapping[str, str], places: Mapping[str, int]) -> Iterator[str]:
    """How players with the same score were placed."""
    if len(level) < 2:
        return
    place = min(places[player] for player in level)
    ahead = [name for player, name in level.items() if places[player] == place]
    behind = {player: name for player, name in level.items() if places[player] != place}
    where = f"{_PLACES[place - 1]} place"
    if len(ahead) == 1:
        yield f"{ahead[0]} won the tie-break{'' if place == 1 else f' for {where}'}."
    else:
        yield f"{listed(ahead)} {'won the tie-break, and ' if behind else ''}share {where}."
    yield from _tie(behind, places)


def _card(result: Ended, called: Mapping[str, str], stakes: Mapping[str, str]) -> str:
    if moved := result.transfer:
        card = stakes.get(moved.card, f"card {moved.card}")
        return f"{card[0].upper()}{card[1:]} goes from {called[moved.giver]} to {called[moved.receiver]}."
    return "No card changes hands." if stakes else ""
