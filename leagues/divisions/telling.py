"""Telling people what the start, the end or a correction of a division means for them."""

from collections.abc import Sequence
from typing import Any

from accounts.models import AuditEntry
from changes.kinds import KINDS
from changes.recording import Change, accounts_among, changes_save
from common.digests import digest_of
from leagues.divisions.ladder import ladder_of, outcomes_now
from leagues.divisions.last_season import shifts_since_draw
from leagues.events.lifecycle import event_numbered, event_record
from leagues.lifecycle import league_record
from leagues.models import Division, Event, HeldPlace, League
from leagues.roll import member_accounts, staff_accounts


def divisions_tell(*, changes: Sequence[Change], **_: Any) -> None:
    """Hears `recorded`, and so runs under the lock of the league that has changed."""
    for change in changes:
        if change.kind == "standings.changed":
            for later in League.objects.filter(follows__scope=change.scope_id, closed=False):
                _tell_of_shifts(later)
        elif change.kind in ("event.started", "event.closed"):
            event_id = int(change.subject.partition(":")[2])
            if Division.objects.filter(pk=event_id).exists():
                tell = _tell_of_lapsed_places if change.kind == "event.started" else _tell_of_finishes
                tell(event_numbered(event_id))


def _tell_of_lapsed_places(event: Event) -> None:
    if late := accounts_among(each.player for each in HeldPlace.objects.filter(division=event.pk)):
        event_record(event, "division.place_lapsed", actor=None, concerns=late)


def _tell_of_finishes(event: Event) -> None:
    league, ladder = event.league, ladder_of(event.league)
    [outcome] = outcomes_now([rung for rung in ladder if rung.event.pk == event.pk])
    members = set(member_accounts(league))
    changes_save(
        Change(
            kind="division.finished",
            subject=f"event:{event.pk}",
            actor=None,
            scope_id=league.scope_id,
            concerns=members & {outcome.entries[name].player_id},
            facts={"zone": zone and zone.value},
        )
        for name, zone, dropped in outcome.finishes
        if not dropped
    )
    if all(rung.event.status == Event.Status.CLOSED for rung in ladder):
        league_record(league, "divisions.finished", actor=None, concerns=staff_accounts(league))


def _tell_of_shifts(league: League) -> None:
    """Once for each way in which the draw is out, and only those of its staff who belong to the last season."""
    assert league.follows is not None
    if not (shifts := shifts_since_draw(league, ladder_of(league))):
        return
    digest = digest_of(repr(sorted((each.player, each.belongs_in.tier) for each in shifts)))
    told = AuditEntry.objects.filter(scope_id=league.scope_id, action=KINDS["divisions.outdated"].action)
    if told.order_by("-id").values_list("details", flat=True).first() != {"digest": digest}:
        staff = set(staff_accounts(league)).intersection(member_accounts(league.follows))
        league_record(league, "divisions.outdated", actor=None, concerns=staff, digest=digest)
