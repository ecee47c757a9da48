"""The notices of a live table, in words."""

from collections.abc import Callable, Iterable, Mapping

from engine.wording import listed
from matches.models import Match
from plantleague.read_models.inbox.phrases import (
    actor_of,
    is_reader,
    local_time,
    opponents_of,
    reason_of,
    seat_names,
    your_match,
)
from plantleague.read_models.inbox.setting import Setting


def _is_open(about: Setting) -> bool:
    """Whether its table can still be sat down or moved at."""
    match = about.match
    return match is not None and match.status in Match.UNSETTLED and match.live_finished_at is None


def _is_claimed_against(about: Setting) -> bool:
    return any(is_reader(about, seat) for seat in about.facts["against"])


def _sat_down(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} has sat down to play {your_match(about)} live."
    if about.match and about.match.live_at is None and _is_open(about) and not about.has_sat_down:
        yield "Play starts when everyone has."


def _started(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} has sat down, and {your_match(about)} has started."


def _your_move(about: Setting) -> Iterable[str]:
    if not _is_open(about):
        yield f"It was your move against {opponents_of(about)}. That game is over."
        return
    yield f"It is your move against {opponents_of(about)}."
    if due_at := about.facts.get("due_at"):
        yield f"Make it by {local_time(about, due_at)}."


def _conceded(about: Setting) -> Iterable[str]:
    player = about.facts["player"]
    if about.seated[player] == about.actor:
        yield f"{actor_of(about)} conceded {your_match(about)}."
    else:
        who = "you" if is_reader(about, player) else seat_names(about)[player]
        yield f"{actor_of(about)} gave {who} a forfeit in {your_match(about)}, which counts as a concession."
    if _is_open(about):
        yield "The others play on."
    yield reason_of(about)


def _stood_in(about: Setting) -> Iterable[str]:
    against = about.facts["against"]
    who = listed(["you" if is_reader(about, seat) else seat_names(about)[seat] for seat in against])
    yield f"{actor_of(about)} called a stand-in for {who} in {your_match(about)}, as the time for a move ran out."
    if _is_claimed_against(about) and _is_open(about):
        yield "It makes the plainest moves until you are back at the table."


def _returned(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} came back to {your_match(about)}, and took over from the stand-in."


def _time_asked(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} asked to end {your_match(about)} after the round in play."
    if _is_open(about):
        standing = "It ends that way only if everyone at the table asks."
        yield standing if about.actor_asks_time else "That request no longer stands."


def _time_called(about: Setting) -> Iterable[str]:
    cause = {
        "agreement": "as everyone who was at the table asked",
        "round_clock": "since the round's clock ran out",
        "staff": f"by {actor_of(about)}",
    }[about.facts["cause"]]
    yield f"Time was called on your match against {opponents_of(about)}, {cause}. No new round starts."


def _claimed(about: Setting) -> Iterable[str]:
    mine, no_show = _is_claimed_against(about), about.facts["no_show"]
    who = "you" if mine else listed([seat_names(about)[seat] for seat in about.facts["against"]])
    fault = "did not sit down" if no_show else "ran out of time"
    yield f"{actor_of(about)} claims {your_match(about)}, since {who} {fault}."
    if not (_is_open(about) and about.is_claimed):
        return
    stands_at = about.facts.get("stands_at")
    outcome = f"stands on {local_time(about, stands_at)}" if stands_at else "is for the league's staff to rule on"
    yield f"The claim {outcome}."
    if mine:
        yield "It ends if you sit down first." if no_show else "It ends if you move first."


def _claim_ended(about: Setting) -> Iterable[str]:
    back = listed([seat_names(about)[seat] for seat in about.facts["players"]])
    yield f"{back} came back, so the claim on {your_match(about)} has ended."


def _claim_refused(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} refused the claim on {your_match(about)}, and the clocks started afresh."
    yield reason_of(about)


def _claim_upheld(about: Setting) -> Iterable[str]:
    who = "you" if _is_claimed_against(about) else seat_names(about)[about.facts["against"][0]]
    yield f"The claim on your match against {opponents_of(about)} stands: {who} ran out of time."
    yield reason_of(about)


def _level(about: Setting) -> Iterable[str]:
    yield f"Your match against {opponents_of(about)} ended level, and the bracket needs a winner."
    if about.match and about.match.status in Match.UNSETTLED:
        yield "The league's staff will rule on it."


def _backed_up(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} took a backup during {your_match(about)}. A backup holds the face-down cards."


def _seals_differ(about: Setting) -> Iterable[str]:
    yield f"A report of your match against {opponents_of(about)} contradicts what was played at its live table."
    if about.match and about.match.status == Match.Status.DISPUTED:
        yield "The match is disputed."


LIVE_WORDS: Mapping[str, Callable[[Setting], Iterable[str]]] = {
    "live.sat_down": _sat_down,
    "live.started": _started,
    "live.your_move": _your_move,
    "live.conceded": _conceded,
    "live.stood_in": _stood_in,
    "live.returned": _returned,
    "live.time_asked": _time_asked,
    "live.time_called": _time_called,
    "live.claimed": _claimed,
    "live.claim_ended": _claim_ended,
    "live.claim_refused": _claim_refused,
    "live.claim_upheld": _claim_upheld,
    "live.level": _level,
    "live.backed_up": _backed_up,
    "seals.differ": _seals_differ,
}
