"""Setting a league up, and changing it."""

import re
from typing import Any, NamedTuple

from django import forms

from engine.games import LIVE_GAMES
from engine.tournament.seasons import SeasonRules
from leagues.models import League
from plantleague.read_models.queries import SETTINGS
from plantleague.web.forms.base import Data, Form, choice, number, text, tick
from plantleague.web.forms.dated import DATED_HEADING, DEADLINE_FIELDS, DeadlineFields, deadlines_initial
from plantleague.web.forms.house_rules import HOUSE_RULE_FIELDS, HouseRuleFields
from plantleague.web.forms.match.move_times import NO_CLOCK, move_times
from plantleague.web.forms.scoring import SCORING_FIELDS, ScoringFields, scoring_changes, scoring_initial

BEST_OF = {1: "One round", 3: "Best of three", 5: "Best of five"}


class Preset(NamedTuple):
    title: str
    meaning: str
    settings: dict[str, Any]
    first_page: str = "league_home"


_SEASON = {"season": {"best": 8}, "confirm_at_next_event": True, "public": True}
PRESETS = {
    "nights": Preset("Weekly nights", "Your best 8 nights count. Nobody needs a collection.", _SEASON),
    "collectors": Preset(
        "Collectors' nights",
        "The same, and Plants rest and cards can be wagered. A wager needs a log, and what rests is kept secret.",
        _SEASON | {"cycle": True, "wagers": True, "proof": "wagers", "hide_moves": True},
    ),
    "weekly": Preset(
        "A match a week",
        "Players are paired in divisions, and agree when and where to meet. Whoever never answers loses.",
        {"unplayed": "silent_loses", "drop_after": 3, "public": True},
        "league_start",
    ),
    "ladder": Preset("Open ladder", "Players challenge each other at any time.", {"max_meetings": 3, "public": True}),
}


def own_time_zone() -> forms.CharField:
    """Start it from UTC, which a script replaces with the device's zone."""
    return text("Time zone", 60, help_text="Such as Europe/London.", **{"data-time-zone": ""})  # type: ignore[arg-type]


class NewLeagueForm(Form):
    league_name = text("League name", 120)
    edition = choice("Game and cards", {}, radios=True)
    style = choice("How it runs", {key: f"{each.title}. {each.meaning}" for key, each in PRESETS.items()}, radios=True)
    time_zone = own_time_zone()
    blames = {"cycle": "style", "wagers": "style"}

    def __init__(self, *args: Any, editions: dict[str, str], **kwargs: Any) -> None:
        # No edition is chosen to start with, so that a real league never slips into invented cards.
        super().__init__(*args, initial={"style": "nights", "time_zone": "UTC"}, **kwargs)
        self.fields["edition"].choices = editions  # type: ignore[attr-defined]


