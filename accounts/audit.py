"""The audit trail."""

from typing import Any

from accounts.models import AuditEntry, Player


def audit_entry(
    action: str, subject: str, *, actor: Player | None, scope_id: int | None = None, **details: Any
) -> AuditEntry:
    """An unsaved entry, for callers that write in bulk. No actor means the service acted by itself."""
    actor_id = actor.pk if actor else None
    return AuditEntry(action=action, subject=subject, actor_id=actor_id, scope_id=scope_id, details=details)


def audit_record(
    action: str, subject: str, *, actor: Player | None, scope_id: int | None = None, **details: Any
) -> None:
    audit_entry(action, subject, actor=actor, scope_id=scope_id, **details).save()
