"""A season's divisions, and drawing them."""

import msgspec
from django.http import HttpResponse
from django.utils import timezone

from leagues.models import Event
from plantleague.access.permissions import require_organiser, require_staff
from plantleague.handlers.dated import divisions
from plantleague.handlers.dated.divisions import DivisionSettings, Drawing
from plantleague.handlers.event import entries
from plantleague.handlers.inputs import shaped
from plantleague.read_models.dated.divisions import Draw, last_season_for
from plantleague.read_models.queries import Seeding, candidates_of, ladder_of, require_unstarted, settings_offered
from plantleague.read_models.shapes import moment
from plantleague.web.contexts.dated.divisions import divisions_context, divisions_followed
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.league.divisions import LEFT_OUT, PLACE, DivisionsForm, DrawForm
from plantleague.web.forms.marks import Seen
from plantleague.web.live import live
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit
from plantleague.web.wording.divisions import MOVES


@page("leagues/<slug:slug>/divisions/", is_open=True)
@live(divisions_followed)
def league_divisions(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug)
    return viewing.render("divisions/divisions.html", **divisions_context(viewing))


@page("leagues/<slug:slug>/divisions/draw/", form=True)
def draw_divisions(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)
    league, ladder = viewing.league, ladder_of(viewing.league)
    require_unstarted(ladder)
    last = last_season_for(visit.actor, league)
    follows = bool(last and ladder_of(last))
    keeps_places = ladder and not (follows and visit.request.GET.get("seeding") == Seeding.LAST_SEASON)
    first = divisions.propose_divisions(visit.actor, slug, Drawing(seeding=Seeding.HAND if keeps_places else None))
    form = bound(
        visit,
        DrawForm,
        event=Event(league=league, **settings_offered(league, last)),
        promoted=first.promoted,
        seeding=first.seeding.value,
        divisions=len(first.divisions),
        follows=follows,
    )
    context: Data = viewing.context | {
        "submit_label": "Preview",
        "confirm_label": "Draw these divisions",
        "preview_with": "web/divisions/preview.html",
        "typed": form.moves_typed(),
        "field_prefix": PLACE,
        "left_out": LEFT_OUT,
        "moves": MOVES,
    }

    def show(draw: Draw) -> bool:
        digest, confirmed = visit.confirms(draw.basis)
        context.update(draw=draw, confirm=digest)
        return confirmed

    def submit(data: Data) -> HttpResponse:
        body = shaped(Drawing, **form.changes(), placed=form.placed(candidates_of(league)[0]))
        context["typed"] = {player: str(tier or LEFT_OUT) for player, tier in body.placed.items()}
        draw = divisions.propose_divisions(visit.actor, slug, body)
        confirmed = show(draw)
        divisions.draw_divisions(
            visit.actor, slug, msgspec.structs.replace(body, basis=draw.basis, dry_run=not confirmed)
        )
        if confirmed:
            return visit.done("The divisions are drawn, and their players are told.", "league_divisions", slug)
        if body.auto_rounds and body.starts_at:
            context["opens_at_once"] = moment(body.starts_at, league.zone) <= timezone.now()
        return visit.render("divisions/draw.html", form=form, **context)

    if not visit.posted:
        show(first)
    return form_page(visit, form, submit, "divisions/draw.html", context=context)


@page("leagues/<slug:slug>/divisions/settings/", form=True)
def division_settings(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_organiser)
    ladder = ladder_of(viewing.league)
    if not ladder:
        return visit.done("", "league_divisions", slug)
    shown = next((rung for rung in ladder if rung.event.status != Event.Status.CLOSED), ladder[0])
    form = bound(visit, DivisionsForm, event=shown.event, promoted=shown.division.promoted)
    seen = Seen(visit, form)

    def submit(data: Data) -> HttpResponse:
        seen.require_nothing_lost(data)
        # Only what was changed, so that a division keeps what was set for it alone.
        changed = {*form.changed_data, "scoring", *(["banned"] if "banned_kinds" in form.changed_data else [])}
        changes = {name: value for name, value in form.changes().items() if name in changed}
        divisions.change_divisions(visit.actor, slug, shaped(DivisionSettings, **changes))
        return visit.done("Saved. A round that has opened keeps its deadline and terms.", "league_divisions", slug)

    intro = "What you change here changes in every division that is not closed."
    context = viewing.context | {"title": "Dates and settings of the divisions", "intro": intro, "seen": seen}
    return form_page(visit, form, submit, context=context)


@button("events/<id:id>/place/")
def division_place(visit: Visit, id: int) -> str:
    viewing, player = Viewing.event_at(visit, id, require_staff), visit.sent("player")
    entries.admit_players(visit.actor, id, shaped(entries.Admitting, players=[player]))
    return f"{viewing.names.get(player, player)} is in {viewing.event.name}."
