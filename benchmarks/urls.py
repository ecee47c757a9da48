"""A bare authenticated one-row insert, behind the same middleware, token check and view as the API."""

from accounts.audit import audit_record
from plantleague.api.operations import Call, route


@route("POST", "bare/", 201)
def bare_insert(call: Call) -> dict[str, str]:
    audit_record("bare", "bare", actor=call.player)
    return {}


from plantleague.urls import urlpatterns  # noqa: E402, F401
