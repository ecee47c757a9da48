"""The answer that looks best from a player's own view, and why. It is the strong computer's, and a newcomer's hint."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from heapq import nlargest
from typing import Literal, NamedTuple

from engine.live import Prompt
from engine.plantopia.cards import TOP_LEVEL, TREEVOLVED_TO_END, Character, DrawCards, Effect, FreeGrowth
from engine.plantopia.edition import Edition
from engine.plantopia.live.appraisal import Appraiser, Holding, garden_of, likely_score
from engine.plantopia.live.plans import NEW, Plan, Planner, of_family
from engine.plantopia.live.view_types import Draft, PlantopiaView
from engine.plantopia.live.weather_advice import SkyReader
from engine.plantopia.species import Species

Why = Literal[
    "strong_power",
    "good_start",
    "poor_start",
    "ends_ahead",
    "treevolves",
    "baby_for_treevolved",
    "new_baby",
    "more_cards",
    "extra_action",
    "readies_treevolving",
    "growth_pays",
    "not_worthwhile",
    "least_loss",
    "least_useful",
    "most_useful",
    "suits_plants",
    "best_growth",
    "nothing_grows",
    "grows_now",
    "save_bonus",
]

_ROUNDS_FOR_A_TREEVOLVED = 2
_RIVALS_LAST_ACTION_POINTS = 3
_ENDING_POINTS = 20
"""What it is worth to end the game while ahead, and costs to end it while behind."""
_PATIENT_ROUNDS = 15
"""After these it Treevolves whenever it can, even from behind, so that no table waits for ever."""
_PLANTINGS_WEIGHED = 10
"""The most promising of each stage. This bounds the work in any edition."""
_USES_OF_A_POWER = {"setup": 1, "after_planting_baby": 2, "after_planting_treevolved": 2, "activated": 3}


class Advice(NamedTuple):
    choices: tuple[str, ...]
    reason: Why


def advise(view: PlantopiaView, prompt: Prompt, edition: Edition) -> Advice:
    """The prompt must be that of the player whose view it is."""
    return _BY_KIND[prompt.kind](_Adviser(view, prompt, edition))


class _Adviser:
    def __init__(self, view: PlantopiaView, prompt: Prompt, edition: Edition) -> None:
        assert view.own is not None
        self.view, self.own, self.prompt, self.edition = view, view.own, prompt, edition
        garden = self.own.garden
        self.now = Holding(garden_of(garden, edition), self.cards(self.own.hand), len(garden.bonus))
        most = max(each.treevolved for each in (garden, *view.gardens.values()))
        self.rounds = 1 if view.last_round else 1 + _ROUNDS_FOR_A_TREEVOLVED * max(0, TREEVOLVED_TO_END - most)
        character = edition.find_character(garden.character) if garden.character else None
        self.planner = Planner(self.now, character, edition, self.rounds)
        self.appraiser = self.planner.appraiser

    def cards(self, ids: Iterable[str]) -> tuple[Species, ...]:
        return tuple(self.edition.species[card] for card in ids)

    @property
    def draft(self) -> Draft:
        assert self.own.draft is not None
        return self.own.draft

    @property
    def card(self) -> Species:
        """The one that is being planted."""
        assert self.draft.card is not None
        return self.edition.species[self.draft.card]

    def character(self) -> Advice:
        offered = [character for character in self.edition.characters if character.id in self.prompt.options]
        return Advice((max(offered, key=_power_worth).id,), "strong_power")

    def mulligan(self) -> Advice:
        babies = [card.family for card in self.now.hand if card.baby]
        if len(babies) > 1 and any(card.family in babies for card in self.now.hand if not card.baby):
            return Advice(("keep",), "good_start")
        return Advice(("mulligan",), "poor_start")

    def action(self) -> Advice:
        weighed = {option: self._weigh_action(*option.split(":", 1)) for option in self._shortlist()}
        if "power" in weighed:
            # The power comes on top of an action, so it is measured against doing nothing, and can wait until then.
            worth, reason = weighed.pop("power")
            if "draw" not in weighed and worth > self.planner.rest().worth:
                return Advice(("power",), reason)
        best = max(weighed, key=lambda option: weighed[option][0])
        return Advice((best,), weighed[best][1])

    def _shortlist(self) -> list[str]:
        shortlist = [option for option in self.prompt.options if not option.startswith("plant:")]
        cards = self.cards(option.removeprefix("plant:") for option in self.prompt.options if option not in shortlist)
        for baby in (False, True):
            best = nlargest(_PLANTINGS_WEIGHED, (card for card in cards if card.baby == baby), self.appraiser.promise)
            shortlist += [f"plant:{card.id}" for card in best]
        return shortlist

    def _weigh_action(self, action: str, subject: str = "") -> tuple[float, Why]:
        match action:
            case "plant":
                return self._weigh_planting(self.edition.species[subject])
            case "grow":
                plan = self.planner.grow([int(subject)])
                return plan.worth, _why_grow(self.now, plan.after)
            case "draw":
                return self.planner.draw().worth, "more_cards"
            case "power":
                return self.planner.power().worth, "extra_action"
        return self.planner.rest().worth, "not_worthwhile"

    def _weigh_planting(self, card: Species) -> tuple[float, Why]:
        worth, after = self.planner.plant(card)
        if card.baby:
            awaited = any(not held.baby and held.family == card.family for held in after.hand)
            return worth, "baby_for_treevolved" if awaited else "new_baby"
        if self.view.round > _PATIENT_ROUNDS:
            return worth + _ENDING_POINTS, "treevolves"
        if self.rounds > 1 and self.own.garden.treevolved == TREEVOLVED_TO_END - 1:
            if likely_score(list(after.garden.values()), len(after.hand) + after.bonus, 1) > self._score_to_beat:
                return worth + _ENDING_POINTS, "ends_ahead"
            worth -= _ENDING_POINTS
        return worth, "treevolves"

    @cached_property
    def _score_to_beat(self) -> float:
        view = self.view
        rivals = (garden for name, garden in view.gardens.items() if name != view.you and name not in view.conceded)
        return _RIVALS_LAST_ACTION_POINTS + max(
            likely_score(list(garden_of(rival, self.edition).values()), rival.hand + len(rival.bonus), 1)
            for rival in rivals
        )

    def grow_more(self) -> Advice:
        chosen = self.draft.plants
        plans = {option: self.planner.grow([*chosen, int(option)]) for option in self.prompt.options}
        return _best_growth(self.planner.grow(chosen), plans)

    def replace(self) -> Advice:
        best = max(self.prompt.options, key=lambda option: self.planner.plant_over(self.card, int(option)).worth)
        return Advice((best,), "least_loss")

    def pay(self) -> Advice:
        _, spent = self.appraiser.spend(self._drafted(), self.prompt.least, self.cards(self.prompt.options))
        return Advice(tuple(card.id for card in spent), "least_useful")

    def target(self) -> Advice:
        effects = self.card.card.on_plant if self.prompt.kind == "target" else self.planner.power_after(self.card)
        before, levels = self._drafted(), _chosen_levels(effects)
        after = {option: before.grown([self._number(int(option))], levels) for option in self.prompt.options}
        return self._best_free_growth(before, after)

    def family(self) -> Advice:
        before, levels = self._drafted(), _family_levels(self.card)
        after = {option: before.grown(of_family(before, option), levels) for option in self.prompt.options}
        return self._best_free_growth(before, after)

    def _best_free_growth(self, before: Holding, after: Mapping[str, Holding]) -> Advice:
        plans = {option: self.planner.plan(holding) for option, holding in after.items()}
        return _best_growth(self.planner.plan(before), plans)

    def gain(self) -> Advice:
        growing = [plant.species for plant in self._drafted().garden.values() if plant.level < TOP_LEVEL]

        def use(option: str) -> tuple[int, int, int]:
            weather, _, giver = option.partition(":")
            now, later = (
                sum(getattr(card.card.growth, weather) for card in cards) for cards in (growing, self.now.hand)
            )
            return now, later, self.view.gardens[giver].score if giver else 0

        return Advice((max(self.prompt.options, key=use),), "suits_plants")

    def keep(self) -> Advice:
        drawn = self.cards(self.prompt.options)
        with_all = self.now._replace(hand=self.now.hand + drawn)
        _, dropped = self.appraiser.spend(with_all, len(drawn) - self.prompt.most, drawn)
        kept = Counter(self.prompt.options) - Counter(card.id for card in dropped)
        return Advice(tuple(kept.elements()), "most_useful")

    def weather(self) -> Advice:
        assert self.view.now is not None
        growing = any(plant.level < TOP_LEVEL for plant in self.now.garden.values())
        return Advice((self._sky_reader().card(self.view.now.face_up),), "best_growth" if growing else "nothing_grows")

    def bonus(self) -> Advice:
        shown = self.view.now
        assert shown is not None
        cards = self._sky_reader().bonus((*shown.face_up, *shown.face_down, *shown.played.values()))
        return Advice(cards, "grows_now" if cards else "save_bonus")

    def _sky_reader(self) -> SkyReader:
        return SkyReader(self.now, self.own.garden.bonus, Appraiser(self.now, self.edition, self.rounds - 1))

    def _drafted(self) -> Holding:
        """As things would stand after the draft's answers so far."""
        draft = self.draft
        holding = self.now.grown(draft.plants, 1)
        if draft.card is not None:
            effects = self.card.card.on_plant
            holding = self.planner.placed(self.card, draft.replacing).grown([NEW], _levels(effects, {"self"}))
            holding = holding.grown(of_family(holding, draft.family), _family_levels(self.card))
            if draft.target is not None:
                holding = holding.grown([self._number(draft.target)], _chosen_levels(effects))
        for card in self.cards(draft.paid):
            holding = holding.less(card)
        return holding

    def _number(self, number: int) -> int:
        return number if number in self.now.garden else NEW


