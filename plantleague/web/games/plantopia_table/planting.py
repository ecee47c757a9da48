"""The questions of the Planting phase: an action, and then whatever it needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from django.utils.text import capfirst

from engine.live import Prompt
from engine.plantopia.cards import DRAW_ACTION_CARDS, PLANTERS, TOP_LEVEL, Card, Character, FreeGrowth, Weather
from engine.plantopia.live.view_types import Draft, GainView, OwnView, PlantView
from engine.plantopia.table import Plant
from engine.wording import counted, listed
from plantleague.web.games.plantopia_table.faces import cards_in_words, face_of, power_in_words
from plantleague.web.games.plantopia_table.picks import Pick, Question, plain
from plantleague.web.games.plantopia_table.telling import Teller


@dataclass(frozen=True)
class Planting:
    """Each public method words the prompt of the same name."""

    teller: Teller
    own: OwnView
    prompt: Prompt

    def action(self) -> Question:
        own = self.own
        if self.prompt.options == ("done",):
            why = "You hold too few Baby cards for your power. You are asked anyway, so that nobody can tell."
            return Question("End your planting", why, rows=tuple(self._other_actions()))
        if not own.actions_left:
            why = "You have taken your action for this round. Your character's power can buy another."
            return Question("Use your power?", why, rows=tuple(self._other_actions()))
        drew = f"You drew {listed([self.teller.card(card).name for card in own.drew])}. " if own.drew else ""
        growing = tuple(self._to_grow())
        why = f"{drew}Do one thing: plant a card{', pay to grow a plant,' if growing else ''} or draw."
        if own.deeds:
            why = f"{self.teller.deeds(own.deeds[-1:])} You have {counted(own.actions_left, 'action')} left."
        cards = sorted(map(self._to_plant, own.hand), key=lambda pick: (bool(pick.why_not), pick.choices))
        return Question(
            "Take another action?" if "done" in self.prompt.options else "Plant, grow or draw",
            why,
            rows=(*growing, *self._other_actions()),
            cards=tuple(cards),
            cards_heading="Plant from your hand",
            shows_hand=True,
        )

    def grow_more(self) -> Question:
        chosen = self._names(self._draft.plants)
        rows = [self._growing(self._plant(option), option)._replace(confirm="Add it") for option in self.prompt.options]
        why = f"You are growing {chosen}. In this edition one action grows as many plants as you can pay for."
        return Question("Grow another plant too?", why, rows=(*rows, Pick((), f"Grow only {chosen}", "No more")))

    def replace(self) -> Question:
        name = self._planted.name
        rows = []
        for option in self.prompt.options:
            plant = self._plant(option)
            card = self.teller.card(plant.card)
            lines = plain(f"Level {plant.level}, worth {counted(plant.points, 'point')}")
            rows.append(Pick((option,), f"Give up {card.name}", card.name, lines, art=face_of(card)))
        why = f"The Baby is discarded with its points, and {name} starts at level 0."
        return Question(f"Which Baby becomes {name}?", why, rows=tuple(rows))

    def pay(self) -> Question:
        draft, price = self._draft, self.prompt.most
        if draft.action == "plant":
            purpose = f"plant {self._planted.name}"
        else:
            purpose = f"grow {self._names(draft.plants)}" if draft.action == "grow" else "use your power"
        return Question(
            f"Pay {counted(price, 'card')} to {purpose}",
            "What you pay is discarded, so pick what you want least.",
            cards=self._cards(f"Pay and {purpose}"),
            wanted=price,
            shows_hand=draft.action != "power",
        )

    def target(self) -> Question:
        card = self._planted
        chosen = [each for each in card.on_plant if isinstance(each, FreeGrowth)]
        levels = sum(each.levels for each in chosen if each.target not in ("self", "all_of_chosen_family"))
        return self._free_growth(card.name, levels)

    def power_target(self) -> Question:
        effects = self._character.effects if self._character else ()
        return self._free_growth("Your power", sum(each.levels for each in effects if isinstance(each, FreeGrowth)))

    def family(self) -> Question:
        planted = self._planted
        staying = [plant for plant in self.own.garden.plants if plant.number != self._draft.replacing]
        growing = [*(self.teller.card(plant.card) for plant in staying if plant.level < TOP_LEVEL), planted]
        rows = []
        for family in self.prompt.options:
            names = listed([card.name for card in growing if card.family == family])
            lines = plain(f"Grows {names or 'nothing'}")
            rows.append(Pick((family,), f"Grow each {family.title()}", family.title(), lines))
        why = f"{planted.name} grows all your plants of one family, for free."
        return Question("Which family grows?", why, rows=(*rows, Pick((), "Grow nothing", "None")))

    def gain(self) -> Question:
        rows = []
        for option in self.prompt.options:
            kind, _, giver = option.partition(":")
            weather = cast(Weather, kind)
            source = f"From {self.teller.who(giver)}" if giver else f"{self.teller.view.stock[weather]} in the stock"
            confirm = f"Take {self.teller.gain(GainView(weather=weather, giver=giver or None))}"
            rows.append(Pick((option,), confirm, weather.title(), plain(source), symbols=(weather,)))
        why = f"{self._planted.name} gives you one. You can add it to any later weather, for your own garden only."
        if any(":" in option for option in self.prompt.options):
            why += " What the stock has run out of is taken from another player."
        return Question("Take a Bonus Weather card", why, rows=tuple(rows))

    def keep(self) -> Question:
        kept, drawn = self.prompt.most, len(self.prompt.options)
        if drawn - kept < kept:
            return Question(
                f"Discard {drawn - kept} of these {drawn} cards",
                f"You drew these, and keep the other {kept}.",
                cards=self._cards(f"Discard, and keep the other {kept}"),
                wanted=drawn - kept,
                discarding=True,
            )
        return Question(
            f"Keep {kept} of these {drawn} cards",
            "You drew these. The rest are discarded.",
            cards=self._cards("Keep it" if kept == 1 else "Keep them"),
            wanted=kept,
        )

    @property
    def _draft(self) -> Draft:
        assert self.own.draft, f"A prompt for {self.prompt.kind} is part of an action"
        return self.own.draft

    @property
    def _planted(self) -> Card:
        return self.teller.card(self._draft.card or "")

    @property
    def _character(self) -> Character | None:
        return self.teller.edition.find_character(self.own.garden.character or "")

    def _plant(self, number: str | int) -> PlantView:
        return next(plant for plant in self.own.garden.plants if plant.number == int(number))

    def _names(self, numbers: tuple[int, ...]) -> str:
        return listed([self.teller.card(self._plant(number).card).name for number in numbers])

    def _cards(self, confirm: str) -> tuple[Pick, ...]:
        return tuple(
            Pick((card,), confirm, face=face_of(self.teller.card(card))) for card in sorted(self.prompt.options)
        )

    def _to_plant(self, held: str) -> Pick:
        card, option = self.teller.card(held), f"plant:{held}"
        if option not in self.prompt.options:
            return Pick((option,), "", face=face_of(card), why_not=self._why_not(card))
        lost = self._only_baby_for(card)
        if lost is None:
            return Pick((option,), f"Plant {card.name}", face=face_of(card))
        name = self.teller.card(lost.card).name
        lines = plain(f"Gives up {name} and its {counted(lost.points, 'point')}")
        return Pick((option,), f"Plant {card.name} in place of {name}", lines=lines, face=face_of(card))

    def _only_baby_for(self, card: Card) -> PlantView | None:
        """The one that a Treevolved card would replace without a question."""
        plants, species = self.own.garden.plants, self.teller.edition.species
        full = sum(plant.level < TOP_LEVEL for plant in plants) >= PLANTERS
        babies = [
            plant
            for plant in plants
            if Plant(species[plant.card], plant.level).pays_for(species[card.id])
            and (plant.level < TOP_LEVEL or not full)
        ]
        return babies[0] if card.stage == "treevolved" and len(babies) == 1 else None

    def _why_not(self, card: Card) -> str:
        plants, spare = self.own.garden.plants, len(self.own.hand) - 1
        if card.stage == "baby" and spare < card.cost:
            return f"Costs {counted(card.cost, 'other card')}, and you have {spare or 'none'}"
        if card.stage == "treevolved":
            kinds = [(self.teller.card(plant.card), plant.level) for plant in plants]
            babies = [(level, each.name) for each, level in kinds if (each.stage, each.family) == ("baby", card.family)]
            if not babies:
                return f"First plant a Baby {card.family.title()}"
            level, name = max(babies)
            if level < card.cost:
                return f"First grow {name} to level {card.cost}"
        return f"All {PLANTERS} planters are full"

    def _to_grow(self) -> Iterator[Pick]:
        held = counted(len(self.own.hand), "card")
        for plant in self.own.garden.plants:
            if plant.level < TOP_LEVEL:
                option = f"grow:{plant.number}"
                why_not = "" if option in self.prompt.options else f"You hold only {held}"
                yield self._growing(plant, option)._replace(why_not=why_not)

    def _growing(self, plant: PlantView, option: str) -> Pick:
        card = self.teller.card(plant.card)
        lines = plain(f"To level {plant.level + 1}, for {cards_in_words(card.cost)}")
        return Pick((option,), f"Grow {card.name}", f"Grow {card.name}", lines, art=face_of(card))

    def _other_actions(self) -> Iterator[Pick]:
        options, character = self.prompt.options, self._character
        if "draw" in options:
            lines = plain(f"See {DRAW_ACTION_CARDS} cards, and keep {self.teller.edition.rules.draw_keep}")
            yield Pick(("draw",), "Draw cards", "Draw", lines)
        if character and "power" in options:
            label, lines = f"{capfirst(character.id)}'s power", plain(power_in_words(character))
            yield Pick(("power",), "Use the power", label, lines)
        if "done" in options:
            yield Pick(
                ("done",), "End my planting", "Done", plain("Go on to the weather"), picked="draw" not in options
            )

    def _free_growth(self, source: str, levels: int) -> Question:
        plants = {str(plant.number): plant for plant in self.own.garden.plants}
        rows = []
        for option in self.prompt.options:
            plant = plants.get(option)
            card = self.teller.card(plant.card) if plant else self._planted
            state = "The one that you are planting" if plant is None else f"Level {plant.level} now"
            rows.append(Pick((option,), f"Grow {card.name}", card.name, plain(state), art=face_of(card)))
        why = f"{source} grows one of these by {counted(levels, 'level')}, for free. No plant passes level {TOP_LEVEL}."
        return Question("Which plant grows?", why, rows=(*rows, Pick((), "Grow nothing", "None")))
