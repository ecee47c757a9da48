"""What a notice is about, as far as its reader may know it today."""

from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Q

from accounts.models import Player
from accounts.names import labels
from accounts.players import folded
from changes.models import Notice
from collection.editions.loading import card_names
from collection.models import Edition, LedgerEntry, Proposal, Trade
from leagues.models import Event, Fixture, Invitation, League, Member, Round
from matches.models import Flag, Match, Seat
from plantleague.read_models.inbox.card_names import collected_card_names


@dataclass(frozen=True, kw_only=True)
class Setting:
    notice: Notice
    reader: Player
    league: League | None
    """None for a friendly, and for a league that its reader can no longer see."""
    is_member: bool
    event: Event | None
    match: Match | None
    fixture: Fixture | None
    trade: Trade | None
    seated: Mapping[str, Player]
    """By the names that its match's results use, in seat order."""
    has_accepted: bool
    has_sat_down: bool
    is_claimed: bool
    """Whether a claim stands at its match's live table."""
    actor_asks_time: bool
    stakes: Collection[str]
    cards_due: Collection[tuple[int, str]]
    """The giver's id and the number of each card that its match or trade moved, and that is not yet handed over."""
    is_paired_again: bool
    """Whether the round that was taken back has been published since."""
    open_flags: Collection[str]
    """The codes of its match's, where it calls staff to it."""
    proposals_wait: bool
    """Whether any still does, where it calls staff to them."""
    actor: Player | None
    names: Mapping[str, str]
    """By username."""
    card_names: Mapping[str, str | None]
    zone: ZoneInfo

    @property
    def facts(self) -> Mapping[str, Any]:
        return self.notice.facts  # type: ignore[no-any-return]


def settings_of(notices: Sequence[Notice]) -> list[Setting]:
    """In a fixed number of queries, whoever their readers are."""
    matches = Match.objects.in_bulk(_keys(notices, "match"))
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches).order_by("position"):
        seats[seat.match_id].append(seat)
    dated = [match.pk for match in matches.values() if match.dated]
    fixtures = Fixture.objects.select_related("round").in_bulk(dated)
    trades = Trade.objects.in_bulk(_keys(notices, "trade"))
    event_ids = {_event_id(notice, fixtures) for notice in notices}
    events = Event.objects.in_bulk(event_ids - {0})
    editions = Edition.objects.filter(pk__in={match.edition_id for match in matches.values() if match.wagers})
    cards = {edition.pk: card_names(edition) for edition in editions}
    undelivered = _undelivered([seat for table in seats.values() for seat in table if seat.stake], trades.values())
    paired_again = _paired_again(notices)
    flags, trays = _open_flags(notices), _full_trays(notices)
    people = [_people(notice, seats[_key(notice, "match")], trades.get(_key(notice, "trade"))) for notice in notices]
    for ids, dropped in zip(people, _dropped(notices), strict=True):
        ids.update(dropped)
    players = Player.objects.in_bulk({each for ids in people for each in ids})
    circles = _Circles(notices, players)
    collected = collected_card_names(notices, trades)
    found = []
    for notice, ids in zip(notices, people, strict=True):
        match, table = matches.get(_key(notice, "match")), seats[_key(notice, "match")]
        league = circles.league_seen(notice)
        found.append(
            Setting(
                notice=notice,
                reader=players[notice.player_id],
                league=league,
                is_member=league is not None and circles.is_member(notice.player_id, league),
                event=events.get(_event_id(notice, fixtures)) if league else None,
                match=match,
                fixture=fixtures.get(_key(notice, "match")),
                trade=trades.get(_key(notice, "trade")),
                seated={seat.name: players[seat.player_id] for seat in table},
                has_accepted=any(seat.accepted and seat.player_id == notice.player_id for seat in table),
                has_sat_down=any(seat.sat_at and seat.player_id == notice.player_id for seat in table),
                is_claimed=any(seat.claimed_at for seat in table),
                actor_asks_time=any(seat.asks_time and seat.player_id == notice.actor_id for seat in table),
                cards_due=undelivered[notice.subject],
                is_paired_again=(_event_id(notice), notice.facts.get("round")) in paired_again,
                open_flags=flags[_key(notice, "match")],
                proposals_wait=(notice.player_id, notice.scope_id, notice.facts.get("edition")) in trays,
                stakes=[seat.stake for seat in table if seat.stake],
                actor=players.get(notice.actor_id or 0),
                names={players[each].username: circles.name_of(players[each], notice) for each in ids},
                card_names=cards.get(match.edition_id, {}) if match else collected.get(notice.pk, {}),
                zone=circles.zone(notice, players[notice.player_id]),
            )
        )
    return found


