"""`plantleague standings`: rank the players in a table of results."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import click

from common.csv_output import Cell, csv_text
from common.refusals import Refusal
from common.tables import MAX_BYTES
from common.text import quoted
from engine.faults import Invalid
from engine.tournament.standings import DEFAULT_SCORING, Row, Scoring, rank
from leagues.result_tables import read_results


class Unreadable(click.ClickException):
    exit_code = 2


def _as_csv(rows: Sequence[Row], scoring: Scoring) -> str:
    cells: list[list[Cell]] = [[row.rank, row.player, row.points, *row.tiebreaks.values()] for row in rows]
    return csv_text(("rank", "player", "points", *scoring.tiebreaks), cells)


def _as_table(rows: Sequence[Row], scoring: Scoring) -> str:
    lines = [["Rank", "Player", "Points", "W-L-D", *map(str.upper, scoring.tiebreaks)]]
    for row in rows:
        # A name from a file must not be able to send commands to the terminal.
        name = "".join("?" if unicodedata.category(letter) == "Cc" else letter for letter in row.player)
        shares = [f"{share:.2%}" for share in row.tiebreaks.values()]
        lines.append([str(row.rank), name, str(row.points), f"{row.won}-{row.lost}-{row.drawn}", *shares])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    layout = "  ".join(f"{{:{'<' if column == 1 else '>'}{width}}}" for column, width in enumerate(widths))
    return "".join(layout.format(*line) + "\n" for line in lines)


FORMATS = {"csv": _as_csv, "table": _as_table}


def _lookalikes(rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """Pairs of names that differ only in punctuation, spacing or the width of their letters."""
    spellings: dict[str, str] = {}
    for name in sorted(row.player for row in rows):
        plain = unicodedata.normalize("NFKC", name).casefold()
        letters = "".join(letter for letter in plain if unicodedata.category(letter)[0] not in "PZ")
        if (earlier := spellings.setdefault(letters, name)) != name:
            yield earlier, name


@click.command("standings")
@click.argument("results", type=click.File("rb"))
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS)),
    default="csv",
    show_default=True,
    help="CSV for programs, or a table for people.",
)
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
    try:
        matches = read_results(results.read(MAX_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"The results cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        further = [f"Line {error['line']}: {error['message']}" for error in refusal.errors[1:]]
        raise Unreadable("\n".join([refusal.message, *further])) from None
    rows = rank((), (match.played for match in matches), scoring)
    for first, second in _lookalikes(rows):
        warning = f"Warning: {quoted(first)} and {quoted(second)} look alike, but are ranked as two players."
        click.echo(warning, err=True)
    # As bytes, because a Windows code page cannot hold every name.
    click.echo(FORMATS[format_name](rows, scoring).encode(), nl=False)
