"""A tournament with no league. What is not asked here is in its settings afterwards."""

from datetime import datetime
from typing import Any

from engine.games import GAMES
from engine.tournament.formats import FORMATS
from engine.wording import listed
from plantleague.web.forms.base import Data, choice, number, text, tick
from plantleague.web.forms.dated import CALENDAR_FIELDS, DATED_HEADING, CalendarFields
from plantleague.web.forms.league.settings import own_time_zone


def _format_told(name: str) -> str:
    games = [game.title for game in GAMES.values() if FORMATS[name].suits(game.seats)]
    return FORMATS[name].title + (f" ({listed(games)} only)" if len(games) < len(GAMES) else "")


class TournamentForm(CalendarFields):
    name = text("Name", 120)
    edition = choice("Game and cards", {}, radios=True)
    format = choice("Format", {}, radios=True)
    rounds = number("Rounds", 1, 100, help_text="Empty leaves it open.")
    starts_at = text("Starts", 40, type="datetime-local")
    time_zone = own_time_zone()
    round_minutes = number("Minutes a round", 1, 10_000, help_text="If it is played in one sitting.")
    public = tick("Public pages", "Standings, pairings and replays need no sign-in, and show nicknames.")

    folded = {DATED_HEADING: CALENDAR_FIELDS}
    field_order = ["name", "edition", "format", "rounds", "starts_at", "time_zone", "round_minutes", "public"]

    def __init__(self, *args: Any, editions: dict[str, str], today: datetime, **kwargs: Any) -> None:
        initial = {"starts_at": f"{today:%Y-%m-%d}T19:00", "time_zone": "UTC", "round_minutes": 30, "public": True}
        super().__init__(*args, initial=initial, **kwargs)
        self.fields["edition"].choices = editions  # type: ignore[attr-defined]
        self.fields["format"].choices = {name: _format_told(name) for name in FORMATS}  # type: ignore[attr-defined]

    def terms(self) -> Data:
        return {name: self.cleaned_data[name] for name in ("time_zone", "public")}

    def settings(self) -> Data:
        data = self.cleaned_data
        minutes = None if data["round_days"] else data["round_minutes"]
        return {"format": data["format"], "rounds": data["rounds"], "round_minutes": minutes} | self.calendar_chosen()
