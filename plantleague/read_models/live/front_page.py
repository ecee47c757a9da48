"""A player's front page. A whole room asks for it at once when a round is published, so its reads are prepared."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db.models import DateTimeField, Exists, F, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from accounts.models import Player
from collection.cycles.availability import matches_still_resting
from collection.models import Trade
from common.db.prepared import Among, Prepared, Slot, read_together
from leagues.models import Division, Entry, Event, Invitation, League, Member, Pairing, Round
from matches.models import Flag, Match, Report, Seat

MOST_LISTED = 20


@dataclass(frozen=True)
class FrontPage:
    match_ids: list[int]
    """Matches with no result, and then the latest ones whose result someone wants changed."""
    byes: list[Pairing]
    events: list[Event]
    """Those of their leagues that are not closed, the running ones first. Others' divisions are only for staff."""
    entries: dict[int, Entry]
    """By event."""
    staffed: set[int]
    """The leagues in which they are staff."""
    memberships: list[Member]
    has_archived: bool
    invited_to: list[League]
    joinable: list[League]
    """One more than is listed, if there are that many."""
    offers: int
    lacking_plants: list[int]
    """Their latest results whose Plants would still be resting, had they been noted."""


def listed_leagues() -> QuerySet[League]:
    return League.objects.filter(standalone=False, closed=False, archived=False).order_by("-id")


def joinable_leagues(player: Player | Slot) -> QuerySet[League]:
    joined = Member.objects.current().filter(Q(player=player)).values("league")
    return listed_leagues().filter(access=League.Access.OPEN).exclude(pk__in=joined)


_ME = Slot("player")
_MINE = Member.objects.current().filter(player=_ME)
_MEMBERSHIPS = Prepared(_MINE.order_by("league__closed", "-id"))
_LEAGUES = Prepared(League.objects.filter(pk__in=_MINE.values("league")))
_ZONE = Prepared(_MINE.order_by("league__closed", "-league").values("league__time_zone")[:1])
_COMING = Event.objects.filter(league__in=_MINE.values("league"), league__archived=False).exclude(
    status=Event.Status.CLOSED
)
_EVENTS = Prepared(
    _COMING.annotate(by_draw=Exists(Division.objects.filter(event=OuterRef("pk")))).order_by("-status", "starts_at")
)
_ENTRIES = Prepared(Entry.objects.filter(player=_ME, event__in=_COMING))
_INVITED_TO = Prepared(
    League.objects.filter(pk__in=Invitation.objects.filter(player=_ME).values("league"), archived=False).order_by("id")
)
_JOINABLE = Prepared(joinable_leagues(_ME)[: MOST_LISTED + 1])
_OFFERS = Prepared(
    Trade.objects.filter(receiver=_ME, status=Trade.Status.OFFERED, expires_at__gt=Slot("now", DateTimeField)).values(
        "id"
    )
)
# A stranger's challenges must not push the table that is waiting off the screen, nor a season's fixtures a challenge.
_BY_URGENCY = ("-order_fixed", "-accepted", F("fixture__due_at").asc(nulls_last=True), "-id")
_UNSETTLED = Prepared(
    Match.objects.filter(seats__player=_ME, status__in=Match.UNSETTLED)
    .annotate(nth=Window(RowNumber(), partition_by="dated", order_by=_BY_URGENCY))
    .filter(nth__lte=MOST_LISTED)
    .order_by(*_BY_URGENCY)
    .values("id")
)
_PROPOSED = Q(reports__status=Report.Status.VALID, reports__correction_reason__gt="", reports__gt=F("report"))
_DISPUTED = Q(flags__code=Flag.Code.DISPUTED, flags__cleared_at=None)
_LATEST = Seat.objects.filter(player=_ME).order_by("-id").values("match")[:MOST_LISTED]
_RESTING = Prepared(
    matches_still_resting().filter(player=_ME, match_id__in=_LATEST).order_by("at").values("match_id", "scope", "step")
)
_QUESTIONED = Prepared(
    Match.objects.filter(pk__in=_LATEST)
    .filter(Q(seats__asks_void=True) | _PROPOSED | _DISPUTED, status=Match.Status.SETTLED)
    .order_by("-id")
    .values("id")
)
_PUBLISHED = Round.objects.exclude(published_at=None)
_OF_ITS_EVENT = _PUBLISHED.filter(event=OuterRef("event"))
_NOT_DUE = Q(due_at__gt=Slot("now", DateTimeField))
# Dated rounds can be published weeks ahead, so the one in hand is the first that is not yet due.
_IN_HAND = _PUBLISHED.filter(
    Among("event", "events"),
    (Q(due_at=None) & ~Exists(_OF_ITS_EVENT.filter(number__gt=OuterRef("number"))))
    | (_NOT_DUE & ~Exists(_OF_ITS_EVENT.filter(_NOT_DUE, number__lt=OuterRef("number")))),
)
_BYES = Prepared(Pairing.objects.filter(round__in=_IN_HAND, table=None).values("id", "entries"))


def front_page_of(player: Player) -> FrontPage:
    queries = (_MEMBERSHIPS, _LEAGUES, _EVENTS, _ENTRIES, _INVITED_TO, _JOINABLE, _OFFERS, _UNSETTLED, _QUESTIONED)
    members, leagues, events, entries, invited_to, joinable, offers, unsettled, questioned, resting = read_together(
        *queries, _RESTING, player=player.pk, now=timezone.now()
    )
    shown = {league.pk: league for league in leagues if not league.archived}
    members, events = ([row for row in rows if row.league_id in shown] for rows in (members, events))
    for row in (*members, *events):
        row.league = shown[row.league_id]
    entered = {entry.event_id: entry for entry in entries}
    staffed = {member.league_id for member in members if member.role in Member.STAFF}
    over = {league.scope_id for league in leagues if league.closed or league.archived}
    return FrontPage(
        # One can be settled between the two reads.
        match_ids=list(dict.fromkeys(match_id for (match_id,) in (*unsettled, *questioned))),
        byes=_byes(entries),
        events=[each for each in events if not each.by_draw or each.pk in entered or each.league_id in staffed],
        entries=entered,
        staffed=staffed,
        memberships=members,
        has_archived=len(shown) < len(leagues),
        invited_to=invited_to,
        joinable=joinable,
        offers=len(offers),
        lacking_plants=[match_id for match_id, scope, step in resting if scope not in over and not all(step["rounds"])],
    )


def home_zone(player: Player) -> ZoneInfo | None:
    """Their own, or else the clock of their latest league."""
    if player.time_zone:
        return ZoneInfo(player.time_zone)
    return next((ZoneInfo(name) for (name,) in _ZONE.read(player=player.pk)), None)


def _byes(entries: list[Entry]) -> list[Pairing]:
    alone = [[entry.pk] for entry in entries]
    byes = _BYES.read(events=[entry.event_id for entry in entries], now=timezone.now())
    own = [bye for bye, seated in byes if seated in alone]
    return list(Pairing.objects.filter(pk__in=own).select_related("round__event")) if own else []
