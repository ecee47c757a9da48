"""Putting a prompt to its player."""

from collections import Counter
from collections.abc import Callable, Sequence

from django.utils.text import capfirst

from engine.live import Prompt
from engine.plantopia.cards import STARTING_HAND
from engine.plantopia.live.view_types import OwnView
from engine.wording import counted
from plantleague.web.games.plantopia_table.faces import power_in_words
from plantleague.web.games.plantopia_table.forecasts import Forecasts
from plantleague.web.games.plantopia_table.picks import Pick, Question, plain
from plantleague.web.games.plantopia_table.planting import Planting
from plantleague.web.games.plantopia_table.telling import Teller


def question_of(teller: Teller, own: OwnView, prompt: Prompt) -> Question:
    planting, forecasts = Planting(teller, own, prompt), Forecasts(teller, own, prompt)
    askers: dict[str, Callable[[], Question]] = {
        "character": lambda: _character(teller, prompt),
        "mulligan": lambda: _mulligan(teller, own),
        "action": planting.action,
        "grow_more": planting.grow_more,
        "replace": planting.replace,
        "pay": planting.pay,
        "target": planting.target,
        "power_target": planting.power_target,
        "family": planting.family,
        "gain": planting.gain,
        "keep": planting.keep,
        "weather": forecasts.weather,
        "bonus": forecasts.bonus,
    }
    return askers[prompt.kind]().with_each(lambda pick: pick._replace(leads_on="".join(pick.choices) in own.leads_on))


def suggesting(question: Question, choices: Sequence[str]) -> Question:
    """With the picks marked that make up this answer. Of two copies of a card, only as many as it uses.

    Where a question starts with something picked, that becomes the suggestion.
    """
    to_pick = Counter(choices)
    if question.discarding:
        to_pick = Counter(card for pick in question.cards for card in pick.choices) - to_pick
    left = to_pick.copy()
    starts_picked = any(pick.picked for pick in question.rows)

    def marked(pick: Pick) -> Pick:
        own = Counter(pick.choices)
        fits = own == left == to_pick if question.wanted == 1 else own <= left
        if fits:
            left.subtract(own)
        return pick._replace(suggested=fits, picked=fits and starts_picked)

    return question.with_each(marked)


def _character(teller: Teller, prompt: Prompt) -> Question:
    rows = tuple(
        Pick((each.id,), f"Play as {capfirst(each.id)}", capfirst(each.id), plain(power_in_words(each)))
        for each in teller.edition.characters
        if each.id in prompt.options
    )
    return Question("Pick your character", "Each has a power that is yours alone for this game.", rows=rows)


def _mulligan(teller: Teller, own: OwnView) -> Question:
    babies = sum(teller.card(card).stage == "baby" for card in own.hand)
    rows = (
        Pick(("keep",), "Keep this hand", "Keep", plain("Start with the cards below")),
        Pick(("mulligan",), "Draw a new hand", "Redraw", plain(f"Swap them all for {STARTING_HAND} new cards, once")),
    )
    why = (
        f"Every garden starts from Baby plants, and this hand has {counted(babies, 'Baby card') if babies else 'none'}."
    )
    if own.garden.character and teller.view.picking_order[-1] == teller.view.you:
        why = f"You picked last, and are {capfirst(own.garden.character)}. {why}"
    return Question("Keep this hand?", why, rows=rows)
