"""What a change would do to a league's tables, ratings, pairings and cards."""

from typing import Annotated

import msgspec
from msgspec import Meta

from engine.tournament.standings import Row
from leagues.models import League
from leagues.selectors import member_labels
from leagues.standings.previews import Consequences
from plantleague.read_models.shapes import CardNumber, Id, Username


class Place(msgspec.Struct):
    rank: int
    points: int | float


class StandingChange(msgspec.Struct):
    table: Annotated[str, Meta(description="The name of the event or the league.")]
    player: Username
    name: str
    before: Place | None
    after: Place | None


class RatingChange(msgspec.Struct):
    player: Username
    name: str
    before: float | None
    after: float | None


class PairingChange(msgspec.Struct):
    event: str
    round: int
    table: int | None
    before: list[Username]
    after: Annotated[list[Username], Meta(description="Empty if the table is taken away.")]
    dated: Annotated[bool, Meta(description="Its round lasts days, so it is known by its players.")]
    before_names: list[str]
    after_names: list[str]


class Changes(msgspec.Struct):
    standings: list[StandingChange]
    ratings: list[RatingChange]
    pairings: list[PairingChange]
    cautions: list[str]
    names: Annotated[dict[Username, str], Meta(description="The names shown for those whom the cautions mention.")]


class CardMoved(msgspec.Struct, rename={"giver": "from", "receiver": "to"}):
    card: CardNumber
    giver: Username
    receiver: Username
    owed: Annotated[bool, Meta(description="Its giver has no free copy, so it would be a debt.")]
    from_name: str
    to_name: str


class MatchChanges(Changes):
    cards: list[CardMoved]
    flagged: Annotated[list[Id], Meta(description="Later matches whose logs would no longer be legal.")]


def changes_of(consequences: Consequences, league: League | None) -> Changes:
    names = member_labels(league) if league else {}
    mentioned = {word.rstrip(",") for caution in consequences.cautions for word in caution.split()}

    def named(players: list[str]) -> list[str]:
        return [names.get(player, player) for player in players]

    return Changes(
        [
            StandingChange(table, player, names.get(player, player), _place(before), _place(after))
            for table, player, before, after in consequences.rows
        ],
        [RatingChange(player, names.get(player, player), *ratings) for player, *ratings in consequences.ratings],
        [PairingChange(*each, named(each.before), named(each.after)) for each in consequences.tables],
        consequences.cautions,
        {player: name for player, name in names.items() if player in mentioned},
    )


def _place(row: Row | None) -> Place | None:
    return Place(row.rank, row.points) if row else None
