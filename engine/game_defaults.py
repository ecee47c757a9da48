"""What stands in where a `Game` leaves out part of `FullGame`: what the service assumed before games could say."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, cast

import msgspec

from engine.collecting import Collecting
from engine.doubts import Doubt, Ground
from engine.faults import Fault, Invalid, pointed_at
from engine.game import AnyGame, Game, Terms
from engine.wording import broken

_USUAL_LENGTHS = (1, 3, 5)
_MOST_POINTS = 9_999
_GROUNDS = {"card_not_owned": Ground.OWNED, "card_resting": Ground.RESTING, "plant_withheld": Ground.AWAKE}


class _Completed:
    def __init__(self, game: Game[Any, Any], missing: dict[str, Any]) -> None:
        vars(self).update(missing)
        self._game = game

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)


def with_defaults(game: Game[Any, Any], usual_collecting: Collecting | None) -> AnyGame:
    """The game itself, if it leaves nothing out."""
    defaults: dict[str, Callable[[], object]] = {
        "series_lengths": lambda: tuple(_lengths_accepted(game)) or (1,),
        "most_points": lambda: _MOST_POINTS if len(game.seats) > 1 else None,
        "takes_turns": lambda: True,
        "collecting": lambda: usual_collecting if game.collectible else None,
        "verdict_type": lambda: dict,
        "check_bans": lambda: partial(_refuse_bans, game.title),
        "barred_cards": lambda: _barred_cards,
        "shows_play": lambda: _shows_play,
        "doubt": lambda: _doubt,
    }
    missing = {name: make() for name, make in defaults.items() if not hasattr(game, name)}
    return cast(AnyGame, _Completed(game, missing) if missing else game)


def _lengths_accepted(game: Game[Any, Any]) -> Iterator[int]:
    players = tuple(f"player{seat}" for seat in range(game.seats.start))
    for length in _USUAL_LENGTHS:
        with suppress(Invalid):
            game.check_terms(Terms(players=players, edition=game.default_edition, best_of=length))
            yield length


def _refuse_bans(title: str, terms: Terms, edition: Any) -> None:
    if terms.banned:
        raise broken("invalid_terms", f"The replay of {title} knows of no bans, so no card can be banned.", "banned")


def _barred_cards(terms: Terms, edition: Any) -> frozenset[str]:
    return frozenset(terms.banned)


def _shows_play(log: Any, sender: str) -> bool:
    return True


def _doubt(log: Any, fault: Fault) -> Doubt | None:
    if fault.code == "values_missing":
        return Doubt(Ground.BLANK, (str(pointed_at(msgspec.to_builtins(log), fault.path)),))
    return Doubt(_GROUNDS[fault.code]) if fault.code in _GROUNDS else None
