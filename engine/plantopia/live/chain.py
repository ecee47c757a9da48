"""The questions that make up one Planting action, and the step that their answers give.

A chain is followed from its start whenever an answer or the table changes, so it never holds a stale choice.
"""

from collections.abc import Generator, Iterable, Iterator
from typing import cast

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from engine.live import Prompt
from engine.plantopia.bonus_weather import gain_weather, gains_allowed
from engine.plantopia.cards import FAMILIES, TOP_LEVEL, Character, Family, FreeGrowth, GainWeather, Weather
from engine.plantopia.effects import grow_family, grow_one, power_after, wanted_instead
from engine.plantopia.live.position import Answer, Answers, Question, piles_of
from engine.plantopia.live.view_types import Action, Draft, GainView
from engine.plantopia.log import DrawStep, Gain, GrowStep, PlantStep, PowerStep, Step
from engine.plantopia.species import Species
from engine.plantopia.table import Plant, Seat, Tabletop


class Chain(msgspec.Struct, frozen=True, kw_only=True):
    """With neither a question nor a step, the player is done with the phase."""

    answers: Answers
    draft: Draft | None
    question: Question | None = None
    step: Step | None = None


def follow(table: Tabletop, player: str, answers: Answers) -> Chain:
    """As far as the answers still hold. Once a question has been put, only the player may answer it."""
    questions = _action(table, table.seats[player])
    question, place, draft = next(questions), 0, None
    while True:
        answer = answers.get(place)
        if answer is None or not set(answer).issubset(question.options):
            answer = None if place in answers and question.options else question.forced
        if answer is None:
            earlier = {before: given for before, given in answers.items() if before < place}
            return Chain(answers=earlier | {place: None}, draft=draft, question=question)
        draft = _begun(answer[0]) if draft is None else _noted(draft, question.kind, answer)
        try:
            question, place = questions.send(answer), place + 1
        except StopIteration as end:
            return Chain(answers=answers, draft=draft, step=end.value)


def options_leading_on(table: Tabletop, player: str, answers: Answers, prompt: Prompt) -> tuple[str, ...]:
    """Those of an open question that another question would follow. "" stands for turning it down."""

    def leads_on(answer: Answer) -> bool:
        return follow(table, player, answers | {max(answers): answer}).question is not None

    options = tuple(dict.fromkeys(prompt.options))
    if prompt.kind == "pay":  # Which cards are paid changes nothing that follows.
        return options if leads_on(prompt.options[: prompt.most]) else ()
    declining = ("",) if prompt.least == 0 and leads_on(()) else ()
    return (*(option for option in options if leads_on((option,))), *declining)


def _action(table: Tabletop, seat: Seat) -> Generator[Question, Answer, Step | None]:
    hand, species = piles_of(table).hands[seat.name], table.edition.species
    options = list(_usual_actions(table, seat)) if seat.actions_taken < seat.actions_allowed else []
    power = _power_to_offer(seat)
    price = power.cost.discard_baby_cards_from_hand if power else 0
    babies = [card for card in hand if species[card].baby] if power else []
    if power and len(babies) >= price:
        options.append("power")
    if seat.actions_taken:
        options.append("done")
    # Being done at once would tell the others that the hand has too few Babies for the power.
    (choice,) = yield Question("action", tuple(options), forced=None if power or options != ["done"] else ("done",))
    match choice.split(":"):
        case ["plant", card]:
            return (yield from _plant(table, seat, species[card]))
        case ["grow", number]:
            return (yield from _grow(table, seat, int(number)))
        case ["draw"]:
            return DrawStep(player=seat.name)
        case ["power"]:
            paid = yield _payment(babies, price, len(hand))
            return PowerStep(player=seat.name, paid=paid or UNSET)
    return None


def _usual_actions(table: Tabletop, seat: Seat) -> Iterator[str]:
    has_room = seat.has_room()
    for card in dict.fromkeys(piles_of(table).hands[seat.name]):
        species = table.edition.species[card]
        if (has_room and species.cost < seat.hand) if species.baby else _replaceable(seat, species):
            yield f"plant:{card}"
    for number in _affordable(seat, seat.hand):
        yield f"grow:{number}"
    yield "draw"


def _power_to_offer(seat: Seat) -> Character | None:
    """One that the player could activate, going by the size of their hand alone."""
    power = seat.character
    if power is None or power.trigger != "activated" or not power.effects:
        return None
    unspent = seat.powers_used < power.limit_per_round
    return power if unspent and seat.hand >= power.cost.discard_baby_cards_from_hand else None


