"""What a table answers with, to the API and the page, for a match and for practice.

Nothing here changes as time passes, other than when a deadline does, so equal answers can share an ETag.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from engine.live import Level, Prompt
from plantleague.read_models.match_details import BareResult, TableStatus
from plantleague.read_models.shapes import CardNumber, Id, Slug, Username

Act = Literal[
    "sit", "get_up", "reset", "concede", "claim", "rule", "time", "withdraw_time", "take_back", "rematch", "return"
]
EndingState = Literal["settling", "settled", "ruled", "with_staff", "disputed", "void"]


class TableSeat(msgspec.Struct, kw_only=True):
    player: Annotated[Username, Meta(description="As the view names them.")]
    seated: bool
    computer: bool = False
    to_move: bool = False
    due_at: Annotated[datetime | None, Meta(description="When their time for this move runs out.")] = None
    asks_time: bool = False
    away: Annotated[bool, Meta(description="A stand-in plays their seat until they return.")] = False
    conceded: bool = False


class Obstacle(msgspec.Struct, kw_only=True):
    code: Annotated[str, Meta(description="That of the 409 with which sitting down would be refused.")]
    message: str
    about: Annotated[list[Username], Meta(description="Whom the message names.")] = []
    match: Annotated[Id | None, Meta(description="Another match that is in the way.")] = None


class TimeClaim(msgspec.Struct, kw_only=True):
    by: Annotated[Username, Meta(description="Who waits for them. Where several do, the first.")]
    against: list[Username]
    no_show: Annotated[bool, Meta(description="They never sat down.")]
    with_staff: bool
    stands_at: Annotated[datetime | None, Meta(description="In a friendly: when it wins, unless they move.")] = None


class LogByHand(msgspec.Struct, kw_only=True):
    """A log or result that one player sent for a game that was begun here. It is confirmed as any other."""

    sender: Username
    log: Id | None


class TableEnding(msgspec.Struct, kw_only=True):
    state: Annotated[
        EndingState,
        Meta(description="`settling` until the worker has replayed it. `ruled` where staff gave the result."),
    ]
    result: Annotated[BareResult | None, Meta(description="Once it counts. Its `transfer` is the card won.")] = None
    reason: Annotated[str, Meta(description="For the players and staff: what was given for a ruling.")] = ""
    log: Annotated[Id | None, Meta(description="For the players and staff.")] = None
    rematch: Annotated[Id | None, Meta(description="A rematch that one of the players has asked for.")] = None
    rematch_without: Annotated[list[Username], Meta(description="No-shows whom your rematch leaves out.")] = []


class TableState(msgspec.Struct, kw_only=True):
    id: Annotated[Id, Meta(description="The match's, or the practice game's.")]
    practice: bool = False
    level: Annotated[Level | None, Meta(description="The computer's, in practice.")] = None
    own_cards: Annotated[bool, Meta(description="In practice: you play with your collection.")] = False
    league: Slug | None = None
    game: str
    edition: Slug
    best_of: int
    mode: str
    wager: dict[str, CardNumber] | None = None
    move_seconds: Annotated[int | None, Meta(description="The time for a move. Null with no clock.")] = None
    stands_in: Annotated[bool, Meta(description="A claim during play calls a stand-in, and ends nothing.")] = False
    status: TableStatus
    you: Annotated[Username | None, Meta(description="Null for a spectator.")]
    seats: list[TableSeat]
    score: dict[str, int]
    round: Annotated[int, Meta(description="The one in play, or the last. 0 before play.")] = 0
    time_called: bool = False
    prompt: Annotated[Prompt | None, Meta(description="What you must choose now.")] = None
    view: Annotated[
        dict[str, Any] | None, Meta(description="Null before play, and for a spectator who may see only the score.")
    ] = None
    may: Annotated[list[Act], Meta(description="What you can do now, besides answering your prompt.")] = []
    obstacle: Annotated[Obstacle | None, Meta(description="Why the table does not open.")] = None
    claim_from: Annotated[datetime | None, Meta(description="When you can claim, if nobody moves.")] = None
    overdue: Annotated[list[Username], Meta(description="Whom you can claim against now.")] = []
    claim: TimeClaim | None = None
    by_hand: LogByHand | None = None
    ending: Annotated[TableEnding | None, Meta(description="Once it is `finished`.")] = None


class PracticeSummary(msgspec.Struct, kw_only=True):
    id: Id
    game: str
    edition: Slug
    best_of: int
    level: Level
    status: TableStatus
    score: dict[str, int]
    moved_at: datetime
    expires_at: datetime
