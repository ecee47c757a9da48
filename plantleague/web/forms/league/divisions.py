"""Drawing a season's divisions, and changing them all at once."""

from collections.abc import Container
from typing import Any

from leagues.models import Event
from plantleague.read_models.queries import MOST_DIVISIONS, Seeding
from plantleague.web.forms.base import Data, choice, number
from plantleague.web.forms.dated import CALENDAR_FIELDS
from plantleague.web.forms.event import EventForm
from plantleague.web.forms.house_rules import HOUSE_RULE_FIELDS

PLACE = "place:"
"""Before a username, it names the field that moves that player by hand."""
LEFT_OUT = "out"

_OF_ONE_NIGHT = ("name", "cap", "seed", "minutes", "round_minutes", "boxes")
_SEEDINGS = {
    Seeding.LAST_SEASON.value: "From the last season",
    Seeding.RATING.value: "By rating",
    Seeding.HAND.value: "By hand",
}


class DivisionsForm(EventForm):
    promoted = number("Players who go up, and down", 0, 100, help_text="Between each division and the next.")

    field_order = ["promoted", "starts_at", *CALENDAR_FIELDS, *EventForm.field_order]

    def __init__(self, *args: Any, event: Event, promoted: int | None, **kwargs: Any) -> None:
        super().__init__(*args, event=event, **kwargs)
        for name in _OF_ONE_NIGHT:
            self.fields.pop(name, None)
        self.initial["promoted"] = promoted
        self.folded = {"Format": ("format", "rounds"), "House rules": HOUSE_RULE_FIELDS}  # type: ignore[misc]


class DrawForm(DivisionsForm):
    seeding = choice("Seed them", _SEEDINGS)
    newcomers = choice("Newcomers start", {"bottom": "At the bottom", "rating": "By rating, if they have one"})
    divisions = number("Divisions", 1, MOST_DIVISIONS, required=True)

    field_order = ["seeding", "newcomers", "divisions", *DivisionsForm.field_order]

    def __init__(self, *args: Any, seeding: str, divisions: int, follows: bool, **kwargs: Any) -> None:
        """`follows` is whether there is a last season to draw from."""
        super().__init__(*args, **kwargs)
        self.initial.update(seeding=seeding, divisions=divisions, newcomers="bottom")
        if not follows:
            del self.fields["newcomers"]
            options = {name: label for name, label in _SEEDINGS.items() if name != Seeding.LAST_SEASON}
            self.fields["seeding"].choices = options  # type: ignore[attr-defined]

    def moves_typed(self) -> dict[str, str]:
        """By username. The preview draws these fields itself, beside each player."""
        sent = {name: self.data[name] for name in self.data if name.startswith(PLACE)}
        known = {LEFT_OUT, *map(str, range(1, MOST_DIVISIONS + 1))}
        return {name.removeprefix(PLACE): value for name, value in sent.items() if value in known}

    def placed(self, players: Container[str]) -> Data:
        """Someone who has left since is passed over, and a division that has gone gives way to the lowest."""
        return {
            player: None if value == LEFT_OUT else min(int(value), self.cleaned_data["divisions"])
            for player, value in self.moves_typed().items()
            if player in players
        }
