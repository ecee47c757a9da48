"""What the service needs from a game. Each game's package implements `Game` once."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Protocol, TypeVar

import msgspec

from engine.collecting import Collecting
from engine.doubts import Doubt
from engine.faults import Fault


class Terms(msgspec.Struct, frozen=True, kw_only=True):
    """What was agreed before play."""

    players: tuple[str, ...]
    edition: str
    best_of: int = 1
    mode: str = "standard"
    cycle: bool = False
    wagers: dict[str, str] = {}
    banned: tuple[str, ...] = ()
    """The numbers of the cards that may not be played."""


def wins_needed(best_of: int) -> int:
    return best_of // 2 + 1


class Cards(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One player's collection at a moment: copies by card number, and the place in the cycle."""

    owned: dict[str, int]
    resting: dict[str, int] = {}
    rounds_played: int = 0


class Transfer(msgspec.Struct, frozen=True, rename={"giver": "from", "receiver": "to"}):
    card: str
    giver: str
    receiver: str


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    """A finished match in the words that every game shares. Each mapping is keyed by player."""

    places: dict[str, int]
    """1 is best; players who tie share a place."""
    score: dict[str, int]
    """What the match is decided on, such as rounds won."""
    draws: int = 0
    """Rounds that nobody won."""
    points: dict[str, int] = {}
    """The finer score under `score`, such as matchups won. Empty when nobody recorded it."""
    transfer: Transfer | None = None
    used: dict[str, list[list[str]]] = {}
    """The cards that rest, round by round. A round with no cards was played with unknown ones."""
    moves_checked: bool = True
    """False for a log that holds only the final position."""
    conceded: str | None = None
    """If several did, the last of them. `conceders` gives them all."""
    timed_out: bool = False
    """It stopped before anyone had won it outright, and nobody conceded."""


def conceders(places: Mapping[str, int], last: str) -> list[str]:
    """In the order in which they conceded. Whoever is placed below the last to do so had done so before."""
    earlier = [player for player in places if places[player] > places[last]]
    return [*sorted(earlier, key=places.__getitem__, reverse=True), last]


class Slip(msgspec.Struct, frozen=True, kw_only=True):
    """A result as it is written on paper, with no log."""

    wins: dict[str, int]
    draws: int = 0
    conceded: str | None = None
    plants: dict[str, list[list[str]]] = {}
    places: dict[str, int] = {}
    """Only where a game's tie-breaks separate equal scores."""


class Judgement(msgspec.Struct, frozen=True):
    """A replay's answer: the verdict as JSON data, with the outcome if it is legal or else the fault."""

    verdict: dict[str, Any]
    outcome: Outcome | None
    fault: Fault | None


class Difference(msgspec.Struct, frozen=True):
    """The first move on which two logs of one match disagree."""

    path: str
    where: str
    first: str
    second: str


class Log(Protocol):
    @property
    def players(self) -> Sequence[str]: ...


LogT = TypeVar("LogT", bound=Log)
EditionT = TypeVar("EditionT")


class Game(Protocol[LogT, EditionT]):
    """Methods that refuse their input raise `engine.faults.Invalid`."""

    name: str
    title: str
    rules_version: int
    seats: range
    collectible: bool
    """Whether players own its cards, which is what wagers and cycles need."""
    default_format: str
    default_scoring: str
    """The names of a format and of a preset in `engine.tournament`."""
    default_edition: str
    editions: Mapping[str, EditionT]
    """The editions that ship with the game, by slug."""
    edition_columns: tuple[str, ...]
    """The columns of an edition's table. The first is required. With none, an edition is a JSON file."""
    log_type: type[LogT]

    def edition_from_rows(self, slug: str, rows: Sequence[tuple[int, Mapping[str, str]]]) -> EditionT:
        """Read (line number, cells by column) pairs. A bad line is a fault with the path `/LINE/COLUMN`."""

    def edition_from_json(self, slug: str, text: str) -> EditionT:
        """Read a file that a user wrote, for a game whose cards do not fit a table."""

    def edition_to_data(self, edition: EditionT) -> dict[str, Any]:
        """The edition as JSON data: `title`, `invented`, and `cards` as a list of objects."""

    def edition_from_data(self, slug: str, data: Mapping[str, Any]) -> EditionT: ...

    def blank_cards(self, edition: EditionT) -> list[str]:
        """The cards that cannot be played until someone types in their values."""

    def check_terms(self, terms: Terms) -> None:
        """Refuse terms that the game cannot be played under."""

    def read_log(self, data: bytes | str) -> LogT:
        """Decode JSON and check all of its shape that needs no edition."""

    def edition_named(self, log: LogT) -> str:
        """The slug of the edition that the log names, or the default."""

    def played_at(self, log: LogT) -> datetime | None: ...

    def cards_named(self, log: LogT) -> dict[str, set[str]]:
        """The cards that each player shows or stakes in the log."""

    def bind(self, log: LogT, terms: Terms, before: Mapping[str, Cards]) -> LogT:
        """The log with every term stated and `before` replaced. A contrary term is `terms_mismatch`."""

    def judge(self, log: LogT, edition: EditionT) -> Judgement: ...

    def judge_slip(self, slip: Slip, terms: Terms, edition: EditionT) -> Outcome:
        """The outcome of a result with no log, if these terms can produce it."""

    def moves(self, log: LogT, edition: EditionT) -> bytes:
        """Equal for two legal logs exactly when they agree, so that one confirms the other."""

    def first_difference(self, first: LogT, second: LogT, edition: EditionT) -> Difference | None: ...

    def tell(self, log: LogT, edition: EditionT) -> list[str]:
        """The match in words, as far as it is legal, and then its result or its fault."""


class FullGame(Game[LogT, EditionT], Protocol):
    """What a game may say besides. `Game` is public and cannot grow, so each of these has a default in `GAMES`."""

    series_lengths: tuple[int, ...]
    """What `Terms.best_of` can be, shortest first."""
    most_points: int | None
    """The highest score that a slip can hold, in a game that is scored in points. None where rounds won are."""
    takes_turns: bool
    """Whether someone goes first. If not, players act at once, and a pairing's order means nothing."""
    collecting: Collecting | None
    """The rules for owning cards, in a collectible game."""
    verdict_type: type
    """Describes `Judgement.verdict` for a legal log, to clients of the API."""

    def check_bans(self, terms: Terms, edition: EditionT) -> None:
        """Refuse a list of banned cards that replay cannot enforce, or that leaves too little to play with."""

    def barred_cards(self, terms: Terms, edition: EditionT) -> frozenset[str]:
        """The cards that these terms keep out of play, whoever owns them: by a ban, or by the mode."""

    def shows_play(self, log: LogT, sender: str) -> bool:
        """Whether the log is more than a bare score: it has play to check, or its sender concedes in it."""

    def doubt(self, log: LogT, fault: Fault) -> Doubt | None:
        """What one of `judge`'s faults rests on outside the log. None where nothing could make the log legal."""


AnyGame = FullGame[Any, Any]
