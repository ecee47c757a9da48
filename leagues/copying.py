"""Starting a new season from the last one."""

from django.db import transaction

from accounts.models import Player
from leagues.lifecycle import SETTINGS, league_create, league_lock, league_record
from leagues.members.membership import players_invite
from leagues.models import Apart, League, Member
from matches.queue import reranks_request


@transaction.atomic
def league_copy(*, actor: Player, league: League, slug: str, name: str, carry_ratings: bool = False) -> League:
    """The same settings and guests, and no results. Accounts are invited, since they join by their own act."""
    league_lock(league)
    settings = {setting: getattr(league, setting) for setting in SETTINGS}
    settings |= {"follows": league, "carry_ratings": carry_ratings}
    copy = league_create(owner=actor, slug=slug, name=name, edition=league.edition, **settings)
    old = list(league.members.filter(plays=True).select_related("player"))
    guests = {
        member.pk: Member(
            league=copy,
            player=member.player,
            plays=True,
            borrowed_deck=member.borrowed_deck,
            fixed_table=member.fixed_table,
            own_names=member.own_names,
        )
        for member in old
        if member.player.is_guest
    }
    Member.objects.bulk_create(guests.values())
    pairs = Apart.objects.filter(member__in=guests, other__in=guests)
    Apart.objects.bulk_create(Apart(member=guests[pair.member_id], other=guests[pair.other_id]) for pair in pairs)
    players_invite(actor=actor, league=copy, players=[member.player for member in old if member.pk not in guests])
    league_record(copy, "league.copied", actor=actor, source=league.slug)
    reranks_request([copy.scope_id])
    return copy
