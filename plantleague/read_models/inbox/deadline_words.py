"""The notices of dated rounds, in words. Their matches have no table numbers."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime

from django.utils import timezone

from engine.wording import counted, listed
from matches.models import Match
from plantleague.read_models.inbox.phrases import (
    actor_of,
    event_of,
    local_time,
    opponents_of,
    reason_of,
    round_of,
    seat_names,
)
from plantleague.read_models.inbox.setting import Setting

_HOLD_UPS = {
    "tables_open": "Earlier matches still have no result.",
    "too_few_players": "It has too few players.",
    "league_closed": "The league is closed.",
    "bracket_ruling_needed": "Its bracket needs a ruling.",
}


def hold_up_told(cause: str) -> str:
    return _HOLD_UPS.get(cause, "Pair it at the desk to see why.")


def paired_with_deadline(about: Setting) -> Iterable[str]:
    yield f"You play {opponents_of(about)} in {round_of(about)}."
    if about.fixture and _is_open(about):
        yield f"Play by {local_time(about, about.fixture.due_at.isoformat())}."


def _is_open(about: Setting) -> bool:
    return about.match is not None and about.match.status == Match.Status.OPEN


def _stands(about: Setting, fact: str) -> bool:
    """Whether the match is still unplayed, and this time is still its own and still to come."""
    told = datetime.fromisoformat(about.facts[fact])
    return _is_open(about) and getattr(about.fixture, fact, None) == told and told > timezone.now()


def _match(about: Setting) -> str:
    return f"match against {opponents_of(about)}"


def _unarranged(about: Setting) -> Iterable[str]:
    if _stands(about, "due_at") and about.fixture and not about.fixture.meets_at:
        yield f"Nothing is arranged yet for your {_match(about)}."
        yield f"Agree a time, and play by {local_time(about, about.facts['due_at'])}."
    else:
        yield f"Nothing had been arranged for your {_match(about)}."


def _starting(about: Setting) -> Iterable[str]:
    where = f"at {place}" if (place := about.facts["place"]) else "online"
    verb = "starts soon:" if _stands(about, "meets_at") else "was set for"
    yield f"Your {_match(about)} {verb} {local_time(about, about.facts['meets_at'])}, {where}."


def _due(about: Setting) -> Iterable[str]:
    stands = _stands(about, "due_at")
    yield f"Your {_match(about)} {'is' if stands else 'was'} due by {local_time(about, about.facts['due_at'])}."
    yield "Play it and report the result, or ask staff for more time." if stands else ""


def _confirm(about: Setting) -> Iterable[str]:
    if about.match and about.match.status == Match.Status.REPORTED and about.match.confirm_by:
        deadline = local_time(about, about.match.confirm_by.isoformat())
        yield f"Confirm or dispute the result of your {_match(about)} by {deadline}, or it stands."
    else:
        yield f"The result of your {_match(about)} was waiting for your answer."


def _moved(about: Setting) -> Iterable[str]:
    yield f"The deadline of your {_match(about)} was moved to {local_time(about, about.facts['due_at'])}."
    by_opponent = about.actor in about.seated.values()
    yield {
        "outage": "That gives back the time for which the site was down.",
        "away": f"{actor_of(about) if by_opponent else 'One of its players'} is away for that round.",
        "back": f"{actor_of(about) if by_opponent else 'Its player'} is no longer away for that round.",
        "calendar": "The event's dates have changed, and later matches may have moved too.",
    }.get(about.facts["cause"], "")
    yield reason_of(about)


def _missed(about: Setting) -> Iterable[str]:
    rule, names = about.facts["rule"], seat_names(about)
    plays = about.reader in about.seated.values()
    match = f"Your {_match(about)}" if plays else f"The match between {listed(list(names.values()))}"
    losers = [seat for seat in about.facts["losers"] if seat in names]
    if rule == "left":
        who = listed([names[seat] for seat in losers]) or "Your opponent"
        yield f"{who} left {event_of(about)}, so you win your match in round {about.facts['round']} by forfeit."
        return
    yield f"{match} was not played by {local_time(about, about.facts['due_at'])}."
    if rule == "staff":
        waits = _is_open(about) and about.fixture and about.fixture.unplayed
        asked = "Staff will decide what happens." if plays else "Extend it, or record a forfeit."
        yield asked if waits else "It has been dealt with."
    elif rule == "lapsed":
        yield "It is void, and counts for nothing."
    elif rule == "draw":
        yield "It counts as a draw, and is not rated."
    elif len(about.facts["losers"]) == len(names):
        yield f"You {'both' if len(names) == 2 else 'all'} lose by forfeit."
    elif any(about.seated[seat] == about.reader for seat in losers):
        yield "You lose by forfeit, since you never answered."
    else:
        yield f"You win by forfeit, since {opponents_of(about)} never answered."


def _opponent_left(about: Setting) -> Iterable[str]:
    names = seat_names(about)
    who = listed([names[seat] for seat in about.facts["left"] if seat in names]) or "Your opponent"
    yield f"{who} left {event_of(about)}."
    if _is_open(about):
        yield f"Your match in round {about.facts['round']} is still open. Its page says what happens next."


def _no_show_dropped(about: Setting) -> Iterable[str]:
    username, missed = about.facts["player"], counted(about.facts["no_shows"], "time")
    who = "You were" if username == about.reader.username else f"{about.names.get(username, 'A player')} was"
    yield f"{who} dropped from {event_of(about)}, after forfeiting {missed} by not playing."


def _held_up(about: Setting) -> Iterable[str]:
    yield f"The service could not open {round_of(about)}."
    if about.event and about.event.held_up:
        yield hold_up_told(about.facts["cause"])
    else:
        yield "It has been dealt with."


def _redated(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} changed the dates of {about.event.name if about.event else 'an event'}."
    if opens_at := about.facts["opens_at"]:
        yield f"Its next round opens on {local_time(about, opens_at)}."


DEADLINE_WORDS: Mapping[str, Callable[[Setting], Iterable[str]]] = {
    "round.held_up": _held_up,
    "event.redated": _redated,
    "reminder.unarranged": _unarranged,
    "reminder.starting": _starting,
    "reminder.due": _due,
    "reminder.confirm": _confirm,
    "deadline.moved": _moved,
    "deadline.missed": _missed,
    "opponent.left": _opponent_left,
    "absence.declared": lambda about: [f"{actor_of(about)} marked you as away for {round_of(about)}."],
    "absence.withdrawn": lambda about: [f"{actor_of(about)} marked you as no longer away for {round_of(about)}."],
    "no_show.dropped": _no_show_dropped,
}
