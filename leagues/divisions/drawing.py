"""Drawing a season's divisions, and changing the settings of them all."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, time, timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from changes.recording import Change, accounts_among, changes_save
from common.refusals import BadInput, Conflict
from engine.games import GAMES
from engine.wording import counted
from leagues.divisions.ladder import Rung, ladder_of
from leagues.divisions.places import places_of
from leagues.divisions.proposing import Proposal, Wishes, divisions_propose
from leagues.events.lifecycle import COPIED, event_create, event_delete, event_record, event_update
from leagues.lifecycle import league_lock, league_record, require_open
from leagues.models import Adjustment, Division, Entry, Event, HeldPlace, League, Round
from matches.queue import reranks_request

_WEEKLY = {"round_days": 7, "due_time": time(20), "auto_rounds": True}
_OPENING_TIME = time(9)
_PLAIN_NAME = re.compile(r"Division \d+")


@transaction.atomic
def divisions_draw(
    *, actor: Player, league: League, wishes: Wishes, settings: Mapping[str, Any], basis: str | None = None
) -> Proposal:
    """Drawing again keeps the events, and tells only those whose division changes. `basis` is a preview's."""
    league_lock(league)
    require_open(league)
    ladder = ladder_of(league)
    require_unstarted(ladder)
    proposal = divisions_propose(league, wishes)
    if basis not in (None, proposal.basis):
        raise Conflict("preview_outdated", "The players or their tables have changed since the preview. Look again.")
    _check_sizes([len(each) for each in proposal.divisions], proposal.promoted)
    before = {name: ladder[tier - 1].event for name, tier in places_of(ladder).items()}
    Round.objects.filter(event__in=[rung.event for rung in ladder]).delete()  # Previews, of the old field.
    events = _events_plan(actor, league, ladder, len(proposal.divisions), wishes.last, settings)
    for tier, event in enumerate(events, 1):
        rung = {"tier": tier, "promoted": proposal.promoted, "relegated": proposal.promoted}
        Division.objects.update_or_create(
            event=event, defaults=rung | {"drawn_from": msgspec.to_builtins(proposal.drawn_from)}
        )
    _places_give(league, events, proposal)
    _players_tell(actor, events, proposal, before)
    for rung_ in ladder[len(events) :]:
        event_delete(actor=actor, event=rung_.event)
    league_record(league, "divisions.drawn", actor=actor, divisions=[event.pk for event in events])
    reranks_request([league.scope_id])
    return proposal


@transaction.atomic
def divisions_update(*, actor: Player, league: League, promoted: int | None, settings: Mapping[str, Any]) -> None:
    """A division that is closed keeps its event's settings."""
    league_lock(league)
    require_open(league)
    ladder = ladder_of(league)
    if not ladder:
        raise Conflict("no_divisions", f"{league.name} has no divisions. Draw them first.")
    for rung in ladder:
        if settings and rung.event.status != Event.Status.CLOSED:
            event_update(actor=actor, event=rung.event, **settings)
    changing = [rung for rung in ladder if promoted not in (None, rung.division.promoted)]
    if promoted is not None and changing:
        tiers = list(places_of(ladder).values())
        _check_promoted([tiers.count(rung.tier) for rung in ladder], promoted)
        Division.objects.filter(event__league=league).update(promoted=promoted, relegated=promoted)
        for rung in changing:
            event_record(rung.event, "event.changed", actor=actor, now={"promoted": promoted})


def require_unstarted(ladder: Sequence[Rung]) -> None:
    if started := next((rung.event for rung in ladder if rung.event.status != Event.Status.PLANNED), None):
        message = f"{started.name} has started, so the divisions cannot be drawn again. Undo its rounds first."
        raise Conflict("divisions_started", message)


def settings_offered(league: League, last: League | None) -> dict[str, Any]:
    """Those of the present divisions, or else of the last season's with new dates, or else a match a week."""
    if ladder := ladder_of(league):
        return {name: getattr(ladder[0].event, name) for name in (*COPIED, "starts_at")}
    if last and (earlier := ladder_of(last)):
        was = earlier[0].event.starts_at.astimezone(last.zone)
        settings = {name: getattr(earlier[0].event, name) for name in COPIED}
        return settings | {"starts_at": _coming(league, was.weekday(), was.time()), "skip_dates": []}
    plan = {"format": "round_robin" if max(GAMES[league.game].seats) == 2 else "table_schedule"}
    return {"plan": plan, "starts_at": _coming(league, 0, _OPENING_TIME), **_WEEKLY}


