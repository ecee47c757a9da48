"""A bracket."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from plantleague.api.event_details import BracketSlot

BOX_WIDTH, BOX_HEIGHT = 200, 60
COLUMN, ROW, HEADING = 240, 76, 30


class Box(NamedTuple):
    x: int
    y: int
    slot: BracketSlot
    titled: bool


class Drawing(NamedTuple):
    width: int
    height: int
    boxes: list[Box]
    links: list[str]
    """SVG paths."""


def bracket_drawing(slots: Sequence[BracketSlot]) -> Drawing | None:
    """The winners' side on top and the losers' below it. A match sits level with those that feed it."""
    boxes: dict[str, Box] = {}
    links, top = [], HEADING
    columns = max((slot.column for slot in slots if slot.side != "finals"), default=0)
    for side in ("winners", "losers", "finals"):
        rows: Counter[int] = Counter()
        for slot in (each for each in slots if each.side == side):
            feeders = [boxes[each] for each in slot.fed_by]
            if side == "finals" and not feeders:  # Third place goes under the final.
                final = next(box for box in reversed(boxes.values()) if box.slot.side == "winners")
                x, y = final.x - 1, final.y + ROW + HEADING
            else:
                x = COLUMN * (slot.column - 1 + columns * (side == "finals"))
                y = sum(box.y for box in feeders) // len(feeders) if feeders else top + ROW * rows[slot.column]
            boxes[slot.id] = Box(x + 1, y, slot, titled=not rows[slot.column])
            rows[slot.column] += 1
            for box in feeders:
                half = BOX_HEIGHT // 2
                links.append(f"M{box.x + BOX_WIDTH} {box.y + half}H{x - (COLUMN - BOX_WIDTH) // 2}V{y + half}H{x}")
        top = max((box.y for box in boxes.values()), default=0) + ROW + HEADING
    if not boxes:
        return None
    width = max(box.x for box in boxes.values()) + BOX_WIDTH + 2
    return Drawing(width, max(box.y for box in boxes.values()) + BOX_HEIGHT + 2, list(boxes.values()), links)
