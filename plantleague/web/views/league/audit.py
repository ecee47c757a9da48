"""A league's audit trail, in the names and words that its other pages use."""

from collections.abc import Mapping
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.utils.dateformat import format as date_format

from accounts.models import Player
from accounts.names import labels
from engine.description import describe
from matches.models import Seat
from plantleague.access.permissions import require_organiser
from plantleague.handlers.league.audit import Audited, list_audit
from plantleague.read_models.queries import read_outcome
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.pages import page
from plantleague.web.visits import Visit

# Only these details hold usernames. A reason or an event's name can hold the same word and mean something else.
_PEOPLE = ("player", "players", "guest", "into", "apart_from", "losers")
_TIMES = ("due_at", "confirm_by")
_BY_PLAYER = ("score", "cards")
_RESULTS = {"result": ("score", ""), "was_result": ("was", "It was: ")}


class Line(NamedTuple):
    entry: Audited
    actor: str
    subject: str
    match: int | None
    results: list[str]
    details: dict[str, Any]


@page("leagues/<slug:slug>/audit/")
def league_audit(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)
    found = visit.page_of(list_audit(visit.actor, slug), 100)
    seats = Seat.objects.filter(match__in=[_number(entry, "match") for entry in found.results])
    about = Player.objects.filter(pk__in=[_number(entry, "player") for entry in found.results])
    unlisted = {name for entry in found.results for name in (entry.actor, *_usernames(entry.details))}
    names = _public_names(unlisted - viewing.names.keys()) | viewing.names
    seated: dict[int, dict[str, str]] = {}
    for seat in seats.select_related("player").order_by("position"):
        seated.setdefault(seat.match_id, {})[seat.name] = names.get(seat.player.username, seat.player.name)
    subjects = {
        **{f"event:{pk}": name for pk, name in viewing.league.events.values_list("pk", "name")},
        **{f"match:{pk}": f"Match {pk}, {' v '.join(called.values())}" for pk, called in seated.items()},
        **{f"player:{player.pk}": names.get(player.username, player.username) for player in about},
    }
    zone = viewing.league.zone
    lines = [
        _line(entry, subjects.get(entry.subject, ""), names | seated.get(_number(entry, "match") or 0, {}), zone)
        for entry in found.results
    ]
    return viewing.render("league/audit.html", lines=lines, older=found.next)


def _line(entry: Audited, subject: str, names: Mapping[str, str], zone: tzinfo) -> Line:
    details, results, match = dict(entry.details), [], _number(entry, "match")
    for key, (bare_score, opening) in _RESULTS.items():
        if result := details.pop(key, None):
            details.pop(bare_score, None)
            results.append(f"{opening}{describe(read_outcome(result), names)}")
    by_player = (*_BY_PLAYER, "was") if match else _BY_PLAYER
    for key, value in details.items():
        if key in by_player and isinstance(value, dict):
            details[key] = [f"{names.get(player, player)} {each}" for player, each in value.items()]
        elif key in _TIMES and value:
            details[key] = date_format(datetime.fromisoformat(value).astimezone(zone), "D j M, H:i")
    actor = names.get(entry.actor, entry.actor) if entry.actor else "the service"
    people = (*_PEOPLE, "was") if entry.action == "forfeit_set" else _PEOPLE
    return Line(entry, actor, subject, match, results, _named(details, names, people))


def _named(details: Mapping[str, Any], names: Mapping[str, str], people: tuple[str, ...]) -> dict[str, Any]:
    def shown(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return _named(value, names, people)
        if isinstance(value, list):
            return [shown(key, each) for each in value]
        return names.get(value, value) if key in people else value

    return {key: shown(key, value) for key, value in details.items()}


def _usernames(details: Mapping[str, Any]) -> list[str]:
    values = [details.get(key) for key in _PEOPLE]
    found = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return [each for each in found if isinstance(each, str)]


def _public_names(usernames: set[str | None]) -> dict[str, str]:
    """Of those who were only invited, or have gone and left no record. A merged guest has no name left."""
    players = list(Player.objects.filter(username__in=usernames - {None}))
    merged = {player.username: "a former guest" for player in players if player.is_guest and not player.name}
    return labels(players, public=True) | merged


def _number(entry: Audited, kind: str) -> int | None:
    found, _, number = entry.subject.partition(":")
    return int(number) if found == kind else None
