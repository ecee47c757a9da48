"""Who may see and do what. Routes ask here, and pass the answer down to the services."""

import secrets
from collections.abc import Callable, Container
from functools import cached_property

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import salted_hmac

from accounts.models import AuditEntry, Player
from collection.editions.loading import cards_with_blanks
from collection.models import Debt, Edition, Scope
from common.refusals import Forbidden, Unauthenticated
from leagues.models import League, Member
from leagues.roll import leagues_of
from matches.cases import Actor, Case
from matches.models import Match, Seat
from matches.selectors import have_played

_ORGANISING_ACTS = ("league_created", "league_changed", "edition_changed", "event_created", "players_invited")


class _OrganisedScopes(Container[int]):
    """Read on first use, since most requests come from players and never ask."""

    def __init__(self, player: Player) -> None:
        self._player = player

    @cached_property
    def _ids(self) -> set[int]:
        staff = self._player.memberships.current().filter(role__in=Member.STAFF)
        return set(staff.values_list("league__scope_id", flat=True))

    def __contains__(self, scope_id: object) -> bool:
        return scope_id in self._ids


class _ScopedActor(Actor):
    """Acts with a token that is read-only, or for one league."""


def actor_for(player: Player, *, scoped: bool = False) -> Actor:
    return (_ScopedActor if scoped else Actor)(player, _OrganisedScopes(player))


def sees_league_keys(actor: Actor) -> bool:
    """An invite code or a calendar's key would let whoever holds a scoped token keep a way in after it is revoked."""
    return not isinstance(actor, _ScopedActor)


def is_administrator(player: Player) -> bool:
    return player.user is not None and player.user.is_staff


def require_administrator(actor: Actor) -> None:
    if not is_administrator(actor.player):
        raise Forbidden("not_an_administrator", "Only a site administrator can do that.")


def require_organiser(actor: Actor, league: League) -> None:
    if not is_organiser(actor, league):
        raise Forbidden("not_an_organiser", "Only an organiser of this league can do that.")


def is_organiser(actor: Actor, league: League) -> bool:
    return _organised_by(actor.player).filter(league=league).exists()


def is_staff(actor: Actor, league: League) -> bool:
    """Judges run a night and decide its matches. Organisers also shape the league."""
    return league.scope_id in actor.organises


def require_staff(actor: Actor, league: League) -> None:
    if not is_staff(actor, league):
        raise Forbidden("not_an_organiser", "Only an organiser or a judge of this league can do that.")


def require_self_or(right: Callable[[Actor, League], None], actor: Actor, player: Player, league: League) -> None:
    if actor.player != player:
        right(actor, league)


def leagues_seen_by(actor: Actor) -> QuerySet[League]:
    """For lists, so without the archived."""
    return _readable_by(actor.player).filter(archived=False)


def is_league_reader(actor: Actor, league: League) -> bool:
    return league.access == League.Access.OPEN or _readable_by(actor.player).filter(pk=league.pk).exists()


def sees_linked_league(actor: Actor, league: League) -> bool:
    """Through another league's answers, which a token that is only for that other must not see past."""
    return not isinstance(actor, _ScopedActor) and is_league_reader(actor, league)


def require_league_reader(actor: Actor, league: League) -> None:
    if not is_league_reader(actor, league):
        raise Forbidden("private_league", "This league is seen only by its members. Ask an organiser to let you in.")


def require_league_viewer(actor: Actor | None, league: League) -> None:
    """For what a public league shows without a sign-in."""
    if league.public:
        return
    if actor is None:
        raise Unauthenticated("not_signed_in", "Sign in to see this league.")
    require_league_reader(actor, league)


def sees_names(actor: Actor | None, league: League) -> bool:
    """Members see each other's names. Everyone else sees nicknames."""
    return actor is not None and league.members.current().filter(player=actor.player).exists()


def require_password_helper(actor: Actor, player: Player) -> None:
    """A reset link is the key to an account and its cards. Anyone can start a league, so organising is not enough."""
    if not is_password_helper(actor, player):
        raise Forbidden("not_an_administrator", "A reset link for this player takes a site administrator.")


