"""Carrying out what a card, and then its player's character, does when the card is planted."""

from msgspec import UNSET, UnsetType

from engine.plantopia.bonus_weather import gain_weather
from engine.plantopia.cards import DrawCards, Effect, Family, FreeGrowth, GainWeather, Target, kind_in_words
from engine.plantopia.fouls import Foul
from engine.plantopia.log import PlantStep
from engine.plantopia.species import Species
from engine.plantopia.table import Plant, Seat, Tabletop
from engine.wording import counted


def apply_card(table: Tabletop, seat: Seat, step: PlantStep, new: Plant) -> None:
    species, gains, entry = new.species, step.gains, 0
    for effect in species.card.on_plant:
        if type(effect) is GainWeather:
            gain_weather(table, seat, effect, gains[entry] if entry < len(gains) else None, entry)
            entry += 1
        elif type(effect) is DrawCards:
            table.draw(seat, step, effect.count, effect.keep)
        elif type(effect) is not FreeGrowth:
            seat.actions_allowed += 1
        elif effect.target != "all_of_chosen_family":
            grow_one(seat, effect, new, step.target, "target")
        else:
            grow_family(seat, effect, step.family)
    if len(gains) > entry or step.target is not UNSET or step.family is not UNSET:
        _check_choices_exist(seat, step, new)


def apply_power(seat: Seat, step: PlantStep, new: Plant) -> None:
    chooses = False
    for effect in power_after(seat, new.species):
        if isinstance(effect, FreeGrowth):
            chooses = True
            grow_one(seat, effect, new, step.power_target, "power_target")
        else:
            seat.actions_allowed += 1
    if step.power_target is not UNSET and not chooses:
        message = f"{seat.name} has no power that grows a plant after planting {new.species.name}."
        raise Foul("power_unavailable", seat.name, message, "power_target")


def power_after(seat: Seat, planted: Species) -> tuple[Effect, ...]:
    """What the player's character does once this card is planted."""
    character = seat.character
    trigger = "after_planting_baby" if planted.baby else "after_planting_treevolved"
    return character.effects if character is not None and character.trigger == trigger else ()


def wanted_instead(target: Target, plant: Plant, new: Plant) -> str | None:
    """What this free growth is for, in words, or None if the plant qualifies."""
    species = plant.species
    if target == "other" and plant is new:
        return "another plant"
    if target == "any_baby" and not species.baby:
        return "a Baby plant"
    if target == "treevolved_of_same_family" and (species.baby or species.family != new.species.family):
        return f"a {kind_in_words(f'treevolved_{new.species.family}')}"
    return None


def grow_family(seat: Seat, effect: FreeGrowth, family: Family | UnsetType) -> None:
    for plant in seat.plants.values():
        if plant.species.family == family:
            plant.grow(effect.levels)


def grow_one(seat: Seat, effect: FreeGrowth, new: Plant, number: int | UnsetType, field: str) -> None:
    if effect.target == "self":
        new.grow(effect.levels)
        return
    if number is UNSET:
        return
    plant = seat.plant_numbered(number, field)
    wanted = wanted_instead(effect.target, plant, new)
    if wanted is None:
        plant.grow(effect.levels)
        return
    species = plant.species
    source = new.species.name if field == "target" else "power"
    chosen = "itself" if plant is new and field == "target" else f"{species.name}, a {kind_in_words(species.kind)}"
    raise Foul("illegal_target", seat.name, f"{seat.name}'s {source} grows {wanted}, not {chosen}.", field)


def _check_choices_exist(seat: Seat, step: PlantStep, new: Plant) -> None:
    """A choice that the card does not offer most likely means that the wrong card was written down."""
    species, name = new.species, seat.name
    if len(step.gains) > species.gains:
        given = counted(species.gains, "Bonus Weather card")
        raise Foul("bonus_unavailable", name, f"{name}'s {species.name} gives {given}, not {len(step.gains)}.", "gains")
    if step.target is not UNSET and not species.chooses_plant:
        raise Foul("illegal_target", name, f"{name}'s {species.name} does not choose a plant to grow.", "target")
    if step.family is not UNSET and not species.chooses_family:
        raise Foul("illegal_target", name, f"{name}'s {species.name} does not choose a family to grow.", "family")
