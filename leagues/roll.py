"""Who belongs to which league, and what the league calls them."""

from django.db.models import QuerySet

from accounts.models import Player
from common.refusals import NotFound
from leagues.models import Entry, Event, League, Member


def leagues_of(player: Player) -> QuerySet[League]:
    """Those that they belong to now, archived ones too."""
    return League.objects.filter(pk__in=player.memberships.current().values("league"))


def listed_players(league: League) -> list[Player]:
    """Its members and the leavers in its tables, under its own names for them. For reading, never for saving."""
    return [member.shown for member in league.members.listed().select_related("player")]


def member_accounts(league: League) -> QuerySet[Member, int]:
    """The player ids of those who belong now, and can sign in."""
    members = league.members.current().filter(player__user__isnull=False, player__closed=False)
    return members.values_list("player", flat=True)


def staff_accounts(league: League) -> list[int]:
    return list(member_accounts(league).filter(role__in=Member.STAFF))


def entered_accounts(event: Event, *, dropped_too: bool = False) -> list[int]:
    """Those of its league's accounts that are in it, or wait for a place."""
    entries = event.entries.filter(player__in=member_accounts(event.league))
    if not dropped_too:
        entries = entries.filter(status__in=(Entry.Status.REGISTERED, Entry.Status.WAITING))
    return list(entries.values_list("player", flat=True))


def member_or_leaver(league: League, player: Player) -> Member:
    """For showing a record. A right over someone starts from `membership.member_of`."""
    if member := league.members.select_related("player").filter(player=player).first():
        return member
    raise NotFound("not_a_member", f"{player} is not a member of {league.name}.", about=[player])
