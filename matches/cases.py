"""A match with its seats and standing reports, as the services hold it under lock."""

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Player
from changes.recording import Change, changes_save
from collection.editions.loading import edition_as_of, edition_cards
from collection.models import CardSet
from common.db.bulk import insert_all, update_all
from common.db.locking import Lockable, lock
from common.db.prepared import Among, Prepared, read_together
from common.db.statements import gathered
from common.refusals import Conflict, Forbidden, NotFound
from engine.game import AnyGame, Outcome, Terms
from engine.games import GAMES
from engine.tournament.scoring import PRESETS
from matches.models import Flag, Match, Report, Seat

flags_raised = Signal()
"""Sent with `flags` that are new, inside the transaction that stores them."""
dated_changed = Signal()
"""Sent with the `match_ids` of dated matches that have changed, inside the transaction that stores them."""


class UnknownRules(Exception):
    """No user can cause it: the data is damaged, or a later release wrote it."""


@dataclass(frozen=True)
class Actor:
    """Who is acting, and the scopes whose matches they can decide, as an organiser or a judge."""

    player: Player
    organises: Container[int] = ()


@dataclass(eq=False)
class Case:
    """Changes gather here, and `cases_save` writes those of many cases together."""

    match: Match
    seats: list[Seat] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    """Those that are valid or waiting, oldest first."""
    accounts: list[int] = field(default_factory=list)
    """The players who have an open account. A seat that was a guest's can have passed to one."""
    changed: set[Match | Seat | Report] = field(default_factory=set)
    new_flags: list[Flag] = field(default_factory=list)
    new_changes: list[Change] = field(default_factory=list)

    @property
    def game(self) -> AnyGame:
        return GAMES[self.match.game]

    @property
    def rules_known(self) -> bool:
        return self.match.rules_version == self.game.rules_version

    @property
    def edition(self) -> Any:
        return edition_cards(self.match.edition)

    @property
    def card_set(self) -> CardSet:
        """Only a match of a collectible game has one."""
        assert self.match.edition.card_set is not None
        return self.match.edition.card_set

    @property
    def terms(self) -> Terms:
        return match_terms(self.match, self.seats)

    @property
    def barred(self) -> frozenset[str]:
        """The cards that nobody may play in it."""
        return self.game.barred_cards(self.terms, self.edition)

    @property
    def wagered(self) -> bool:
        return self.match.wagered_at is not None

    @property
    def started_live(self) -> bool:
        return self.match.live_at is not None

    @property
    def in_play(self) -> bool:
        """Whether its live table takes moves."""
        return self.started_live and self.match.live_finished_at is None and self.match.status in Match.UNSETTLED

    @property
    def may_wager(self) -> bool:
        """As far as can be told without asking whether a log has been sent."""
        is_open = self.match.status == Match.Status.OPEN and not (self.wagered or self.started_live)
        return self.match.wagers and is_open and not any(seat.guest for seat in self.seats)

    @property
    def settled(self) -> bool:
        return self.match.status == Match.Status.SETTLED

    @property
    def valid_reports(self) -> list[Report]:
        return [report for report in self.reports if report.status == Report.Status.VALID]

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def seat_named(self, name: str) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)

    def require_seat(self, actor: Actor) -> Seat:
        if seat := self.seat_of(actor.player.pk):
            return seat
        raise Forbidden("not_a_player", f"Only the players of match {self.match.pk} can do that.")

    def require_part(self, actor: Actor) -> Seat | None:
        """The actor's seat, or None for an organiser who is not playing."""
        seat = self.seat_of(actor.player.pk)
        if seat is None and not self.organised_by(actor):
            message = f"Only the players and organisers of match {self.match.pk} can do that."
            raise Forbidden("not_a_player", message)
        return seat

    def require_not_void(self) -> None:
        if self.match.status == Match.Status.VOID:
            raise Conflict("match_void", f"Match {self.match.pk} is void. It takes a new match to play again.")

    def require_table_unfinished(self) -> None:
        """Once a live table has written its log, nothing that the players send or confirm comes before it."""
        if self.match.live_finished_at:
            message = "This match was finished at its live table, whose log decides it. It needs nothing more from you."
            raise Conflict("played_live", message)

    def require_known_rules(self) -> None:
        """Before any judging. Such a match can still be read, and made void."""
        if not self.rules_known:
            rules = f"version {self.match.rules_version} of the rules of {self.game.title}"
            raise UnknownRules(f"Match {self.match.pk} is played under {rules}, which this release does not have.")

    def draw_refused(self, outcome: Outcome) -> str | None:
        """Why this outcome cannot stand, if it is a draw where there has to be a winner."""
        if self.match.must_decide and list(outcome.places.values()).count(1) > 1:
            return "A bracket match cannot be drawn. Play on until one player is ahead."
        return None

    def organised_by(self, actor: Actor) -> bool:
        return self.match.scope_id in actor.organises

    def decided_by(self, actor: Actor) -> bool:
        """Whether the actor's word alone is enough. It never is for their own wager."""
        return self.organised_by(actor) and not (self.wagered and self.seat_of(actor.player.pk))

    def update(self, row: Match | Seat | Report, **values: Any) -> None:
        for name, value in values.items():
            if name not in CHANGING_FIELDS[type(row)]:
                raise TypeError(f"{type(row).__name__}.{name} is not in CHANGING_FIELDS, so it would not be saved.")
            if getattr(row, name) != value:
                setattr(row, name, value)
                self.changed.add(row)

    def flag(self, code: Flag.Code, message: str, *, by: Player | None = None) -> None:
        self.new_flags.append(Flag(match=self.match, code=code, message=message, raised_by=by))

    def record(self, kind: str, /, *, actor: Player | None, told: Container[int] | None = None, **facts: Any) -> None:
        change = Change(
            kind=kind,
            subject=f"match:{self.match.pk}",
            actor=actor,
            scope_id=self.match.scope_id,
            in_league=self.match.refereed,
            concerns=self.accounts,
            told=None if told is None else [each for each in self.accounts if each in told],
            facts=facts,
        )
        self.new_changes.append(change)


