"""How a league turns results into a table."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

import msgspec

from engine.faults import Fault, Invalid, pointer
from engine.tournament.records import TICKS, Record
from engine.tournament.tiebreaks import TIEBREAKS

# Narrower than what Fraction accepts, which includes "1/0" and exponents that take minutes to expand.
_FRACTION = re.compile(r"[0-9]{1,9}(/[1-9][0-9]{0,8})?|[01]?\.[0-9]{1,18}")


class Scoring(msgspec.Struct, frozen=True, kw_only=True):
    win: int = 3
    draw: int = 1
    loss: int = 0
    bye: int | None = None
    """The same as a win, unless given."""
    by_place: bool = False
    """Spread the places of a table evenly from `win` down to `loss`, so that every size is worth the same."""
    floor: str = "1/3"
    """The lowest that match-win and game-win can be. It is text so that it stays exact in JSON."""
    tiebreaks: tuple[str, ...] = ("omw", "gw", "ogw")

    def __post_init__(self) -> None:
        if faults := list(self._faults()):
            raise Invalid(faults)

    @property
    def exact_floor(self) -> Fraction:
        return Fraction(self.floor)

    def ticks(self, record: Record) -> int:
        """The record's points, in the unit that keeps them whole."""
        byes = 0 if self.bye is None else TICKS * record.byes * (self.bye - self.win)
        if self.by_place:
            return byes + TICKS * self.loss * record.played + (self.win - self.loss) * record.table_shares
        return byes + TICKS * (self.win * record.won + self.draw * record.drawn + self.loss * record.lost)

    def _faults(self) -> Iterator[Fault]:
        if self.win < 1 or not self.win >= self.draw >= self.loss:
            yield Fault(
                "bad_points",
                pointer("win"),
                "A win must earn at least 1 point and no less than a draw, and a draw no less than a loss; "
                f"these are {self.win}, {self.draw} and {self.loss}.",
            )
        if self.bye is not None and not self.loss <= self.bye <= self.win:
            message = f"A bye earns from {self.loss} to {self.win} points, as a loss and a win do, not {self.bye}."
            yield Fault("bad_points", pointer("bye"), message)
        if not _FRACTION.fullmatch(self.floor) or self.exact_floor > 1:
            yield Fault(
                "bad_floor",
                pointer("floor"),
                f"The floor is a fraction from 0 to 1, such as 1/3 or 0.33, not {self.floor!r}.",
            )
        for index, name in enumerate(self.tiebreaks):
            if name not in TIEBREAKS:
                yield Fault(
                    "unknown_tiebreak",
                    pointer("tiebreaks", index),
                    f"There is no tie-break {name!r}; choose from {', '.join(TIEBREAKS)}.",
                )
            elif name in self.tiebreaks[:index]:
                yield Fault("tiebreak_repeated", pointer("tiebreaks", index), f"{name} is listed twice.")


PRESETS: Mapping[str, Scoring] = {
    "standard": Scoring(),
    "chess": Scoring(win=2, tiebreaks=("median_buchholz", "buchholz", "sonneborn_berger")),
    "round_robin": Scoring(tiebreaks=("head_to_head", "sonneborn_berger", "gw", "matchup_points")),
    "places": Scoring(by_place=True, floor="0", tiebreaks=("wins", "omw", "score")),
}