def is_password_helper(actor: Actor, player: Player) -> bool:
    if is_administrator(actor.player):
        return True
    outranks = is_administrator(player) or _organised_by(player).exists()
    return not outranks and _organised_by(actor.player).filter(league__in=site_leagues_of(player)).exists()


def site_leagues_of(player: Player) -> QuerySet[League]:
    """Those that an administrator made and still owns. Being given a role is no act of theirs, and lends nothing."""
    founded = Member.objects.current().filter(founder=True, player__user__is_staff=True)
    return leagues_of(player).filter(pk__in=founded.values("league"))


def require_calendar_reader(league: League, key: str) -> None:
    """Calendar apps cannot sign in, so the feed of a league that is not public has a key in its address."""
    if not (league.public or secrets.compare_digest(key.encode(), league.calendar_key.encode())):
        raise Forbidden("private_league", "This calendar needs its key. The league's details give its full address.")


def require_owner(actor: Actor, league: League) -> None:
    if not league.members.current().filter(player=actor.player, role=Member.Role.OWNER).exists():
        raise Forbidden("not_an_owner", "Only an owner of this league can do that.")


def require_self(actor: Actor, player: Player) -> None:
    if actor.player != player:
        raise Forbidden("not_your_collection", "Only its owner can change a collection.")


def collection_seen_through(actor: Actor, player: Player, league: League | None, scope: Scope) -> League | None:
    """The league whose cycle the actor is shown. An organiser sees only those of their own leagues."""
    if actor.player == player:
        return league
    shared = League.objects.filter(
        pk__in=_organised_by(actor.player).values("league"),
        members__player=player,
        members__plays=True,
        scope__card_set=scope.card_set,
    )
    if found := (shared.filter(pk=league.pk) if league else shared).select_related("scope").last():
        return found
    raise Forbidden("private_collection", "A collection is seen by its owner and their organisers.")


def require_gift_receiver(actor: Actor, receiver: Player) -> None:
    """A gift needs no consent and can carry a resting Plant, so it cannot come from a stranger."""
    giver = actor.player
    if not (
        giver == receiver
        or leagues_of(giver).filter(pk__in=leagues_of(receiver)).exists()
        or have_played(giver, receiver)
        or Debt.objects.filter(debtor=giver, creditor=receiver, cleared_at=None).exists()
    ):
        raise Forbidden("stranger", "You can give and trade with players in your leagues, and to past opponents.")


def fellow_players(player: Player) -> QuerySet[Player]:
    """Those who see each other's wish lists and for-trade lists: the accounts that play in one's leagues."""
    leagues = player.memberships.filter(plays=True).values("league")
    fellows = Member.objects.filter(league__in=leagues, plays=True).values("player")
    return Player.objects.filter(pk__in=fellows, user__isnull=False).exclude(pk=player.pk)


def require_league_founder(actor: Actor) -> None:
    if not (settings.ANYONE_STARTS_LEAGUES or is_administrator(actor.player)):
        raise Forbidden("not_an_administrator", "On this site, only an administrator starts a league.")


def may_reset_own_cycle(league: League | None) -> bool:
    return league is None or league.early_reset == League.EarlyReset.WHEN_SHORT


def reset_is_unconditional(actor: Actor, player: Player, league: League | None) -> bool:
    """Whether the actor may reset this cycle at will, or only when it has run short. Refuses otherwise."""
    if league is None:
        require_self(actor, player)
        return True
    if actor.player == player and may_reset_own_cycle(league):
        return league.scope_id in actor.organises
    require_staff(actor, league)
    return True


def matches_seen_by(actor: Actor) -> QuerySet[Match]:
    own = Seat.objects.filter(player=actor.player).values("match")
    return Match.objects.filter(Q(pk__in=own) | Q(scope__in=leagues_of(actor.player).values("scope")))


def takes_part(actor: Actor, case: Case) -> bool:
    """Its players and organisers see a match's logs and disputes. Other members see its result."""
    return case.seat_of(actor.player.pk) is not None or case.organised_by(actor)


