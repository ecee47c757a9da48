"""An event's settings as a request gives them."""

from datetime import time
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from engine.tournament.scoring import Scoring
from leagues.models import League
from plantleague.handlers.league.leagues import LeagueTerms
from plantleague.handlers.league.scoring_shapes import ScoringChanges
from plantleague.read_models.event_details import AllOpen, AutoRounds, DueTime, RoundDays, SkipDates
from plantleague.read_models.shapes import (
    Banned,
    Input,
    LocalTime,
    Mode,
    Positive,
    RulesInWords,
    Slug,
    Title,
    Word,
    card_numbers,
    moment,
)

TableSize = Annotated[int, Meta(ge=2, le=5)]
FieldSize = Annotated[int, Meta(ge=2, le=100_000)]


class EventSettings(Input, frozen=True, kw_only=True):
    starts_at: LocalTime | UnsetType = UNSET
    minutes: Positive | UnsetType = UNSET
    format: Annotated[Word, Meta(description="one from `GET formats/`", examples=["swiss"])] | UnsetType = UNSET
    rounds: Annotated[int, Meta(ge=1, le=100)] | UnsetType | None = UNSET
    cut: FieldSize | UnsetType = UNSET
    best_of: Positive | UnsetType | None = UNSET
    cut_best_of: Positive | UnsetType | None = UNSET
    third_place: bool | UnsetType = UNSET
    final_reset: bool | UnsetType = UNSET
    missed_rounds: Literal["loss", "draw", "nothing"] | UnsetType = UNSET
    max_meetings: Positive | UnsetType | None = UNSET
    table_size: TableSize | UnsetType = UNSET
    boxes: Positive | UnsetType | None = UNSET
    final_table: TableSize | UnsetType | None = UNSET
    scoring: ScoringChanges | UnsetType | None = UNSET
    seed: Annotated[int, Meta(ge=0, le=10**15)] | UnsetType = UNSET
    cap: FieldSize | UnsetType | None = UNSET
    round_minutes: Positive | UnsetType | None = UNSET
    round_days: RoundDays | UnsetType | None = UNSET
    due_time: DueTime | UnsetType | None = UNSET
    skip_dates: SkipDates | UnsetType = UNSET
    auto_rounds: AutoRounds | UnsetType = UNSET
    all_open: AllOpen | UnsetType = UNSET
    fresh_cycles: bool | UnsetType = UNSET
    mode: Mode | UnsetType | None = UNSET
    banned: Banned | UnsetType = UNSET
    house_rules: RulesInWords | UnsetType = UNSET
    prizes: Annotated[str, Meta(max_length=2000, examples=["A booster for each win."])] | UnsetType = UNSET

    def over(self, league: League, scoring: Scoring) -> dict[str, Any]:
        settings = self.given(without=("league", "alone"))
        if self.starts_at is not UNSET:
            settings["starts_at"] = moment(self.starts_at, league.zone, strict=isinstance(self.round_days, int))
        if isinstance(self.due_time, str):
            settings["due_time"] = time.fromisoformat(self.due_time)
        if self.skip_dates is not UNSET:
            settings["skip_dates"] = [day.isoformat() for day in sorted(set(self.skip_dates))]
        if self.mode is None:
            settings["mode"] = ""
        if self.banned is not UNSET:
            settings["banned"] = card_numbers(self.banned)
        if isinstance(self.scoring, ScoringChanges):
            settings["scoring"] = self.scoring.over(scoring)
        return settings


class OwnTerms(LeagueTerms, frozen=True, kw_only=True):
    game: Word
    edition: Slug | None = None


class NewEvent(EventSettings, frozen=True, kw_only=True):
    name: Title
    league: Slug | None = None
    alone: Annotated[OwnTerms | None, Meta(description="In place of `league`, for an event by itself.")] = None


class EventChanges(EventSettings, frozen=True, kw_only=True):
    name: Title | UnsetType = UNSET
