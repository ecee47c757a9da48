"""Each part of a game in words.

A caption tells only what a spectator sees, and takes players in alphabetical order. So two logs give one move the
same caption however they were written, which is how `comparison` finds where they part.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.plantopia.cards import WEATHERS, Weather
from engine.plantopia.log import DrawStep, GrowStep, PlantStep, Step, WeatherPhase
from engine.plantopia.views import GardenView, PlantView
from engine.wording import counted, listed

Gardens = Mapping[str, GardenView]


def set_up_caption(gardens: Gardens) -> str:
    parts = []
    for player, garden in sorted(gardens.items()):
        role = f" ({garden.character.title()})" if garden.character else ""
        bonus = f" plus Bonus {_weathers(garden.bonus_types)}" if garden.bonus_types else ""
        parts.append(f"{player}{role} starts with {counted(garden.hand, 'card')}{bonus}")
    return f"{'; '.join(parts)}."


def step_caption(step: Step, before: Gardens, after: Gardens) -> str:
    player = step.player
    old, new = before[player], after[player]
    if isinstance(step, PlantStep):
        deeds = _planting(step, before, after)
    elif isinstance(step, GrowStep):
        deeds = [f"pays {counted(old.hand - new.hand, 'card')} to grow {listed(_growth(old, new))}"]
    elif isinstance(step, DrawStep):
        deeds = [f"draws and keeps {counted(new.hand - old.hand, 'card')}"]
    else:
        deeds = [f"pays {counted(old.hand - new.hand, 'card')} for an extra action"]
    return f"{player} {listed(deeds)}."


def weather_caption(phase: WeatherPhase, before: Gardens, after: Gardens) -> str:
    sentences = [f"The weather is {_weathers([*phase.deck, *phase.played.values()], with_ones=True)}."]
    for player in sorted(after):
        deeds = []
        if bonus := (phase.bonus or {}).get(player):
            deeds.append(f"adds Bonus {_weathers(bonus)}")
        if growth := _growth(before[player], after[player]):
            deeds.append(f"grows {listed(growth)}")
        if deeds:
            sentences.append(f"{player} {', and '.join(deeds)}.")
    return " ".join(sentences)


def concession_caption(conceded: Sequence[str]) -> str:
    return f"{conceded[0]} concedes{''.join(f', then {player}' for player in conceded[1:])}."


def _planting(step: PlantStep, before: Gardens, after: Gardens) -> list[str]:
    old, new = before[step.player], after[step.player]
    paid = "".join(f" in place of {_label(plant)}" for plant in old.plants if plant.number == step.replacing)
    deeds = [f"plants {_label(new.plants[-1])}{paid}"]
    if gained := list((Counter(new.bonus_types) - Counter(old.bonus_types)).elements()):
        givers = [player for player in sorted(after) if after[player].bonus_weather < before[player].bonus_weather]
        deeds.append(f"takes Bonus {_weathers(gained)}" + (f" (raiding {listed(givers)})" if givers else ""))
    if growth := _growth(old, new):
        deeds.append(f"grows {listed(growth)}")
    return deeds


def _growth(old: GardenView, new: GardenView) -> list[str]:
    levels = {plant.number: plant.level for plant in old.plants}
    return [
        f"{_label(plant)} to level {plant.level}" for plant in new.plants if plant.level > levels.get(plant.number, 0)
    ]


def _label(plant: PlantView) -> str:
    return f"{plant.name} #{plant.number}"


def _weathers(cards: Sequence[Weather], *, with_ones: bool = False) -> str:
    counts = [(cards.count(weather), weather) for weather in WEATHERS if weather in cards]
    return listed([f"{count} {weather}" if count > 1 or with_ones else weather for count, weather in counts])
