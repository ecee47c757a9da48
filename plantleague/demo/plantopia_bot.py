"""Players who make random legal moves in Plantopia, for the demo and the tests.

They keep their own deck, hands and gardens rather than the engine's, so a replay of their log is a second opinion.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from engine.plantopia import Card, Edition
from engine.plantopia import cards as printed
from engine.plantopia.cards import TOP_LEVEL, WEATHERS, Character, DrawCards, Effect, FreeGrowth, GainWeather
from engine.plantopia.log import Depth

TIME_CALLED_AFTER_ROUNDS = 60
_HIDDEN = frozenset({"deal", "mulligan", "power_draws", "draws", "paid", "drawn", "kept"})

Json = dict[str, Any]


@dataclass(eq=False)
class _Plant:
    number: int
    card: Card
    level: int = 0

    def grow(self, levels: int) -> None:
        self.level = min(TOP_LEVEL, self.level + levels)


@dataclass(eq=False)
class _Bot:
    name: str
    character: Character | None
    hand: list[Card] = field(default_factory=list)
    garden: list[_Plant] = field(default_factory=list)
    bonus: list[str] = field(default_factory=list)
    planted: int = 0
    actions: int = 0

    def effects_on(self, trigger: str) -> Sequence[Effect]:
        return self.character.effects if self.character and self.character.trigger == trigger else ()


def play_game(
    rng: Random, edition: Edition, players: Sequence[str], *, depth: Depth = "table", characters: bool = True
) -> Json:
    """A legal log of a finished game. The same state of `rng` gives the same game at every depth."""
    powers = characters and len(edition.characters) >= len(players)
    chosen = dict(zip(players, rng.sample(edition.characters, len(players)), strict=True)) if powers else {}
    game = _Game(rng, edition, [_Bot(name, chosen.get(name)) for name in players])
    log: Json = {"game": "plantopia", "version": 1, "edition": edition.slug, "players": list(players)}
    if chosen:
        log["characters"] = {name: character.id for name, character in chosen.items()}
    set_up = game.set_up()
    rounds: list[Json] = []
    while not game.is_over():
        if len(rounds) == TIME_CALLED_AFTER_ROUNDS:
            log["ending"] = {"reason": "time"}
            break
        rounds.append(game.play_round())
    if depth == "score_sheet":
        return log | {"gardens": {bot.name: _final_garden(bot) for bot in game.bots}}
    if depth == "open_hand":
        return log | set_up | {"rounds": rounds}
    return log | {"rounds": [_public(r) | {"planting": [_public(step) for step in r["planting"]]} for r in rounds]}


def _public(part: Json) -> Json:
    return {key: value for key, value in part.items() if key not in _HIDDEN}


def _final_garden(bot: _Bot) -> Json:
    plants = [{"card": plant.card.id, "level": plant.level} for plant in bot.garden]
    return {"plants": plants, "hand": len(bot.hand), "bonus_weather": len(bot.bonus)}


def _ids(cards: Sequence[Card]) -> list[str]:
    return [card.id for card in cards]


class _Game:
    def __init__(self, rng: Random, edition: Edition, bots: list[_Bot]) -> None:
        self.rng, self.rules, self.bots = rng, edition.rules, bots
        self.deck: list[Card] = []
        self.discards = [card for card in edition.cards for _ in range(card.copies)]
        self.stock: list[str] = list(WEATHERS * printed.BONUS_OF_EACH_WEATHER)

    def is_over(self) -> bool:
        counts = (sum(plant.card.stage == "treevolved" for plant in bot.garden) for bot in self.bots)
        return max(counts) >= printed.TREEVOLVED_TO_END

    def set_up(self) -> Json:
        parts: Json = {"deal": {bot.name: self._deal(bot, printed.STARTING_HAND) for bot in self.bots}}
        for bot in self.bots:
            if self.rng.random() < 0.2:
                self.discards += bot.hand
                bot.hand = []
                parts.setdefault("mulligan", {})[bot.name] = self._deal(bot, printed.STARTING_HAND)
        for bot in self.bots:
            for effect in bot.effects_on("setup"):
                if isinstance(effect, DrawCards):
                    parts.setdefault("power_draws", {})[bot.name] = self._deal(bot, effect.count)
                elif isinstance(effect, GainWeather) and effect.weather in self.stock:
                    self.stock.remove(effect.weather)
                    bot.bonus.append(effect.weather)
        return parts

    def play_round(self) -> Json:
        draws = {bot.name: self._deal(bot, 1) for bot in self.bots}
        planting = []
        for bot in self.rng.sample(self.bots, len(self.bots)):
            bot.actions = 1
            planting += self._maybe_use_power(bot)
            while bot.actions:
                bot.actions -= 1
                planting.append({"player": bot.name} | self._act(bot))
                if self.rng.random() < 0.1:
                    break
        return {"draws": draws, "planting": planting, "weather": self._weather()}

    def _take(self, count: int) -> list[Card]:
        cards: list[Card] = []
        while len(cards) < count and (self.deck or self.discards):
            if not self.deck:
                self.deck, self.discards = self.rng.sample(self.discards, len(self.discards)), []
            cards.append(self.deck.pop())
        return cards

    def _deal(self, bot: _Bot, count: int) -> list[str]:
        cards = self._take(count)
        bot.hand += cards
        return _ids(cards)

    def _draw(self, bot: _Bot, count: int, keep: int) -> Json:
        drawn = self._take(count)
        shuffled = self.rng.sample(drawn, len(drawn))
        bot.hand += shuffled[:keep]
        self.discards += shuffled[keep:]
        return {"drawn": _ids(drawn), "kept": _ids(shuffled[:keep])}

    def _pay(self, bot: _Bot, cost: int, among: Sequence[Card]) -> Json:
        paid = self.rng.sample(among, cost)
        for card in paid:
            bot.hand.remove(card)
        self.discards += paid
        return {"paid": _ids(paid)}

    def _maybe_use_power(self, bot: _Bot) -> list[Json]:
        effects, babies = bot.effects_on("activated"), [card for card in bot.hand if card.stage == "baby"]
        cost = bot.character.cost.discard_baby_cards_from_hand if bot.character else 0
        if not effects or len(babies) < cost or self.rng.random() < 0.7:
            return []
        bot.actions += len(effects)
        return [{"player": bot.name, "action": "power"} | self._pay(bot, cost, babies)]

    def _act(self, bot: _Bot) -> Json:
        """Treevolving comes first, or random games would rarely end."""
        growing = [plant for plant in bot.garden if plant.level < TOP_LEVEL]
        room = len(growing) < printed.PLANTERS
        swaps = [
            (card, plant)
            for card in bot.hand
            for plant in bot.garden
            if (card.stage, plant.card.stage, card.family) == ("treevolved", "baby", plant.card.family)
            and plant.level >= card.cost
            and (room or plant in growing)
        ]
        if swaps and self.rng.random() < 0.9:
            return self._plant(bot, *self.rng.choice(swaps))
        babies = [card for card in bot.hand if card.stage == "baby" and card.cost < len(bot.hand)]
        if babies and room and self.rng.random() < 0.7:
            return self._plant(bot, self.rng.choice(babies), None)
        wanted = self.rng.randint(1, self.rules.grow_limit or printed.PLANTERS)
        plants = self.rng.sample(growing, min(wanted, len(growing)))
        cost = sum(plant.card.cost for plant in plants)
        if plants and cost <= len(bot.hand) and self.rng.random() < 0.4:
            for plant in plants:
                plant.grow(1)
            return {"action": "grow", "plants": [plant.number for plant in plants]} | self._pay(bot, cost, bot.hand)
        return {"action": "draw"} | self._draw(bot, printed.DRAW_ACTION_CARDS, self.rules.draw_keep)

    def _plant(self, bot: _Bot, card: Card, baby: _Plant | None) -> Json:
        step: Json = {"action": "plant", "card": card.id}
        bot.hand.remove(card)
        if baby is None:
            step |= self._pay(bot, card.cost, bot.hand)
        else:
            bot.garden.remove(baby)
            self.discards.append(baby.card)
            step["replacing"] = baby.number
        bot.planted += 1
        bot.garden.append(_Plant(bot.planted, card))
        for key, effects in (
            ("target", card.on_plant),
            ("power_target", bot.effects_on(f"after_planting_{card.stage}")),
        ):
            for effect in effects:
                if isinstance(effect, DrawCards):
                    step |= self._draw(bot, effect.count, effect.keep)
                elif isinstance(effect, GainWeather):
                    step.setdefault("gains", []).append(self._gain(bot, effect.weather))
                elif isinstance(effect, FreeGrowth):
                    step |= self._grow_free(bot, effect, key)
                else:
                    bot.actions += 1
        return step

    def _grow_free(self, bot: _Bot, effect: FreeGrowth, key: str) -> Json:
        new = bot.garden[-1]
        if effect.target == "self":
            new.grow(effect.levels)
            return {}
        if effect.target == "all_of_chosen_family":
            family = self.rng.choice(printed.FAMILIES)
            for plant in bot.garden:
                plant.grow(effect.levels if plant.card.family == family else 0)
            return {"family": family}
        options = {
            "any": bot.garden,
            "other": bot.garden[:-1],
            "any_baby": [plant for plant in bot.garden if plant.card.stage == "baby"],
            "treevolved_of_same_family": [
                plant
                for plant in bot.garden
                if (plant.card.stage, plant.card.family) == ("treevolved", new.card.family)
            ],
        }[effect.target]
        if not options or self.rng.random() < 0.1:
            return {}
        plant = self.rng.choice(options)
        plant.grow(effect.levels)
        return {key: plant.number}

    def _gain(self, bot: _Bot, shown: str) -> Json | None:
        other_type_first = self.rules.bonus_shortage == "other_type_first"
        any_type = shown == "any" or (other_type_first and shown not in self.stock)
        options: list[tuple[str, _Bot | None]] = []
        for weather in WEATHERS if any_type else (shown,):
            if weather in self.stock:
                options.append((weather, None))
            elif not (other_type_first and self.stock):
                options += [(weather, other) for other in self.bots if other is not bot and weather in other.bonus]
        if not options:
            return None
        weather, giver = self.rng.choice(options)
        (giver.bonus if giver else self.stock).remove(weather)
        bot.bonus.append(weather)
        return {"weather": weather} | ({"from": giver.name} if giver else {})

    def _weather(self) -> Json:
        unused = printed.WEATHER_CARDS - len(self.bots)
        phase: Json = {
            "deck": self.rng.sample(WEATHERS * unused, unused),
            "played": {bot.name: self.rng.choice(WEATHERS) for bot in self.bots},
        }
        for bot in self.bots:
            spent = [weather for weather in bot.bonus if self.rng.random() < 0.3]
            for weather in spent:
                bot.bonus.remove(weather)
                self.stock.append(weather)
                phase.setdefault("bonus", {}).setdefault(bot.name, []).append(weather)
            sky = Counter([*phase["deck"], *phase["played"].values(), *spent])
            for plant in bot.garden:
                needs = {weather: getattr(plant.card.growth, weather) for weather in WEATHERS}
                plant.grow(min(sky[weather] // need for weather, need in needs.items() if need))
        return phase
