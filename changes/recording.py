"""The one call with which a service says what it has done."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.dispatch import Signal

from accounts.models import AuditEntry, Player
from changes.kinds import KINDS, Tell
from changes.marks import marks_leave
from changes.models import FeedEntry, Notice
from changes.topics import topics_of
from common.db.bulk import insert_all

MOST_UNREAD_AT_WILL = 20
"""From one actor, in one inbox."""

recorded = Signal()
"""Sent with `changes` inside their transaction."""
committed = Signal()
"""Sent with `changes` once their transaction has committed, and so never for a preview."""


@dataclass(frozen=True, kw_only=True)
class Change:
    kind: str
    subject: str
    """Such as `match:7`, `event:3`, `trade:9`, `player:2` or `league:spring`."""
    actor: Player | None
    """None where the service acted by itself."""
    scope_id: int | None = None
    in_league: bool = True
    """False in the scope of friendlies, which has no feed."""
    concerns: Collection[int] = ()
    """The players with accounts whose own pages it changes."""
    told: Collection[int] | None = None
    """Where only some of them need a notice, or none, since another change says it. Its kind can narrow this."""
    facts: dict[str, Any] = field(default_factory=dict)
    """Data, and never sentences of ours: whoever shows a change words it."""

    @property
    def topics(self) -> set[str]:
        """What an open page can follow."""
        league_scope = self.scope_id if self.in_league else None
        return topics_of(self.kind, self.subject, league_scope=league_scope, concerns=self.concerns)


def accounts_among(players: Iterable[Player]) -> list[int]:
    """For `concerns`: a guest has no pages, and nor has an account that is closed."""
    return [player.pk for player in players if not (player.is_guest or player.closed)]


def change_record(
    kind: str,
    subject: str,
    /,
    *,
    actor: Player | None,
    scope_id: int | None = None,
    concerns: Collection[int] = (),
    told: Collection[int] | None = None,
    **facts: Any,
) -> None:
    """Call in the transaction of the change."""
    change = Change(
        kind=kind, subject=subject, actor=actor, scope_id=scope_id, concerns=concerns, told=told, facts=facts
    )
    changes_save([change])


def changes_save(changes: Iterable[Change]) -> None:
    """In a fixed number of statements."""
    if not (saved := list(changes)):
        return
    insert_all(_audit_entry(change) for change in saved if KINDS[change.kind].audited)
    insert_all(entry for change in saved for entry in _feed_entries(change))
    notices = _last_words([notice for change in saved for notice in _notices(change)])
    insert_all(notices)
    _floods_drop([each for each in notices if KINDS[each.kind].at_will])
    marks_leave({topic for change in saved for topic in change.topics})
    recorded.send(None, changes=saved)
    transaction.on_commit(lambda: committed.send(None, changes=saved), robust=True)


def _audit_entry(change: Change) -> AuditEntry:
    actor_id, action = change.actor.pk if change.actor else None, KINDS[change.kind].action
    return AuditEntry(
        action=action, subject=change.subject, actor_id=actor_id, scope_id=change.scope_id, details=change.facts
    )


def _feed_entries(change: Change) -> list[FeedEntry]:
    shown = KINDS[change.kind].feed
    if shown is None or change.scope_id is None or not change.in_league:
        return []
    noun, _, key = change.subject.partition(":")
    data: dict[str, Any] = {noun: key if noun == "league" else int(key)}
    data |= {name: change.facts[name] for name in shown if name in change.facts}
    return [FeedEntry(scope_id=change.scope_id, kind=change.kind, data=data)]


def _notices(change: Change) -> list[Notice]:
    kind, actor_id = KINDS[change.kind], change.actor.pk if change.actor else None
    if kind.tell is Tell.NOBODY:
        return []
    facts = {name: change.facts[name] for name in kind.notice if name in change.facts}
    return [
        Notice(
            player_id=player_id,
            kind=change.kind,
            actor_id=actor_id,
            subject=change.subject,
            scope_id=change.scope_id,
            facts=facts,
        )
        for player_id in sorted(set(change.concerns if change.told is None else change.told))
        if kind.tell is Tell.EVERYONE or player_id != actor_id
    ]


def _last_words(notices: list[Notice]) -> list[Notice]:
    """One act can take a match several steps, as when a wager accepts its challenge. A player hears where it ends."""
    last = {(notice.player_id, notice.subject): notice for notice in notices}
    return [each for each in notices if KINDS[each.kind].always_told or last[each.player_id, each.subject] is each]


def _floods_drop(new: list[Notice]) -> None:
    """Someone who challenges and withdraws all day leaves only the latest of it, and buries no other news."""
    if not new:
        return
    alike = Notice.objects.filter(
        player__in={each.player_id for each in new},
        actor__in={each.actor_id for each in new},
        kind__in=[kind.name for kind in KINDS.values() if kind.at_will],
        read=False,
    )
    numbered = alike.annotate(nth=Window(RowNumber(), partition_by=[F("player"), F("actor")], order_by="-id"))
    Notice.objects.filter(pk__in=numbered.filter(nth__gt=MOST_UNREAD_AT_WILL).values("pk")).delete()