def _grow(table: Tabletop, seat: Seat, first: int) -> Generator[Question, Answer, Step]:
    numbers, price = [first], seat.plants[first].species.cost
    while len(numbers) != table.edition.rules.grow_limit:
        others = [number for number in _affordable(seat, seat.hand - price) if number not in numbers]
        more = _number((yield _optional("grow_more", others)))
        if more is UNSET:
            break
        numbers.append(more)
        price += seat.plants[more].species.cost
    paid = yield _payment(piles_of(table).hands[seat.name], price, seat.hand)
    return GrowStep(player=seat.name, plants=tuple(numbers), paid=paid or UNSET)


def _plant(table: Tabletop, seat: Seat, species: Species) -> Generator[Question, Answer, Step]:
    step = PlantStep(player=seat.name, card=species.id)
    if species.baby:
        spare = piles_of(table).hands[seat.name].copy()
        spare.remove(species.id)
        paid = yield _payment(spare, species.cost, len(spare))
        step = replace(step, paid=paid or UNSET)
    else:
        step = replace(step, replacing=_number((yield _one_of("replace", _replaceable(seat, species)))))
    step = yield from _free_growth(seat.copy(), species, step)
    return (yield from _gains(table.copy(), species, step)) if species.gains else step


def _free_growth(trial: Seat, species: Species, step: PlantStep) -> Generator[Question, Answer, PlantStep]:
    """Each effect is tried on a copy of the garden, so that the next offers only plants that can still grow."""
    if step.replacing is not UNSET:
        del trial.plants[step.replacing]
    new = trial.plants[trial.planted + 1] = Plant(species, 0)
    for field, effects in (("target", species.card.on_plant), ("power_target", power_after(trial, species))):
        for effect in effects:
            if not isinstance(effect, FreeGrowth):
                continue
            growing = {number: plant for number, plant in trial.plants.items() if plant.level < TOP_LEVEL}
            if effect.target == "all_of_chosen_family":
                present = {plant.species.family for plant in growing.values()}
                chosen = yield _optional("family", [family for family in FAMILIES if family in present])
                step = replace(step, family=cast(Family, chosen[0]) if chosen else UNSET)
                grow_family(trial, effect, step.family)
                continue
            if effect.target != "self":
                fit = [number for number, plant in growing.items() if not wanted_instead(effect.target, plant, new)]
                step = replace(step, **{field: _number((yield _optional(field, fit)))})
            grow_one(trial, effect, new, getattr(step, field), field)
    return step


def _gains(trial: Tabletop, species: Species, step: PlantStep) -> Generator[Question, Answer, PlantStep]:
    seat = trial.seats[step.player]
    for effect in species.card.on_plant:
        if isinstance(effect, GainWeather):
            allowed = {_as_option(gain): gain for gain in gains_allowed(trial, seat, effect)}
            chosen = yield _one_of("gain", allowed)
            gain = allowed[chosen[0]] if chosen else None
            gain_weather(trial, seat, effect, gain, len(step.gains))
            step = replace(step, gains=(*step.gains, gain))
    return step


def _replaceable(seat: Seat, species: Species) -> list[int]:
    return [number for number, plant in seat.plants.items() if plant.pays_for(species) and seat.has_room(plant)]


def _affordable(seat: Seat, cards: int) -> list[int]:
    return [number for number, plant in seat.plants.items() if plant.level < TOP_LEVEL and plant.species.cost <= cards]


def _payment(cards: list[str], price: int, spare: int) -> Question:
    """It is asked even of cards that are all alike, since a move fewer would tell the others so."""
    return Question("pay", tuple(cards), price, price, tuple(cards[:price]) if price in (0, spare) else None)


def _one_of(kind: str, things: Iterable[str | int]) -> Question:
    options = tuple(map(str, things))
    return Question(kind, options, forced=options if len(options) < 2 else None)


def _optional(kind: str, things: Iterable[str | int]) -> Question:
    options = tuple(map(str, things))
    return Question(kind, options, least=0, forced=None if options else ())


def _number(answer: Answer) -> int | UnsetType:
    return int(answer[0]) if answer else UNSET


def _as_option(gain: Gain) -> str:
    return gain.weather if gain.giver is UNSET else f"{gain.weather}:{gain.giver}"


def _begun(choice: str) -> Draft | None:
    action, _, which = choice.partition(":")
    if action == "grow":
        return Draft(action="grow", plants=(int(which),))
    return None if action == "done" else Draft(action=cast(Action, action), card=which or None)


def _noted(draft: Draft, kind: str, answer: Answer) -> Draft:
    if not answer:
        return draft
    match kind:
        case "pay":
            return replace(draft, paid=answer)
        case "grow_more":
            return replace(draft, plants=(*draft.plants, int(answer[0])))
        case "replace":
            return replace(draft, replacing=int(answer[0]))
        case "family":
            return replace(draft, family=answer[0])
        case "gain":
            weather, _, giver = answer[0].partition(":")
            return replace(draft, gains=(*draft.gains, GainView(weather=cast(Weather, weather), giver=giver or None)))
    return replace(draft, **{kind: int(answer[0])})
