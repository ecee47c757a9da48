"""Pages that update themselves. `static/web/js/live/` is the browser's half."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.crypto import salted_hmac
from django.utils.timesince import timesince

from plantleague.access.permissions import is_administrator
from plantleague.http.following import follow_key
from plantleague.read_models.live import followed
from plantleague.read_models.live.followed import Followed
from plantleague.read_models.queries import backs_itself_up, latest_backup
from plantleague.web.visits import RELEASE, Following, Visit

View = Callable[..., HttpResponse]


def live(follows: Callable[..., Followed | None]) -> Callable[[View], View]:
    """Put under `@page`. `follows` takes what the view does, and gives None where there is nothing to follow.

    An unchanged page is answered 304 before the view checks any right. That is safe, since only the view's own answer
    to this very sign-in gives out the tag, and a change of rights is a change.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def answer(visit: Visit, **parts: Any) -> HttpResponse:
            if (found := follows(visit, **parts)) is None:
                return view(visit, **parts)
            if visit.viewer:
                found = found.also(f"player:{visit.viewer.player.pk}", f"player:{visit.viewer.player.pk}:private")
            etag = _etag(visit, found)
            # A page that carries a message, or a form's faults, is not the one that the tag stands for.
            plain = not visit.posted and (visit.refreshing or not messages.get_messages(visit.request))
            if plain and etag in visit.request.headers.get("If-None-Match", ""):
                return HttpResponseNotModified(headers={"ETag": etag})
            visit.following = Following(follow_key(found.topics), etag, personal=not found.is_a_whole_league)
            with nullcontext() if visit.posted else followed.at_one_moment():
                response = view(visit, **parts)
            if plain and response.status_code == 200:
                response["ETag"] = etag
            return response

        return answer

    return decorate


def the_front_page(visit: Visit) -> Followed | None:
    return followed.front_page_followed(visit.viewer.player) if visit.viewer else None


def my_own(visit: Visit) -> Followed:
    """For a page that shows only what concerns its reader, which every live page follows."""
    return Followed(frozenset())


def my_trades(visit: Visit, player: str) -> Followed:
    return followed.trades_followed(visit.actor.player)


def the_match(visit: Visit, id: int) -> Followed | None:
    return followed.match_followed(id, visit.viewer)


def the_league(visit: Visit, slug: str) -> Followed | None:
    return followed.league_followed(slug)


def the_event(visit: Visit, id: int) -> Followed | None:
    return followed.event_followed(id)


def the_tv(visit: Visit, id: int) -> Followed | None:
    return followed.tv_followed(id)


def the_entries(visit: Visit, id: int) -> Followed | None:
    return followed.entries_followed(id)


def the_desk(visit: Visit, id: int) -> Followed | None:
    """It also tells of backups, which are files and not changes."""
    found = followed.event_followed(id)
    if not (found and backs_itself_up()):
        return found
    backup = latest_backup() if is_administrator(visit.actor.player) else None
    return found.also(state=[followed.backup_failures(), backup and timesince(backup.taken_at)])


def the_closing(visit: Visit, id: int) -> Followed | None:
    """It also lists the cards that have still to be handed over."""
    found = the_desk(visit, id)
    return found and found.with_cards()


def _etag(visit: Visit, found: Followed) -> str:
    request, viewer = visit.request, visit.viewer
    # Signing in again changes the keys in a page's forms.
    signed_in = viewer and (request.session.session_key, is_administrator(viewer.player))
    said = f"{RELEASE} {request.get_full_path()} {signed_in} {found.version()}"
    return f'"{salted_hmac("live page", said, algorithm="sha256").hexdigest()[:24]}"'
