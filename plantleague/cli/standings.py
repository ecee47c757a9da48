"""`plantleague standings`: rank the players in a table of results."""

from collections.abc import Sequence
from typing import BinaryIO

import click

from common.csv_output import Cell, csv_text
from engine.faults import Invalid
from engine.tournament.standings import DEFAULT_SCORING, Row, Scoring, rank
from plantleague.cli.results import aligned, format_option, read_matches, warn_of_lookalikes


def _as_csv(rows: Sequence[Row], scoring: Scoring) -> str:
    cells: list[list[Cell]] = [[row.rank, row.player, row.points, *row.tiebreaks.values()] for row in rows]
    return csv_text(("rank", "player", "points", *scoring.tiebreaks), cells)


def _as_table(rows: Sequence[Row], scoring: Scoring) -> str:
    lines = [["Rank", "Player", "Points", "W-L-D", *map(str.upper, scoring.tiebreaks)]]
    for row in rows:
        shares = [f"{share:.2%}" for share in row.tiebreaks.values()]
        lines.append([str(row.rank), row.player, str(row.points), f"{row.won}-{row.lost}-{row.drawn}", *shares])
    return aligned(lines, names={1})


FORMATS = {"csv": _as_csv, "table": _as_table}


@click.command("standings")
@click.argument("results", type=click.File("rb"))
@format_option
@click.option(
    "--floor",
    default=DEFAULT_SCORING.floor,
    show_default=True,
    metavar="FRACTION",
    help="The lowest match-win and game-win figure. Some platforms use 0.33.",
)
def command(results: BinaryIO, format_name: str, floor: str) -> None:
    """Rank the players in a table of results.

    RESULTS is a CSV, xlsx or ods file, or - for standard input, with the columns round, player, opponent,
    wins, losses and draws. Leave the opponent empty for a bye.
    """
    try:
        scoring = Scoring(floor=floor)
    except Invalid as invalid:
        raise click.BadParameter(str(invalid), param_hint="--floor") from None
    rows = rank((), (match.played for match in read_matches(results)), scoring)
    warn_of_lookalikes((row.player for row in rows), "ranked")
    # As bytes, because a Windows code page cannot hold every name.
    click.echo(FORMATS[format_name](rows, scoring).encode(), nl=False)
