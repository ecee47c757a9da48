"""What each player is asked. A question that has one answer is not asked, unless asking it hides something."""

from engine.live import Prompt
from engine.plantalea.cycle import LINEUP_SIZE
from engine.plantalea.live.hands import as_options
from engine.plantalea.live.position import Position, Seat
from engine.plantalea.rounds import can_play

PLAY = "play"
KEEP = "keep"


def prompt(position: Position, player: str) -> Prompt | None:
    if player not in position.seats or not is_asked(position, player):
        return None
    seat = position.seats[player]
    least = most = 1
    match position.stage:
        case "lineup" if not seat.lineup:
            # Even of five equal Plants: a seal that came at once would tell the opponent so.
            kind, options, least, most = "lineup", as_options(seat.hand.plants), LINEUP_SIZE, LINEUP_SIZE
        case "lineup":
            kind, options, least = "action_card", as_options(seat.hand.actions), 0
        case "call":
            kind, options = "call", position.categories_left
        case "sudden_death":
            kind, options = "sudden_death", as_options(spare_plants(seat))
        case _:
            category = position.round.matchups[-1].category
            playable = seat.action is not None and can_play(position.edition.cards[seat.action], category)
            kind, options = "action", (PLAY, KEEP) if playable else (KEEP,)
    side = "a" if player == position.setup.terms.players[0] else "b"
    return Prompt(id=f"{side}{seat.moves + 1}", kind=kind, options=options, least=least, most=most)


def plainest(prompt: Prompt) -> list[str]:
    return [KEEP] if prompt.kind == "action" else list(prompt.options[: prompt.least])


def is_asked(position: Position, player: str) -> bool:
    seat = position.seats[player]
    match position.stage:
        case "lineup":
            return not seat.sealed
        case "call":
            return player == position.caller
        case "action" | "reply":
            return not seat.spent and seat.pending is None
        case "sudden_death":
            return seat.pending is None and len(spare_plants(seat)) > 1
        case "finished":
            return False


def anyone_asked(position: Position) -> bool:
    first, second = position.seats
    return is_asked(position, first) or is_asked(position, second)


def spare_plants(seat: Seat) -> dict[str, int]:
    return seat.hand.plants_left(seat.lineup + seat.extras)


def sudden_death_plant(seat: Seat) -> str | None:
    """What a player who is no longer asked will show: their choice, their only Plant, or none."""
    return seat.pending or next(iter(spare_plants(seat)), None)
