"""Playing a game move by move. A game that can be played so implements `Live` once, beside `Game`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from hmac import digest
from typing import Any, Literal, Protocol, TypeVar

import msgspec

from engine.game import Cards, Difference, Terms
from engine.wording import broken, counted, quote

Level = Literal["easy", "strong"]


class Setup(msgspec.Struct, frozen=True, kw_only=True):
    """All that a game starts from. With the edition and the answers, it gives every later position."""

    terms: Terms
    seed: str
    """Secret: every lot and shuffle is drawn from it."""
    cards: dict[str, Cards] = {}
    """The collections that are checked. A player who is left out has one of each card that is not a 1-of-1."""
    one_of_ones: dict[str, str] = {}
    """The 1-of-1s that are held by players who are left out of `cards`: the holder, by number."""
    first: str | None = None
    """Who starts, where the pairing says. Otherwise it is drawn by lot."""
    must_decide: bool = False
    """In a bracket, time that is called on a level score leaves one more round to play."""


class Prompt(msgspec.Struct, frozen=True, kw_only=True):
    """A choice to make now. Every ordered list of `least` to `most` of the options is a legal answer."""

    id: str
    """Never used again in its game. It says nothing that the player may not know."""
    kind: str
    options: tuple[str, ...]
    """An option is listed as often as it may be chosen."""
    least: int
    most: int


class Progress(msgspec.Struct, frozen=True, kw_only=True):
    """How a game stands, in the words that every game shares. It names no card and no move."""

    score: dict[str, int]
    """What `Outcome.score` will hold, so far."""
    round: int
    """The round in play, from 1, or the last that was played. It is 0 in a set-up that belongs to no round."""
    waiting_for: tuple[str, ...]
    """Whose move it is, as far as the viewer may know: it can name a player who has no prompt, to hide that."""
    time_called: bool
    conceded: tuple[str, ...] = ()
    """In the order in which they did, in a game that can go on without them."""


def check_answer(prompt: Prompt | None, choices: Sequence[str]) -> Prompt:
    """The prompt, if the choices are an answer to it."""
    if prompt is None:
        raise broken("no_prompt", "There is nothing for you to choose now.")
    if not prompt.least <= len(choices) <= prompt.most:
        wanted = prompt.most if prompt.least == prompt.most else f"{prompt.least} to {prompt.most}"
        raise broken("bad_choice", f"Choose {wanted} of the options, not {len(choices):,}.", "choices")
    chosen: Counter[str] = Counter()
    for index, choice in enumerate(choices):
        chosen[choice] += 1
        if chosen[choice] > (offered := prompt.options.count(choice)):
            why = f"can be chosen only {counted(offered, 'time')}" if offered else "is not one of the options"
            raise broken("bad_choice", f"{quote(choice)} {why}.", "choices", index)
    return prompt


def draw_lot(seed: str, occasion: str, count: int) -> int:
    """One of `range(count)`. No lot tells anything of the seed, or of another occasion's lot.

    Stored games are folded again by later releases, so this must never change. `random` makes no such promise.
    """
    return int.from_bytes(digest(seed.encode(), occasion.encode(), "sha256")) % count


PositionT = TypeVar("PositionT")
LogT = TypeVar("LogT")
EditionT = TypeVar("EditionT", contravariant=True)


class Live(Protocol[PositionT, LogT, EditionT]):
    """A position is an immutable value. Methods that refuse their input raise `engine.faults.Invalid`."""

    view_type: type
    """Describes `view`, to clients of the API."""
    stands_in: bool
    """Whether a player who is away has their seat played by `plainest`. Otherwise a claim has them concede."""

    def start(self, setup: Setup, edition: EditionT) -> PositionT:
        """The first position. A player who has too few cards to start with is `too_few_cards`.

        An edition that these players cannot play live is `not_playable`.
        """

    def prompt(self, position: PositionT, player: str) -> Prompt | None:
        """What the player must choose now. Several players may have a prompt at once."""

    def apply(self, position: PositionT, player: str, choices: Sequence[str]) -> PositionT:
        """Answer the player's prompt. The faults are `no_prompt` and `bad_choice`."""

    def take_back(self, position: PositionT, player: str) -> PositionT:
        """Undo the player's answers that are not yet final, or refuse with `nothing_to_take_back`."""

    def end(self, position: PositionT, conceded: str | None) -> PositionT:
        """A concession, which ends the game once one player is left; or with None, time, which lets the round finish.

        The faults are `game_over` and `not_a_player`. Conceding or calling time again changes nothing.
        """

    def finished(self, position: PositionT) -> bool: ...

    def view(self, position: PositionT, player: str | None) -> dict[str, Any]:
        """As JSON data, all that the player may know, or a spectator for None. Secrets leave by no other door."""

    def progress(self, position: PositionT, player: str | None) -> Progress:
        """The part of `view` that suits any game, and anyone who may know the score but not the moves."""

    def before(self, position: PositionT) -> dict[str, Cards]:
        """What to `Game.bind` the log to: `Setup.cards`, less the cards that could not be offered. It is private."""

    def log(self, position: PositionT) -> LogT:
        """The finished game's log. Before that, its complete rounds, with no card that was never shown."""

    def contradiction(self, position: PositionT, log: LogT) -> Difference | None:
        """Where a log of a game that was finished by hand departs from what was sealed and played here.

        `first` is what happened here, and `second` what the log says. Neither names a card that is still face down.
        """

    def computer(
        self, view: Mapping[str, Any], prompt: Prompt, edition: EditionT, *, level: Level, seed: str
    ) -> list[str]:
        """The computer's answer to its prompt, from its own view alone."""

    def plainest(self, prompt: Prompt) -> list[str]:
        """The legal answer that does least, for a seat whose player is not there to choose."""


AnyLive = Live[Any, Any, Any]
