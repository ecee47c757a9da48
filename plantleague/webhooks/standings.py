"""When a channel is shown a table. Every result moves one, and nobody wants to read each.

An event's is posted when a round's last result is in, and when it closes. The league's follows a closing, and at
most hourly the matches outside any event. A webhook's `tables_posted` has, for each event that it is following, the
last round that was posted, and under `league` a digest of the league's table and when that was posted.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from changes.models import FeedEntry
from common.digests import digest_of
from engine.wording import counted
from leagues.divisions.ladder import ladder_of, zones_of
from leagues.models import Event, League, Pairing
from leagues.selectors import member_labels, rows_as_shown, stored_rows, table_is_stale
from matches.models import Match
from plantleague.webhooks.markdown import heading, link, plain
from plantleague.webhooks.models import Webhook

STANDINGS = "standings.changed"
ROWS_SHOWN = 16
LEAGUE_TABLE_EVERY = timedelta(hours=1)
_LEAGUE = "league"
_CLOSED_EARLY = -1
"""In place of a round: the closing was posted with tables open, and the final standings are still to come."""


def standings_due(webhook: Webhook, entries: Sequence[FeedEntry]) -> list[list[str]]:
    """The lines of each table to post."""
    _take_note(webhook, entries)
    if table_is_stale(webhook.league):
        return []  # The ranking to come is a change too, and brings us back.
    return [table for table in (*_of_events(webhook), _of_league(webhook)) if table]


def _take_note(webhook: Webhook, entries: Sequence[FeedEntry]) -> None:
    moved = {event for each in entries if each.kind == STANDINGS for event in each.data.get("events", ())}
    running = Event.objects.filter(pk__in=moved).exclude(status=Event.Status.CLOSED).values_list("id", flat=True)
    ended = [each.data["event"] for each in entries if each.kind in ("event.closed", "results.imported")]
    for event_id in (*running, *ended):
        webhook.tables_posted.setdefault(str(event_id), 0)
    matches = [each.data["match"] for each in entries if "match" in each.data]
    if ended or any(each.kind == "league.closed" for each in entries):
        webhook.league_table_at = timezone.now()
    elif not webhook.league_table_at and Match.objects.filter(pk__in=matches, pairing=None).exists():
        last = webhook.tables_posted.get(_LEAGUE)
        webhook.league_table_at = datetime.fromisoformat(last["at"]) + LEAGUE_TABLE_EVERY if last else timezone.now()


def _of_events(webhook: Webhook) -> list[list[str]]:
    posted, tables = webhook.tables_posted, []
    followed = {key: posted.pop(key) for key in list(posted) if key != _LEAGUE}
    for event in Event.objects.filter(pk__in=followed).order_by("id"):
        key = str(event.pk)
        if event.status != Event.Status.CLOSED:
            played = posted[key] = _rounds_played(event)
            if played > max(followed[key], 0):
                tables.append(_table(f"Standings: {event.name}, after round {played}", webhook.league, event))
        elif still_open := _open(event).count():
            posted[key] = _CLOSED_EARLY
            if followed[key] != _CLOSED_EARLY:
                title = f"Standings: {event.name}, with {counted(still_open, 'table')} still open"
                tables.append(_table(title, webhook.league, event))
        else:
            tables.append(_table(f"Final standings: {event.name}", webhook.league, event))
    return tables


def _of_league(webhook: Webhook) -> list[str]:
    if not webhook.league_table_at or webhook.league_table_at > timezone.now():
        return []
    # Each division posts its own table, and one that mixed them would mean nothing.
    table = [] if ladder_of(webhook.league) else _table(f"Standings: {webhook.league.name}", webhook.league, None)
    webhook.league_table_at, digest = None, digest_of(repr(table))
    if not table or digest == webhook.tables_posted.get(_LEAGUE, {}).get("digest"):
        return []
    webhook.tables_posted[_LEAGUE] = {"digest": digest, "at": timezone.now().isoformat()}
    return table


def _published(event: Event) -> QuerySet[Pairing]:
    return Pairing.objects.filter(round__event=event, round__published_at__isnull=False)


def _open(event: Event) -> QuerySet[Pairing]:
    return _published(event).filter(match__status__in=Match.UNSETTLED, absent=[])


def _rounds_played(event: Event) -> int:
    if first_open := _open(event).aggregate(number=Min("round__number"))["number"]:
        return int(first_open) - 1
    return int(_published(event).aggregate(number=Max("round__number"))["number"] or 0)


def _table(title: str, league: League, event: Event | None) -> list[str]:
    names = member_labels(league, public=True)
    zones = zones_of(league, event)
    rows = rows_as_shown(stored_rows(league, event), names, zones)
    if not any(row["played"] for row in rows):
        return []
    marks = {player: f", {zone} place" for player, zone in zones.items()}
    # In bold, or Discord would take the ranks for a list, and renumber those that are shared.
    lines = [
        f"**{row['rank']}.** {plain(names.get(row['player'], row['player']))}: {row['points']:g} "
        f"({row['won']} won, {row['drawn']} drawn, {row['lost']} lost){marks.get(row['player'], '')}"
        for row in rows[:ROWS_SHOWN]
    ]
    more = [f"And {len(rows) - ROWS_SHOWN} more."] if len(rows) > ROWS_SHOWN else []
    path = f"/events/{event.pk}/standings/" if event else f"/leagues/{league.slug}/standings/"
    return [heading(title), *lines, *more, *link(path)]
