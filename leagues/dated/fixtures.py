"""A dated match as the services here hold it, under its players' locks."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from accounts.models import Player
from changes.recording import Change
from leagues.models import Fixture
from matches.cases import Case, cases_lock, cases_save
from matches.models import Match

_CHANGING = ("due_at", "next_at", "reminded", "seconds_lost", "unplayed")


@dataclass(eq=False)
class Held:
    fixture: Fixture
    case: Case

    @property
    def opened_at(self) -> datetime:
        """When its own time began. Where all fixtures are open at once, it could be played before that."""
        created_at = self.case.match.created_at
        return max(created_at, self.fixture.round.opens_at or created_at)

    @property
    def unplayed(self) -> bool:
        """Nothing stands to show that it was played. A log may yet be in the queue."""
        return self.case.match.status == Match.Status.OPEN and not (self.case.started_live or self.case.reports)

    def record(
        self,
        kind: str,
        /,
        *,
        actor: Player | None = None,
        staff: Collection[int] = (),
        told: Collection[int] | None = None,
        **facts: Any,
    ) -> None:
        """It concerns the players, and any `staff`. `fixtures_save` writes it."""
        fixture, match = self.fixture, self.case.match
        about = {
            "event": fixture.round.event_id,
            "round": fixture.round.number,
            "players": [seat.name for seat in self.case.seats],
            "due_at": fixture.due_at,
        }
        change = Change(
            kind=kind,
            subject=f"match:{match.pk}",
            actor=actor,
            scope_id=match.scope_id,
            concerns={*self.case.accounts, *staff},
            told=told,
            facts=msgspec.to_builtins(about | facts),
        )
        self.case.new_changes.append(change)


def fixtures_lock(match_ids: Collection[int]) -> list[Held]:
    """In order of their deadlines. Take the league's lock first, if it is needed."""
    cases = cases_lock(match_ids)
    fixtures = Fixture.objects.filter(pk__in=cases).select_related("round", "pairing").order_by("due_at", "pk")
    return [Held(fixture, cases[fixture.pk]) for fixture in fixtures]


def fixtures_save(held: Iterable[Held]) -> None:
    held = list(held)
    cases_save(each.case for each in held)
    Fixture.objects.bulk_update([each.fixture for each in held], _CHANGING, batch_size=200)
