"""Who is looking at a league's page, and what they are shown of it."""

from functools import cached_property
from typing import Any

from django.http import HttpResponse

from accounts.models import Player
from leagues.models import Event, League, Member
from leagues.selectors import member_labels
from plantleague.access.lookups import Right
from plantleague.access.permissions import require_league_viewer
from plantleague.read_models.queries import event_numbered, league_named
from plantleague.web.visits import Visit


class Viewing:
    def __init__(self, visit: Visit, league: League, event: Event | None = None, right: Right | None = None) -> None:
        if right:
            right(visit.actor, league)
        else:
            require_league_viewer(visit.viewer, league)
        self.visit, self.league, self._event = visit, league, event

    @classmethod
    def league_at(cls, visit: Visit, slug: str, right: Right | None = None) -> "Viewing":
        return cls(visit, league_named(slug), None, right)

    @classmethod
    def event_at(cls, visit: Visit, event_id: int, right: Right | None = None) -> "Viewing":
        event = event_numbered(event_id)
        return cls(visit, event.league, event, right)

    @property
    def event(self) -> Event:
        assert self._event is not None
        return self._event

    @cached_property
    def member(self) -> Member | None:
        actor = self.visit.viewer
        return self.league.members.current().filter(player=actor.player).first() if actor else None

    @cached_property
    def names(self) -> dict[str, str]:
        return member_labels(self.league, public=self.member is None)

    def name_of(self, member: Member) -> str:
        """Also of a removed guest whom no table lists."""
        return self.names.get(member.player.username, member.shown.name)

    def current_names(self, *, but: Player) -> dict[str, str]:
        usernames = self.league.members.current().exclude(player=but).values_list("player__username", flat=True)
        return {username: self.names[username] for username in usernames}

    @property
    def context(self) -> dict[str, Any]:
        role = self.member.role if self.member else None
        return {
            "league": self.league,
            "event": self._event,
            "member": self.member,
            "staff": role in Member.STAFF,
            "organiser": role in Member.ORGANISING,
            # A template calls these, so only the pages that ask pay for them.
            "has_divisions": self.league.events.filter(division__isnull=False).exists,
            "has_dated_events": self.league.events.filter(round_days__isnull=False).exists,
        }

    def render(self, template: str, **context: Any) -> HttpResponse:
        return self.visit.render(template, **self.context | context)
