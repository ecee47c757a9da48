"""Holding a log that was finished by hand against what the table has shown.

Nothing that is still hidden is compared, so the answer can neither name a hidden card nor be used to guess one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import UNSET

from engine.faults import pointer
from engine.game import Difference
from engine.plantopia.comparison import first_difference, first_step, other_concessions
from engine.plantopia.edition import Edition
from engine.plantopia.live import record
from engine.plantopia.live.position import Position
from engine.plantopia.live.view_types import PlantView
from engine.plantopia.log import FinalPlant, PlantopiaLog, PlantopiaRound, WeatherPhase, one_is_left
from engine.plantopia.timeline import film
from engine.wording import listed


def contradiction(position: Position, log: PlantopiaLog) -> Difference | None:
    if position.ending is not None:
        return first_difference(record.log(position), log, position.table.edition)
    return next(_differences(position, log), None)


def _differences(position: Position, log: PlantopiaLog) -> Iterator[Difference]:
    if sorted(log.players) != sorted(position.players):
        said = [f"{listed(sorted(players))} play" for players in (position.players, log.players)]
        yield Difference("/players", "The players", *said)
        return
    yield from _characters(position, log)
    if log.gardens is not UNSET:
        for player, garden in position.shown.gardens.items():
            yield from _garden(player, garden.plants, log.gardens[player].plants, position.table.edition)
    elif position.round.shown.number:
        yield from _rounds(position, log)
    if log.conceded[: len(position.conceded)] != position.conceded:
        yield other_concessions(position.conceded, log.conceded)


def _characters(position: Position, log: PlantopiaLog) -> Iterator[Difference]:
    for player, typed in (log.characters or {}).items():
        ours, theirs = position.table.seats[player].character, position.table.edition.find_character(typed)
        if ours is not None and ours != theirs:
            told = theirs.id.title() if theirs else "no character of the edition"
            said = f"{player} is {ours.id.title()}", f"{player} is {told}"
            yield Difference(pointer("characters", player), "Set-up", *said)


def _garden(
    player: str, shown: Sequence[PlantView], told: Sequence[FinalPlant], edition: Edition
) -> Iterator[Difference]:
    """No plant shrinks, and only a Baby leaves: for a Treevolved plant of its family that was not there before."""
    unmatched = [(each.level, species) for each in told if (species := edition.find(each.card))]
    unmatched.sort(key=lambda each: -each[0])
    missing = []
    for plant in sorted(shown, key=lambda plant: -plant.level):
        if match := next((each for each in unmatched if each[1].id == plant.card and each[0] >= plant.level), None):
            unmatched.remove(match)
        else:
            missing.append(plant)
    newcomers = Counter(species.family for _, species in unmatched if not species.baby)
    for plant in missing:
        species = edition.species[plant.card]
        if species.baby and newcomers[species.family]:
            newcomers[species.family] -= 1
            continue
        lower = [level for level, other in unmatched if other is species]
        theirs = f"it has {species.name} at level {lower[0]}" if lower else "it has no such plant"
        ours = f"it has {species.name} at level {plant.level}"
        yield Difference(pointer("gardens", player), f"{player}'s garden", ours, theirs)


def _rounds(position: Position, log: PlantopiaLog) -> Iterator[Difference]:
    edition, rounds, told = position.table.edition, position.logged, log.rounds or ()
    complete = len(rounds)
    # Time lets a round finish, so only a concession is a way out of one whose actions have been shown.
    given_up = len(told) == complete and one_is_left(log.players, log.conceded)
    if position.stage != "planting" and not given_up:
        # Replay stops at the empty Weather phase, with a frame for every step before it.
        rounds += (PlantopiaRound(planting=position.round.steps, weather=WeatherPhase()),)
    ours = film(record.closed_log(position, rounds), edition)[0]
    theirs = [
        frame for frame in film(log, edition)[0] if frame.round <= (len(rounds) if frame.kind == "step" else complete)
    ]
    if difference := first_step(ours, theirs):
        yield difference
    elif len(rounds) > complete:
        yield from _weather(position, told[complete].weather)


def _weather(position: Position, told: WeatherPhase) -> Iterator[Difference]:
    shown = position.round.shown
    at, where = ("rounds", shown.number - 1, "weather"), f"Round {shown.number}, the weather"
    turned = (*shown.face_up, *shown.face_down)
    if Counter(turned) - Counter(told.deck):
        said = [f"the deck shows {listed(cards) or 'nothing'}" for cards in (turned, told.deck)]
        yield Difference(pointer(*at, "deck"), where, *said)
    for player, ours in shown.played.items():
        if (theirs := told.played.get(player, "nothing")) != ours:
            said = [f"{player} plays {card}" for card in (ours, theirs)]
            yield Difference(pointer(*at, "played"), where, *said)
