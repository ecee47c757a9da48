"""Folding steps over a first position. It knows nothing of matches, so practice uses it too.

A position is named by a digest of everything that led to it, and cached under that name. So an entry is never out of
date: what another process, a rollback or a restore leaves in the database simply has another name.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import accumulate
from typing import Any, Literal, NamedTuple

import msgspec

from common.digests import digest_of
from engine.faults import Invalid
from engine.games import LIVE_GAMES
from engine.live import AnyLive, Prompt, Setup
from matches.positions.card_values import values_read

POSITIONS_CACHED = 2048

Absence = Literal["away", "conceded"]


class Opening(NamedTuple):
    """All that the first position depends on."""

    setup: str
    """A `Setup` as JSON."""
    card_values: str
    """What `values_keep` gave."""
    at: datetime

    @property
    def digest(self) -> str:
        return digest_of(f"{self.card_values} {self.at.timestamp()} {self.setup}")


class Step(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The last three acts leave the position alone.

    `fresh_clocks` gives everyone their full time again. From `away` until `back`, a stand-in plays the player's seat.
    """

    act: Literal["answer", "take_back", "concede", "time", "fresh_clocks", "away", "back"]
    at: datetime
    player: str = ""
    prompt: str = ""
    kind: str = ""
    choices: tuple[str, ...] = ()
    stand_in: bool = False
    """The answer was given for the player, while they were away."""

    @property
    def text(self) -> str:
        return msgspec.json.encode(self).decode()


class Turn(NamedTuple):
    """A player whom the game waits for. One with no prompt only seems to be waited for, which hides their hand."""

    prompt: Prompt | None
    since: datetime
    retraced: frozenset[str] = frozenset()
    """The kinds of prompt that they have gone back over since their last final answer."""


class Taken(NamedTuple):
    step: Step
    digest: str
    """Of the position that it led to."""


@dataclass(frozen=True, kw_only=True)
class Play:
    """A game as far as it has gone. All of it is secret but what `live.view` and `live.progress` give."""

    live: AnyLive
    setup: Setup
    edition: Any
    position: Any
    digest: str
    taken: tuple[Taken, ...] = ()
    turns: Mapping[str, Turn]
    absences: Mapping[str, Absence]
    """By player, for those who are not making their own moves."""

    @property
    def finished(self) -> bool:
        return self.live.finished(self.position)

    @property
    def time_called(self) -> bool:
        return self.live.progress(self.position, None).time_called

    @property
    def present(self) -> list[str]:
        return [name for name in self.setup.terms.players if name not in self.absences]

    def is_away(self, player: str) -> bool:
        return self.absences.get(player) == "away"

    def has_conceded(self, player: str) -> bool:
        return self.absences.get(player) == "conceded"

    def prompt(self, player: str) -> Prompt | None:
        return self.turns[player].prompt if player in self.turns else None

    def can_take_back(self, player: str) -> bool:
        try:
            self.live.take_back(self.position, player)
        except Invalid:
            return False
        return True

    def taken_back(self, player: str) -> int:
        return sum(step.act == "take_back" and step.player == player for step, _ in self.taken)

    def has_answered(self, player: str, prompt_id: str) -> bool:
        return any((step.act, step.player, step.prompt) == ("answer", player, prompt_id) for step, _ in self.taken)

    def after(self, step: Step) -> "Play":
        """Raises `Invalid` if the engine refuses the step."""
        return _remembered(_fold(self, step, step.text))


_cache: OrderedDict[str, Play] = OrderedDict()
_cache_lock = threading.Lock()


def play_open(opening: Opening) -> Play:
    game, edition = values_read(opening.card_values)
    live, setup = LIVE_GAMES[game], msgspec.json.decode(opening.setup, type=Setup)
    position = live.start(setup, edition)
    play = Play(
        live=live, setup=setup, edition=edition, position=position, digest=opening.digest, turns={}, absences={}
    )
    return replace(play, turns={name: Turn(prompt, opening.at) for name, prompt in _awaited(play).items()})


