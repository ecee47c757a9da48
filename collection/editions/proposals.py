"""Proposing a card's values, taking that back, and telling whoever waits. `accepting` has the staff's side."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from changes.models import Notice
from changes.recording import Change, change_record, changes_save
from collection.editions.readings import Values, adds_nothing, values_by_card, values_read
from collection.models import Edition, Proposal
from common.db.locking import Lockable, lock
from common.refusals import Conflict

MOST_WAITING = 200
"""Of one player's. A cap on a league's would tell its players how many the others have made."""
_QUIET_FOR = timedelta(hours=1)


class Tray(NamedTuple):
    """Where one league's proposals for one edition wait."""

    scope_id: int
    edition: Edition
    staff: Collection[int]

    @property
    def proposals(self) -> QuerySet[Proposal]:
        return Proposal.objects.filter(scope=self.scope_id, edition=self.edition)

    @property
    def waiting(self) -> QuerySet[Proposal]:
        return self.proposals.filter(status=Proposal.Status.WAITING)


@transaction.atomic
def proposal_make(*, player: Player, tray: Tray, number: str, typed: Values) -> Proposal:
    """It takes the place of the player's earlier one. One that only repeats the edition is accepted as it stands."""
    values = values_read(tray.edition, number, typed)
    lock(Lockable.PLAYER, [player.pk])
    lock(Lockable.EDITION, [tray.edition.pk])
    tray.edition.refresh_from_db(fields=["data", "revision"])
    if same := tray.waiting.filter(player=player, number=number, values=values).first():
        return same
    tray.proposals.filter(player=player, number=number).delete()
    proposal = Proposal(scope_id=tray.scope_id, edition=tray.edition, player=player, number=number, values=values)
    if adds_nothing(values, values_by_card(tray.edition)[number]):
        proposal.status = Proposal.Status.ACCEPTED
    elif Proposal.objects.filter(player=player, status=Proposal.Status.WAITING).count() >= MOST_WAITING:
        message = f"You have {MOST_WAITING} proposals waiting, which is the most. Ask staff to look, or withdraw some."
        raise Conflict("too_many_proposals", message)
    proposal.save()
    _record("proposal.made", tray, player)
    if proposal.status == Proposal.Status.WAITING:
        _staff_call(tray, but=player)
    return proposal


@transaction.atomic
def proposal_withdraw(*, player: Player, tray: Tray, number: str) -> None:
    """With none waiting or turned down, it changes nothing."""
    lock(Lockable.EDITION, [tray.edition.pk])
    own = tray.proposals.filter(player=player, number=number)
    if own.filter(status=Proposal.Status.ACCEPTED).exists():
        message = f"Card {number} has been accepted. If a value is wrong, propose the card again with the right one."
        raise Conflict("proposal_accepted", message)
    if own.delete()[0]:
        _record("proposal.withdrawn", tray, player)


def proposals_settle(*, actor: Player, edition: Edition) -> None:
    """Accept those that the edition now agrees with, however it came by its values. Call while holding its lock."""
    accepted = values_by_card(edition)
    waiting = Proposal.objects.filter(edition=edition, status=Proposal.Status.WAITING)
    agreed = [each for each in waiting if adds_nothing(each.values, accepted[each.number])]
    proposals_answer(agreed, Proposal.Status.ACCEPTED, actor=actor, edition=edition)


def proposals_answer(
    proposals: Iterable[Proposal],
    status: Proposal.Status,
    *,
    actor: Player,
    edition: Edition,
    staff: Iterable[int] = (),
) -> None:
    """Each proposer gets one notice, of their own cards only."""
    ids, cards = [], defaultdict(list)
    for proposal in proposals:
        ids.append(proposal.pk)
        cards[proposal.scope_id, proposal.player_id].append(proposal.number)
    Proposal.objects.filter(pk__in=ids).update(status=status)
    changes_save(
        Change(
            kind="proposals.accepted" if status == Proposal.Status.ACCEPTED else "proposals.declined",
            subject=f"proposals:{scope_id}",
            actor=actor,
            scope_id=scope_id,
            concerns=[player_id, *staff],
            told=[player_id],
            facts={"edition": edition.slug, "cards": sorted(numbers)},
        )
        for (scope_id, player_id), numbers in cards.items()
    )


def proposals_move(*, actor: Player, scope_ids: Collection[int], was: Edition, now: Edition) -> None:
    """Those that wait go with their league to a correction, which may be the answer to them. Hold both editions."""
    now.refresh_from_db(fields=["data", "revision"])
    for proposal in Proposal.objects.filter(scope__in=scope_ids, edition=was, status=Proposal.Status.WAITING):
        own = Proposal.objects.filter(scope=proposal.scope_id, player=proposal.player_id, number=proposal.number)
        # A league that was here before may have proposals in both editions, and the later one stands.
        if own.filter(edition=now, pk__gt=proposal.pk).exists():
            proposal.delete()
        else:
            own.filter(edition=now).delete()
            own.filter(edition=was).update(edition=now)
    proposals_settle(actor=actor, edition=now)


def _record(kind: str, tray: Tray, player: Player) -> None:
    concerns = [player.pk, *tray.staff]
    change_record(kind, f"proposals:{tray.scope_id}", actor=player, scope_id=tray.scope_id, concerns=concerns)


def _staff_call(tray: Tray, *, but: Player) -> None:
    """Once for all that gathers in the tray. It has no actor, since a notice shows its reader who that was."""
    first = tray.waiting.aggregate(first=Min("made_at"))["first"]
    calls = Notice.objects.filter(player__in=tray.staff, kind="proposals.waiting", scope_id=tray.scope_id)
    fresh = calls.filter(Q(at__gte=first) | Q(read=False, at__gte=timezone.now() - _QUIET_FOR))
    called = fresh.filter(facts__edition=tray.edition.slug).values_list("player", flat=True)
    if uncalled := set(tray.staff) - {but.pk, *called}:
        change_record(
            "proposals.waiting",
            f"proposals:{tray.scope_id}",
            actor=None,
            scope_id=tray.scope_id,
            concerns=uncalled,
            edition=tray.edition.slug,
        )
