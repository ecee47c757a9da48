"""Where a join link or a check-in QR code leads."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import Player
from collection.models import Holding
from common.refusals import Forbidden
from leagues.models import Entry, Event, HeldPlace, League, Member
from plantleague.access.permissions import require_league_viewer
from plantleague.handlers.event import entries
from plantleague.handlers.inputs import shaped
from plantleague.handlers.league import members
from plantleague.http.addresses import address
from plantleague.read_models.queries import code_fits, event_numbered, league_named
from plantleague.web.contexts.house_rules import event_rules
from plantleague.web.forms.base import Data, Form, bound, form_page
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit


def join_link(visit: Visit, league: League, event: Event | None = None, *, with_code: bool = True) -> str:
    path = reverse("event_join", args=[event.pk]) if event else reverse("league_join", args=[league.slug])
    by_link = with_code and league.access == League.Access.INVITE_LINK
    return address(visit.request, f"{path}?{urlencode({'code': league.invite_code})}" if by_link else path)


@page("leagues/<slug:slug>/join/", form=True, is_open=True)
def league_join(visit: Visit, slug: str) -> HttpResponse:
    league = league_named(slug)
    code, hindrance = _way_in(visit, league)

    def submit(data: Data) -> HttpResponse:
        joining = shaped(members.Joining, code=code, plays=visit.sent("plays") != "no")
        member, _ = members.join_league(visit.actor, slug, joining)
        return visit.done(f"You {'are in' if member.plays else 'follow'} {league.name}.", "league_home", slug)

    form = bound(visit, Form)
    return form_page(visit, form, submit, "league/join.html", league=league, title=league.name, hindrance=hindrance)


@page("events/<id:id>/join/", form=True, is_open=True)
def event_join(visit: Visit, id: int) -> HttpResponse:
    event = event_numbered(id)
    code, hindrance = _way_in(visit, event.league, event)

    def submit(data: Data) -> HttpResponse:
        here = visit.sent("when") != "later"
        entry = entries.register(visit.actor, id, shaped(entries.Registering, code=code, check_in=here))
        said = "You are checked in." if here and not event.round_days else "You are registered."
        if entry.status == Entry.Status.WAITING:
            said = "You are on the waiting list. Staff let players in from it."
        if not entry.warning or _has_plants(visit.actor.player, event.league):
            return visit.done(f"{said} {entry.warning}".strip(), "home")
        answer, add = visit.done(said, "home"), reverse("cards_add", args=[visit.actor.player.username])
        advice = 'You have no Plants entered yet. <a href="{}?league={}">Add cards</a>, or ask to borrow a deck.'
        messages.warning(visit.request, format_html(advice, add, event.league.slug))
        return answer

    context: Data = {"league": event.league, "event": event, "title": event.name, "hindrance": hindrance}
    if not hindrance:
        context["house_rules"] = event_rules(event, None).now.checked
    return form_page(visit, bound(visit, Form), submit, "league/join.html", context=context)


@button("leagues/<slug:slug>/decline/")
def invitation_decline(visit: Visit, slug: str) -> str:
    members.withdraw_invitation(visit.actor, slug, visit.sent("player") or visit.actor.player.username)
    return "The invitation is gone."


def _has_plants(player: Player, league: League) -> bool:
    card_set = league.scope.card_set
    assert card_set is not None
    return Holding.objects.filter(player=player, card_set=card_set, number__in=card_set.plants, owned__gt=0).exists()


def _way_in(visit: Visit, league: League, event: Event | None = None) -> tuple[str, str]:
    """The link's code, and what would stop this visitor, so that nobody makes an account only to be refused.

    Without a code that fits, the page names only a league that the visitor may know of.
    """
    code, me = visit.request.GET.get("code", "")[:100], visit.viewer.player if visit.viewer else None
    member = league.members.current().filter(player=me).first() if me else None
    known = (member and (member.plays or member.role in Member.STAFF)) or (
        me and league.invitations.filter(player=me).exists()
    )
    if not (known or league.access == League.Access.OPEN or code_fits(league, code)):
        if member:
            return code, "You follow this league. Playing takes an invitation or its invite link. Ask an organiser."
        if code or (me and not league.public):
            raise Forbidden("not_invited", "This link is out of date, or the league takes an invitation.")
        require_league_viewer(visit.viewer, league)
        return code, "Joining takes an invitation or the current invite link. Ask an organiser."
    if league.closed:
        return code, "The season is over, so nobody can join."
    if event and event.status == Event.Status.CLOSED:
        return code, "This event is over."
    if event and hasattr(event, "division") and not _is_drawn(me, event):
        return code, f"{event.name} is for those who were drawn into it. Ask an organiser."
    return code, ""


def _is_drawn(player: Player | None, event: Event) -> bool:
    entered = event.entries.filter(player=player, status=Entry.Status.REGISTERED)
    return entered.exists() or HeldPlace.objects.filter(division__event=event, player=player).exists()