class LeagueForm(HouseRuleFields, DeadlineFields, ScoringFields):
    name = text("Name", 120)
    access = choice(
        "Who can join", {"open": "Anyone", "invite_link": "Whoever has the link", "private": "Only the invited"}
    )
    public = tick("Public pages", "Standings, pairings and replays need no sign-in, and show nicknames.")
    best_of = forms.TypedChoiceField(label="Matches", choices=BEST_OF, coerce=int)
    cycle = tick("Plants rest", "Played Plants sit out until their player's fifth round.")
    wagers = tick("Allow wagers")
    proof = choice(
        "Players must send a log",
        {"optional": "Never: a score is enough", "wagers": "When a card is wagered", "always": "For every result"},
        help_text="Playing live or keeping score on a phone makes one. Staff can always enter a slip.",
    )
    hide_moves = tick(
        "Keep resting Plants secret",
        "Only a match's players and staff see its moves, until both players' cycles reset. Others see the score. "
        "A change here holds for past matches too.",
    )
    spectators = tick("Let others watch live matches", "They never see a face-down card. Without this, only the score.")
    move_seconds = forms.ChoiceField(
        label="Time for each live move", help_text="A wagered match always has a clock.", required=False
    )
    table = choice("The table counts", {"": "Every match", "place": "Events, by place", "record": "Events, by record"})
    best = number("Events that count", 1, 10_000, help_text="A player's best. Empty is all.")
    places = text("Points by place", 2000, required=False, help_text="For first, second and so on.")
    attendance = number("Points for playing in an event", 0, 10_000)
    mode = choice("Rules", {})
    check_ownership = tick(
        "Check that players own their cards", "It is always checked where Plants rest or are wagered."
    )
    early_reset = choice("Early resets", {"organiser": "Given by staff", "when_short": "Taken when short of Plants"})
    confirm_at_next_event = tick("Silence confirms at the next event", "For a server that is off between nights.")
    confirm_hours = number("Or else after this many hours", 1, 24 * 365, help_text="Empty is never.")
    max_meetings = number("Most matches between two players", 1, 10_000, help_text="Outside events. Empty is any.")
    time_zone = text("Time zone", 60)

    advanced = (
        *("places", "attendance", "check_ownership", "early_reset", "confirm_at_next_event", "confirm_hours"),
        *("max_meetings", "time_zone", *SCORING_FIELDS),
    )
    folded = {DATED_HEADING: DEADLINE_FIELDS, "House rules": HOUSE_RULE_FIELDS}
    field_order = [
        *("name", "access", "public", "best_of", "cycle", "hide_moves", "wagers", "proof", "spectators"),
        *("move_seconds", "table", "best", *DEADLINE_FIELDS, *HOUSE_RULE_FIELDS, *advanced),
    ]

    def __init__(self, *args: Any, league: League, **kwargs: Any) -> None:
        season = league.season_rules or SeasonRules()
        initial = {name: getattr(league, name) for name in ("name", *SETTINGS)} | scoring_initial(league.match_scoring)
        initial |= {"table": season.by if league.season is not None else "", "best": season.best}
        initial |= {"places": ", ".join(map(str, season.places)), "attendance": season.attendance}
        initial["move_seconds"] = str(league.move_seconds or NO_CLOCK)
        super().__init__(*args, initial=initial | deadlines_initial(league), **kwargs)
        self.show_house_rules(league, league.edition)
        self.fields["proof"].required = False  # A page that was drawn before it had this field leaves it as it is.
        if "mode" in self.fields:
            self.fields["mode"].required = False
        self.fields["move_seconds"].choices = move_times(league.move_seconds)  # type: ignore[attr-defined]
        if league.scope.card_set_id is None:
            self._leave_out("best_of", "cycle", "hide_moves", "wagers", "check_ownership", "early_reset")
            self._word_without_wagers()
        else:
            self.fields["spectators"].help_text += " Where resting Plants are kept secret, only staff can watch."
        if league.game not in LIVE_GAMES:
            self._leave_out("spectators", "move_seconds")
        elif LIVE_GAMES[league.game].stands_in:
            self.fields["move_seconds"].help_text = "Once it runs out, the others can have a stand-in play the seat."

    def _leave_out(self, *names: str) -> None:
        for name in names:
            del self.fields[name]

    def _word_without_wagers(self) -> None:
        proof: Any = self.fields["proof"]
        proof.choices = [(value, label) for value, label in proof.choices if value != League.Proof.WAGERS]
        if self.initial["proof"] == League.Proof.WAGERS:
            self.initial["proof"] = League.Proof.OPTIONAL  # Which it comes to, where nothing can be wagered.
        proof.help_text = "A score sheet that is filled in on a phone counts as one. Staff can always enter a slip."
        self.fields["move_seconds"].help_text = ""

    def clean_places(self) -> list[int]:
        parts = re.findall(r"[^\s,;]+", self.cleaned_data["places"])
        if not all(re.fullmatch(r"[0-9]{1,4}", part) for part in parts):
            raise forms.ValidationError("Give whole numbers, such as 10, 7, 5.")
        return list(map(int, parts))

    def changes(self) -> Data:
        data = self.cleaned_data
        season = {
            "by": data["table"],
            "best": data["best"],
            "places": data["places"],
            "attendance": data["attendance"] or 0,
        }
        plain = {name: data[name] for name in ("name", *SETTINGS) if name in data and name not in DEADLINE_FIELDS}
        plain = {name: value for name, value in plain.items() if value or name not in ("proof", "move_seconds", "mode")}
        if seconds := plain.get("move_seconds"):
            plain["move_seconds"] = None if seconds == NO_CLOCK else int(seconds)
        plain |= self.bans_chosen() | self.deadlines_chosen()
        return plain | {"season": season if data["table"] else None, "scoring": scoring_changes(self)}


class WeeklyRulesForm(DeadlineFields):
    time_zone = text("Time zone", 60, help_text="Rounds open and fall due by its clocks.")
    advanced = ("grace_hours", "away_rounds", "drop_after")
    field_order = ["time_zone"]

    def __init__(self, *args: Any, league: League, **kwargs: Any) -> None:
        super().__init__(*args, initial={"time_zone": league.time_zone, **deadlines_initial(league)}, **kwargs)

    def changes(self) -> Data:
        return {"time_zone": self.cleaned_data["time_zone"], **self.deadlines_chosen()}


class NewSeasonForm(Form):
    name = text("Name of the new season", 120)
    carry_ratings = tick("Carry ratings over", "Everyone starts from the rating that they end this season with.")
