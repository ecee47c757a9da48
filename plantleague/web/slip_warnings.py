"""What the desk says of a slip's Plants. They never stop it from settling."""

from collections.abc import Mapping, Sequence

from engine.game import Cards
from engine.plantalea.cycle import Position, after_match
from matches.cases import Case
from matches.expected import cards_for

Rounds = Sequence[Sequence[str]]


def plant_warnings(case: Case, plants: Mapping[str, Rounds], names: Mapping[str, str]) -> list[str]:
    """Ask before the slip settles."""
    warnings = []
    for seat in case.seats:
        if not (rounds := plants.get(seat.name)) or (cards := cards_for(case, seat)) is None:
            continue
        name = names.get(seat.name, seat.name)
        if unowned := sorted({number for each in rounds for number in each if not cards.owned.get(number)}):
            warnings.append(f"{name} does not own {', '.join(unowned)}.")
        if resting := _resting(cards, rounds, cycle=case.match.cycle):
            warnings.append(f"{name}'s {', '.join(resting)} {'was' if len(resting) == 1 else 'were'} resting.")
    return warnings


def _resting(cards: Cards, rounds: Rounds, *, cycle: bool) -> list[str]:
    """Round by round, since a series rests Plants of its own, and can pass the reset."""
    position, found = Position(cards.rounds_played, cards.resting), set[str]()
    for plants in rounds:
        found.update(number for number in plants if 0 < cards.owned.get(number, 0) <= position.resting.get(number, 0))
        position = after_match(position, [plants], cycle=cycle)
    return sorted(found)
