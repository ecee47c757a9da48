"""An event as its format sees it: who is in it, and what has been played."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import Literal

import msgspec

from engine.faults import Fault, Invalid
from engine.tournament.results import NOBODY, Line, Played
from engine.tournament.scoring import Scoring

MATCH, BYE, AWARDED_BYE, SITS_OUT = "match", "bye", "awarded_bye", "sits_out"
"""The kinds of table. The last scores nothing."""

SWISS, TABLES, ROUND_ROBIN, BRACKET, CUT, OPEN = "swiss", "tables", "round_robin", "bracket", "cut", "open"
"""The stages. A cut decides the top places, and counts in none of the figures."""
FREE_STAGES = (SWISS, TABLES)
"""Those in which any pairing is allowed. The others follow from their seeds."""

MissedRounds = Literal["loss", "draw", "nothing"]


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """What an organiser chooses. Each format reads the parts that it has a use for."""

    format: str = "swiss"
    rounds: int | None = None
    cut: int = 8
    best_of: int | None = None
    cut_best_of: int | None = None
    third_place: bool = False
    final_reset: bool = True
    missed_rounds: MissedRounds = "loss"
    max_meetings: int | None = None
    table_size: int = 4
    boxes: int | None = None
    final_table: int | None = None

    def best_of_in(self, stage: str) -> int | None:
        return (stage == CUT and self.cut_best_of) or self.best_of


class RoundTerms(msgspec.Struct, frozen=True):
    """What a round's results are worth."""

    scoring: Scoring
    best_of: int
    missed_rounds: MissedRounds

    @property
    def games(self) -> int:
        """What a win without play is worth."""
        return self.best_of // 2 + 1


class Table(msgspec.Struct, frozen=True):
    players: tuple[str, ...]
    """The first calls first."""
    kind: str = MATCH
    slot: str = ""
    absent: tuple[str, ...] = ()
    """Those who forfeit."""
    played: Played | None = None
    advanced: str | None = None
    """Whom the bracket has gone on with, whatever the result now says."""
    drawn: bool = False
    """It was not played, and those present share first place."""

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player not in self.absent)

    @property
    def needs_match(self) -> bool:
        return self.kind == MATCH and len(self.present) > 1 and not self.drawn

    @property
    def winner(self) -> str | None:
        """None while it is undecided or drawn, and `NOBODY` if everyone forfeited."""
        if self.drawn:
            return None
        if not self.needs_match:
            return next(iter(self.present), NOBODY)
        leaders = [line.player for line in self.played.lines if line.place == 1] if self.played else []
        return leaders[0] if len(leaders) == 1 else None

    def result(self, games: int) -> Played | None:
        """What it adds to the standings, where a win without play is worth this many games."""
        if len(self.players) == 1 and self.played:
            return self.played  # A file gives its byes their own scores.
        if self.absent == self.players[:1] == self.players:
            return Played.assigned_loss(self.players[0], games)
        if self.kind != MATCH:
            return None if self.kind == SITS_OUT else Played.bye(self.players[0], games)
        # If everyone forfeits, the games go to nobody, so that each of them has still lost some.
        unplayed = Played(tuple(Line(player, 1, games) for player in self.present or (NOBODY,)))
        if self.drawn:
            unplayed = Played(tuple(Line(player, 1, 0) for player in self.present), draws=1)
        played = self.played if self.needs_match else unplayed
        if played is None:
            return None
        last = len(played.lines) + 1
        return played._replace(lines=(*played.lines, *(Line(player, last, 0) for player in self.absent)))


class Round(msgspec.Struct, frozen=True):
    stage: str
    tables: list[Table]
    seeds: tuple[str, ...] = ()
    """The order that the first round of a bracket or a round robin fixes for the rest of it."""
    notes: list[str] = []
    terms: RoundTerms | None = None
    """Those that it was played under. Unless given, the event's."""


class Entrant(msgspec.Struct, frozen=True):
    name: str
    active: bool = True
    seed: int | None = None
    awarded_byes: int = 0


class Event(msgspec.Struct, frozen=True, kw_only=True):
    plan: Plan
    entrants: Sequence[Entrant]
    rounds: Sequence[Round] = ()
    scoring: Scoring = Scoring()
    seed: int = 0
    finished: bool = False
    adjustments: Mapping[str, int] = {}
    disqualified: Collection[str] = ()
    apart: Collection[frozenset[str]] = ()
    met_before: Collection[frozenset[str]] = ()

    @property
    def active(self) -> list[str]:
        return [entrant.name for entrant in self.entrants if entrant.active]

    @property
    def seeds(self) -> tuple[str, ...]:
        return next((each.seeds for each in self.rounds if each.seeds), ())

    @property
    def table_scoring(self) -> Scoring:
        """The one whose tie-breaks order the table: that of the latest round that counts in the figures."""
        return next((self.terms_of(each).scoring for each in reversed(self.rounds) if each.stage != CUT), self.scoring)

    def terms_of(self, round_: Round) -> RoundTerms:
        return round_.terms or RoundTerms(self.scoring, self.plan.best_of or 1, self.plan.missed_rounds)

    def tables(self) -> Iterator[Table]:
        return (table for each in self.rounds for table in each.tables)

    def lot(self, *about: object) -> bytes:
        """A draw that the seed fixes, to sort by."""
        return blake2b(repr((self.seed, *about)).encode(), digest_size=8).digest()

    def seeded_field(self) -> tuple[str, ...]:
        """Those with a seed in its order, and then the others by lot."""
        field = [entrant for entrant in self.entrants if entrant.active]
        field.sort(key=lambda entrant: (entrant.seed is None, entrant.seed, self.lot(entrant.name)))
        return tuple(entrant.name for entrant in field)


def blocked(code: str, message: str) -> Invalid:
    """A step that the event's state does not allow."""
    return Invalid([Fault(code, "", message)])
