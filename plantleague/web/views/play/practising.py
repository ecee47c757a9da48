"""A practice game's table, and its review."""

import msgspec
from django.http import HttpResponse
from django.shortcuts import redirect

from engine.games import GAMES, REVIEWERS
from plantleague.handlers.inputs import shaped
from plantleague.handlers.play import practice
from plantleague.read_models.live.followed import Followed
from plantleague.read_models.play.shapes import TableState
from plantleague.read_models.play.tags import tag_of
from plantleague.read_models.proof.replays import review_of
from plantleague.read_models.queries import edition_cards, edition_in_use
from plantleague.web.contexts.play.stepping import Viewer
from plantleague.web.contexts.play.table import AtTable
from plantleague.web.games import presenter_of
from plantleague.web.live import live
from plantleague.web.pages import button, page
from plantleague.web.views.play.acting import Acts, act_on, table_page
from plantleague.web.visits import Visit

_ACTS: Acts = {
    "concede": practice.concede_practice,
    "take_back": practice.take_back_practice_move,
    "time": practice.call_practice_time,
}


def _the_game(visit: Visit, id: int) -> Followed:
    return Followed(frozenset({f"practice:{id}"}), state=(tag_of(practice.read_practice(visit.actor, id)),))


@page("practice/<id:id>/")
@live(_the_game)
def practice_play(visit: Visit, id: int) -> HttpResponse:
    state = practice.read_practice(visit.actor, id)
    edition = edition_cards(edition_in_use(state.edition))
    return table_page(
        visit, AtTable(state, _names(visit, state), edition, f"{GAMES[state.game].title} practice, {state.level}")
    )


@page("practice/<id:id>/review/")
def practice_review(visit: Visit, id: int) -> HttpResponse:
    state = practice.read_practice(visit.actor, id)
    names, row = _names(visit, state), edition_in_use(state.edition)
    edition = edition_cards(row)
    log = msgspec.convert(practice.export_practice(visit.actor, id), GAMES[state.game].log_type)
    steps = presenter_of(state.game).replay_steps(log, edition, names)
    review = review_of(state.game, log, edition, names) if state.game in REVIEWERS else None
    return visit.render(
        "play/review.html",
        game_id=id,
        title=(" v " if len(names) == 2 else ", ").join(names.values()),
        viewer=Viewer(state.game, steps, visit.number("step", 1), review),
        edition=row.data,
    )


@button("practice/<id:id>/act/", is_open=True)
def practice_act(visit: Visit, id: int) -> HttpResponse:
    return act_on(
        visit, id, admit=lambda actor: practice.read_practice(actor, id), move=practice.make_practice_move, acts=_ACTS
    )


@button("practice/<id:id>/again/")
def practice_again(visit: Visit, id: int) -> HttpResponse:
    last = practice.read_practice(visit.actor, id)
    terms = {name: getattr(last, name) for name in ("game", "edition", "best_of", "mode", "level", "own_cards")}
    started = practice.start_practice(visit.actor, shaped(practice.NewPractice, players=len(last.seats), **terms))
    return redirect("practice_play", started.id)


def _names(visit: Visit, state: TableState) -> dict[str, str]:
    me, computers = visit.actor.player, [seat.player for seat in state.seats if seat.computer]
    called = {name: f"Computer {n}" if len(computers) > 1 else "Computer" for n, name in enumerate(computers, start=1)}
    return {seat.player: called.get(seat.player, me.name or me.username) for seat in state.seats}
