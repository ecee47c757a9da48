"""Swiss: each round pairs players on like scores who have not met."""

from collections import Counter, defaultdict

from engine.tournament import swiss
from engine.tournament.event import AWARDED_BYE, BYE, MATCH, SWISS, Event, Round, Table
from engine.tournament.event_table import event_rank
from engine.tournament.first_calls import with_first_calls
from engine.tournament.formats.base import Format, all_played, require_field
from engine.tournament.records import TICKS


class Swiss(Format):
    def next_stage(self, event: Event) -> str:
        if event.plan.rounds and len(event.rounds) >= event.plan.rounds:
            raise all_played(len(event.rounds), 'Close the event, or raise its "rounds".')
        return SWISS

    def pair(self, event: Event) -> Round:
        self.next_stage(event)
        return swiss_round(event, event.plan.rounds)


def swiss_round(event: Event, rounds: int | None) -> Round:
    require_field(event)
    number = len(event.rounds) + 1
    points = {row.player: round(TICKS * row.points) for row in event_rank(event, for_pairing=True)}
    opponents: dict[str, list[str]] = defaultdict(list)
    byes: Counter[str] = Counter()
    for table in event.tables():
        for player in table.players:
            opponents[player] += [other for other in table.players if other != player]
            byes[player] += table.kind != MATCH
    excused = {each.name for each in event.entrants if each.active and each.awarded_byes >= number}
    found = swiss.pair(
        [swiss.Entrant(p, points[p], opponents[p], byes[p]) for p in event.active if p not in excused],
        seed=int.from_bytes(event.lot("swiss", number)),
        apart=event.apart,
        met_before=event.met_before,
        rounds_after=None if rounds is None else rounds - number,
    )
    tables = with_first_calls(event, map(Table, found.tables))
    tables += [Table((found.bye,), BYE)] if found.bye else []
    tables += [Table((player,), AWARDED_BYE) for player in sorted(excused)]
    notes = []
    if count := found.cost.rematches:
        notes.append(f"No round without a rematch exists. This one has the fewest: {count}.")
    if found.cost.repeated_byes:
        notes.append("A second bye for one player could not be avoided.")
    return Round(SWISS, tables, notes=notes)
