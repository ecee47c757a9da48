"""`plantleague pair`: pair the next Swiss round from a table of results."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import BinaryIO

import click

from common.csv_output import Cell, csv_text
from common.text import quoted
from engine.tournament.standings import NOBODY, rank
from engine.tournament.swiss import Entrant, Pairing, pair
from leagues.result_tables import ResultRow
from plantleague.cli.results import aligned, format_option, read_matches, warn_of_lookalikes


def _everyone(matches: Sequence[ResultRow]) -> dict[str, Entrant]:
    opponents: dict[str, list[str]] = defaultdict(list)
    byes: Counter[str] = Counter()
    for match in matches:
        if match.opponent != NOBODY:
            opponents[match.player].append(match.opponent)
            opponents[match.opponent].append(match.player)
        # Losing with no opponent is an assigned loss, which leaves the player free to have a bye.
        elif match.wins > match.losses:
            byes[match.player] += 1
    return {
        row.player: Entrant(row.player, int(row.points), opponents[row.player], byes[row.player])
        for row in rank((), (match.played for match in matches))
    }


def _as_csv(pairing: Pairing, players: Mapping[str, Entrant]) -> str:
    tables = [*pairing.tables, *([(pairing.bye, NOBODY)] if pairing.bye else [])]
    cells: list[list[Cell]] = [[number, *table] for number, table in enumerate(tables, start=1)]
    return csv_text(("table", "player", "opponent"), cells)


def _as_table(pairing: Pairing, players: Mapping[str, Entrant]) -> str:
    lines = [["Table", "Player", "Points", "Opponent", "Points"]]
    for number, (one, other) in enumerate(pairing.tables, start=1):
        lines.append([str(number), one, str(players[one].points), other, str(players[other].points)])
    if pairing.bye:
        lines.append(["Bye", pairing.bye, str(players[pairing.bye].points), "", ""])
    return aligned(lines, names={1, 3})


FORMATS = {"csv": _as_csv, "table": _as_table}


def _repeats(pairing: Pairing, players: Mapping[str, Entrant]) -> Iterator[str]:
    for one, other in pairing.tables:
        if other in players[one].opponents:
            yield f"{quoted(one)} and {quoted(other)} have met before, but no pairing has fewer rematches."
    if pairing.bye and pairing.cost.repeated_byes:
        reason = "any other choice would also repeat a bye, or add a rematch"
        yield f"{quoted(pairing.bye)} has had a bye before, but {reason}."


@click.command("pair")
@click.argument("results", type=click.File("rb"))
@click.option("--seed", default=0, show_default=True, help="Chooses between equally good pairings.")
@format_option
@click.option(
    "--rounds",
    type=int,
    help="The number of the event's last round. With ten players or fewer, avoids forcing later rematches.",
)
def command(results: BinaryIO, seed: int, format_name: str, rounds: int | None) -> None:
    """Pair the next Swiss round, for the players in the last one.

    RESULTS is a CSV, xlsx or ods file, or - for standard input, with the columns round, player, opponent,
    wins, losses and draws. Leave the opponent empty for a bye.
    """
    matches = read_matches(results)
    last = max(match.round for match in matches)
    if rounds is not None and rounds <= last:
        message = f"The results reach round {last}, so an event of {rounds} has no round left to pair."
        raise click.BadParameter(message, param_hint="--rounds")
    players = _everyone(matches)
    warn_of_lookalikes(players, "paired")
    staying = {name for match in matches if match.round == last for name in (match.player, match.opponent)}
    pairing = pair(
        [players[name] for name in staying - {NOBODY}],
        seed=seed,
        rounds_after=None if rounds is None else rounds - last - 1,
    )
    for repeat in _repeats(pairing, players):
        click.echo(f"Warning: {repeat}", err=True)
    # As bytes, because a Windows code page cannot hold every name.
    click.echo(FORMATS[format_name](pairing, players).encode(), nl=False)
