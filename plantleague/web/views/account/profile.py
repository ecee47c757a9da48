"""A player's own account."""

from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpResponse

from plantleague.handlers.account import accounts
from plantleague.handlers.account.mail import read_mail
from plantleague.handlers.dated.arranging import read_own_calendar
from plantleague.handlers.inputs import shaped
from plantleague.http.known_browsers import browser_remember
from plantleague.web.contexts.hand_overs import own_hand_overs
from plantleague.web.forms.account import AvailabilityForm, ClosingForm, PasswordForm, ProfileForm
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.marks import Seen
from plantleague.web.pages import page
from plantleague.web.visits import Visit


@page("account/", form=True)
def account(visit: Visit) -> HttpResponse:
    def submit(data: Data) -> HttpResponse:
        seen.require_nothing_lost(data)
        accounts.change_account(visit.actor, shaped(accounts.OwnProfile, **data))
        return visit.done("Saved.", "account")

    me = visit.actor.player
    form = bound(visit, ProfileForm, initial={"name": me.name, "nickname": me.nickname})
    seen = Seen(visit, form)
    return form_page(
        visit,
        form,
        submit,
        "account/account.html",
        seen=seen,
        mail=read_mail(visit.actor),
        calendar=read_own_calendar(visit.actor, visit.site).calendar,
    )


@page("account/availability/", form=True)
def account_availability(visit: Visit) -> HttpResponse:
    def submit(data: Data) -> HttpResponse:
        seen.require_nothing_lost(data)
        accounts.change_account(visit.actor, shaped(accounts.OwnProfile, **data))
        return visit.done("Saved.") if visit.next_or("") else visit.done("Saved.", "account")

    me = visit.actor.player
    form = bound(visit, AvailabilityForm, initial={"time_zone": me.time_zone, "contact": me.contact})
    seen = Seen(visit, form)
    return form_page(visit, form, submit, seen=seen, title="Your time zone and contact line")


@page("account/password/", checks_password=True)
def account_password(visit: Visit) -> HttpResponse:
    def submit(data: Data) -> HttpResponse:
        user = accounts.change_password(visit.actor, shaped(accounts.NewPassword, **data))
        update_session_auth_hash(visit.request, user)
        browser_remember(visit.request, user)
        return visit.done("Your password is changed.", "account")

    return form_page(visit, bound(visit, PasswordForm), submit, title="Change your password")


@page("account/my-data.json")
def account_export(visit: Visit) -> HttpResponse:
    return visit.file(accounts.export_account(visit.actor))


@page("account/close/", checks_password=True)
def account_close(visit: Visit) -> HttpResponse:
    def submit(data: Data) -> HttpResponse:
        accounts.close_account(visit.actor, shaped(accounts.Closure, **data))
        logout(visit.request)
        return visit.done("Your account is closed.", "home")

    intro = (
        "This cannot be undone. You leave your leagues, and your name, nickname, contact line, notes, cards and lists "
        "are erased. Your results stay, since they are your opponents' too, and your username stays in their logs."
    )
    form = bound(visit, ClosingForm)
    return form_page(
        visit,
        form,
        submit,
        "account/close.html",
        title="Close your account",
        intro=intro,
        submit_label="Close it for good",
        hand_over=own_hand_overs(visit),
    )
