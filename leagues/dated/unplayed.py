"""What becomes of a dated match that nobody has played."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from accounts.models import AuditEntry
from changes.kinds import KINDS
from engine.tournament.event import CUT, OPEN
from leagues.arranging.state import answered_by
from leagues.dated.fixtures import Held, fixtures_save
from leagues.events.lifecycle import event_record
from leagues.models import Adjustment, Entry, Event, League
from leagues.roll import staff_accounts
from matches.settlement.voiding import matches_call_off

Rule = League.Unplayed
LEFT = "left"
"""Stands in for the league's rule where the match is forfeited by someone who is no longer in the event."""
LAPSED = "lapsed"
"""And in open play, where nobody was made to play the match, so that nobody loses it."""


class Verdict(NamedTuple):
    rule: str
    """What is done, which is the league's rule unless that cannot fairly decide this match."""
    losers: Collection[int] = ()
    """Player ids."""


_FOR_STAFF = Verdict(Rule.STAFF)
_NOT_PLAYED = "It was not played by its deadline."


def verdict_at_deadline(event: Event, held: Held, entries: Collection[Entry]) -> Verdict:
    """`entries` are those of its players."""
    if not _service_can_decide(held):
        return _FOR_STAFF
    if held.fixture.round.stage == OPEN:
        return Verdict(LAPSED)
    rule, seated = event.league.unplayed, {entry.player_id for entry in entries}
    if gone := {entry.player_id for entry in entries if not entry.is_in}:
        return Verdict(LEFT, gone) if len(seated - gone) < 2 else _FOR_STAFF
    if rule == Rule.BOTH_LOSE:
        return Verdict(rule, seated)
    if rule == Rule.DRAW and not (held.case.match.must_decide or held.fixture.round.stage == CUT):
        return Verdict(rule)
    # A guest has no way to answer. And between two who both did, only a person can say whose fault it was.
    if rule == Rule.SILENT_LOSES and not any(entry.player.is_guest for entry in entries):
        silent = seated - _answered(held)
        return Verdict(rule, silent) if len(seated - silent) < 2 else _FOR_STAFF
    return _FOR_STAFF


def verdict_on_leaving(event: Event, held: Held, entries: Collection[Entry], now: datetime) -> Verdict | None:
    """Whoever drops forfeits the rounds that have not begun. They may have played the one in hand, so it waits."""
    gone = {entry.player_id for entry in entries if not entry.is_in}
    if not gone or len(entries) - len(gone) > 1 or held.fixture.round.stage == OPEN or not _service_can_decide(held):
        return None
    penalties = event.adjustments.filter(kind=Adjustment.Kind.DISQUALIFICATION, withdrawn=False, player__in=gone)
    # A table that was given a second match has it on staff's word.
    is_first = not held.fixture.pairing.fixtures.exclude(pk=held.fixture.pk).exists()
    return Verdict(LEFT, gone) if is_first and (now < held.opened_at or penalties.exists()) else None


def verdict_apply(event: Event, held: Held, entries: Collection[Entry], verdict: Verdict) -> None:
    """With no actor. A forfeit or a draw belongs to the table and voids the match, so it is never rated."""
    fixture, pairing = held.fixture, held.fixture.pairing
    losers = [entry for entry in entries if entry.player_id in verdict.losers]
    names = [seat.name for seat in held.case.seats if seat.player_id in verdict.losers]
    fixture.unplayed, fixture.next_at = verdict.rule, None
    if verdict.rule == Rule.STAFF:
        held.record("deadline.missed", staff=staff_accounts(event.league), rule=str(verdict.rule), losers=names)
    elif verdict.rule == LAPSED:
        matches_call_off(actor=None, match_ids=[fixture.pk], reason=_NOT_PLAYED, quietly=True)
        held.record("deadline.missed", rule=LAPSED, losers=names)
    else:
        reason = "A player left the event." if verdict.rule == LEFT else _NOT_PLAYED
        matches_call_off(actor=None, match_ids=[fixture.pk], reason=reason, quietly=True)
        pairing.absent += [entry.pk for entry in losers]
        pairing.match, pairing.drawn = None, not losers
        pairing.save(update_fields=["absent", "match", "drawn"])
        told = [entry.player_id for entry in entries if entry.is_in and entry.player_id in held.case.accounts]
        held.record("deadline.missed", told=told, rule=str(verdict.rule), losers=names)
        number = fixture.round.number
        event_record(event, "forfeit.set", actor=None, round=number, table=pairing.table, players=names, reason=reason)
    fixtures_save([held])


def _service_can_decide(held: Held) -> bool:
    """Only staff hand back staked cards, or go against a result that they have paired the next round by."""
    pairing = held.fixture.pairing
    return not held.case.wagered and pairing.provisional is None and pairing.advanced is None


def _answered(held: Held) -> set[int | None]:
    """Those who arranged, sent a report that has since fallen, or sat down at the live table, however briefly."""
    match = held.case.match
    sittings = AuditEntry.objects.filter(
        scope_id=match.scope_id, subject=f"match:{match.pk}", action=KINDS["live.sat_down"].action
    )
    return {
        *answered_by([match.pk])[match.pk],
        *match.reports.values_list("sender", flat=True),
        *sittings.values_list("actor", flat=True),
    }
