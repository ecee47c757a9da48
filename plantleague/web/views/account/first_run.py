"""The first ten minutes: the owner, their league, and the shop's network."""

import secrets
from typing import Any

from django.contrib.auth import login
from django.core.signing import Signer
from django.http import HttpResponse
from django.urls import reverse

from common.refusals import NotFound
from plantleague.access.permissions import is_administrator
from plantleague.handlers.account.first_run import claim_site, note_phone_check, read_phone_check, require_unclaimed
from plantleague.handlers.inputs import shaped
from plantleague.http.addresses import address, network_addresses, reaches_only_this_machine
from plantleague.read_models.shapes import Profile
from plantleague.web.forms.account import SignUpForm
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.league.settings import PRESETS, NewLeagueForm
from plantleague.web.pages import page
from plantleague.web.views.league.setup import edition_choices, founding_of
from plantleague.web.visits import Visit

_CHECKS = Signer(salt="phone-check", algorithm="sha1")


class FirstRunForm(NewLeagueForm, SignUpForm):
    blames = {**NewLeagueForm.blames, **SignUpForm.blames}


@page("setup/<slug:code>/", form=True, is_open=True)
def first_run(visit: Visit, code: str) -> HttpResponse:
    def submit(data: Data) -> HttpResponse:
        user, slug = claim_site(
            visit.site,
            code,
            username=data["username"],
            password=data["password"],
            profile=shaped(Profile, name=data["name"]),
            league=founding_of(data),
        )
        login(visit.request, user)
        first_page = PRESETS[data["style"]].first_page
        return visit.done(
            "Your league is ready." + " Plan its first night." * (first_page == "league_home"), first_page, slug
        )

    require_unclaimed(code)
    form = bound(visit, FirstRunForm, editions=edition_choices(None))
    intro = "Make the owner's account and your first league. Everything can be changed later, except the game."
    return form_page(visit, form, submit, title="Welcome", intro=intro, submit_label="Create my league")


@page("shop/")
def shop_network(visit: Visit) -> HttpResponse:
    # Kept in the session, so that the page can refresh itself and still be asking the same question.
    check: Any = visit.request.session.setdefault("phone_check", secrets.token_hex(4))
    link = address(visit.request, reverse("phone_check", args=[f"{check}-{_CHECKS.signature(check)}"]))
    return visit.render(
        "home/shop.html",
        site=address(visit.request, "/"),
        link=link,
        reached=read_phone_check(check),
        local_only=reaches_only_this_machine(link),
        addresses=network_addresses() if is_administrator(visit.actor.player) else [],
    )


@page("hello/<str:signed>/", is_open=True)
def phone_check(visit: Visit, signed: str) -> HttpResponse:
    check, _, signature = signed.partition("-")
    if not secrets.compare_digest(signature.encode(), _CHECKS.signature(check).encode()):
        raise NotFound("unknown_link", "This code was not made by this server.")
    note_phone_check(check)
    return visit.render("home/hello.html")
