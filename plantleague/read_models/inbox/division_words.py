"""The notices of divisions, in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from engine.tournament.divisions import Move
from leagues.models import Event
from plantleague.read_models.inbox.setting import Setting

_PLACED: Mapping[str, str] = {
    Move.PROMOTED: "You are promoted to {division} in {league}.",
    Move.FILLS_GAP: "A place came free, so you go up to {division} in {league}.",
    Move.STAYS: "You stay in {division} in {league}.",
    Move.REPRIEVED: "A place came free, so you stay in {division} in {league}.",
    Move.RELEGATED: "You go down to {division} in {league}.",
}


def _placed(about: Setting) -> Iterator[str]:
    league = _league(about)
    if about.facts["move"] is None:
        yield f"The divisions of {league} were drawn again, and you are in none of them."
    elif about.event is None:
        yield f"You were drawn into a division of {league}."
    else:
        sentence = _PLACED.get(about.facts["move"], "You are drawn into {division} in {league}.")
        yield sentence.format(division=about.event.name, league=league)
        if about.facts["held"] and not about.is_member and about.event.status == Event.Status.PLANNED:
            yield "Join before it starts to take your place."


def _league(about: Setting) -> str:
    return about.league.name if about.league else "a league"


def _division(about: Setting) -> str:
    return f"{about.event.name if about.event else 'A division'} of {_league(about)}"


def _place_lapsed(about: Setting) -> Iterator[str]:
    yield f"{_division(about)} started before you had joined, so your place in it has gone."


def _finished(about: Setting) -> Iterator[str]:
    yield f"{_division(about)} is over."
    if zone := about.facts["zone"]:
        yield f"You finished in a place for {zone}."


def _all_finished(about: Setting) -> Iterator[str]:
    yield f"Every division of {_league(about)} is over, so its next season can be drawn."


def _outdated(about: Setting) -> Iterator[str]:
    yield f"A result of the last season has changed who belongs in which division of {_league(about)}."


DIVISION_WORDS: Mapping[str, Callable[[Setting], Iterable[str]]] = {
    "division.placed": _placed,
    "division.place_lapsed": _place_lapsed,
    "division.finished": _finished,
    "divisions.finished": _all_finished,
    "divisions.outdated": _outdated,
}
