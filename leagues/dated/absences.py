"""Saying in advance that a player will be away for a dated round, and taking that back."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from changes.recording import accounts_among
from common.refusals import Conflict
from engine.tournament.event import FREE_STAGES
from engine.wording import counted
from leagues.dated.extensions import deadline_move
from leagues.dated.fixtures import Held, fixtures_lock, fixtures_save
from leagues.events.dates import a_round_later
from leagues.events.entries import entry_of
from leagues.events.lifecycle import event_lock, event_record, require_unclosed
from leagues.models import Entry, Event, Round
from matches.models import Match


def require_dated(event: Event) -> None:
    if not (event.round_days and event.format.has_rounds):
        raise Conflict("not_dated", f"{event.name} has no paired rounds that last days, so nobody is away for one.")


@transaction.atomic
def absence_declare(*, actor: Player, event: Event, player: Player, number: int) -> Entry:
    """Pairing reads it for a round that is still to come. A match that is open already is put off by a round."""
    entry = _entry_lock(event, player)
    if number in entry.away:
        return entry
    if not entry.is_in:
        raise Conflict("not_playing", f"{player} has no place in {event.name}.", about=[player])
    if len(entry.away) >= (most := event.league.away_rounds):
        allowed = f"at most {counted(most, 'round')} of an event" if most else "no rounds"
        message = f"This league lets a player be away for {allowed}. Staff can extend a match's deadline instead."
        raise Conflict("too_many_absences", message)
    if round_ := _published(event, number):
        _put_off(event, round_, entry, actor)
    entry.away = sorted([*entry.away, number])
    entry.save(update_fields=["away"])
    _record(event, entry, "absence.declared", actor, number)
    return entry


@transaction.atomic
def absence_withdraw(*, actor: Player, event: Event, player: Player, number: int) -> Entry:
    entry = _entry_lock(event, player)
    if number not in entry.away:
        return entry
    if round_ := _published(event, number):
        _bring_back(event, round_, entry, actor)
    entry.away.remove(number)
    entry.save(update_fields=["away"])
    _record(event, entry, "absence.withdrawn", actor, number)
    return entry


def _entry_lock(event: Event, player: Player) -> Entry:
    event_lock(event)
    require_dated(event)
    require_unclosed(event)
    return entry_of(event, player)


def _published(event: Event, number: int) -> Round | None:
    """The round, if it is published and an absence can still make a difference to it."""
    round_ = event.rounds.filter(number=number).exclude(published_at=None).first()
    if round_ is None:
        return None
    if round_.due_at is None or round_.due_at <= timezone.now():
        raise Conflict("round_over", f"The deadline of round {number} has passed.")
    if round_.stage in FREE_STAGES and not event.format.plans_ahead:
        message = f"Round {number} is paired already. Ask staff to extend a match, or to change the pairings."
        raise Conflict("already_paired", message)
    return round_


def _put_off(event: Event, round_: Round, entry: Entry, actor: Player) -> None:
    held = _unplayed_match(round_, entry)
    if held is None:
        message = f"{entry.player} has no match left to play in round {round_.number}."
        raise Conflict("no_open_table", message, about=[entry.player])
    assert round_.due_at is not None
    if (put_off := a_round_later(event, round_.due_at)) > held.fixture.due_at:
        deadline_move(held, put_off, cause="away", actor=actor)
        fixtures_save([held])


def _bring_back(event: Event, round_: Round, entry: Entry, actor: Player) -> None:
    """Time that was given for anything else stays: by staff, for an outage, or for an opponent who is away too."""
    held = _unplayed_match(round_, entry)
    assert round_.due_at is not None
    if held is None or held.fixture.due_at != a_round_later(event, round_.due_at):
        return
    others = event.entries.filter(pk__in=held.fixture.pairing.entries).exclude(pk=entry.pk)
    if any(round_.number in other.away for other in others):
        return
    if held.fixture.meets_at and held.fixture.meets_at > round_.due_at:
        message = f"The match is agreed for a time after round {round_.number} is due. Move or cancel that first."
        raise Conflict("before_meeting", message)
    deadline_move(held, round_.due_at, cause="back", actor=actor)
    fixtures_save([held])


def _unplayed_match(round_: Round, entry: Entry) -> Held | None:
    theirs = round_.fixtures.filter(match__seats__player=entry.player, match__status=Match.Status.OPEN)
    return next((each for each in fixtures_lock(list(theirs.values_list("pk", flat=True))) if each.unplayed), None)


def _record(event: Event, entry: Entry, kind: str, actor: Player, number: int) -> None:
    player = entry.player
    event_record(event, kind, actor=actor, concerns=accounts_among([player]), player=player.username, round=number)