def _coming(league: League, weekday: int, at: time) -> datetime:
    """Never today, so that those who are invited have time to join."""
    tomorrow = timezone.localdate(timezone=league.zone) + timedelta(days=1)
    return datetime.combine(tomorrow + timedelta(days=(weekday - tomorrow.weekday()) % 7), at, league.zone)


def _check_sizes(sizes: Sequence[int], promoted: int) -> None:
    for tier, size in enumerate(sizes, 1):
        if size < 2:
            message = (
                f"A division needs 2 players, and division {tier} would have {size}. "
                "Place more players in it, or have fewer divisions."
            )
            raise BadInput.at("/divisions", "division_too_small", message)
    _check_promoted(sizes, promoted)


def _check_promoted(sizes: Sequence[int], promoted: int) -> None:
    for tier, size in enumerate(sizes, 1):
        if (leaving := promoted * ((tier > 1) + (tier < len(sizes)))) > size:
            message = f"Division {tier} has {counted(size, 'player')}, so {leaving} cannot go up or down from it."
            raise BadInput.at("/promoted", "too_many_promoted", message)


def _events_plan(
    actor: Player, league: League, ladder: Sequence[Rung], count: int, last: League | None, settings: Mapping[str, Any]
) -> list[Event]:
    offered, events = settings_offered(league, last), []
    for rung in ladder[:count]:
        name = f"Division {rung.tier}" if _PLAIN_NAME.fullmatch(rung.event.name) else rung.event.name
        if settings or name != rung.event.name:
            event_update(actor=actor, event=rung.event, name=name, **settings)
        events.append(rung.event)
    for tier in range(len(events) + 1, count + 1):
        events.append(event_create(actor=actor, league=league, name=f"Division {tier}", **{**offered, **settings}))
    return events


def _places_give(league: League, events: Sequence[Event], proposal: Proposal) -> None:
    """An entry moves with its player, so that a payment or an absence that was noted on it is kept."""
    old = Entry.objects.filter(event__league=league, event__division__isnull=False)
    known = {(entry.player_id, entry.event_id): entry for entry in old}
    latest = {entry.player_id: entry for entry in sorted(known.values(), key=lambda entry: entry.is_in)}
    entries, held = [], []
    for event, division in zip(events, proposal.divisions, strict=True):
        for seed, (name, _) in enumerate(division, 1):
            player = proposal.players[name]
            if name in proposal.invited:
                held.append(HeldPlace(division_id=event.pk, player=player, seed=seed))
                continue
            entry = known.get((player.pk, event.pk)) or latest.get(player.pk) or Entry(event=event, player=player)
            if entry.event_id != event.pk:
                Adjustment.objects.filter(event=entry.event_id, player=player).update(event=event)
            entry.event, entry.status, entry.seed = event, Entry.Status.REGISTERED, seed
            entries.append(entry)
    old.update(status=Entry.Status.DROPPED)
    Entry.objects.bulk_update([entry for entry in entries if entry.pk], ["event", "status", "seed"])
    Entry.objects.bulk_create(entry for entry in entries if not entry.pk)
    HeldPlace.objects.filter(division__event__league=league).delete()
    HeldPlace.objects.bulk_create(held)


def _players_tell(actor: Player, events: Sequence[Event], proposal: Proposal, before: Mapping[str, Event]) -> None:
    def placed(name: str, event: Event, move: str | None) -> Change:
        return Change(
            kind="division.placed",
            subject=f"event:{event.pk}",
            actor=actor,
            scope_id=event.league.scope_id,
            concerns=accounts_among([proposal.players[name]]),
            facts={"move": move, "held": name in proposal.invited},
        )

    now = {
        name: (event, move)
        for event, division in zip(events, proposal.divisions, strict=True)
        for name, move in division
    }
    moved = [placed(name, event, move.value) for name, (event, move) in now.items() if before.get(name) != event]
    left_out = [placed(name, event, None) for name, event in before.items() if name in proposal.players.keys() - now]
    changes_save(moved + left_out)
