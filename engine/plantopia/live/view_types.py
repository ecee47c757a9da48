"""What a player or a spectator is told of a game. Cards are ids, and a player's plants are numbered from 1."""

from typing import Literal

import msgspec

from engine.plantopia.cards import Family, Weather
from engine.plantopia.scoring import GardenScore

Stage = Literal["characters", "mulligan", "planting", "weather", "bonus", "finished"]
Action = Literal["plant", "grow", "draw", "power"]
Reason = Literal["treevolved", "time", "log_full", "concession"]


class _Part(msgspec.Struct, frozen=True, gc=False):
    pass


class PlantView(_Part, frozen=True, kw_only=True):
    number: int
    card: str
    level: int
    points: int
    """What it would score if the game ended now."""


class GardenView(_Part, frozen=True, kw_only=True):
    character: str | None
    plants: tuple[PlantView, ...]
    hand: int
    """The number of Plant cards in it."""
    bonus: tuple[Weather, ...]
    score: int
    treevolved: int
    """Cards, of the four that end the game."""


class Grown(_Part, frozen=True, kw_only=True):
    plant: int
    card: str
    was: int
    now: int


class GainView(_Part, frozen=True, kw_only=True):
    weather: Weather
    giver: str | None
    """Null for the stock."""


class Deed(_Part, frozen=True, kw_only=True):
    """A Planting action, as the others at a real table would see it."""

    player: str
    action: Action
    card: str | None = None
    plant: int | None = None
    """The number that the planted card got."""
    replaced: str | None = None
    """The Baby that was given up for it."""
    paid: int = 0
    kept: int = 0
    grown: tuple[Grown, ...] = ()
    gains: tuple[GainView, ...] = ()


class RoundView(_Part, frozen=True, kw_only=True):
    """Each part is empty until it has been shown."""

    number: int
    deeds: tuple[Deed, ...] = ()
    """Once the Planting phase is over."""
    face_up: tuple[Weather, ...] = ()
    """From the Weather deck, before anyone chooses."""
    face_down: tuple[Weather, ...] = ()
    """The deck's other card, once it is turned over."""
    played: dict[str, Weather] = {}
    bonus: dict[str, tuple[Weather, ...]] = {}
    grown: dict[str, tuple[Grown, ...]] = {}


class Draft(_Part, frozen=True, kw_only=True):
    """The answers so far towards a Planting action, which can still be taken back."""

    action: Action
    card: str | None = None
    plants: tuple[int, ...] = ()
    """Those to pay to grow."""
    replacing: int | None = None
    paid: tuple[str, ...] = ()
    target: int | None = None
    family: Family | None = None
    power_target: int | None = None
    gains: tuple[GainView, ...] = ()


class Loss(_Part, frozen=True, kw_only=True):
    """A Bonus Weather card that another player has taken."""

    weather: Weather
    taker: str


class OwnView(_Part, frozen=True, kw_only=True):
    """What only this player knows."""

    hand: tuple[str, ...]
    """With whatever the draft would spend, and without cards that are drawn and not yet kept."""
    garden: GardenView
    """As it is now, with this phase's deeds."""
    deeds: tuple[Deed, ...]
    """Their own in the Planting phase that is in play."""
    losses: tuple[Loss, ...]
    """In this round."""
    drew: tuple[str, ...]
    """This round's card."""
    draft: Draft | None
    leads_on: tuple[str, ...]
    """The prompt's options after which the action would still be a draft. "" stands for choosing none."""
    drawn: tuple[str, ...]
    """The cards to keep some of."""
    actions_left: int
    awaits_reshuffle: bool
    """Their action is chosen, and its draw waits for others to choose what to keep."""
    weather: Weather | None
    """Their choice in this round."""
    bonus: tuple[Weather, ...] | None
    """What they have chosen to play in this round, or null if they have not chosen."""


class Ending(_Part, frozen=True, kw_only=True):
    reason: Reason
    places: dict[str, int]
    winners: tuple[str, ...]
    count: dict[str, GardenScore]
    """Plant by plant, as in a verdict."""


class PlantopiaView(_Part, frozen=True, kw_only=True):
    players: tuple[str, ...]
    you: str | None
    stage: Stage
    round: int
    """0 during set-up."""
    powers: bool
    picking_order: tuple[str, ...]
    """In which characters are picked. It is empty without powers."""
    gardens: dict[str, GardenView]
    """During a Planting phase each is as that began, after the round's card was drawn. Only `bonus` is up to date."""
    stock: dict[Weather, int]
    deck: int
    """Like `discards`, the number of Plant cards there, as of the gardens."""
    discards: int
    waiting_for: tuple[str, ...]
    conceded: tuple[str, ...]
    """In the order in which they did."""
    mulligans: tuple[str, ...]
    """Those who took one, once all have decided."""
    last_round: bool
    """The game is known to end after this round."""
    now: RoundView | None
    """The round in play."""
    earlier: tuple[RoundView, ...]
    """The last three that are complete, the latest last."""
    own: OwnView | None
    ending: Ending | None
