"""A league's people, as its staff manage them."""

from functools import partial

from django.http import HttpResponse
from django.urls import reverse

from accounts.players import player_named
from leagues.membership import member_of
from leagues.models import Member
from plantleague.addresses import address
from plantleague.api.inputs import shaped
from plantleague.api.paging import Paged
from plantleague.api.routes import accounts, adjustments, guests, members
from plantleague.api.shapes import Because
from plantleague.permissions import require_organiser, require_staff
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.people import AdjustmentForm, GuestForm, InviteForm, MemberForm, MergeForm
from plantleague.web.forms.results import ReasonForm
from plantleague.web.pages import button, page
from plantleague.web.viewing import ALL, Viewing
from plantleague.web.views.joining import join_link
from plantleague.web.visits import Visit


@page("leagues/<slug:slug>/people/", form=True)
def league_people(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_staff)

    def submit(data: Data) -> HttpResponse:
        guest = guests.add_guest(visit.call, slug, shaped(guests.NewGuest, **data))
        return visit.done(f"{guest.name} is added as a guest.", "league_people", slug)

    found = members.list_members(visit.call, slug, Paged(page_size=200, cursor=visit.number("cursor")))
    return form_page(
        visit,
        bound(visit, GuestForm),
        submit,
        "league/people.html",
        people=sorted(found.results, key=lambda each: each.name.casefold()),
        more=found.next,
        invitations=viewing.league.invitations.select_related("player"),
        link=join_link(visit, viewing.league),
        **viewing.context,
    )


@page("leagues/<slug:slug>/invite/", form=True)
def league_invite(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)

    def submit(data: Data) -> HttpResponse:
        members.invite_player(visit.call, slug, shaped(members.Inviting, **data))
        return visit.done("They will find the invitation on their front page.", "league_people", slug)

    return form_page(
        visit, bound(visit, InviteForm), submit, title="Invite a player", submit_label="Invite", **viewing.context
    )


@page("leagues/<slug:slug>/people/<str:player>/", form=True)
def league_member(visit: Visit, slug: str, player: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_staff)
    member = member_of(viewing.league, player_named(player))
    [shown], who = members.memberships(visit.call, viewing.league, [member]), member.player
    initial = {name: getattr(shown, name) for name in ("role", "borrowed_deck", "fixed_table", "apart_from")}
    others = {username: name for username, name in viewing.names.items() if username != who.username}
    form = bound(visit, MemberForm, names=others, initial=initial | {"name": who.name, "nickname": who.nickname})
    is_owner = viewing.member and viewing.member.role == Member.Role.OWNER
    for name in ["name", "nickname"] * (not who.is_guest) + ["role"] * (who.is_guest or not is_owner):
        del form.fields[name]

    def submit(data: Data) -> HttpResponse:
        if who.is_guest:
            guests.rename_guest(
                visit.call, slug, player, shaped(accounts.Profile, name=data.pop("name"), nickname=data.pop("nickname"))
            )
        members.change_member(visit.call, slug, player, shaped(members.MemberChanges, **data))
        return visit.done("Saved.", "league_people", slug)

    given = [
        each for each in adjustments.list_adjustments(visit.call, slug, ALL).results if each.player == who.username
    ]
    return form_page(visit, form, submit, "league/member.html", person=shown, adjustments=given, **viewing.context)


@button("leagues/<slug:slug>/people/<str:player>/remove/")
def member_remove(visit: Visit, slug: str, player: str) -> HttpResponse:
    members.remove_member(visit.call, slug, player)
    if player == visit.call.player.username:
        return visit.done("You have left the league. Your results stay in it.", "home")
    return visit.done("They have left the league. Their results stay in it.", "league_people", slug)


@button("leagues/<slug:slug>/people/<str:player>/claim-link/")
def member_claim_link(visit: Visit, slug: str, player: str) -> HttpResponse:
    link = address(visit.request, reverse("claim_guest", args=[guests.issue_claim_link(visit.call, slug, player).code]))
    intro = "Let the guest scan this, and nobody else. It moves their results to their own account, and works once."
    return visit.render("secret.html", title="Claim link", intro=intro, secret=link, scan=True, back=visit.back)


@button("players/<str:player>/reset-link/")
def member_reset_link(visit: Visit, player: str) -> HttpResponse:
    link = accounts.issue_reset_link(visit.call, player).link
    intro = f"Let {player} scan this, and nobody else. It sets a new password, and works once, for a day."
    return visit.render(
        "secret.html", title="Password reset link", intro=intro, secret=link, scan=True, back=visit.back
    )


@page("leagues/<slug:slug>/people/<str:player>/merge/", form=True)
def member_merge(visit: Visit, slug: str, player: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)
    guest = member_of(viewing.league, player_named(player)).player.username
    form = bound(visit, MergeForm, names={each: name for each, name in viewing.names.items() if each != guest})
    context = {"title": f"Merge {viewing.names[guest]} into a member", "submit_label": "Preview", **viewing.context}

    def submit(data: Data) -> HttpResponse:
        merge = partial(guests.merge_guest, visit.call, slug, player)
        if visit.sent("confirm") != data["into"]:
            preview = merge(shaped(guests.Merging, **data, dry_run=True))
            summary = f"Matches that move: {preview.matches}. A merge cannot be undone."
            return visit.render(
                "form.html", form=form, changes=preview.changes, summary=summary, confirm=data["into"], **context
            )
        merge(shaped(guests.Merging, **data))
        return visit.done("The two records are now one.", "league_people", slug)

    return form_page(visit, form, submit, **context)


@page("leagues/<slug:slug>/people/<str:player>/penalty/", form=True)
def member_penalty(visit: Visit, slug: str, player: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_staff)
    who, event = member_of(viewing.league, player_named(player)).player, visit.number("event") or None

    def submit(data: Data) -> HttpResponse:
        body = shaped(adjustments.NewAdjustment, **data | {"points": data["points"] or 0}, player=player, event=event)
        adjustments.give_adjustment(visit.call, slug, body)
        return (
            visit.done("It is recorded.", "desk", event)
            if event
            else visit.done("It is recorded.", "league_member", slug, player)
        )

    form, title = bound(visit, AdjustmentForm), f"Penalty or points for {viewing.names[who.username]}"
    if not event:
        form.fields["kind"].choices = {"warning": "Warning", "points": "Points"}  # type: ignore[attr-defined]
    return form_page(visit, form, submit, title=title, submit_label="Record it", **viewing.context)


@page("leagues/<slug:slug>/adjustments/<id:id>/withdraw/", form=True)
def adjustment_withdraw(visit: Visit, slug: str, id: int) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_staff)

    def submit(data: Data) -> HttpResponse:
        withdrawn = adjustments.withdraw_adjustment(visit.call, slug, id, shaped(Because, **data))
        return visit.done("It is withdrawn.", "league_member", slug, withdrawn.player)

    return form_page(
        visit,
        bound(visit, ReasonForm),
        submit,
        title="Withdraw a penalty",
        submit_label="Withdraw it",
        **viewing.context,
    )
