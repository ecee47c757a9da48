"""One step of a Planting phase: Plant, Grow, Draw, or a power that buys another action."""

from msgspec import UNSET

from engine.plantopia.cards import DRAW_ACTION_CARDS, PLANTERS, TOP_LEVEL, kind_in_words
from engine.plantopia.effects import apply_card, apply_power
from engine.plantopia.fouls import Foul
from engine.plantopia.log import GrowStep, PlantStep, PowerStep, Step
from engine.plantopia.species import Species
from engine.plantopia.table import Plant, Seat, Tabletop
from engine.wording import counted, listed


def take_step(table: Tabletop, step: Step) -> None:
    seat = table.seats[step.player]
    if type(step) is PowerStep:
        _use_power(table, seat, step)
        return
    if seat.actions_taken == seat.actions_allowed:
        message = f"{seat.name} has already taken {counted(seat.actions_taken, 'action')}, and has earned no more."
        raise Foul("action_extra", seat.name, message)
    seat.actions_taken += 1
    if type(step) is PlantStep:
        _plant(table, seat, step)
    elif type(step) is GrowStep:
        _grow(table, seat, step)
    else:
        if step.paid:
            table.pay(seat, step, 0, "a Draw")
        table.draw(seat, step, DRAW_ACTION_CARDS, table.edition.rules.draw_keep)


def _plant(table: Tabletop, seat: Seat, step: PlantStep) -> None:
    species = table.edition.find(step.card)
    if species is None:
        raise Foul("unknown_card", seat.name, table.edition.no_such_card(step.card), "card")
    if table.piles is not None:
        table.piles.play(seat.name, species)
    elif not seat.hand:
        raise Foul("cannot_pay", seat.name, f"{seat.name} has no card in hand, so cannot plant {species.name}.")
    seat.hand -= 1
    table.count_in(seat, species, "card")
    if not species.baby:
        _pay_baby(table, seat, step, species)
    else:
        table.pay(seat, step, species.cost, species.name)
        if step.replacing is not UNSET:
            message = f"{seat.name}'s {species.name} is a Baby, which is paid for from the hand and replaces no plant."
            raise Foul("wrong_baby", seat.name, message, "replacing")
    if not seat.has_room():
        message = f"{seat.name} has no room for {species.name}: all {PLANTERS} planters are full."
        raise Foul("planters_full", seat.name, message)
    seat.planted += 1
    new = seat.plants[seat.planted] = Plant(species, 0)
    if table.piles is not None and not species.draws:
        _draw_nothing(table, seat, step)
    apply_card(table, seat, step, new)
    if seat.character is not None or step.power_target is not UNSET:
        apply_power(seat, step, new)


def _pay_baby(table: Tabletop, seat: Seat, step: PlantStep, species: Species) -> None:
    if step.paid:
        table.pay(seat, step, 0, species.name)
    if step.replacing is UNSET:
        raise Foul("unknown_plant", seat.name, f'{_needs(seat, species)}; give its number as "replacing".')
    plant = seat.plant_numbered(step.replacing, "replacing")
    paid = plant.species
    if not plant.pays_for(species):
        right_kind = paid.baby and paid.family == species.family
        found = f"level {plant.level}" if right_kind else f"a {kind_in_words(paid.kind)}"
        raise Foul("wrong_baby", seat.name, f"{_needs(seat, species)}; {paid.name} is {found}.", "replacing")
    del seat.plants[step.replacing]
    seat.treevolved += 1
    table.in_gardens[paid.id] -= 1
    table.undrawn += 1
    if table.piles is not None:
        table.piles.discards.append(paid.id)


def _needs(seat: Seat, species: Species) -> str:
    return f"{seat.name}'s {species.name} needs a Baby {species.family.title()} of level {species.cost}"


def _grow(table: Tabletop, seat: Seat, step: GrowStep) -> None:
    numbers, limit, name = step.plants, table.edition.rules.grow_limit, seat.name
    if not numbers:
        raise Foul("grow_limit", name, f'{name}\'s Grow names no plant in "plants".')
    if limit is not None and len(numbers) > limit:
        message = f"{name} may grow {counted(limit, 'plant')} in one action in this edition, not {len(numbers)}."
        raise Foul("grow_limit", name, message, "plants")
    if len(set(numbers)) < len(numbers):
        raise Foul("grow_limit", name, f"{name} may grow a plant only once in one action.", "plants")
    plants = [seat.plant_numbered(number, "plants", slot) for slot, number in enumerate(numbers)]
    for slot, plant in enumerate(plants):
        if plant.level == TOP_LEVEL:
            message = f"{name}'s {plant.species.name} is already level {TOP_LEVEL}, and cannot be paid to grow."
            raise Foul("already_level_3", name, message, "plants", slot)
    purpose = f"growing {listed([plant.species.name for plant in plants])}"
    table.pay(seat, step, sum(plant.species.cost for plant in plants), purpose)
    _draw_nothing(table, seat, step)
    for plant in plants:
        plant.level += 1


def _use_power(table: Tabletop, seat: Seat, step: PowerStep) -> None:
    character, name = seat.character, seat.name
    if character is None or character.trigger != "activated":
        raise Foul("power_unavailable", name, f"{name} has no power that can be used as a step.")
    if seat.powers_used == character.limit_per_round:
        message = f"{name} may use the power {counted(character.limit_per_round, 'time')} in a round, and no more."
        raise Foul("power_unavailable", name, message)
    seat.powers_used += 1
    table.pay(seat, step, character.cost.discard_baby_cards_from_hand, "the power", babies_only=True)
    _draw_nothing(table, seat, step)
    # An edition's activated power can only be extra actions.
    seat.actions_allowed += len(character.effects)


def _draw_nothing(table: Tabletop, seat: Seat, step: Step) -> None:
    """Refuse drawn cards in a step that draws none."""
    if step.drawn or step.kept:
        table.draw(seat, step, 0, 0)
