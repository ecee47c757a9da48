"""Limits on how often something may be tried."""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import Attempt
from common.digests import digest_of
from common.refusals import Throttled


@dataclass(frozen=True)
class Throttle:
    what: str
    limit: int
    window: timedelta

    def count(self, who: str) -> None:
        """Count one attempt, or refuse it. Call outside a transaction, so that a refusal cannot undo it."""
        if not settings.THROTTLE:
            return
        now = timezone.now()
        # Written before counting, so that attempts made at the same moment see each other.
        attempt = Attempt.objects.create(subject=self._subject(who), expires_at=now + self.window)
        recent = Attempt.objects.filter(subject=attempt.subject, expires_at__gt=now)
        expiries = list(recent.order_by("expires_at").values_list("expires_at", flat=True))
        if len(expiries) > self.limit:
            attempt.delete()
            seconds = math.ceil((expiries[0] - now).total_seconds())
            allowed = f"{self.limit} in {self.window // timedelta(minutes=1)} min"
            message = f"Too many {self.what}: the limit is {allowed}. Try again in {math.ceil(seconds / 60)} min."
            raise Throttled("throttled", message, retry_after=seconds)

    def forgive(self, who: str) -> None:
        Attempt.objects.filter(subject=self._subject(who)).delete()

    def _subject(self, who: str) -> str:
        # Hashed, because people type their password into the name field.
        return digest_of(f"{self.what}:{who}")


# A whole shop shares one address, so sign-ins count by account and sign-ups allow for a full room.
SIGN_IN = Throttle("failed sign-ins for this account", limit=10, window=timedelta(minutes=15))
SIGN_UP = Throttle("new accounts from this address", limit=500, window=timedelta(hours=1))


def attempts_expire() -> None:
    Attempt.objects.filter(expires_at__lte=timezone.now()).delete()
