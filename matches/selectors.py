"""Reading matches and their results."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

import msgspec

from accounts.models import Player
from collection.models import Edition
from engine.faults import Invalid
from engine.game import Cards, Difference
from engine.games import GAMES
from matches.cases import Case
from matches.models import Match, Placing, Report, Result, Seat


def log_export(case: Case, report: Report) -> dict[str, Any]:
    """The log with every term stated, and with the `before` that it was settled on, to check offline."""
    settled = Result.objects.filter(match=case.match, report=report).order_by("-id").first()
    before = msgspec.convert(settled.before, dict[str, Cards]) if settled else {}
    log = case.game.read_log(report.body)
    with suppress(Invalid):  # A log that contradicts its match's terms is given as it was sent.
        log = case.game.bind(log, case.terms, before)
    exported: dict[str, Any] = msgspec.to_builtins(log)
    return exported


def logs_difference(case: Case) -> tuple[Report, Report, Difference] | None:
    """The first two valid logs that tell of different play, and where they part."""
    logs = [report for report in case.valid_reports if report.kind == Report.Kind.LOG]
    other = next((report for report in logs if report.moves != logs[0].moves), None)
    if other is None:
        return None
    game = case.game
    first, second = (game.bind(game.read_log(report.body), case.terms, {}) for report in (logs[0], other))
    difference = game.first_difference(first, second, case.edition)
    return (logs[0], other, difference) if difference else None


def cards_in_use(edition: Edition) -> set[str]:
    """The cards that valid logs of this edition name."""
    game = GAMES[edition.game]
    logs = Report.objects.filter(match__edition=edition, kind=Report.Kind.LOG, status=Report.Status.VALID)
    used: set[str] = set()
    for body in logs.values_list("body", flat=True).iterator():
        used.update(*game.cards_named(game.read_log(body)).values())
    return used


def have_played(first: Player, second: Player) -> bool:
    """Whether the two have both accepted the same match."""
    shared = Match.objects.filter(accepted=True, seats__player=first)
    return Seat.objects.filter(player=second, match__in=shared).exists()


def placings_in(scope_id: int) -> Iterator[tuple[int, list[tuple[int, int, int, int]]]]:
    """Each live result's drawn rounds, and its lines: player id, place, score and points."""
    placings = Placing.objects.filter(result__live=True, result__match__scope=scope_id).order_by("result_id")
    rows = placings.values_list("result_id", "result__draws", "player_id", "place", "score", "points")
    for (_, draws), lines in groupby(rows, key=lambda row: row[:2]):
        yield draws, [line[2:] for line in lines]
