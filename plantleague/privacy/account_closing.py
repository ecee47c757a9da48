"""Closing an account. Its results stay, since they are also its opponents'."""

from django.db import transaction

from accounts.models import Player, User
from accounts.passwords import password_confirm
from accounts.services import account_erase
from changes.models import Notice
from changes.recording import change_record
from collection.departure import collection_clear
from collection.trading.trades import trades_of
from common.db.locking import THE_SITE, Lockable, lock
from common.refusals import Conflict
from leagues.arranging.players import arranging_erase, matches_to_arrange
from leagues.departure import leagues_leave
from matches.cases import Actor
from matches.live.leaving import tables_leave, tables_of
from matches.models import Match, Seat
from matches.setup.creation import challenge_decline
from plantleague.lineups.services import lineups_erase
from plantleague.mail.mailboxes import mail_erase
from plantleague.models import Receipt
from plantleague.practice.models import Practice
from plantleague.webhooks.models import Webhook


def account_close(*, player: Player, password: str) -> None:
    """Call outside a transaction, so that a wrong password is counted."""
    user = password_confirm(player, password, path="/password")
    with transaction.atomic():
        if user.is_staff:
            _require_another_administrator(user)
        leagues_leave(player)
        challenges = Match.objects.filter(seats__player=player, accepted=False, status__in=Match.UNSETTLED)
        unfinished = [*challenges.values_list("id", flat=True), *tables_of(player).values_list("id", flat=True)]
        lock(Lockable.PLAYER, _dealing_with(player, [*unfinished, *matches_to_arrange(player)]))
        _require_no_stakes(player)
        tables_leave(player)
        for match_id in challenges.values_list("id", flat=True):
            challenge_decline(actor=Actor(player), match_id=match_id)
        arranging_erase(player)
        player.held_places.all().delete()
        collection_clear(player)
        Receipt.objects.filter(user=user).delete()
        Notice.objects.filter(player=player).delete()
        Practice.objects.filter(player=player).delete()
        lineups_erase(player)
        mail_erase(player)
        Webhook.objects.filter(maker=player).delete()
        account_erase(player)
        change_record("account.closed", f"player:{player.pk}", actor=player)


def _require_another_administrator(user: User) -> None:
    """With none left, the set-up link would open again."""
    lock(Lockable.LEAGUE, [THE_SITE])
    if not User.objects.filter(is_staff=True).exclude(pk=user.pk).exists():
        raise Conflict("last_administrator", "You are the site's only administrator. Appoint another first.")


def _dealing_with(player: Player, match_ids: list[int]) -> set[int]:
    """Everyone whose lock the closing will need, so that they can be taken in order."""
    offers = trades_of(player).filter(status="offered").values_list("proposer", "receiver")
    seated = Seat.objects.filter(match__in=match_ids).values_list("player", flat=True)
    return {player.pk, *seated, *(each for pair in offers for each in pair)}


def _require_no_stakes(player: Player) -> None:
    if staked := player.seats.filter(stake_held=True).first():
        message = f"Card {staked.stake} is staked on match {staked.match_id}. Have that settled or void first."
        raise Conflict("card_staked", message)