class _Circles:
    """The leagues of some notices and of their readers, and what each calls its members."""

    def __init__(self, notices: Sequence[Notice], players: Mapping[int, Player]) -> None:
        readers = {notice.player_id for notice in notices}
        memberships = Member.objects.filter(player__in=players).listed().order_by("-league")
        self._listed: dict[int, list[int]] = defaultdict(list)
        self._current: dict[int, list[int]] = defaultdict(list)
        for player_id, league_id, left_at in memberships.values_list("player", "league", "left_at"):
            self._listed[player_id].append(league_id)
            if left_at is None:
                self._current[player_id].append(league_id)
        own = {league_id for reader in readers for league_id in self._current[reader]}
        self._by_id = League.objects.filter(Q(scope__in={each.scope_id for each in notices}) | Q(pk__in=own)).in_bulk()
        self._by_scope: dict[int | None, League] = {league.scope_id: league for league in self._by_id.values()}
        self._invited = set(Invitation.objects.filter(player__in=readers).values_list("player", "league"))
        naming = {self._naming_league(player_id, notice) for notice in notices for player_id in self._named(notice)}
        self._rolls = _namesakes({each for each in naming if each}, players)
        self._labels: dict[tuple[int | None, bool], dict[str, str]] = {}

    def league_seen(self, notice: Notice) -> League | None:
        league, reader = self._by_scope.get(notice.scope_id), notice.player_id
        if league is None or league.public or league.access == League.Access.OPEN:
            return league
        return league if self.is_member(reader, league) or (reader, league.pk) in self._invited else None

    def is_member(self, player_id: int, league: League) -> bool:
        return league.pk in self._current[player_id]

    def zone(self, notice: Notice, reader: Player) -> ZoneInfo:
        """Its reader's own clock, or its league's, or else that of their latest league."""
        if reader.time_zone:
            return ZoneInfo(reader.time_zone)
        own = (self._by_id.get(each) for each in self._current[notice.player_id])
        league = self._by_scope.get(notice.scope_id) or next(own, None)
        return league.zone if league else ZoneInfo("UTC")

    def name_of(self, player: Player, notice: Notice) -> str:
        """Members see each other's names. Everyone else, a leaver too, sees those that public pages show."""
        league_id = self._naming_league(player.pk, notice)
        public = league_id not in self._current[notice.player_id]
        if (league_id, public) not in self._labels:
            self._labels[league_id, public] = labels(self._rolls[league_id], public=public)
        name = self._labels[league_id, public].get(player.username)
        return name or labels([player], public=True)[player.username] or "a former guest"

    def _named(self, notice: Notice) -> Collection[int]:
        """Whose leagues can decide a name. In a league's notice, only that league does."""
        return [notice.player_id] if notice.scope_id in self._by_scope else list(self._listed)

    def _naming_league(self, player_id: int, notice: Notice) -> int | None:
        if league := self._by_scope.get(notice.scope_id):
            return league.pk
        return next((each for each in self._current[notice.player_id] if each in self._listed[player_id]), None)


