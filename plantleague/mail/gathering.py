"""Finding the notices that are worth a letter. It follows behind the inbox, so recording a change costs no more."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from changes.models import Notice
from plantleague.mail.groups import LONGEST_FRESH, group_of, is_chosen, is_fresh
from plantleague.mail.models import Bookmark, Letter, Mailbox

LEFT_TO_READ = timedelta(minutes=2)
"""Someone at the site reads it meanwhile. It also lets any with a lower id commit before the bookmark passes."""
BETWEEN_LETTERS = timedelta(minutes=15)
LETTERS_A_DAY = 20
DAY = timedelta(days=1)
NOTICES_AT_ONCE = 2000

_THE_BOOKMARK = 1
_ENDINGS = ("match.settled", "result.corrected", "match.voided")


def notices_unseen(now: datetime) -> QuerySet[Notice]:
    bookmark = Subquery(Bookmark.objects.filter(pk=_THE_BOOKMARK).values("notice_id"))
    return Notice.objects.filter(id__gt=Coalesce(bookmark, 0), at__lte=now - LEFT_TO_READ)


def notices_gather() -> int:
    """Queue a letter for each player who has news and none waiting. Returns 1 if the bookmark moved."""
    now = timezone.now()
    seen = Bookmark.objects.get_or_create(pk=_THE_BOOKMARK)[0].notice_id
    last = Notice.objects.filter(id__gt=seen, at__lte=now - LEFT_TO_READ).aggregate(last=Max("id"))["last"]
    if last is None:
        return 0
    passed = Notice.objects.filter(id__gt=seen, id__lte=last, at__gt=now - LONGEST_FRESH)
    unread = passed.filter(read=False, player__mailbox__address__gt="")
    notices = list(unread.select_related("player__mailbox").order_by("id")[:NOTICES_AT_ONCE])
    if len(notices) == NOTICES_AT_ONCE:
        last = notices[-1].pk
    wanted = [each for each in notices if _is_wanted(each, each.player.mailbox, now)]
    with transaction.atomic():
        # Of workers that read the same bookmark, only one moves it.
        if Bookmark.objects.filter(pk=_THE_BOOKMARK, notice_id=seen).update(notice_id=last):
            _queue(wanted, now)
    return 1


def notices_for(letter: Letter, mailbox: Mailbox) -> list[Notice]:
    """As things stand when it is sent, oldest first."""
    now = timezone.now()
    others = Letter.objects.filter(player_id=letter.player_id).exclude(pk=letter.pk)
    told = {each for ids in others.values_list("notices", flat=True) for each in ids}
    recent = list(Notice.objects.filter(player_id=letter.player_id, at__gt=now - LONGEST_FRESH).order_by("id"))
    endings = {each.subject: each.pk for each in recent if _ends_match(each)}
    news = (each for each in recent if group_of(each).outlives_match or each.pk > endings.get(each.subject, 0))
    return [each for each in news if each.pk not in told and _is_wanted(each, mailbox, now)]


def _ends_match(notice: Notice) -> bool:
    return notice.kind in _ENDINGS or (notice.kind == "deadline.missed" and notice.facts["rule"] != "staff")


def _is_wanted(notice: Notice, mailbox: Mailbox, now: datetime) -> bool:
    since_verified = mailbox.verified_at is not None and notice.at >= mailbox.verified_at
    return not notice.read and since_verified and is_chosen(notice, mailbox.groups) and is_fresh(notice, now)


def _queue(notices: list[Notice], now: datetime) -> None:
    players = {each.player_id for each in notices}
    waiting, told, tried = set(), set(), defaultdict(list)
    for letter in Letter.objects.filter(player__in=players, purpose=Letter.Purpose.NOTICES):
        told.update(letter.notices)
        if letter.state == Letter.State.WAITING:
            waiting.add(letter.player_id)
        elif letter.tried_at:
            tried[letter.player_id].append(letter.tried_at)
    with_news = {each.player_id for each in notices if each.pk not in told} - waiting
    Letter.objects.bulk_create(
        Letter(player_id=player, purpose=Letter.Purpose.NOTICES, address=address, due_at=_due(tried[player], now))
        for player, address in Mailbox.objects.filter(player__in=with_news).values_list("player", "address")
    )


def _due(earlier: list[datetime], now: datetime) -> datetime:
    latest_first = sorted(earlier, reverse=True)
    after_gap = [each + BETWEEN_LETTERS for each in latest_first[:1]]
    under_cap = [each + DAY for each in latest_first[LETTERS_A_DAY - 1 :]]
    return max([now, *after_gap, *under_cap])
