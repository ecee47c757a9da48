"""What each live page depends on. Every look at one starts here, so these reads are few and prepared."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from django.db.models import BooleanField, DateTimeField, Exists, ExpressionWrapper, OuterRef, Q, Subquery, TextField
from django.utils import timezone

from accounts.models import Player
from changes.marks import version_of
from changes.topics import CARDS, SITE, VALUES
from collection.models import Trade
from common.db.prepared import Prepared, Slot, read_together
from common.db.snapshots import one_moment
from leagues.models import League, Member, Round
from leagues.selectors import awaited_resets, moves_hidden
from matches.cases import Actor
from matches.models import Match, Rerank, Seat
from plantleague.access.permissions import is_administrator
from plantleague.models import BackupFailure
from plantleague.read_models.dated.arrangements import times_passed
from plantleague.read_models.play.doings import ENDING_SHOWN, pairings_to_feature


@dataclass(frozen=True)
class Followed:
    topics: frozenset[str]
    """A change under one of these wakes the page."""
    checked: frozenset[str] = frozenset()
    """These seldom alter it, so they wait for its next look."""
    state: tuple[object, ...] = ()
    """Whatever else it shows that no recorded change speaks for, such as what has expired."""

    @property
    def is_a_whole_league(self) -> bool:
        return any(topic.startswith("scope:") for topic in self.topics)

    def also(self, *topics: str, state: Iterable[object] = ()) -> "Followed":
        return replace(self, topics=self.topics | set(topics), state=(*self.state, *state))

    def with_cards(self) -> "Followed":
        return self.also(CARDS)

    def version(self) -> str:
        topics = sorted({*self.topics, *self.checked, SITE})
        return repr((topics, version_of(topics), self.state))


_PLAYER = Slot("player")
_TO_ARRANGE = Match.objects.filter(dated=True, status__in=Match.UNSETTLED)
_SCOPES = Prepared(
    Member.objects.current()
    .filter(player=_PLAYER)
    .annotate(arranges=Exists(_TO_ARRANGE.filter(scope=OuterRef("league__scope"), seats__player=_PLAYER)))
    .values("league__scope", "arranges")
)
_OPEN_OFFERS = Prepared(
    Trade.objects.filter(
        Q(proposer=_PLAYER) | Q(receiver=_PLAYER),
        status=Trade.Status.OFFERED,
        expires_at__gt=Slot("now", DateTimeField),
    ).values("id")
)
_MATCH_SCOPE = Prepared(
    Match.objects.filter(pk=Slot("match"))
    .annotate(hidden=ExpressionWrapper(Q(status=Match.Status.SETTLED) & moves_hidden(), BooleanField()))
    .values("scope", "hidden", "dated")
)
_UNSTARTED = Prepared(
    Seat.objects.filter(match=Slot("match"), match__status=Match.Status.OPEN, match__live_at=None).values("player")
)
_AWAITED_RESETS = Prepared(awaited_resets().filter(match_id=Slot("match")).order_by("player").values("player"))
_TABLES = League.objects.annotate(stale=Exists(Rerank.objects.filter(scope=OuterRef("scope"))))
_LEAGUE_TABLE = Prepared(_TABLES.filter(slug=Slot("slug", TextField)).values("scope", "table__version", "stale"))
# An event's page moves on when a round that was published ahead begins.
_BEGUN = Round.objects.filter(event=Slot("event"), opens_at__lte=Slot("now", DateTimeField)).order_by("-number")
_EVENT_TABLE = Prepared(
    _TABLES.filter(events=Slot("event"))
    .annotate(begun=Subquery(_BEGUN.values("number")[:1]))
    .values("scope", "table__version", "stale", "begun")
)
_FEATURED = Prepared(pairings_to_feature(Slot("event"), ended_after=Slot("since", DateTimeField)).values("match")[:1])
_BACKUP_FAILURES = Prepared(BackupFailure.objects.values("id"))


def at_one_moment() -> AbstractContextManager[None]:
    """A live page is drawn just when things are changing, and must not find an entry whose name it has not read."""
    return one_moment()


def front_page_followed(player: Player) -> Followed:
    scopes, offers = _own(player)
    followed = Followed(_each("room", scopes), _each("roll", scopes), offers)
    if any(scopes.values()):
        dated = _TO_ARRANGE.filter(seats__player=player).values_list("id", flat=True)
        followed = followed.also(state=times_passed(list(dated)))
    return followed.with_cards() if is_administrator(player) else followed


def trades_followed(player: Player) -> Followed:
    scopes, offers = _own(player)
    return Followed(_each("roll", scopes) | {CARDS}, state=offers)


def match_followed(match_id: int, reader: Actor | None = None) -> Followed | None:
    """With a reader who takes part, its arranging too."""
    for scope, hidden, dated in _MATCH_SCOPE.read(match=match_id):
        # Whether its live table can open depends on every player's cards, their values, and other matches.
        unseated = _each("player", (player for (player,) in _UNSTARTED.read(match=match_id)))
        found = Followed(frozenset({f"match:{match_id}", f"room:{scope}"}), unseated | {f"roll:{scope}"})
        if unseated:
            found = found.also(VALUES)
        if dated and reader and (f"player:{reader.player.pk}" in unseated or scope in reader.organises):
            found = found.also(f"match:{match_id}:staff", state=times_passed([match_id]))
        # Hidden moves come to light through a reset, which is no change of this match's.
        awaited = [player for (player,) in _AWAITED_RESETS.read(match=match_id)] if hidden else []
        return found.also(*_each("player", awaited), state=awaited)
    return None


def league_followed(slug: str) -> Followed | None:
    return _whole_league(_LEAGUE_TABLE.read(slug=slug))


def event_followed(event_id: int) -> Followed | None:
    return _whole_league(_EVENT_TABLE.read(event=event_id, now=timezone.now()))


def tv_followed(event_id: int) -> Followed | None:
    """It shows one table's moves, and no other's."""
    found = event_followed(event_id)
    featured = _FEATURED.read(event=event_id, since=timezone.now() - ENDING_SHOWN)
    return found and found.also(*_each("table", (match for (match,) in featured)))


def entries_followed(event_id: int) -> Followed | None:
    """Check-in warns of whoever lacks the cards to play."""
    found = event_followed(event_id)
    return found and found.with_cards()


def values_followed() -> Followed:
    """Proposals come under the topics of those who may see them, and every page follows its reader's."""
    return Followed(frozenset({VALUES}))


def backup_failures() -> list[tuple[int]]:
    return _BACKUP_FAILURES.read()


def _whole_league(found: list[tuple[int, int, bool]]) -> Followed | None:
    for scope, *table in found:
        return Followed(frozenset({f"scope:{scope}"}), state=tuple(table))
    return None


def _own(player: Player) -> tuple[dict[int, bool], tuple[int, ...]]:
    """The scopes of their leagues, with whether each has a dated match for them, and their open offers."""
    scopes, offers = read_together(_SCOPES, _OPEN_OFFERS, player=player.pk, now=timezone.now())
    return dict(scopes), tuple(sorted(offer for (offer,) in offers))


def _each(noun: str, scopes: Iterable[int]) -> frozenset[str]:
    return frozenset(f"{noun}:{scope}" for scope in scopes)