def match_terms(match: Match, seats: Collection[Seat]) -> Terms:
    return Terms(
        players=tuple(seat.name for seat in seats),
        edition=match.edition.slug,
        best_of=match.best_of,
        mode=match.mode,
        cycle=match.cycle,
        wagers={seat.name: seat.stake for seat in seats if seat.stake},
        banned=tuple(match.banned),
    )


def winners(game: AnyGame, outcome: Outcome) -> list[str]:
    """A shared first place is a win for each in a game that is scored by place, and otherwise a draw."""
    leaders = sorted(player for player, place in outcome.places.items() if place == 1)
    return leaders if len(leaders) == 1 or PRESETS[game.default_scoring].by_place else []


def read_outcome(data: Any) -> Outcome:
    return msgspec.convert(data, Outcome)


_MATCHES = Prepared(
    Match.objects.filter(Among("id", "matches")).annotate(
        edition_at=F("edition__created_at"),
        edition_revision=F("edition__revision"),
    )
)
_SEATS = Prepared(
    Seat.objects.filter(Among("match", "matches"))
    .annotate(user_id=F("player__user"), closed=F("player__closed"))
    .order_by("position")
)
_PLAYERS = Prepared(Seat.objects.filter(Among("match", "matches")).values("player"))
_STANDING = (Report.Status.VALID, Report.Status.WAITING)
_REPORTS = Prepared(Report.objects.filter(Among("match", "matches"), status__in=_STANDING).order_by("id"))


def cases_read(match_ids: Collection[int]) -> dict[int, Case]:
    cases = {}
    matches, seats, reports = read_together(_MATCHES, _SEATS, _REPORTS, matches=match_ids)
    for match in matches:
        match.edition = edition_as_of(match.edition_id, match.edition_at, match.edition_revision)
        cases[match.pk] = Case(match)
    # With no lock, a match that was set up between the reads has seats and no row.
    for seat in (each for each in seats if each.match_id in cases):
        cases[seat.match_id].seats.append(seat)
        if seat.user_id and not seat.closed:
            cases[seat.match_id].accounts.append(seat.player_id)
    for report in (each for each in reports if each.match_id in cases):
        cases[report.match_id].reports.append(report)
    return cases


def case_read(match_id: int) -> Case:
    if case := cases_read([match_id]).get(match_id):
        return case
    raise unknown_match(match_id)


def cases_lock(match_ids: Collection[int]) -> dict[int, Case]:
    players = {player_id for (player_id,) in _PLAYERS.read(matches=match_ids)}
    with gathered():
        lock(Lockable.PLAYER, players)
        cases = cases_read(match_ids)
    if {seat.player_id for case in cases.values() for seat in case.seats} - players:
        return cases_lock(match_ids)  # A guest's seat was claimed while this waited.
    return cases


def case_lock(match_id: int) -> Case:
    if case := cases_lock([match_id]).get(match_id):
        return case
    raise unknown_match(match_id)


def unknown_match(match_id: int) -> NotFound:
    return NotFound("unknown_match", f"There is no match {match_id}.")


CHANGING_FIELDS: dict[type[Match | Seat | Report], tuple[str, ...]] = {
    Report: ("status", "verdict", "outcome", "moves", "edition_revision"),
    Seat: (
        "accepted",
        "wager_offer",
        "offer_ended",
        "stake",
        "stake_held",
        "asks_void",
        "void_reason",
        "sat_at",
        "asks_time",
        "claimed_at",
        "absence",
        "took_backup",
    ),
    Match: (
        "status",
        "accepted",
        "order_at",
        "wagered_at",
        "live_at",
        "live_finished_at",
        "confirm_by",
        "confirm_by_held",
        "settling_failed",
        "report_id",
    ),
}


@gathered()
def cases_save(cases: Iterable[Case]) -> None:
    cases = list(cases)
    for model, fields in CHANGING_FIELDS.items():
        update_all([row for case in cases for row in case.changed if isinstance(row, model)], *fields)
    flags = [flag for case in cases for flag in case.new_flags]
    insert_all(flags)
    changes_save(change for case in cases for change in case.new_changes)
    flags_raised.send(None, flags=flags)
    if dated := [case.match.pk for case in cases if case.match.dated and case.changed]:
        dated_changed.send(None, match_ids=dated)
    for case in cases:
        case.changed, case.new_flags, case.new_changes = set(), [], []


def flags_clear(match_ids: Collection[int]) -> None:
    if match_ids:
        Flag.objects.filter(match__in=match_ids, cleared_at=None).update(cleared_at=timezone.now())
