"""The questions of the Weather phase, with what each answer would grow."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import cast

from engine.live import Prompt
from engine.plantopia.cards import TOP_LEVEL, WEATHER_CARDS, WEATHERS, Weather
from engine.plantopia.live.view_types import OwnView, PlantView
from engine.plantopia.species import SKY
from engine.wording import counted, listed
from plantleague.web.games.plantopia_table.faces import face_of, weather_in_words
from plantleague.web.games.plantopia_table.picks import Line, Pick, Question, plain
from plantleague.web.games.plantopia_table.telling import Teller, sky_of


@dataclass(frozen=True)
class Forecasts:
    """Each public method words the prompt of the same name."""

    teller: Teller
    own: OwnView
    prompt: Prompt

    def weather(self) -> Question:
        unseen = WEATHER_CARDS - len(self._shown) - 1
        rows = tuple(
            Pick((weather,), "", f"Play {weather}", self._forecast(weather, unseen), symbols=(weather,))
            for weather in self._options
        )
        up = f" So far it has {weather_in_words(self._shown)}." if self._shown else ""
        why = (
            f"The weather is {WEATHER_CARDS} cards, shared by every garden.{up} You add one, and {unseen} more are "
            "hidden. A plant grows a level for each full set of its symbols."
        )
        return Question("Choose your Weather card", why, rows=rows, one_tap=True)

    def bonus(self) -> Question:
        held = Counter(self._options)
        anyway = self._levels(self._shown)
        useful = [cards for cards in _handfuls(held) if self._wastes_none(cards)]
        idle = [(weather,) for weather in WEATHERS if held[weather] and (weather,) not in useful]
        # Most rounds ask this, so what grows the most, with the fewest cards, is picked already.
        best = max(useful, key=lambda cards: sum(self._levels([*self._shown, *cards]).values()), default=None)
        rows = [
            Pick(
                cards,
                f"Add {weather_in_words(cards)}",
                f"Add {weather_in_words(cards)}",
                self._growth(self._levels([*self._shown, *cards]), beyond=anyway) or plain("Grows nothing more"),
                symbols=cards,
                picked=cards == best,
            )
            for cards in (*useful, *idle)
        ]
        keep = Pick((), "Keep my Bonus Weather", "Add none", plain("Keep it for later"), picked=not useful)
        grown = listed([line.text for line in self._growth(anyway)]) or "nothing of yours grows"
        why = f"The weather is {weather_in_words(self._shown)}, so {grown}. "
        if useful:
            why += "A Bonus card adds to that, for your garden only, and is then spent."
        else:
            why += "Your Bonus Weather would not grow anything more."
        return Question("Add Bonus Weather?", why, rows=(keep, *rows))

    @property
    def _options(self) -> tuple[Weather, ...]:
        return cast(tuple[Weather, ...], self.prompt.options)

    @property
    def _shown(self) -> tuple[Weather, ...]:
        now = self.teller.view.now
        return sky_of(now) if now else ()

    def _levels(self, sky: Iterable[Weather]) -> dict[PlantView, int]:
        """Where this weather leaves each plant that can still grow."""
        packed, species = sum(SKY[weather] for weather in sky), self.teller.edition.species
        return {
            plant: min(TOP_LEVEL, plant.level + species[plant.card].levels_by_sky[packed])
            for plant in self.own.garden.plants
            if plant.level < TOP_LEVEL
        }

    def _growth(self, levels: dict[PlantView, int], beyond: dict[PlantView, int] | None = None) -> tuple[Line, ...]:
        return tuple(
            Line(f"{self.teller.card(plant.card).name} grows to level {level}", good=True)
            for plant, level in levels.items()
            if level > (beyond[plant] if beyond else plant.level)
        )

    def _forecast(self, choice: Weather, unseen: int) -> tuple[Line, ...]:
        sky = Counter([*self._shown, choice])
        levels = self._levels(sky.elements())
        lines = list(self._growth(levels))
        for plant in (plant for plant, level in levels.items() if level == plant.level):
            card = self.teller.card(plant.card)
            missing = Counter(face_of(card).symbols) - sky
            after_bonus = missing - Counter(self.own.garden.bonus)
            if after_bonus.total() <= unseen:
                held = "" if after_bonus else ", which you hold"
                lines.append(Line(f"{card.name} still needs {weather_in_words(missing.elements())}{held}"))
        return tuple(lines) or plain(
            f"Cannot grow your {counted(len(levels), 'plant')}" if levels else "Nothing to grow"
        )

    def _wastes_none(self, cards: tuple[Weather, ...]) -> bool:
        """Leaving out any one of them would grow less."""
        levels = self._levels([*self._shown, *cards])
        fewer = ((*self._shown, *cards[:index], *cards[index + 1 :]) for index in range(len(cards)))
        return all(self._levels(sky) != levels for sky in fewer)


def _handfuls(held: Counter[Weather]) -> Iterator[tuple[Weather, ...]]:
    """Every way to play some of these, the smallest first."""
    for counts in sorted(product(*(range(held[weather] + 1) for weather in WEATHERS)), key=sum)[1:]:
        yield tuple(Counter(dict(zip(WEATHERS, counts, strict=True))).elements())
