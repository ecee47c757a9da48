"""Making a double tap do a thing once. Every form carries a key that was made when its page was drawn."""

import hashlib
from collections.abc import Callable

from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import redirect

from plantleague.models import Receipt
from plantleague.web.visits import Visit


@transaction.atomic
def post_once(visit: Visit, run: Callable[[], HttpResponse]) -> HttpResponse:
    """A form that comes back with errors has changed nothing, and can be sent again."""
    request, user, receipt = visit.request, visit.actor and visit.actor.player.user, None
    if user and request.POST.get("once"):
        files = [(name, file.name, file.size) for name, uploads in request.FILES.lists() for file in uploads]
        key = hashlib.sha256(repr((request.path, sorted(request.POST.lists()), files)).encode()).hexdigest()
        try:
            with transaction.atomic():
                receipt = Receipt.objects.create(user=user, key=key)
        except IntegrityError:
            return redirect(Receipt.objects.get(user=user, key=key).body or visit.back)
    response = run()
    if response.status_code >= 400:
        transaction.set_rollback(True)
    elif receipt and response.status_code == 302:
        receipt.body = response["Location"]
        receipt.save(update_fields=["body"])
    elif receipt:
        receipt.delete()  # A preview.
    return response
