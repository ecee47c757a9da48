"""Turning a file's results into slips that the league's game accepts."""

from collections.abc import Iterator, Mapping

from collection.editions.loading import edition_cards
from common.refusals import BadInput
from common.text import quoted
from engine.faults import Invalid
from engine.game import Slip, Terms
from engine.games import GAMES
from engine.tournament.event import Round, Table
from engine.tournament.results import Played
from leagues.events.lifecycle import formats_for
from leagues.files.results.assembly import length_of_byes
from leagues.files.results.gathering import ConcededTable
from leagues.files.results.reading import Results
from leagues.models import League
from leagues.terms import league_terms


class Slips:
    """Refuses, as it is made, any result that the game cannot have."""

    def __init__(self, league: League, results: Results) -> None:
        self._league, self._results = league, results
        self._game, self._cards = GAMES[league.game], edition_cards(league.edition)
        self._judged: dict[tuple[object, ...], Slip | None] = {}
        self._check_fits_league()
        past = results.event
        tables = [table for table in past.tables() if table.needs_match]
        lengths = (league.best_of, *self._game.series_lengths)
        # The league's own if every score fits it, or else the shortest that they all do.
        self._usual = next((each for each in lengths if all(self._fits(t, each) for t in tables)), league.best_of)
        for number, round_ in enumerate(past.rounds, start=1):
            for table in round_.tables:
                self._check(number, table)

    @property
    def event_best_of(self) -> int:
        """It gives byes and forfeits their games."""
        past = self._results.event
        stated = past.plan.best_of if self._results.game else length_of_byes(list(past.tables()))
        return next(
            (each for each in (stated, self._usual) if each and self._league_allows(each)), self._league.best_of
        )

    def best_of(self, round_: Round, table: Table) -> int:
        stated = [self._results.event.terms_of(round_).best_of] if self._results.game else []
        return next(each for each in (*stated, self._usual, *self._game.series_lengths) if self._fits(table, each))

    def slip(self, round_: Round, table: Table, usernames: Mapping[str, str]) -> Slip:
        slip = self._slip(table, self.best_of(round_, table))
        assert slip is not None
        assert table.played is not None
        named = {str(seat): usernames[line.player] for seat, line in enumerate(table.played.lines)}
        return Slip(
            wins={named[seat]: score for seat, score in slip.wins.items()},
            draws=slip.draws,
            conceded=named.get(slip.conceded or ""),
            places={named[seat]: place for seat, place in slip.places.items()},
        )

    def _check_fits_league(self) -> None:
        league, title = self._league, self._game.title
        if self._results.game not in (None, league.game):
            played = GAMES[self._results.game or ""].title
            message = f"These are results of {played}, but {league.name} plays {title}. Choose a league of {played}."
            raise BadInput("wrong_game", message)
        if self._results.event.plan.format not in formats_for(league):
            raise BadInput("wrong_game", f"The file has tables of more than two, and {title} has none.")

    def _check(self, number: int, table: Table) -> None:
        lines = table.played.lines if table.played else ()
        who = quoted(self._results.names.get(table.players[0], table.players[0]))
        if len(table.players) == 1 and lines and lines[0].score == lines[1].score:
            raise BadInput(
                "bad_score", f"Round {number}: {who} has no opponent, so give 2-0 for a bye or 0-2 for a loss."
            )
        if table.needs_match and not any(self._fits(table, each) for each in self._game.series_lengths):
            score = "-".join(map(str, [*(line.score for line in lines), *table.played[1:]] if table.played else []))
            ends = f"ends {score}" if score else f"seats {len(table.present)}"
            raise BadInput("bad_score", f"Round {number}: no match of {self._game.title} {ends}, as {who}'s does.")

    def _league_allows(self, best_of: int) -> bool:
        try:
            league_terms(self._league, best_of=best_of).check()
        except BadInput:
            return False
        return True

    def _fits(self, table: Table, best_of: int) -> bool:
        return self._slip(table, best_of) is not None

    def _slip(self, table: Table, best_of: int) -> Slip | None:
        """Its players are called by their seats' numbers, so that each kind of result is judged only once."""
        played = table.played or Played(())
        conceded = table.conceded if isinstance(table, ConcededTable) else None
        key = (best_of, len(table.present), played.draws, *((*n[1:3], n.player == conceded) for n in played.lines))
        if key not in self._judged:
            seats = tuple(map(str, range(len(table.present))))
            terms = Terms(players=seats, edition=self._league.edition.slug, best_of=best_of)
            places = {seat: line.place for seat, line in zip(seats, played.lines, strict=False)}
            candidates = _candidates(played, conceded) if table.played else [Slip(wins=dict.fromkeys(seats, 0))]
            self._judged[key] = next((slip for slip in candidates if self._gives(slip, terms, places)), None)
        return self._judged[key]

    def _gives(self, slip: Slip, terms: Terms, places: Mapping[str, int]) -> bool:
        try:
            self._game.check_terms(terms)
            return self._game.judge_slip(slip, terms, self._cards).places == places or not places
        except Invalid:
            return False


def _candidates(played: Played, conceded: str | None) -> Iterator[Slip]:
    """Games differ in how a winner comes not to have the best score: by a tie-break, or by a concession."""
    lines = {str(seat): line for seat, line in enumerate(played.lines)}
    wins = {seat: line.score for seat, line in lines.items()}
    conceding = Slip(wins=wins, draws=played.draws, conceded=max(lines, key=lambda seat: lines[seat].place))
    places = {seat: line.place for seat, line in lines.items()}
    if conceded:
        yield conceding
        named = next(seat for seat, line in lines.items() if line.player == conceded)
        yield Slip(wins=wins, draws=played.draws, conceded=named, places=places)
    yield Slip(wins=wins, draws=played.draws)
    yield Slip(wins=wins, draws=played.draws, places=places)
    yield conceding
    if played.draws == 1 and not any(wins.values()):  # A draw with no score, in a game that has no drawn rounds.
        yield Slip(wins=wins)
