"""One request for a page, and the ways to answer it."""

import secrets
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from importlib.metadata import version
from typing import Any, Generic, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.cache import get_conditional_response
from django.utils.http import url_has_allowed_host_and_scheme

from common.digests import digest_of
from common.refusals import BadInput, Unauthenticated
from leagues.arranging.state import zone_of
from leagues.models import League
from plantleague.access.permissions import actor_for
from plantleague.http.addresses import site_of
from plantleague.http.files import attachment
from plantleague.http.paging import Page, Paged, page_of
from plantleague.http.signed_in import signed_in_user
from plantleague.read_models.listing import Listing
from plantleague.read_models.live.front_page import home_zone
from plantleague.read_models.queries import Actor, unread_count
from plantleague.read_models.values import Download, Site

T = TypeVar("T")
M = TypeVar("M", bound=Model)

POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
RELEASE = version("plantleague")


class Shortened(NamedTuple, Generic[M]):
    rows: list[M]
    whole: str | None
    """The link to all of them, if there are more."""


class Following(NamedTuple):
    """What a live page needs in order to hear of changes, and to ask whether it is out of date."""

    key: str
    version: str
    personal: bool
    """It follows its reader's own affairs, so a change to it overtakes a message about what they last did."""


class Visit:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.posted = request.method == "POST"
        self.refreshing = "Live-Refresh" in request.headers
        self.once = secrets.token_urlsafe(9)
        """The key that this drawing's forms carry: see `plantleague.web.once`."""
        self.following: Following | None = None
        self.showed_secret = False
        self._preview_outdated = False

    @cached_property
    def viewer(self) -> Actor | None:
        user = signed_in_user(self.request)
        return actor_for(user.player) if user else None

    @property
    def actor(self) -> Actor:
        """The viewer. Anyone who has not signed in is sent to do so."""
        if self.viewer is None:
            raise Unauthenticated("not_signed_in", "Sign in first.")
        return self.viewer

    @property
    def site(self) -> Site:
        return site_of(self.request)

    @property
    def back(self) -> str:
        return self.next_or("/")

    def next_or(self, fallback: str) -> str:
        """Where the link or form asked to go afterwards, if that is on this site."""
        wanted = self.request.POST.get("next") or self.request.GET.get("next", "")
        on_site = wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
        return wanted if on_site else fallback

    def sent(self, name: str) -> str:
        """A value that a button carries."""
        value = self.request.POST.get(name, "")
        if "\0" in value or len(value) > 2000:
            raise _unreadable()
        return value

    def sent_numbers(self, name: str) -> list[int]:
        """Those that a button carries, with commas between."""
        texts = [each for each in self.sent(name).split(",") if each]
        if not all(map(_is_number, texts)):
            raise _unreadable()
        return [int(each) for each in texts]

    def sent_number(self, name: str) -> int:
        if len(numbers := self.sent_numbers(name)) != 1:
            raise _unreadable()
        return numbers[0]

    def number(self, name: str, default: int = 0) -> int:
        text = self.request.GET.get(name, "")
        return int(text) if _is_number(text) else default

    def page_of(self, listing: Listing[T], size: int) -> Page[T]:
        """The part that the address asks for, with a link to the next."""
        return page_of(self.request, Paged(page_size=size, cursor=self.number("cursor")), listing)

    def first_of(self, rows: QuerySet[M] | Sequence[M], most: int, name: str) -> Shortened[M]:
        """The start of a list on a page of several, or the whole of it if the address asks for `all` of this name."""
        if self.wants_all(name):
            return Shortened(list(rows), None)
        found = list(rows[: most + 1])
        return Shortened(found[:most], f"?all={name}" if len(found) > most else None)

    def wants_all(self, name: str) -> bool:
        return self.request.GET.get("all") == name

    def confirms(self, *previewed: object) -> tuple[str, bool]:
        """What a preview's button should carry, and whether this post did. Any edit since makes it a preview again."""
        digest = digest_of(repr(previewed))
        self._preview_outdated = self.sent("confirm") not in ("", digest)
        return digest, self.sent("confirm") == digest

    def zone_in(self, league: League) -> ZoneInfo:
        """The reader's own, or else the league's."""
        return zone_of(self.viewer.player, league) if self.viewer else league.zone

    def render(self, template: str, *, status: int = 200, **context: Any) -> HttpResponse:
        get_token(self.request)  # The outbox can send from any page, and needs the cookie.
        common: dict[str, Any] = {
            "me": self.viewer and self.viewer.player,
            "following": self.following,
            "once": self.once,
            "preview_outdated": self._preview_outdated,
            "unread": self.viewer and cache(partial(unread_count, self.viewer.player)),
            "request": self.request,
        }
        if self.refreshing:
            common["messages"] = ()  # They are for the next page that someone really opens.
        league = context.get("league")
        zone = self.zone_in(league) if league else home_zone(self.viewer.player) if self.viewer else None
        with timezone.override(zone):
            return render(self.request, f"web/{template}", common | context, status=status)

    def show_secret(self, secret: str | None, *, title: str, intro: str, back: str, scan: bool = False) -> HttpResponse:
        """For what has just been made and is shown only once. The same post again makes no second one."""
        self.showed_secret = True
        return self.render("secret.html", secret=secret, title=title, intro=intro, back=back, scan=scan)

    def unless_unchanged(self, state: str, answer: Callable[[], HttpResponse]) -> HttpResponse:
        """For what is the same for everyone, and not live: 304 without drawing it, if the browser has this state."""
        etag = f'"{digest_of(f"{RELEASE} {state}")[:20]}"'
        response = get_conditional_response(self.request, etag=etag) or answer()
        response["ETag"] = etag
        return response

    def file(self, download: Download) -> HttpResponse:
        return attachment(download)

    def done(self, message: str, to: str | None = None, *args: Any) -> HttpResponse:
        """Go to a named page, or back to where the form was, and say what happened."""
        if message:
            messages.success(self.request, message)
        return redirect(to, *args) if to else redirect(self.back)


def with_policy(response: HttpResponse) -> HttpResponse:
    response["Content-Security-Policy"] = POLICY
    return response


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 15


def _unreadable() -> BadInput:
    return BadInput("malformed", "The form could not be read. Load the page again.")
