"""Pairing a round, publishing it, and taking it back."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from common.alphabet import alphabetical
from common.db.bulk import insert_all, update_all
from common.digests import digest_of
from common.refusals import Conflict, NotFound
from engine.faults import Invalid
from engine.tournament import event as engine
from engine.tournament.hand_pairing import round_by_hand
from leagues.events.dates import event_wake_set, round_date
from leagues.events.lifecycle import event_lock, event_record, event_start, require_unclosed
from leagues.events.progress import Progress, progress_of
from leagues.events.rounds.brackets import bracket_mend
from leagues.events.rounds.dating import left_out, next_stage, waits_for_results, without
from leagues.events.rounds.open_tables import open_tables
from leagues.events.rounds.seating import dated_fact, matches_open, matches_withdraw, pairing_for, tables_number
from leagues.models import Apart, Event, Pairing, Round
from leagues.pinning import round_pin
from leagues.roll import entered_accounts
from leagues.selectors import member_labels
from matches.cases import Actor
from matches.models import Match, Seat

NAMED_IN_A_MESSAGE = 10
MOST_OPEN_AT_ONCE = 40


def round_numbered(event: Event, number: int) -> Round:
    if found := event.rounds.filter(number=number).first():
        found.event = event
        return found
    raise NotFound("unknown_round", f"{event.name} has no round {number}.")


@transaction.atomic
def round_pair(
    *,
    actor: Actor | None,
    event: Event,
    number: int | None = None,
    by_hand: Sequence[Sequence[Player]] | None = None,
) -> Round:
    """Make the next round's preview. Asking again gives the same one, unless something has changed since.

    With its `number` stated, a repeat can never pair the round after it. With no actor, it is the sweep.
    """
    event_lock(event)
    require_unclosed(event)
    progress = progress_of(event)
    following = len(progress.rounds) + 1
    if number is not None and number < following and by_hand is None:
        return progress.rounds[number - 1]
    if number not in (None, following):
        raise Conflict("wrong_round", f"The next round of {event.name} is round {following}, not {number}.")
    progress = _ready(progress, actor)
    view = progress.view(provisional=True)
    basis = _basis(progress, view)
    if progress.preview and progress.preview.basis == basis and by_hand is None:
        return progress.preview
    away = left_out(progress, following) - {player.username for table in by_hand or () for player in table}
    view = without(view, away)
    try:
        if by_hand is None:
            paired = event.format.pair(_with_preferences(view, progress))
        else:
            paired = round_by_hand(event.format, view, [[player.username for player in each] for each in by_hand])
    except Invalid as invalid:
        raise Conflict.of(invalid, about=[fault.player for fault in invalid.faults if fault.player]) from None
    event.rounds.filter(published_at=None).delete()
    round_ = Round(event=event, number=len(progress.rounds) + 1, stage=paired.stage, basis=basis)
    round_.seeds = [progress.entry_ids[name] for name in paired.seeds]
    pairings = [pairing_for(progress, round_, table) for table in paired.tables]
    round_.notes = [*paired.notes, *tables_number(progress, pairings), *_cautions(progress, away)]
    round_.save()
    insert_all(pairings)
    event_record(event, "round.paired", actor=_player(actor), round=round_.number, by_hand=by_hand is not None)
    return round_


@transaction.atomic
def round_publish(*, actor: Actor | None, event: Event, number: int) -> Round:
    """With `all_open`, the rounds whose fixtures are known follow it at once."""
    event_lock(event)
    round_ = round_numbered(event, number)
    if round_.published_at:
        return round_
    _publish(actor, event, round_)
    if event.round_days:
        for _ in range(MOST_OPEN_AT_ONCE - 1 if event.all_open else 0):
            progress = progress_of(event)
            if waits_for_results(progress) or next_stage(progress) is None:
                break
            _publish(actor, event, round_pair(actor=actor, event=event))
        event_wake_set(event)
    return round_


def _publish(actor: Actor | None, event: Event, round_: Round) -> None:
    event_start(actor=_player(actor), event=event)
    progress = _ready(progress_of(event), actor)
    if not progress.preview or preview_is_outdated(progress):
        message = "Players, results or settings have changed since this preview. Pair the round again."
        raise Conflict("preview_outdated", message)
    decided = [pairing for _, pairing in progress.published() if pairing.slot and pairing.advanced is None]
    for pairing in decided:
        pairing.advanced = progress.entry_ids[progress.table(pairing, provisional=True).winner or ""]
    Pairing.objects.bulk_update(decided, ["advanced"])
    round_.published_at = timezone.now()
    round_pin(round_)
    round_date(round_)
    round_.save(update_fields=["published_at", "terms", "house_rules", "opens_at", "due_at"])
    pairings = progress.pairings[round_.pk]
    matches_open(progress, round_, pairings, by=_player(actor), at=round_.published_at)
    update_all(pairings, "match")
    dated: dict[str, Any] = {"due_at": round_.due_at.isoformat()} if round_.due_at else {}
    event_record(event, "round.published", actor=_player(actor), round=round_.number, **dated)


def _player(actor: Actor | None) -> Player | None:
    return actor.player if actor else None


@transaction.atomic
def round_undo(*, actor: Actor, event: Event, number: int) -> Round:
    """Turn the latest round back into a preview, while nothing is reported."""
    event_lock(event)
    if not event.format.has_rounds:
        raise Conflict("no_rounds", "Open play has no preview. To take its start back, delete its round.")
    return _unpublish(actor, event, number)


def _unpublish(actor: Actor, event: Event, number: int) -> Round:
    require_unclosed(event)
    round_ = round_numbered(event, number)
    if not round_.published_at:
        return round_
    if event.rounds.filter(number__gt=number).exclude(published_at=None).exists():
        raise Conflict("later_round", f"Round {number + 1} was paired from this one. Undo that first.")
    pairings = list(round_.pairings.all())
    matches_withdraw(pairings, actor=actor, doing="undo the round")
    seated = {entry_id for pairing in pairings for entry_id in pairing.entries}
    players = {player_id for entry_id, player_id in event.entries.values_list("id", "player") if entry_id in seated}
    concerns = players.intersection(entered_accounts(event, dropped_too=True))
    event.rounds.filter(number__gt=number).delete()
    round_.pairings.update(match=None, provisional=None, advanced=None, overruled=None, extra_minutes=0, added=None)
    if round_.due_at:
        round_.fixtures.all().delete()
        round_.pairings.update(drawn=False)
    Pairing.objects.filter(round__event=event, round__number=number - 1).update(advanced=None, overruled=None)
    round_.published_at = round_.ends_at = round_.paused_seconds = round_.opens_at = round_.due_at = None
    round_.save()
    if number == 1:
        event.status, event.started_at = Event.Status.PLANNED, None
    event.next_at, event.held_up = None, ""  # Or the sweep would publish it again before staff had mended it.
    event.save()
    event_record(event, "round.undone", actor=actor.player, concerns=concerns, round=number, **dated_fact(event))
    return round_


@transaction.atomic
def round_discard(*, actor: Actor, event: Event, number: int) -> None:
    event_lock(event)
    _unpublish(actor, event, number)
    event.rounds.filter(number=number).delete()
    event_record(event, "round.discarded", actor=actor.player, round=number)


def preview_is_outdated(progress: Progress) -> bool:
    preview = progress.preview
    return preview is not None and preview.basis != _basis(progress, progress.view(provisional=True))


def preview_outdate(round_: Round) -> None:
    """For a published round that has gained a player. If it is undone, it then has to be paired again."""
    round_.basis = ""
    round_.save(update_fields=["basis"])


def rounds_to_come(progress: Progress, part: slice = slice(None)) -> list[list[tuple[str, ...]]]:
    try:
        view = msgspec.structs.replace(progress.view(provisional=True), apart=_kept_apart(progress))
        return progress.event.format.schedule_part(view, part)
    except Invalid as invalid:
        raise Conflict.of(invalid) from None


def _ready(progress: Progress, actor: Actor | None) -> Progress:
    """The event with its bracket up to date, once no table holds the room up."""
    if bracket_mend(progress, actor=actor):
        progress = progress_of(progress.event)
    blocking = [table for table in open_tables(progress) if table.blocks and progress.event.format.has_rounds]
    if blocking and waits_for_results(progress):
        named = " ".join(table.described(progress) for table in blocking[:NAMED_IN_A_MESSAGE])
        if (more := len(blocking) - NAMED_IN_A_MESSAGE) > 0:
            named += f" {more} more are open."
        raise Conflict(
            "tables_open",
            f"{named} Give each a result, a provisional result or a forfeit.",
            about=[progress.names[each] for t in blocking[:NAMED_IN_A_MESSAGE] for each in t.pairing.entries],
            tables=[
                {"pairing": t.pairing.pk, "round": t.round.number, "table": t.pairing.table, "state": t.state}
                for t in blocking
            ],
        )
    return progress


def _basis(progress: Progress, view: engine.Event) -> str:
    """All that a pairing depends on. Confirming what was reported does not change it."""
    event, by_results = progress.event, waits_for_results(progress)
    view = without(view, left_out(progress, len(progress.rounds) + 1))
    tables = [
        (
            table.players,
            table.absent,
            sorted(line[:3] for line in table.played.lines) if table.played and by_results else None,
        )
        for table in view.tables()
    ]
    entrants = [entrant for entrant in view.entrants if entrant.active]
    members = event.league.members.filter(Q(fixed_table__isnull=False) | Q(apart__isnull=False))
    needs = members.order_by("id", "apart__other").values_list("id", "fixed_table", "apart__other")
    parts = (view.plan, view.scoring, view.seed, entrants, tables, sorted(view.adjustments.items()), list(needs))
    return digest_of(msgspec.json.encode(parts))


def _with_preferences(view: engine.Event, progress: Progress) -> engine.Event:
    event = progress.event
    earlier = Seat.objects.filter(match__scope=event.league.scope_id, match__status=Match.Status.SETTLED)
    tables: dict[int, list[str]] = {}
    for match_id, name in earlier.exclude(match__pairing__round__event=event).values_list("match", "player__username"):
        tables.setdefault(match_id, []).append(name)
    return msgspec.structs.replace(
        view,
        apart=_kept_apart(progress),
        met_before={frozenset(pair) for names in tables.values() for pair in combinations(names, 2)},
    )


def _kept_apart(progress: Progress) -> set[frozenset[str]]:
    apart = Apart.objects.filter(member__league=progress.event.league)
    return set(map(frozenset, apart.values_list("member__player__username", "other__player__username")))


def _cautions(progress: Progress, away: set[str]) -> list[str]:
    notes = [f"Away, and so not paired: {_some_of(progress, away)}."] if away else []
    unsettled = [p for _, p in progress.published() if progress.status(p) in Match.UNSETTLED]
    if unsettled and waits_for_results(progress):
        notes.append(f"Results that count here but are not confirmed yet: {len(unsettled)}.")
    field = [entry for entry in progress.entries.values() if entry.is_in]
    absent = [entry.player.username for entry in field if not entry.checked_in]
    if not (progress.rounds or progress.event.round_days) and 0 < len(absent) < len(field):
        notes.append(f"Paired, but not checked in: {_some_of(progress, absent)}.")
    return notes


def _some_of(progress: Progress, players: Collection[str]) -> str:
    names = member_labels(progress.event.league)
    in_order = sorted(players, key=lambda player: alphabetical(names.get(player, player)))
    return ", ".join(in_order[:NAMED_IN_A_MESSAGE]) + " and more" * (len(players) > NAMED_IN_A_MESSAGE)