_BY_KIND: dict[str, Callable[[_Adviser], Advice]] = {
    "character": _Adviser.character,
    "mulligan": _Adviser.mulligan,
    "action": _Adviser.action,
    "grow_more": _Adviser.grow_more,
    "replace": _Adviser.replace,
    "pay": _Adviser.pay,
    "target": _Adviser.target,
    "power_target": _Adviser.target,
    "family": _Adviser.family,
    "gain": _Adviser.gain,
    "keep": _Adviser.keep,
    "weather": _Adviser.weather,
    "bonus": _Adviser.bonus,
}


def _best_growth(declining: Plan, plans: Mapping[str, Plan]) -> Advice:
    best = max(plans, key=lambda option: plans[option].worth)
    if plans[best].worth <= declining.worth:
        return Advice((), "not_worthwhile")
    return Advice((best,), _why_grow(declining.after, plans[best].after))


def _why_grow(before: Holding, after: Holding) -> Why:
    readied = any(
        plant.pays_for(card) and not before.garden[number].pays_for(card)
        for number, plant in after.garden.items()
        for card in after.hand
        if not card.baby
    )
    return "readies_treevolving" if readied else "growth_pays"


def _power_worth(character: Character) -> float:
    """Roughly, in cards."""
    each_use = sum(effect.keep if isinstance(effect, DrawCards) else 1 for effect in character.effects)
    return _USES_OF_A_POWER[character.trigger] * each_use


def _levels(effects: Sequence[Effect], targets: set[str]) -> int:
    return sum(effect.levels for effect in effects if isinstance(effect, FreeGrowth) and effect.target in targets)


def _chosen_levels(effects: Sequence[Effect]) -> int:
    return _levels(effects, {"other", "any", "any_baby", "treevolved_of_same_family"})


def _family_levels(card: Species) -> int:
    return _levels(card.card.on_plant, {"all_of_chosen_family"})
