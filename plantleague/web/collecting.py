"""Whose collection a page is about, and through which league it is seen."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.models import Player
from accounts.players import player_named
from collection.editions import card_names
from plantleague.api.inputs import shaped
from plantleague.api.routes.collections import seen_collection
from plantleague.api.shapes import Where
from plantleague.lookups import Place, latest_collecting_league
from plantleague.permissions import require_self
from plantleague.web.visits import Visit

FRIENDLIES = "-"


@dataclass
class Collecting:
    visit: Visit
    owner: Player
    place: Place

    @classmethod
    def of(cls, visit: Visit, player: str, *, own: bool = False) -> "Collecting":
        """Unless the address says otherwise, through the owner's latest league, which has their cards' real names."""
        owner, slug = player_named(player), visit.request.GET.get("league", "")
        if own:
            require_self(visit.call.actor, owner)
        if not slug and owner == visit.call.player and (latest := latest_collecting_league(owner)):
            slug = latest.slug
        return cls(
            visit,
            *seen_collection(visit.call, player, shaped(Where, league=None if slug in ("", FRIENDLIES) else slug)),
        )

    @property
    def slug(self) -> str | None:
        return self.place.league.slug if self.place.league else None

    @property
    def where(self) -> Where:
        return Where(league=self.slug)

    @property
    def query(self) -> str:
        return f"?{urlencode({'league': self.slug or FRIENDLIES})}"

    @cached_property
    def card_labels(self) -> dict[str, str]:
        return {n: f"{name} ({n})" if name else f"Card {n}" for n, name in card_names(self.place.edition).items()}

    @property
    def context(self) -> dict[str, Any]:
        own = self.owner == self.visit.call.player
        leagues = self.owner.memberships.filter(league__scope__card_set__isnull=False).select_related("league")
        return {"here": self, "owner": self.owner, "own": own, "memberships": leagues if own else ()}

    def render(self, template: str, **context: Any) -> HttpResponse:
        return self.visit.render(f"collection/{template}", **self.context | context)

    def done(self, message: str, view: str, *parts: Any) -> HttpResponse:
        self.visit.done(message)
        return redirect(reverse(view, args=(self.owner.username, *parts)) + self.query)
