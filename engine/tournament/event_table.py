"""An event's standings."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from engine.tournament.event import CUT, FREE_STAGES, MATCH, Event, Round, RoundTerms
from engine.tournament.last_stage import LastStage
from engine.tournament.results import NOBODY, Line, Played
from engine.tournament.standings import BY_NAME, Batch, Row, rank_batches


def event_batches(event: Event, *, for_pairing: bool = False) -> Iterator[Batch]:
    """What counts in the figures, round by round."""
    counted = {id(each) for each in (event.rounds if for_pairing else _under_way(event)) if each.stage != CUT}
    came_later = set(event.active)
    for each in reversed(event.rounds):
        seated = {player for table in each.tables for player in table.players}
        if id(each) in counted:
            terms = event.terms_of(each)
            results = [result for table in each.tables if (result := table.result(terms.games))]
            if each.stage in FREE_STAGES and terms.missed_rounds != "nothing":
                results += [_missed(player, terms) for player in came_later - seated]
            yield Batch(terms.scoring, results)
        came_later |= seated


def event_rank(event: Event, *, for_pairing: bool = False) -> list[Row]:
    """By points and tie-breaks alone. Players who have left stay in it."""
    seated = (player for table in event.tables() for player in table.players)
    return rank_batches(
        {*event.active, *seated},
        event_batches(event, for_pairing=for_pairing),
        event.table_scoring,
        adjustments=event.adjustments,
        disqualified=event.disqualified,
    )


def sat_down(event: Event) -> set[str]:
    """Those who were at a table that has a result, if only because the others did not come. A bye is no table."""
    tables = (table for each in _under_way(event) for table in each.tables if table.kind == MATCH)
    return {player for table in tables if table.played or not table.needs_match for player in table.present}


def by_last_stage(event: Event, rows: list[Row], stage: LastStage) -> list[Row]:
    """The table reordered by how far each player got in a bracket or at a final table."""

    def level(row: Row) -> tuple[bool, int]:
        return row.player not in event.disqualified, stage.tiers.get(row.player, -1)

    line_of = {row.player: line for line, row in enumerate(rows)}
    reordered: list[Row] = []
    for (in_good_standing, tier), group in groupby(sorted(rows, key=level, reverse=True), key=level):
        if reordered:
            why = "bracket" if level(reordered[-1])[0] == in_good_standing else "disqualification"
            reordered[-1] = replace(reordered[-1], decided_by=why)
        same = list(group)
        place, last_place = len(reordered) + 1, len(reordered) + len(same)
        still_in = same[0].player in stage.still_in
        for row, below in zip(same, [*same[1:], None], strict=True):
            reason = None
            if below:
                between = rows[line_of[row.player] : line_of[below.player]]
                reason = BY_NAME if stage.shares_places and tier >= 0 else _first_difference(event, between)
            held = max(last_place if still_in else place, 1 if stage.is_won else 2)
            reordered.append(replace(row, rank=held, decided_by=reason))
            place = place if reason == BY_NAME else len(reordered) + 1
    return reordered


def _first_difference(event: Event, between: list[Row]) -> str:
    """What separates two rows is the weightiest of the things that separate those between them."""
    order = ("disqualification", "points", "played", *event.table_scoring.tiebreaks, BY_NAME)
    return min((row.decided_by or BY_NAME for row in between), key=order.index)


def _under_way(event: Event) -> Sequence[Round]:
    """The latest round's byes and forfeits wait for its first result, so that publishing it moves nothing."""
    matches = [table for each in event.rounds[-1:] for table in each.tables if table.needs_match or table.drawn]
    return event.rounds if not matches or any(table.played or table.drawn for table in matches) else event.rounds[:-1]


def _missed(player: str, terms: RoundTerms) -> Played:
    if terms.missed_rounds == "loss":
        return Played.assigned_loss(player, terms.games)
    return Played((Line(player, 1, 0), Line(NOBODY, 1, 0)), draws=1)
