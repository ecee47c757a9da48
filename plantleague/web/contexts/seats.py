"""A match as its pages see it: who is acting at it, and what its players are called."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.urls import reverse

from accounts.models import Player
from accounts.names import labels
from common.refusals import Unauthenticated
from engine.description import Description, Ended, describe
from leagues.models import League
from matches.models import Match, Seat
from plantleague.access.lookups import names_for
from plantleague.access.permissions import guest_at_table, require_match_viewer, table_key, takes_part
from plantleague.http.addresses import address
from plantleague.read_models.dated.arrangements import Arrangement
from plantleague.read_models.event_details import Clock
from plantleague.read_models.match_details import MatchDetail, clocks_of, match_details
from plantleague.read_models.proof.notes import ProofNotes
from plantleague.read_models.queries import Actor, Case, case_read
from plantleague.web.visits import Visit
from plantleague.web.wording.arranging import ArrangingWords
from plantleague.web.wording.matches import MatchWords, stake_labels


@dataclass
class AtMatch:
    visit: Visit
    case: Case
    viewer: Actor | None
    key: str = ""
    """The table's own, where that is what lets the visitor act."""

    @classmethod
    def watching(cls, visit: Visit, match_id: int) -> "AtMatch":
        at = cls(visit, case_read(match_id), visit.viewer)
        require_match_viewer(visit.viewer, at.case, at.league)
        return at

    @classmethod
    def playing(cls, visit: Visit, match_id: int) -> "AtMatch":
        """As one of its players or staff, or else as the table's guest, by the key in its QR code."""
        case, key = case_read(match_id), visit.request.GET.get("table", "")
        as_table = visit.request.GET.get("as", "").startswith("table ")
        if (as_table or not (visit.viewer and takes_part(visit.viewer, case))) and (guest := guest_at_table(case, key)):
            return cls(visit, case, guest, key)
        sender = visit.actor.player.username
        if visit.request.GET.get("as", sender) != sender:
            raise Unauthenticated("not_signed_in", "This draft is another account's.")
        case.require_part(visit.actor)
        return cls(visit, case, visit.viewer)

    @property
    def actor(self) -> Actor:
        return self.viewer or self.visit.actor

    @property
    def id(self) -> int:
        return self.case.match.pk

    @property
    def seat(self) -> Seat | None:
        return self.case.seat_of(self.viewer.player.pk) if self.viewer else None

    @cached_property
    def league(self) -> League | None:
        return League.objects.filter(scope=self.case.match.scope_id).first()

    @cached_property
    def detail(self) -> MatchDetail:
        return match_details(self.viewer, [self.case])[0]

    @cached_property
    def players(self) -> dict[str, Player]:
        """By the name that the match's logs use, in seat order."""
        found = Player.objects.in_bulk([seat.player_id for seat in self.case.seats])
        return {seat.name: found[seat.player_id] for seat in self.case.seats}

    @cached_property
    def labels(self) -> dict[str, str]:
        """By username. A table's key shows no more than a public page does."""
        if self.league is None:
            return labels(self.players.values())
        return labels(self.players.values(), public=True) | names_for(self.visit.viewer, self.league)

    @cached_property
    def names(self) -> dict[str, str]:
        return {name: self.labels[player.username] for name, player in self.players.items()}

    @property
    def title(self) -> str:
        return (" v " if len(self.names) == 2 else ", ").join(self.names.values())

    @property
    def may_wager(self) -> bool:
        """Any log ends the chance, even one that is pending or was refused."""
        return self.case.may_wager and not self.detail.logs

    @cached_property
    def clock(self) -> Clock | None:
        return clocks_of([self.case]).get(self.id)

    @cached_property
    def words(self) -> MatchWords:
        return MatchWords(self.case, self.detail, self.names, self.labels, self.viewer.player if self.viewer else None)

    def arranging_told(self, arrangement: Arrangement) -> ArrangingWords:
        assert self.league is not None
        return ArrangingWords(arrangement, self.labels, self.actor.player.username, self.visit.zone_in(self.league))

    @property
    def place(self) -> str:
        """Where in a room it is played. A dated match has no table there."""
        paired = self.detail.paired
        return f"Table {paired.table}" if paired and not self.case.match.dated else ""

    def told(self, result: Ended) -> Description:
        return describe(result, self.names, stakes=stake_labels(self.case))

    @cached_property
    def proof(self) -> ProofNotes:
        return ProofNotes(self.case, self.viewer, self.names)

    @property
    def void_asked(self) -> bool:
        return any(seat.asks_void and seat != self.seat for seat in self.case.seats)

    @property
    def awaited(self) -> list[str]:
        return yet_to_accept(self.case, self.names, self.seat)

    def link(self, view: str, *parts: Any) -> str:
        return reverse(view, args=(self.id, *parts)) + (f"?{urlencode({'table': self.key})}" if self.key else "")

    @property
    def context(self) -> dict[str, Any]:
        return {"at": self, "league": self.league, "match": self.detail, "names": self.names, "words": self.words}

    def render(self, template: str, **context: Any) -> HttpResponse:
        return self.visit.render(template, **self.context | context)


def yet_to_accept(case: Case, names: Mapping[str, str], own: Seat | None) -> list[str]:
    """Whom an open challenge waits for."""
    if case.match.accepted or case.match.status != Match.Status.OPEN:
        return []
    return ["you" if seat == own else names[seat.name] for seat in case.seats if not seat.accepted]


def wager_offerers(case: Case) -> list[str]:
    """The seats whose offer of a wager can still be agreed."""
    return [seat.name for seat in case.seats if seat.wager_offer]


def table_link(visit: Visit, match_id: int) -> str:
    return address(visit.request, reverse("table_code", args=(match_id, table_key(match_id))))