def require_match_reader(actor: Actor, case: Case) -> None:
    if not (takes_part(actor, case) or leagues_of(actor.player).filter(scope=case.match.scope_id).exists()):
        raise Forbidden("private_match", "A match is seen by its players and its league's members.")


def require_match_viewer(actor: Actor | None, case: Case, league: League | None) -> None:
    if league and league.public:
        return
    if actor is None:
        raise Unauthenticated("not_signed_in", "Sign in to see this match.")
    require_match_reader(actor, case)


def table_key(match_id: int) -> str:
    return salted_hmac("table", str(match_id), algorithm="sha256").hexdigest()[:20]


def guest_at_table(case: Case, key: str) -> Actor | None:
    """Whoever holds a table's QR code can report its open match for its first guest, and do nothing else."""
    if not secrets.compare_digest(key.encode(), table_key(case.match.pk).encode()):
        return None
    guests = Player.objects.filter(user=None, seats__match=case.match).order_by("seats__position")
    return next(map(Actor, guests), None)


def require_edition_user(actor: Actor, edition: Edition) -> None:
    """Whoever loaded an edition decides its blank values, so strangers cannot play with those."""
    if not (
        edition.loaded_by_id in (None, actor.player.pk)
        or not cards_with_blanks(edition)
        or leagues_of(actor.player).filter(edition=edition).exists()
        or Seat.objects.filter(player=actor.player, match__edition=edition).exists()
    ):
        raise Forbidden("private_edition", f"The edition {edition.slug} is unfinished, and is not yours.")


def is_edition_keeper(actor: Actor, edition: Edition) -> bool:
    """Its loader types in an edition's values, and so do those who organise with them."""
    if edition.loaded_by is None:
        return False
    return (
        edition.loaded_by == actor.player
        or is_administrator(actor.player)
        or _organised_by(actor.player).filter(league__in=leagues_keeping(edition)).exists()
    )


def leagues_keeping(edition: Edition) -> QuerySet[League]:
    """Those that play it, and that its loader organises."""
    if edition.loaded_by is None:
        return League.objects.none()
    plays_it = Q(league__edition=edition) | Exists(
        Match.objects.filter(scope=OuterRef("league__scope"), edition=edition)
    )
    # Or anyone could take an edition over by making its loader an organiser.
    took_it_up = AuditEntry.objects.filter(
        scope_id=OuterRef("league__scope"), actor=edition.loaded_by, action__in=_ORGANISING_ACTS
    )
    organised = _organised_by(edition.loaded_by).filter(plays_it, Exists(took_it_up))
    return League.objects.filter(pk__in=organised.values("league"))


def require_edition_keeper(actor: Actor, edition: Edition) -> None:
    if edition.loaded_by is None:
        raise Forbidden("shipped_edition", "A shipped edition never changes. Load one of your own.")
    if not is_edition_keeper(actor, edition):
        raise Forbidden("private_edition", "Only its loader and their fellow organisers change an edition.")


def editions_seen_by(actor: Actor) -> QuerySet[Edition]:
    of_leagues = leagues_of(actor.player).values("edition")
    return Edition.objects.filter(Q(loaded_by=None) | Q(loaded_by=actor.player) | Q(pk__in=of_leagues))


def others_rely_on(actor: Actor, edition: Edition) -> bool:
    """Whether changing a value would reach someone else's league, or the actor's own opponent."""
    others = edition.leagues.exclude(pk__in=_organised_by(actor.player).values("league"))
    playing = Match.objects.filter(
        edition=edition, seats__player=actor.player, accepted=True, status__in=Match.UNSETTLED
    )
    return others.exists() or playing.filter(Q(refereed=False) | Q(wagered_at__isnull=False)).exists()


def _readable_by(player: Player) -> QuerySet[League]:
    own = Q(pk__in=player.memberships.current().values("league")) | Q(pk__in=player.invitations.values("league"))
    return League.objects.filter(Q(access=League.Access.OPEN) | own)


def _organised_by(player: Player) -> QuerySet[Member]:
    return Member.objects.current().filter(player=player, role__in=Member.ORGANISING)
