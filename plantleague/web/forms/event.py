"""Planning an event."""

from typing import Any

import msgspec
from django import forms

from engine.games import GAMES
from engine.tournament.formats import FORMATS
from leagues.models import Event, League
from plantleague.read_models.queries import formats_for
from plantleague.web.forms.base import Data, Form, choice, number, reason, text, tick
from plantleague.web.forms.dated import CALENDAR_FIELDS, DATED_HEADING, CalendarFields, calendar_initial
from plantleague.web.forms.house_rules import HOUSE_RULE_FIELDS, HouseRuleFields
from plantleague.web.forms.league.settings import BEST_OF
from plantleague.web.forms.scoring import SCORING_FIELDS, ScoringFields, scoring_changes, scoring_initial
from plantleague.web.wording.house_rules import bans_told

_OWN = ("name", "minutes", "cap", "round_minutes", "fresh_cycles", "prizes", "seed")
_OF_A_NIGHT = ("boxes", "round_minutes", "minutes")


def _series(label: str, otherwise: str) -> forms.TypedChoiceField:
    options = [("", otherwise), *BEST_OF.items()]
    return forms.TypedChoiceField(label=label, choices=options, coerce=int, empty_value=None, required=False)


class EventForm(CalendarFields, HouseRuleFields, ScoringFields):
    name = text("Name", 120)
    starts_at = text("Starts", 40, type="datetime-local")
    format = choice("Format", {}, radios=True)
    rounds = number("Rounds", 1, 100, help_text="Leave it empty to decide on the night.")
    boxes = number("Boxes of the game", 1, 10_000, help_text="Empty is as many as it takes.")
    round_minutes = number("Minutes a round", 1, 10_000)
    mode = choice("Rules", {"": "As in the league"})
    table_size = number("Preferred table", 2, 5, required=True)
    final_table = number("Players at a final table", 2, 5, help_text="Empty is no final table.")
    cut = number("Players in the top cut", 2, 100_000, required=True)
    best_of = _series("Matches", "As in the league")
    cut_best_of = _series("Matches in the cut", "The same")
    third_place = tick("Play for third place")
    final_reset = tick("In double elimination, the unbeaten finalist has to lose twice")
    missed_rounds = choice("A missed round counts as", {"loss": "A loss", "draw": "A draw", "nothing": "Nothing"})
    fresh_cycles = tick("Start with fresh cycles", "Everyone's Plants wake before their first match.")
    cap = number("Most players", 2, 100_000, help_text="Others go on a waiting list.")
    max_meetings = number("Most matches between two players", 1, 10_000, help_text="In open play.")
    prizes = text("Prizes and entry fee", 2000, required=False)
    minutes = number("Minutes in the calendar", 1, 10_000, required=True)
    seed = number("Seed for the draw", 0, 10**15, required=True)

    advanced = (
        *("table_size", "final_table", "cut", "best_of", "cut_best_of", "third_place", "final_reset", "missed_rounds"),
        *("fresh_cycles", "cap", "max_meetings", "prizes", "minutes", "seed", *SCORING_FIELDS),
    )
    folded = {DATED_HEADING: CALENDAR_FIELDS, "House rules": HOUSE_RULE_FIELDS}
    field_order = [
        *("name", "starts_at", "format", "rounds", "boxes", "round_minutes"),
        *(*CALENDAR_FIELDS, *HOUSE_RULE_FIELDS, *advanced),
    ]
    blames = {"event_started": "format"}

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        league, formats = event.league, formats_for(event.league)
        initial = {name: getattr(event, name) for name in _OWN} | msgspec.structs.asdict(event.rules)
        initial |= calendar_initial(event)
        super().__init__(*args, initial=initial | scoring_initial(event.match_scoring), **kwargs)
        formats.sort(key=lambda name: -len(FORMATS[name].seats) * FORMATS[name].has_rounds)
        self.fields["format"].choices = {name: FORMATS[name].title for name in formats}  # type: ignore[attr-defined]
        game = GAMES[league.game]
        unused = [] if league.cycle else ["fresh_cycles"]
        if len(game.series_lengths) == 1:
            unused += ["best_of", "cut_best_of"]
        if max(game.seats) == 2:
            unused += ["boxes", "table_size", "final_table"]
        for name in unused:
            del self.fields[name]
        self.show_house_rules(event, league.edition)
        self._tell_what_stays(league)
        if event.round_days:
            self._lead_with_dates(league)

    def _lead_with_dates(self, league: League) -> None:
        """A night's own fields are folded away in their place, for whoever makes it a night again."""
        self.folded = {"If it is one night": _OF_A_NIGHT, "House rules": HOUSE_RULE_FIELDS}  # type: ignore[misc]
        self.advanced = tuple(name for name in self.advanced if name not in _OF_A_NIGHT)  # type: ignore[misc]
        self.fields["starts_at"].label = "First round opens"
        self.fields["starts_at"].help_text = f"Times here are in {league.time_zone}."
        self.fields["rounds"].help_text = "Empty leaves it to the format."

    def _tell_what_stays(self, league: League) -> None:
        if league.cycle and "mode" in self.fields:
            self.fields["mode"].help_text += " Plants still rest."
        for sentence in bans_told(league.banned, league.edition):
            self.fields["banned_kinds"].help_text = f"The league's bans hold too. {sentence}"
        if league.house_rules:
            self.fields["house_rules"].help_text += " The league's are shown above them."

    def changes(self) -> Data:
        plain = {
            name: value for name, value in self.cleaned_data.items() if name not in (*SCORING_FIELDS, "banned_kinds")
        }
        plain |= self.calendar_chosen()
        if plain["round_days"] and "round_minutes" in plain:
            plain["round_minutes"] = None
        plain |= self.bans_chosen() | ({"mode": None} if plain.get("mode") == "" else {})
        return plain | ({"scoring": scoring} if (scoring := scoring_changes(self)) else {})


class FinalForm(Form):
    size = number("Players who qualify", 2, 100_000, required=True)
    blames = {"cut_too_large": "size"}


class StrikeForm(Form):
    reason = reason("It goes into the audit trail.")


class EntryForm(Form):
    paid = tick("Paid")
    prize = text("Prize", 200, required=False)
    seed = number("Seed", 1, 10_000, help_text="For a bracket. 1 is the strongest.")
    awarded_byes = number("Awarded byes", 0, 100, required=True, help_text="For the first rounds of a Swiss.")
