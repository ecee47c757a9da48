"""How a game that is played live is shown. The table's frame knows nothing else about it.

Such a game has a module `NAME_table` here. Its template folder has `table/felt.html` (what everyone sees),
`table/hand.html` (answering the prompt) and `table/history.html`, and its script folder `table/main.js`,
`table/felt.css` and `table/hand.css`.
"""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

import msgspec

from engine.game import Transfer
from engine.live import Prompt
from plantleague.read_models.lineups.offers import NO_OFFERS, Offers


class Sight(NamedTuple):
    """All that a board is drawn from. It cannot show more of the game than the engine's view does."""

    view: Mapping[str, Any]
    prompt: Prompt | None
    edition: Any
    names: Mapping[str, str]
    stopped: bool
    """No more moves are taken, which can be so in the middle of a game: after a ruling, for one."""
    offers: Offers = NO_OFFERS
    practice: bool = False
    """Nothing is at stake, so the viewer may be given advice."""


class Finish(NamedTuple):
    winners: Sequence[str]
    """Empty for a draw."""
    how: str
    transfer: Transfer | None


class Board(NamedTuple):
    heading: str
    """What the viewer is asked, or else what is being waited for."""
    news: str
    """What has just happened, for a screen reader."""
    finish: Finish | None
    shown: Any
    """What the game's own templates draw."""


class TablePresenter(Protocol):
    def board(self, sight: Sight) -> Board: ...

    def staked_card(self, edition: Any, number: str) -> Any:
        """As the game's `face.html` takes it."""


def table_presenter_of(game: str) -> TablePresenter:
    return cast(TablePresenter, import_module(f"{__package__}.{game}_table"))


def answer(choices: Sequence[str], **following: Sequence[str]) -> str:
    """A button's `data-answer`. `following` answers, by kind, the prompts that follow from it."""
    return msgspec.json.encode({"choices": choices, "following": following}).decode()