def play_at(digest: str, stored: Callable[[], tuple[Opening, Sequence[str]]]) -> Play:
    """The position of this name. Only if this process does not know it is `stored` asked, for each step's `text`."""
    return _recalled(digest) or play_of(*stored())


def play_of(opening: Opening, steps: Sequence[str], *, afresh: bool = False) -> Play:
    """Goes on from the latest position that this process knows, unless `afresh`."""
    digests = [] if afresh else list(accumulate(steps, _chained, initial=opening.digest))
    play = next(filter(None, map(_recalled, reversed(digests))), None) or play_open(opening)
    for text in steps[len(play.taken) :]:
        play = _fold(play, msgspec.json.decode(text, type=Step), text)
    return play if afresh else _remembered(play)


def _fold(play: Play, step: Step, text: str) -> Play:
    digest = _chained(play.digest, text)
    moved = replace(play, position=_applied(play, step), digest=digest, taken=(*play.taken, Taken(step, digest)))
    return replace(moved, turns=_turns(moved, step), absences=_absences(play.absences, step))


def _applied(play: Play, step: Step) -> Any:
    match step.act:
        case "answer":
            return play.live.apply(play.position, step.player, step.choices)
        case "take_back":
            return play.live.take_back(play.position, step.player)
        case "concede" | "time":
            return play.live.end(play.position, step.player if step.act == "concede" else None)
        case "fresh_clocks" | "away" | "back":
            return play.position


def _absences(before: Mapping[str, Absence], step: Step) -> Mapping[str, Absence]:
    match step.act:
        case "away":
            return {**before, step.player: "away"}
        case "concede":
            return {**before, step.player: "conceded"}
        case "back":
            return {name: absence for name, absence in before.items() if name != step.player}
    return before


def _awaited(play: Play) -> dict[str, Prompt | None]:
    seeming = play.live.progress(play.position, None).waiting_for
    prompts = {name: play.live.prompt(play.position, name) for name in play.setup.terms.players}
    return {name: prompt for name, prompt in prompts.items() if prompt or name in seeming}


def _turns(moved: Play, step: Step) -> dict[str, Turn]:
    """A clock starts with each new prompt, except that taking a move back and making it again gains no time.

    `moved` has the position after the step, and the turns from before it.
    """
    before, awaited = moved.turns, _awaited(moved)
    asked = {
        name for name, prompt in awaited.items() if prompt and (name not in before or before[name].prompt != prompt)
    }
    turns = {}
    for name, prompt in awaited.items():
        was = before.get(name)
        if was is None or step.act == "fresh_clocks" or (step.act, step.player) == ("back", name):
            turns[name] = Turn(prompt, step.at)
        elif prompt is None:  # Their clock must run as it would for someone who is still choosing.
            turns[name] = Turn(None, step.at if asked else was.since)
        elif name not in asked:
            turns[name] = was
        elif name == step.player and step.act == "take_back":
            retraced = was.retraced | {each.kind for each in (was.prompt, prompt) if each}
            turns[name] = Turn(prompt, was.since, retraced)
        elif was.retraced and asked == {step.player} and moved.can_take_back(name):
            turns[name] = Turn(prompt, was.since if prompt.kind in was.retraced else step.at, was.retraced)
        else:
            turns[name] = Turn(prompt, step.at)
    return turns


def _chained(digest: str, step: str) -> str:
    return digest_of(digest + step)


def _recalled(digest: str) -> Play | None:
    with _cache_lock:
        if digest in _cache:
            _cache.move_to_end(digest)
        return _cache.get(digest)


def _remembered(play: Play) -> Play:
    with _cache_lock:
        _cache[play.digest] = play
        if len(_cache) > POSITIONS_CACHED:
            _cache.popitem(last=False)
    return play
