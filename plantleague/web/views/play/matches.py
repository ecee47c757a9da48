"""A match's live table."""

from django.http import HttpResponse
from django.shortcuts import redirect

from plantleague.handlers.play import rematch, table
from plantleague.read_models.live.followed import Followed, match_followed
from plantleague.read_models.play.tags import tag_of
from plantleague.read_models.queries import case_read
from plantleague.web.contexts.cards.card_values import values_way
from plantleague.web.contexts.play.backstory import backstory_of
from plantleague.web.contexts.play.deeds import before_play, is_late
from plantleague.web.contexts.play.table import AtTable
from plantleague.web.contexts.play.waiting import terms_of, wager_link_of
from plantleague.web.contexts.scorer_setup import scorer_setup
from plantleague.web.contexts.seats import AtMatch, wager_offerers
from plantleague.web.live import live
from plantleague.web.pages import button, page
from plantleague.web.views.play.acting import Acts, act_on, table_page
from plantleague.web.visits import Visit
from plantleague.web.wording.naming import named

_ACTS: Acts = {
    "claim": table.claim_match,
    "concede": table.concede_match,
    "get_up": table.get_up,
    "reset": table.reset_to_play,
    "return": table.sit_down,
    "take_back": table.take_back_move,
    "time": table.ask_for_time,
    "withdraw_time": table.withdraw_time_request,
}


def _the_table(visit: Visit, id: int) -> Followed | None:
    """During play it sleeps through what happens in the rest of the room."""
    state, found = table.watch_table(visit.viewer, id), match_followed(id)
    if found and state.status == "playing":
        found = Followed(frozenset({f"match:{id}"}), checked=found.topics | found.checked)
    return found and found.also(f"table:{id}", state=[tag_of(state), is_late(state)])


@page("matches/<id:id>/play/", is_open=True)
@live(_the_table)
def match_play(visit: Visit, id: int) -> HttpResponse:
    state, at = table.watch_table(visit.viewer, id), AtMatch.watching(visit, id)
    shown = AtTable(state, at.names, at.case.edition, at.place, at.clock, backstory_of(state, at))
    # Only the page's first drawing can bring the scorekeeper, so that must not wait for play to start.
    may_need_scorer = state.you and state.status != "finished" and not visit.refreshing
    return table_page(
        visit,
        shown,
        league=at.league,
        scorer=scorer_setup(at) if may_need_scorer else None,
        obstacle=state.obstacle and named(state.obstacle.message, at.names),
        values_way=values_way(at, state.obstacle),
        terms=terms_of(shown.speaker, at),
        wager_link=wager_link_of(shown.speaker, at),
        in_a_round=at.case.match.paired,
        dated=at.case.match.dated,
        before_play=before_play(shown.speaker),
    )


@button("matches/<id:id>/play/act/", is_open=True)
def match_act(visit: Visit, id: int) -> HttpResponse:
    return act_on(visit, id, admit=lambda actor: case_read(id).require_part(actor), move=table.make_move, acts=_ACTS)


@button("matches/<id:id>/play/sit/")
def match_sit(visit: Visit, id: int) -> HttpResponse:
    return _sit_at(visit, id)


@button("matches/<id:id>/play/rematch/")
def match_rematch(visit: Visit, id: int) -> HttpResponse:
    rematch_id = rematch.ask_rematch(visit.actor, id).id
    # Sitting down could start play, which would end an offer that this player has not seen.
    if wager_offerers(case_read(rematch_id)):
        return redirect("match_play", rematch_id)
    return _sit_at(visit, rematch_id)


def _sit_at(visit: Visit, match_id: int) -> HttpResponse:
    """Where it cannot be sat at, the table's own page says why, and offers the way out."""
    case_read(match_id).require_seat(visit.actor)
    if "sit" in table.read_table(visit.actor, match_id).may:
        table.sit_down(visit.actor, match_id)
    return redirect("match_play", match_id)
