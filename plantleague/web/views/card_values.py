"""Typing in a card's values, from the card."""

from django.http import HttpResponse

from collection.editions import cards_with_blanks, edition_named
from common.csv_output import csv_text
from common.refusals import NotFound
from plantleague.api.routes.editions import ValuesFile, fill_edition, read_edition
from plantleague.permissions import is_edition_keeper, require_edition_keeper
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.cards import CardValuesForm
from plantleague.web.pages import page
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
        fill_edition(visit.call, slug, ValuesFile(csv_text(list(cells), [list(cells.values())]).encode()))
        said = f"Card {number} is saved. Logs that waited for it are being checked."
        if visit.next_or(""):
            return visit.done(said)
        following = [each for each in cards_with_blanks(edition_named(slug)) if each > number]
        return (
            visit.done(said, "card_values", slug, following[0]) if following else visit.done(said, "edition_home", slug)
        )

    intro = "Copy them from the printed card. Once a match has used a value, it cannot change."
    return form_page(visit, form, submit, title=f"Values of card {number}", intro=intro)


@page("editions/<slug:slug>/")
def edition_home(visit: Visit, slug: str) -> HttpResponse:
    edition = edition_named(slug)
    if edition.card_set is None:
        raise NotFound("not_collectible", "This edition's cards are listed only in the API.")
    return visit.render(
        "edition/edition.html",
        edition=read_edition(visit.call, slug),
        keeper=is_edition_keeper(visit.call.actor, edition),
    )
