"""Live tables' stored moves against their digests and their logs. No sentence here may name a card."""

from collections.abc import Iterator

import msgspec

from engine.faults import Invalid
from matches.cases import Case, cases_read
from matches.models import LiveTable, Report
from matches.positions.folding import play_of
from matches.positions.tables import table_record


def live_tables_differences(match_ids: list[int]) -> Iterator[str]:
    tables = LiveTable.objects.prefetch_related("moves").in_bulk(match_ids)
    logs = dict(Report.objects.filter(match__in=match_ids, sender=None).values_list("match", "body"))
    for match_id, case in sorted(cases_read(match_ids).items()):
        if case.rules_known and (why := _fault(case, tables.get(match_id), logs.get(match_id))):
            yield f"Match {match_id}: {why}"


def _fault(case: Case, table: LiveTable | None, log: str | None) -> str | None:
    if table is None or not case.started_live:
        return "only part of its live table is stored."
    opening, steps = table_record(case.match)
    try:
        play = play_of(opening, steps, afresh=True)
    except (Invalid, msgspec.MsgspecError):
        return "its live table's moves can no longer be played."
    stored = [(0, table.digest), *sorted((move.number, move.digest) for move in table.moves.all())]
    if stored != list(enumerate([opening.digest, *(digest for _, digest in play.taken)])):
        return "its live table's moves are not those that were accepted."
    if not play.finished and play.absences != {seat.name: seat.absence for seat in case.seats if seat.absence}:
        return "its seats and its live table's moves differ on who is away."
    due = play.live.log(play.position) if play.finished else None
    if due != (log and case.game.read_log(log)) or play.finished != bool(case.match.live_finished_at):
        return "its live table's moves do not give its log."
    return None
