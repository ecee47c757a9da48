"""Bringing cards in, with a preview and an undo."""

import msgspec
from django.http import HttpResponse

from collection.imports import ImportReport
from common.refusals import Refusal
from engine.wording import counted
from plantleague.api.inputs import shaped
from plantleague.api.paging import Paged
from plantleague.api.routes import imports as api
from plantleague.web.collecting import Collecting
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.collections import ImportForm
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit

RECENT_IMPORTS = 5


@page("collections/<str:player>/add/", form=True)
def cards_add(visit: Visit, player: str) -> HttpResponse:
    here, form = Collecting.of(visit, player, own=True), bound(visit, ImportForm, initial={"mode": "add"})
    context = {
        "cards": here.place.edition.data["cards"],
        "imports": api.list_imports(visit.call, player, Paged(page_size=RECENT_IMPORTS)).results,
        "submit_label": "Preview",
        **here.context,
    }

    def submit(data: Data) -> HttpResponse:
        content, answers = form.content(), _answers(visit, data["answers"])
        form.data["answers"] = answers  # type: ignore[index]
        digest, confirmed = visit.confirms(content, data["mode"], answers)
        body = shaped(
            api.CardFile, file=content, league=here.slug, mode=data["mode"], answers=answers, dry_run=not confirmed
        )
        try:
            report = api.import_cards(visit.call, player, body)
        except Refusal as refusal:
            if refusal.code == "one_of_one_taken":
                context["contested"] = refusal.details["number"]
            if refusal.code != "question":
                raise
            return visit.render("collection/add.html", form=form, question=refusal.details["question"], **context)
        if report.dry_run:
            return visit.render("collection/add.html", form=form, report=report, confirm=digest, **context)
        return here.done(f"{_cards_in(report)} changed. You can undo that under Add cards.", "binder")

    return form_page(visit, form, submit, "collection/add.html", context=context)


@button("collections/<str:player>/imports/<id:id>/undo/")
def import_undo(visit: Visit, player: str, id: int) -> str:
    return f"Undone: {_cards_in(api.undo_import(visit.call, player, id))} changed back."


def _cards_in(report: ImportReport) -> str:
    return counted(len({each.number for each in (*report.changes, *report.for_trade)}), "card")


def _answers(visit: Visit, earlier: str) -> str:
    try:
        answers = msgspec.json.decode(earlier or "{}", type=dict[str, str])
    except msgspec.MsgspecError:
        answers = {}
    if visit.sent("answer"):
        answers[visit.sent("question")] = visit.sent("answer")
    return msgspec.json.encode(answers).decode()