def _namesakes(league_ids: Collection[int], player_ids: Container[int]) -> dict[int | None, list[Player]]:
    """By league: these players, and the members whom their names have to be told from.

    Making a model of every member would cost a big league's front page more than all the rest of it.
    """
    members = Member.objects.filter(league__in=league_ids).listed()
    fields = ("id", "player", "own_names", "player__username", "player__name", "player__nickname")
    called = {
        (member_id, player_id): {folded(name) for name in (*names, *own.values()) if name}
        for member_id, player_id, own, *names in members.values_list(*fields)
    }
    wanted = {name for (_, player_id), names in called.items() if player_id in player_ids for name in names}
    alike = [member_id for (member_id, _), names in called.items() if names & wanted]
    found: dict[int | None, list[Player]] = defaultdict(list)
    for member in members.filter(pk__in=alike).select_related("player"):
        found[member.league_id].append(member.shown)
    return found


def _undelivered(staking: Sequence[Seat], trades: Collection[Trade]) -> dict[str, set[tuple[int, str]]]:
    """By subject: the cards of these seats' matches and of these trades that have changed owner, and not yet hands."""
    done = [trade for trade in trades if trade.status == Trade.Status.ACCEPTED]
    givers = {seat.player_id for seat in staking}.union(*((trade.proposer_id, trade.receiver_id) for trade in done))
    won = Q(match_id__in={seat.match_id for seat in staking}, kind=LedgerEntry.Kind.WON, reversal=None)
    moves = LedgerEntry.objects.filter(won | Q(trade__in=done), player__in=givers, change__lt=0, handed_over=None)
    due = defaultdict(set)
    for match_id, trade_id, giver_id, number in moves.values_list("match_id", "trade", "player", "number"):
        due[f"trade:{trade_id}" if trade_id else f"match:{match_id}"].add((giver_id, number))
    return due


def _paired_again(notices: Sequence[Notice]) -> set[tuple[int, int]]:
    undone_in = {_event_id(notice) for notice in notices if notice.kind == "round.undone"}
    return set(Round.objects.filter(event__in=undone_in).exclude(published_at=None).values_list("event", "number"))


def _open_flags(notices: Sequence[Notice]) -> dict[int, set[str]]:
    called_to = _keys([notice for notice in notices if notice.kind == "ruling.needed"], "match")
    codes = defaultdict(set)
    for match_id, code in Flag.objects.filter(match__in=called_to, cleared_at=None).values_list("match", "code"):
        codes[match_id].add(code)
    return codes


def _full_trays(notices: Sequence[Notice]) -> set[tuple[int, int, str]]:
    """Each reader who is still staff, with the scope and the edition in which proposals wait for them."""
    calls = [notice for notice in notices if notice.kind == "proposals.waiting"]
    waiting = Proposal.objects.filter(
        status=Proposal.Status.WAITING,
        scope__in={notice.scope_id for notice in calls},
        scope__league__members__player__in={notice.player_id for notice in calls},
        scope__league__members__role__in=Member.STAFF,
    )
    return set(waiting.values_list("scope__league__members__player", "scope", "edition__slug").distinct())


def _people(notice: Notice, seats: Sequence[Seat], trade: Trade | None) -> set[int]:
    trading = (trade.proposer_id, trade.receiver_id) if trade else ()
    return set(filter(None, (notice.player_id, notice.actor_id, *trading, *(seat.player_id for seat in seats))))


def _dropped(notices: Sequence[Notice]) -> list[list[int]]:
    """For each notice, whoever it says was dropped for not playing."""
    usernames = [each.facts["player"] if each.kind == "no_show.dropped" else None for each in notices]
    ids = dict(Player.objects.filter(username__in=set(filter(None, usernames))).values_list("username", "id"))
    return [[ids[username]] if username in ids else [] for username in usernames]


def _event_id(notice: Notice, fixtures: Mapping[int, Fixture] | None = None) -> int:
    if fixtures and (fixture := fixtures.get(_key(notice, "match"))):
        return fixture.round.event_id
    return _key(notice, "event") or int(notice.facts.get("event", 0))


def _key(notice: Notice, noun: str) -> int:
    """0 if its subject is of another kind."""
    found, _, key = notice.subject.partition(":")
    return int(key) if found == noun else 0


def _keys(notices: Sequence[Notice], noun: str) -> set[int]:
    return {key for notice in notices if (key := _key(notice, noun))}
