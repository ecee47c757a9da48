"""What to know before sitting down."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils import timezone

from engine.house_rules import NO_POWERS
from engine.wording import listed
from plantleague.web.contexts.play.deeds import Link
from plantleague.web.contexts.play.speaking import Speaker
from plantleague.web.contexts.seats import AtMatch, wager_offerers
from plantleague.web.wording.arranging import day_and_time
from plantleague.web.wording.house_rules import NO_POWERS_TOLD, bans_told
from plantleague.web.wording.live_play import time_told


def terms_of(speaker: Speaker, at: AtMatch) -> Iterator[str]:
    state = speaker.state
    if not state.you:
        return
    if not state.league:
        yield "A friendly, which counts in no league."
    if state.mode == "easy":
        yield "The easy game: the categories come in printed order, and there are no Actions."
    if state.mode == NO_POWERS:
        yield NO_POWERS_TOLD
    yield from bans_told(at.case.match.banned, at.case.match.edition)
    yield from filter(None, at.case.match.house_rules.splitlines())
    if state.best_of > 1:
        yield f"Best of {state.best_of} rounds."
    yield f"Each move may take {time_told(state.move_seconds)}." if state.move_seconds else "Moves are not timed."
    if state.stands_in:
        late = "runs out of time" if state.move_seconds else "makes no move for a day"
        yield f"If someone {late}, the others can have a stand-in play that seat until its player returns."
    if len(state.seats) > 2 and not at.case.match.accepted:
        yield "If someone never accepts, call it off on the match's page. Those who sat down can play without them."
    if speaker.stakes:
        yield f"The winner takes the loser's card: {listed(list(speaker.stakes.values()), 'or')}."
    elif offerers := wager_offerers(at.case):
        yield f"A wager is offered by {speaker.all_of(offerers)}, but not agreed. The offer ends when play starts."
    elif at.may_wager:
        yield "Nothing is staked. Wagering closes when play starts."
    if at.case.match.dated:
        yield _lateness(at)
    yield "Play starts once everyone has sat down. After that, no one player can call it off."


def wager_link_of(speaker: Speaker, at: AtMatch) -> Link | None:
    if not (speaker.state.you and at.may_wager):
        return None
    if wager_offerers(at.case):
        return Link(f"{reverse('match_home', args=[at.id])}#wager", "See the offer")
    return Link(reverse("wager_offer", args=[at.id]), "Offer a wager")


def _lateness(at: AtMatch) -> str:
    if (meets_at := at.detail.meets_at) is None:
        return "No time is agreed for this match, so nobody can be claimed as a no-show."
    when = day_and_time(meets_at, timezone.get_current_timezone())
    return f"You agreed on {when}. Nobody counts as late before that."
