"""An event's standings."""

from collections.abc import Iterator, Mapping

import msgspec

from engine.tournament.event import CUT, FREE_STAGES, Event, Round
from engine.tournament.results import NOBODY, Line, Played
from engine.tournament.standings import BY_NAME, Row, rank


def event_results(event: Event, *, for_pairing: bool = False) -> Iterator[Played]:
    """A round's byes and forfeits wait for its first result, so that publishing it moves nothing."""
    rounds = [each for each in event.rounds if each.stage != CUT]
    if rounds and rounds[-1] is event.rounds[-1] and not (for_pairing or event.finished or _under_way(rounds[-1])):
        rounds.pop()
    games = (event.plan.best_of or 1) // 2 + 1
    for each in rounds:
        yield from filter(None, (table.result(games) for table in each.tables))
    if event.plan.missed_rounds != "nothing":
        for player in _missed(event, [each for each in rounds if each.stage in FREE_STAGES]):
            if event.plan.missed_rounds == "loss":
                yield Played.assigned_loss(player, games)
            else:
                yield Played((Line(player, 1, 0), Line(NOBODY, 1, 0)), draws=1)


def event_rank(event: Event, *, for_pairing: bool = False) -> list[Row]:
    """By points and tie-breaks alone. Players who have left stay in it."""
    seated = (player for table in event.tables() for player in table.players)
    return rank(
        {*event.active, *seated},
        event_results(event, for_pairing=for_pairing),
        event.scoring,
        adjustments=event.adjustments,
        disqualified=event.disqualified,
    )


def by_tiers(event: Event, rows: list[Row], tiers: Mapping[str, int], *, share_places: bool) -> list[Row]:
    """The table reordered by how far each player got in a last stage."""

    def level(row: Row) -> tuple[bool, int]:
        return row.player not in event.disqualified, tiers.get(row.player, -1)

    order = sorted(rows, key=level, reverse=True)
    reordered: list[Row] = []
    for index, row in enumerate(order):
        position = index + 1
        shares = share_places and row.player in tiers
        if shares and index and level(order[index - 1]) == level(row):
            position = reordered[-1].rank
        why = None
        if index + 1 < len(order):
            below = order[index + 1]
            if level(below) != level(row):
                why = "bracket" if level(below)[0] == level(row)[0] else "disqualification"
            else:
                why = BY_NAME if shares else _first_difference(event, rows[row.rank - 1 : below.rank - 1])
        reordered.append(msgspec.structs.replace(row, rank=position, decided_by=why))
    return reordered


def _first_difference(event: Event, between: list[Row]) -> str:
    """What separates two rows is the weightiest of the things that separate those between them."""
    order = ("disqualification", "points", "played", *event.scoring.tiebreaks, BY_NAME)
    return min((row.decided_by or BY_NAME for row in between), key=order.index)


def _under_way(round_: Round) -> bool:
    matches = [table for table in round_.tables if table.needs_match]
    return not matches or any(table.played for table in matches)


def _missed(event: Event, rounds: list[Round]) -> Iterator[str]:
    """Each player once for each round that they were away from, if they are here now or came later."""
    came_later = set(event.active)
    for each in reversed(event.rounds):
        seated = {player for table in each.tables for player in table.players}
        if any(each is counted for counted in rounds):
            yield from came_later - seated
        came_later |= seated
