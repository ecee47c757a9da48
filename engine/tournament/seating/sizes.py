"""How many tables, and how many players at each."""

from collections.abc import Sequence

from engine.faults import Fault, Invalid, pointer

SMALLEST = 2
LARGEST = 5


def table_sizes(players: int, *, preferred: int = 4, boxes: int | None = None) -> list[int]:
    """Sizes that seat everyone and differ by at most one, the largest first. Each table needs a box."""
    if not SMALLEST <= preferred <= LARGEST:
        message = f"A table seats {SMALLEST} to {LARGEST} players, not {preferred}. Prefer a size in that range."
        raise _refusal("bad_table_size", "preferred", message)
    if players < SMALLEST:
        message = f"A table needs {SMALLEST} players, and the field has {players}. Enter more."
        raise _refusal("too_few_players", "players", message)
    needed = -(-players // LARGEST)
    if boxes is not None and boxes < needed:
        remedy = f", or seat at most {LARGEST * boxes} players" if boxes > 0 else ""
        message = (
            f"A box seats {LARGEST}, so {players} players need {needed} {'box' if needed == 1 else 'boxes'}, "
            f"and the event has {boxes}. Find {needed - boxes} more{remedy}."
        )
        raise _refusal("too_few_boxes", "boxes", message)
    # A duel is another kind of game, so a table grows past the preferred size before one shrinks to two.
    tables = min(-(-players // preferred), max(1, players // min(preferred, 3)), boxes or players)
    return even_sizes(players, tables)


def even_sizes(players: int, tables: int) -> list[int]:
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def check_sizes(sizes: Sequence[int], players: int) -> None:
    for size in sizes:
        if not SMALLEST <= size <= LARGEST:
            raise _refusal("bad_table_size", "sizes", f"A table seats {SMALLEST} to {LARGEST} players, not {size}.")
    if sum(sizes) != players:
        message = f"The tables have {sum(sizes)} seats for a field of {players}. Give each player one seat."
        raise _refusal("wrong_seat_count", "sizes", message)


def _refusal(code: str, argument: str, message: str) -> Invalid:
    return Invalid([Fault(code, pointer(argument), message)])
