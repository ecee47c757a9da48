"""Agreeing when and where to play."""

from django.http import HttpResponse
from django.shortcuts import redirect

from plantleague.handlers.account import accounts
from plantleague.handlers.dated import arranging
from plantleague.handlers.inputs import shaped
from plantleague.web.contexts.seats import AtMatch
from plantleague.web.forms.arranging import CancellingForm, NoteForm, ProposalForm
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit
from plantleague.web.wording.arranging import ArrangingWords


@page("matches/<id:id>/propose/", form=True)
def match_propose(visit: Visit, id: int) -> HttpResponse:
    at, words = _as_player(visit, id)
    if not (words.may_propose or visit.posted):
        return redirect("match_home", id)
    form = bound(visit, ProposalForm, words=words)

    def submit(_: Data) -> HttpResponse:
        now = arranging.propose_times(visit.actor, id, shaped(arranging.ProposedTimes, **form.proposal()))
        return visit.done("Your proposal is sent." if now.proposal else "The time is agreed.", "match_home", id)

    return form_page(visit, form, submit, "dated/propose.html", title=words.proposing, arranging=words, **at.context)


@button("matches/<id:id>/accept-time/")
def match_accept_time(visit: Visit, id: int) -> str:
    AtMatch.watching(visit, id).case.require_seat(visit.actor)
    body = shaped(arranging.AcceptedTimes, proposal=visit.sent_number("proposal"), times=visit.sent("times").split())
    now = arranging.accept_times(visit.actor, id, body)
    if not now.proposal:
        return "The time is agreed."
    return "Your answer is sent." if body.times else "Your answer is taken back."


@page("matches/<id:id>/cancel-time/", form=True)
def match_cancel_time(visit: Visit, id: int) -> HttpResponse:
    """The agreed time, or the proposal that the address names."""
    (at, words), proposal = _as_player(visit, id), visit.number("proposal") or None

    def submit(data: Data) -> HttpResponse:
        arranging.cancel_arrangement(visit.actor, id, shaped(arranging.Cancellation, proposal=proposal, **data))
        return visit.done("The proposal is off." if proposal else "The time is cancelled.", "match_home", id)

    if proposal:
        own = any(step.id == proposal and step.player == words.reader for step in words.detail.steps)
        title = "Take back your proposal" if own else "Turn down these times"
        intro = f"{words.meeting} That stands." if words.meeting else ""
    else:
        title = "Cancel the agreed time"
        intro = words.meeting or "No time is agreed now."
    intro = f"{intro} The match is still to be played. {words.deadline}." if words.detail.to_play else ""
    seen = words.detail.meets_at
    form = bound(visit, CancellingForm, initial={"meets_at": seen and seen.isoformat()})
    return form_page(visit, form, submit, title=title, intro=intro.strip(), submit_label=title, **at.context)


@page("matches/<id:id>/note/", form=True)
def match_note(visit: Visit, id: int) -> HttpResponse:
    at, _ = _as_player(visit, id)

    def submit(data: Data) -> HttpResponse:
        arranging.send_note(visit.actor, id, shaped(arranging.ArrangingNote, **data))
        return visit.done("Your note is sent.", "match_home", id)

    return form_page(visit, bound(visit, NoteForm), submit, title=at.title, submit_label="Send", **at.context)


@button("account/time-zone/")
def account_time_zone(visit: Visit) -> str:
    account = accounts.change_account(visit.actor, shaped(accounts.OwnProfile, time_zone=visit.sent("time_zone")))
    zone = account.time_zone or "each league's own zone"
    return f"Times are now shown in {zone}."


@button("account/calendar/")
def account_calendar(visit: Visit) -> str:
    had_one = bool(visit.actor.player.calendar_key)
    arranging.replace_own_calendar(visit.actor, visit.site)
    return "Your calendar has a new address. The old one no longer works." if had_one else "Your calendar is ready."


@button("account/calendar/off/")
def account_calendar_off(visit: Visit) -> str:
    arranging.remove_own_calendar(visit.actor)
    return "Your calendar is switched off."


def _as_player(visit: Visit, match_id: int) -> tuple[AtMatch, ArrangingWords]:
    at = AtMatch.watching(visit, match_id)
    at.case.require_seat(visit.actor)
    return at, at.arranging_told(arranging.read_arrangement(visit.actor, match_id))
