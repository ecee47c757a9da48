"""A game at one moment. What has been shown is kept as viewers get it, apart from the secrets."""

from collections.abc import Iterable
from string import ascii_lowercase

import msgspec
from msgspec.structs import replace

from engine.live import Prompt, Setup
from engine.plantopia.cards import Weather
from engine.plantopia.live.deck import Deck
from engine.plantopia.live.view_types import Deed, Draft, Ending, GardenView, RoundView, Stage
from engine.plantopia.log import CardsByPlayer, PlantopiaLog, PlantopiaRound, Step
from engine.plantopia.piles import Piles
from engine.plantopia.table import Tabletop

Answer = tuple[str, ...]
Answers = dict[int, Answer | None]
"""To the questions of a chain that were put to the player, by their place in it. None is still open."""


class Question(msgspec.Struct, frozen=True):
    kind: str
    options: tuple[str, ...]
    least: int = 1
    most: int = 1
    forced: Answer | None = None
    """What the engine answers for the player, where asking would give them no choice and hide nothing."""


class Chair(msgspec.Struct, frozen=True, kw_only=True):
    """What one player is in the middle of."""

    asked: int = 0
    """The prompts that they have had in the whole game, which numbers the next."""
    prompt: Prompt | None = None
    answers: Answers = {}
    draft: Draft | None = None
    ready: Step | None = None
    """A Planting action that is fully chosen, but not yet carried out."""
    keeping: int | None = None
    """The place among the round's steps of one whose drawn cards they have yet to choose from."""


class Shown(msgspec.Struct, frozen=True):
    """The table as everyone last saw it."""

    gardens: dict[str, GardenView]
    deck: int
    discards: int


class Round(msgspec.Struct, frozen=True, kw_only=True):
    """The round in play. Only `shown` is public."""

    shown: RoundView
    draws: CardsByPlayer = {}
    steps: tuple[Step, ...] = ()
    deeds: tuple[Deed, ...] = ()
    weather: tuple[Weather, ...] = ()
    """From the Weather deck, with the face-up cards first."""


class Position(msgspec.Struct, frozen=True, kw_only=True):
    """Its tables and mappings are never changed in place, so positions share them."""

    setup: Setup
    picking_order: tuple[str, ...]
    stage: Stage
    table: Tabletop
    deck: Deck
    shown: Shown
    chairs: dict[str, Chair]
    sealed: dict[str, Answer] = {}
    """The unseen answers to a question that is put to several at once."""
    round: Round = Round(shown=RoundView(number=0))
    earlier: tuple[RoundView, ...] = ()

    heading: PlantopiaLog
    """The log up to its first round."""
    logged: tuple[PlantopiaRound, ...] = ()
    logged_table: Tabletop
    """Where those two lead. A game that is cut short is scored on it."""
    room_bytes: int
    largest_round_bytes: int = 0

    conceded: tuple[str, ...] = ()
    time_called: bool = False
    ending: Ending | None = None

    def __repr__(self) -> str:
        """Without the seed and the hidden cards, since a crash may print it."""
        return f"<Plantopia position: round {self.round.shown.number}, {self.stage}>"

    @property
    def players(self) -> tuple[str, ...]:
        return self.setup.terms.players

    @property
    def waiting_for(self) -> tuple[str, ...]:
        return tuple(player for player, chair in self.chairs.items() if chair.prompt)

    def with_chair(self, player: str, chair: Chair) -> "Position":
        return replace(self, chairs=self.chairs | {player: chair})

    def cleared(self, player: str) -> "Position":
        """With the player in the middle of nothing."""
        return self.with_chair(player, Chair(asked=self.chairs[player].asked))

    def asking(self, player: str, question: Question) -> "Position":
        chair = self.chairs[player]
        prompt = Prompt(
            id=f"{ascii_lowercase[self.players.index(player)]}{chair.asked + 1}",
            kind=question.kind,
            options=question.options,
            least=question.least,
            most=question.most,
        )
        return self.with_chair(player, replace(chair, asked=chair.asked + 1, prompt=prompt))

    def asking_at_once(self, stage: Stage, questions: Iterable[tuple[str, Question]]) -> "Position":
        position = replace(self, stage=stage, sealed={})
        for player, question in questions:
            position = position.asking(player, question)
        return position


def piles_of(table: Tabletop) -> Piles:
    assert table.piles is not None  # A live table names every card.
    return table.piles
