"""Tables of two to five, all planned in advance so that players meet as many others as they can."""

from engine.tournament import seating
from engine.tournament.event import Event
from engine.tournament.formats.tables import DEFAULT_ROUNDS, Tables, history_of, sizes_of


class TableSchedule(Tables):
    plans_ahead = True

    def rounds(self, event: Event) -> int:
        return event.plan.rounds or DEFAULT_ROUNDS

    def seat(self, event: Event) -> list[tuple[str, ...]]:
        return self.schedule(event)[0]

    def schedule(self, event: Event) -> list[list[tuple[str, ...]]]:
        """A plan holds for as long as it is followed. A change of players or seats starts another from there."""
        played = [{frozenset(table.present) for table in each.tables} for each in event.rounds]
        if len(played) >= self.rounds(event):
            return []
        field = set(event.active)
        start = max((number for number, tables in enumerate(played, 1) if set().union(*tables) != field), default=0)
        while True:
            planned = seating.schedule(
                sorted(field),
                sizes_of(event),
                self.rounds(event) - start,
                history=history_of(event, start),
                seed=event.seed,
                apart=event.apart,
            )
            followed = [set(map(frozenset, plan)) == real for plan, real in zip(planned, played[start:], strict=False)]
            if all(followed):
                return planned[len(followed) :]
            start += followed.index(False) + 1
