"""The notices of arranging a match, in words. None holds a note, since mail would carry it off the site."""

from collections.abc import Callable, Iterable, Mapping

from plantleague.read_models.inbox.phrases import actor_of, local_time, your_match
from plantleague.read_models.inbox.setting import Setting


def _times(about: Setting) -> str:
    """Each has a comma of its own."""
    return " or ".join(local_time(about, time) for time in about.facts["times"])


def _place(about: Setting) -> str:
    return f"at {place}" if (place := about.facts["place"]) else "online"


def _with_note(about: Setting) -> str:
    return "They added a note." if about.facts.get("noted") else ""


def _proposed(about: Setting) -> Iterable[str]:
    doing = "moving" if about.facts["moves"] else "playing"
    when = "to" if about.facts["moves"] else "on"
    yield f"{actor_of(about)} proposed {doing} {your_match(about)} {when} {_times(about)}, {_place(about)}."
    yield _with_note(about)


def _accepted(about: Setting) -> Iterable[str]:
    if times := _times(about):
        yield f"{actor_of(about)} can play {your_match(about)} on {times}."
    else:
        yield f"{actor_of(about)} took back their answer to the times proposed for {your_match(about)}."
    yield _with_note(about)


def _agreed(about: Setting) -> Iterable[str]:
    when = local_time(about, about.facts["meets_at"])
    yield f"{actor_of(about)} accepted, so {your_match(about)} was agreed for {when}, {_place(about)}."
    yield _with_note(about)


def _declined(about: Setting) -> Iterable[str]:
    deed = "took back their proposal" if about.facts["own"] else "turned down the times proposed"
    yield f"{actor_of(about)} {deed} for {your_match(about)}."
    yield _with_note(about)


def _cancelled(about: Setting) -> Iterable[str]:
    when = local_time(about, about.facts["meets_at"])
    yield f"{actor_of(about)} cancelled {when}, the time agreed for {your_match(about)}."
    yield _with_note(about)


def _noted(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} wrote a note about {your_match(about)}."


ARRANGING_WORDS: Mapping[str, Callable[[Setting], Iterable[str]]] = {
    "arrangement.proposed": _proposed,
    "arrangement.accepted": _accepted,
    "arrangement.agreed": _agreed,
    "arrangement.declined": _declined,
    "arrangement.cancelled": _cancelled,
    "arrangement.noted": _noted,
}
