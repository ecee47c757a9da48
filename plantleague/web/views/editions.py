"""Editions: loading one, typing in its values, and correcting it."""

from django.http import HttpResponse

from collection.editions import cards_with_blanks, edition_named
from collection.models import Edition
from common.csv_output import csv_text
from common.refusals import NotFound
from engine.games import GAMES
from engine.wording import counted
from leagues.models import League, Member
from plantleague.api.inputs import shaped
from plantleague.api.routes import editions as api
from plantleague.api.routes.leagues import LeagueChanges, change_league
from plantleague.permissions import is_edition_keeper, require_edition_keeper, require_edition_user
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.cards import CardValuesForm
from plantleague.web.forms.editions import CorrectionForm, NewEditionForm, ValuesForm
from plantleague.web.forms.files import FileOrText
from plantleague.web.pages import button, page
from plantleague.web.viewing import ALL
from plantleague.web.visits import Visit


@page("editions/<slug:slug>/cards/<slug:number>/", form=True)
def card_values(visit: Visit, slug: str, number: str) -> HttpResponse:
    edition = edition_named(slug)
    require_edition_keeper(visit.call.actor, edition)
    card = next((card for card in edition.data["cards"] if card.get("number") == number), None)
    if card is None:
        raise NotFound("unknown_card", f"This edition has no card {number}.")
    form = bound(visit, CardValuesForm, card=card)

    def submit(data: Data) -> HttpResponse:
        cells = {"number": number, **form.cells()}
        api.fill_edition(visit.call, slug, api.ValuesFile(csv_text(list(cells), [list(cells.values())]).encode()))
        said = f"Card {number} is saved. Logs that waited for it are being checked."
        if visit.next_or(""):
            return visit.done(said)
        following = [each for each in cards_with_blanks(edition_named(slug)) if each > number]
        return (
            visit.done(said, "card_values", slug, following[0]) if following else visit.done(said, "edition_home", slug)
        )

    intro = "Copy them from the printed card. Once a match has used a value, it cannot change."
    return form_page(visit, form, submit, title=f"Values of card {number}", intro=intro)


@page("editions/")
def editions_home(visit: Visit) -> HttpResponse:
    return visit.render("edition/editions.html", editions=api.list_editions(visit.call, ALL).results)


@page("editions/<slug:slug>/")
def edition_home(visit: Visit, slug: str) -> HttpResponse:
    edition, shown = edition_named(slug), api.read_edition(visit.call, slug)
    organised = visit.call.player.memberships.filter(role__in=Member.ORGANISING).values("league")
    movable = League.objects.filter(
        pk__in=organised, game=edition.game, scope__card_set=edition.card_set_id, closed=False
    )
    return visit.render(
        "edition/edition.html",
        edition=shown,
        drawing=f"web/games/{edition.game}/face.html",
        keeper=shown.card_set and is_edition_keeper(visit.call.actor, edition),
        leagues=movable.exclude(edition=edition).select_related("edition").defer("edition__data"),
    )


@page("new-edition/", form=True)
def edition_new(visit: Visit) -> HttpResponse:
    form = bound(visit, NewEditionForm)
    form.fields["game"].choices = {name: game.title for name, game in GAMES.items()}  # type: ignore[attr-defined]

    def submit(data: Data) -> HttpResponse:
        body = shaped(api.EditionFile, slug=data["name"], game=data["game"], file=form.content())
        return visit.done("The edition is loaded.", "edition_home", api.load_edition(visit.call, body).slug)

    return form_page(visit, form, submit, title="Load an edition", submit_label="Load it")


@page("editions/<slug:slug>/values/", form=True)
def edition_values(visit: Visit, slug: str) -> HttpResponse:
    edition = edition_named(slug)
    require_edition_keeper(visit.call.actor, edition)
    form = bound(visit, ValuesForm, initial={"typed": _header(edition)})

    def submit(data: Data) -> HttpResponse:
        filled = api.fill_edition(visit.call, slug, api.ValuesFile(_content(form, edition)))
        return visit.done(
            f"Saved: {counted(len(filled.changed), 'card')}. Still missing: {len(filled.blank)}.", "edition_home", slug
        )

    return form_page(visit, form, submit, title="Add several cards' values")


@page("editions/<slug:slug>/correct/", form=True)
def edition_correct(visit: Visit, slug: str) -> HttpResponse:
    edition = edition_named(slug)
    require_edition_user(visit.call.actor, edition)
    form = bound(visit, CorrectionForm, initial={"typed": _header(edition)})
    intro = "This makes a new edition. Played matches keep the old one, and collections carry over."
    context: Data = {"title": f"Correct {edition.data['title']}", "intro": intro, "submit_label": "Preview"}

    def submit(data: Data) -> HttpResponse:
        content = _content(form, edition)
        digest, confirmed = visit.confirms(content)
        body = shaped(api.CorrectionFile, slug=data["name"], file=content, dry_run=not confirmed)
        done = api.correct_edition(visit.call, slug, body)
        if done.dry_run:
            shown: Data = {"differences": done.differences, "preview_with": "web/edition/differences.html"}
            return visit.render("form.html", form=form, confirm=digest, **shown, **context)
        return visit.done("The corrected edition is made. Now move your league to it.", "edition_home", done.slug)

    return form_page(visit, form, submit, **context)


@button("editions/<slug:slug>/leagues/<slug:league>/")
def edition_adopt(visit: Visit, slug: str, league: str) -> str:
    moved = change_league(visit.call, league, shaped(LeagueChanges, edition=slug))
    return f"{moved.name} plays this edition from its next match on."


def _header(edition: Edition) -> str:
    return ",".join(column for column in GAMES[edition.game].edition_columns if column != "kind")


def _content(form: FileOrText, edition: Edition) -> bytes:
    if form.cleaned_data["typed"] == _header(edition):  # It was only there to start from.
        form.cleaned_data["typed"] = ""
    return form.content()
