"""One viewer's place at a table, a match's or a practice game's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone

from engine.games import LIVE_GAMES
from engine.wording import listed
from plantleague.read_models.event_details import Clock
from plantleague.read_models.lineups.offers import NO_OFFERS, Offers
from plantleague.read_models.play.shapes import TableSeat, TableState
from plantleague.web.contexts.play.backstory import Backstory
from plantleague.web.contexts.play.deeds import notices_of, own_deadline
from plantleague.web.contexts.play.endings import Ending, ending_of
from plantleague.web.contexts.play.speaking import Speaker
from plantleague.web.games import presenter_of
from plantleague.web.games.tables import Board, Sight, table_presenter_of

LONGEST_COUNTDOWN_SECONDS = 3600


class SeatShown(NamedTuple):
    name: str
    stake: str
    doing: str
    stress: str
    absence: str
    """Why they are not making their own moves. It is shown in place of what they are doing."""
    due_at: datetime | None
    ticks: bool
    """Its time is counted down, and not given as a date."""


@dataclass
class AtTable:
    state: TableState
    names: Mapping[str, str]
    """By seat."""
    edition: Any
    place: str = ""
    """Such as its table's number."""
    round_clock: Clock | None = None
    backstory: Backstory = field(default_factory=Backstory)
    offers: Offers = NO_OFFERS

    @cached_property
    def speaker(self) -> Speaker:
        label = presenter_of(self.state.game).card_label
        stakes = {player: label(self.edition, card) for player, card in (self.state.wager or {}).items()}
        return Speaker(self.state, self.names, stakes, self.backstory)

    @cached_property
    def board(self) -> Board | None:
        state = self.state
        if state.view is None:
            return None
        stopped = state.status != "playing"
        sight = Sight(state.view, state.prompt, self.edition, self.names, stopped, self.offers, state.practice)
        return table_presenter_of(state.game).board(sight)

    @cached_property
    def ending(self) -> Ending | None:
        return ending_of(self.speaker, self.board.finish if self.board else None, self.edition)

    @cached_property
    def seats(self) -> dict[str, SeatShown]:
        return {seat.player: self._seat(seat) for seat in self.state.seats}

    @property
    def live_game(self) -> str | None:
        """Only a game that can be played live has a board's files."""
        return self.state.game if self.state.game in LIVE_GAMES else None

    @property
    def parts(self) -> dict[str, str]:
        return {part: f"web/games/{self.state.game}/table/{part}.html" for part in ("felt", "hand", "history")}

    @property
    def address(self) -> str:
        return reverse("practice_play" if self.state.practice else "match_play", args=[self.state.id])

    @property
    def back(self) -> str:
        return reverse("practice_new") if self.state.practice else reverse("match_home", args=[self.state.id])

    @property
    def title(self) -> str:
        return (" v " if len(self.names) == 2 else ", ").join(self.names.values())

    @property
    def subtitle(self) -> str:
        state = self.state
        playing = state.status == "playing"
        parts = (
            "Watching" if playing and not state.you else "",
            self.place,
            f"Round {state.round}" if playing and state.best_of > 1 else "",
            f"Best of {state.best_of}" if state.best_of > 1 else "",
        )
        return " · ".join(filter(None, parts))

    @property
    def heading(self) -> str:
        state = self.state
        if self.ending:
            return self.ending.heading
        if state.status == "playing":
            if self.board:
                return self.board.heading
            return f"Round {state.round} is being played" if state.round else "The game is being set up"
        if state.obstacle:
            return "This table cannot open"
        if not (state.you or any(seat.seated for seat in state.seats)):
            return "Nobody is at this table"
        if "sit" in state.may:
            return "Ready to play?"
        return f"Waiting for {listed([self.names[seat.player] for seat in state.seats if not seat.seated])} to sit down"

    @property
    def said(self) -> str:
        """For the live region, which is read out whenever it changes."""
        ending = self.ending
        outcome = (ending.how, ending.card_words, ending.standing.sentence) if ending else ()
        heading = self.heading if self.heading.endswith("?") else f"{self.heading}."
        return " ".join(filter(None, (self.board.news if self.board else "", heading, *outcome)))

    @property
    def next_deadline(self) -> datetime | None:
        """When the page will have something new to say, though nobody has moved."""
        state = self.state
        if state.claim_from and "claim" not in state.may:
            return state.claim_from
        # Once one player is overdue, each further one changes whom a claim is against.
        deadlines = [seat.due_at for seat in state.seats] if state.overdue else [own_deadline(state)]
        return min((at for at in deadlines if at and at > timezone.now()), default=None)

    @property
    def offers_by_hand(self) -> bool:
        return bool(self.state.you) and self.state.status == "playing" and not self.state.practice

    @property
    def rematch_label(self) -> str:
        without = self.state.ending.rematch_without if self.state.ending else []
        return f"Play without {self.speaker.all_of(without)}" if without else "Rematch"

    @property
    def word_for_scorekeeper(self) -> str:
        """For a player who is carrying on by hand, and so cannot see the table."""
        state = self.state
        if state.practice or not state.you:
            return ""
        if self.ending:
            return " ".join(filter(None, (f"{self.heading}.", self.ending.how, self.ending.standing.sentence)))
        return next((notice.text for notice in notices_of(self.speaker) if notice.key == "claim"), "")

    def _seat(self, seat: TableSeat) -> SeatShown:
        state, doing, stress = self.state, "", ""
        if state.status == "waiting":
            doing, stress = ("Seated", "marked") if seat.seated else ("Not seated", "")
        elif seat.to_move:
            doing, stress = ("Your move", "mine") if seat.player == state.you else ("To move", "marked")
        return SeatShown(
            name=self.names[seat.player],
            stake=self.speaker.stakes.get(seat.player, ""),
            doing=doing,
            stress=stress,
            absence="Conceded" if seat.conceded and state.status == "playing" else "Away: stand-in" * seat.away,
            due_at=seat.due_at,
            ticks=(state.move_seconds or 0) <= LONGEST_COUNTDOWN_SECONDS,
        )
