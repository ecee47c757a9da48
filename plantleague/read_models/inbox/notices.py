"""A player's notices, in the words and names that they may see today."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

import msgspec
from django.urls import reverse
from msgspec import Meta

from accounts.models import Player
from changes.models import Notice
from changes.notices import last_ending
from matches.models import Match
from plantleague.read_models.inbox.setting import Setting, settings_of
from plantleague.read_models.inbox.words import notice_text
from plantleague.read_models.shapes import Id

_LEAGUE_PAGES = {
    "players.invited": "league_join",
    "webhook.stopped": "league_webhooks",
    "divisions.finished": "league_divisions",
    "divisions.outdated": "league_divisions",
}


class NoticeDetail(msgspec.Struct):
    id: Id
    kind: Annotated[str, Meta(description="More kinds may be added.", examples=["match.settled"])]
    at: datetime
    text: Annotated[str, Meta(description="Plain text, which can hold what other users wrote.")]
    link: Annotated[str, Meta(description="The path of the page that it is about.", examples=["/matches/7/"])]
    read: bool


def notice_details(notices: Sequence[Notice]) -> list[NoticeDetail]:
    """Each as its own player sees it, in a fixed number of queries."""
    return [
        NoticeDetail(each.pk, each.kind, each.at, notice_text(about), _link(about), each.read)
        for each, about in zip(notices, settings_of(notices), strict=True)
    ]


def last_match(player: Player) -> NoticeDetail | None:
    """How the latest of their matches to end did so."""
    return notice_details([notice])[0] if (notice := last_ending(player)) else None


def _link(about: Setting) -> str:
    kind, (noun, _, key), me = about.notice.kind, about.notice.subject.partition(":"), about.reader.username
    if about.match:
        at_table = kind.startswith("live.") and about.match.status in Match.UNSETTLED
        return reverse("match_play" if at_table else "match_home", args=[key])
    if noun == "trade" or kind in ("gift.made", "card.received"):
        return reverse("trades_home", args=[me])
    if noun == "claim":
        return reverse("register_home", args=[me])
    if about.league is None:
        return reverse("home")
    if noun == "proposals":
        page = "league_values" if kind == "proposals.waiting" else "values_type"
        return f"{reverse(page, args=[about.league.slug])}?edition={about.facts['edition']}"
    is_news = kind == "announcement.made" and about.is_member
    if about.event:
        return reverse("event_news" if is_news else "event_home", args=[about.event.pk])
    if kind == "cycle.reset":
        return f"{reverse('binder_cycle', args=[me])}?league={about.league.slug}"
    return reverse("league_news" if is_news else _LEAGUE_PAGES.get(kind, "league_home"), args=[about.league.slug])
