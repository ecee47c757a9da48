"""The Planting phase: drafting actions side by side, and carrying each out once it is whole."""

from msgspec import UNSET
from msgspec.structs import replace

from engine.plantopia.actions import take_step
from engine.plantopia.cards import DRAW_ACTION_CARDS, DrawCards
from engine.plantopia.live.chain import follow
from engine.plantopia.live.position import Answer, Answers, Chair, Position, Question, piles_of
from engine.plantopia.live.views import deed_of
from engine.plantopia.log import DrawStep, PlantStep, Step


def next_action(position: Position, player: str) -> Position:
    """Drop any draft, and ask what the player does now, unless they can do no more."""
    return _draft(position.cleared(player), player, {})


def answer(position: Position, player: str, choices: Answer) -> Position:
    chair = position.chairs[player]
    if chair.keeping is not None:
        return _keep(position, player, chair.keeping, choices)
    return _draft(position, player, chair.answers | {max(chair.answers): choices})


def commit_next(position: Position) -> Position | None:
    """Carry out an action that is ready, if there is one that need not wait."""
    for chair in position.chairs.values():
        if chair.ready is not None and not _must_wait(position, chair.ready):
            return _commit(position, chair.ready)
    return None


def _draft(position: Position, player: str, answers: Answers) -> Position:
    was, chain = position.chairs[player], follow(position.table, player, answers)
    chair = Chair(asked=was.asked, answers=chain.answers, draft=chain.draft, ready=chain.step)
    if chain.question is None:
        return position.with_chair(player, chair)
    if was.prompt and (was.answers, was.prompt.options) == (chain.answers, chain.question.options):
        return position.with_chair(player, replace(chair, prompt=was.prompt))
    return position.with_chair(player, chair).asking(player, chain.question)


def _must_wait(position: Position, step: Step) -> bool:
    """A reshuffle takes in every discard, and those of an open choice are not yet known."""
    reshuffles = _draw_of(position, step).count > len(position.deck.cards)
    return reshuffles and any(chair.keeping is not None for chair in position.chairs.values())


def _draw_of(position: Position, step: Step) -> DrawCards:
    edition = position.table.edition
    if isinstance(step, DrawStep):
        return DrawCards(DRAW_ACTION_CARDS, edition.rules.draw_keep)
    effects = edition.species[step.card].card.on_plant if isinstance(step, PlantStep) else ()
    return next((effect for effect in effects if isinstance(effect, DrawCards)), DrawCards(0, 0))


def _commit(position: Position, step: Step) -> Position:
    player, round_, before = step.player, position.round, position.table
    discards = [*piles_of(before).discards, *(step.paid or ())]
    if isinstance(step, PlantStep) and step.replacing is not UNSET:
        discards.append(before.seats[player].plants[step.replacing].species.id)
    due = _draw_of(position, step)
    drawn, deck = position.deck.draw(due.count, discards, position.setup.seed)
    chooses = len(drawn) > due.keep
    # The first cards stand in for those that will be kept, so that the step takes its place in the log now.
    step = replace(step, drawn=drawn or UNSET, kept=drawn[: due.keep] if chooses else UNSET)
    table = before.copy()
    take_step(table, step)
    deed = deed_of(step, before.seats[player], table.seats[player])
    steps = (*round_.steps, step)
    position = replace(
        position, table=table, deck=deck, round=replace(round_, steps=steps, deeds=(*round_.deeds, deed))
    )
    if chooses:
        position = position.with_chair(player, Chair(asked=position.chairs[player].asked, keeping=len(round_.steps)))
        position = position.asking(player, Question("keep", drawn, due.keep, due.keep))
    else:
        position = next_action(position, player)
    return _bonus_moved(position) if deed.gains else position


def _bonus_moved(position: Position) -> Position:
    """It shows at once, and it is all that one player's action can change in another's draft."""
    seats, shown = position.table.seats, position.shown
    gardens = {name: replace(each, bonus=tuple(sorted(seats[name].bonus))) for name, each in shown.gardens.items()}
    position = replace(position, shown=replace(shown, gardens=gardens))
    for player, chair in position.chairs.items():
        if chair.draft is not None:
            position = _draft(position, player, chair.answers)
    return position


def _keep(position: Position, player: str, slot: int, kept: Answer) -> Position:
    steps, table = position.round.steps, position.table.copy()
    piles = piles_of(table)
    hand = piles.hands[player]
    piles.discards += hand[-len(kept) :]
    hand[-len(kept) :] = kept
    for card in kept:
        piles.discards.remove(card)
    steps = (*steps[:slot], replace(steps[slot], kept=kept), *steps[slot + 1 :])
    return next_action(replace(position, table=table, round=replace(position.round, steps=steps)), player)
