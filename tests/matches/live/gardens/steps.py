"""Playing plainly, so that a test knows where a game has got to whatever was dealt."""

import json

from matches.models import Move


def move_plainly(table, player, prompt):
    options = prompt["options"]
    plain = [each for each in ("keep", "draw", "done") if each in options]
    return table.move(player, prompt, plain[:1] or options[: prompt["least"]])


def play_plainly(table, *players, until=lambda state: False):
    """Until none of these players is asked anything, or one's state is as wanted. Returns the last state."""
    moved = True
    while moved:
        moved = False
        for player in players:
            state = table.state(player)
            while state["prompt"] and not until(state):
                state, moved = move_plainly(table, player, state["prompt"]), True
            if until(state):
                return state
    return state


def leave_out(table, *present, wait):
    """These make their moves, and the first calls a stand-in for the rest."""
    play_plainly(table, *present)
    wait(minutes=4)
    return table.post(present[0], "claim")


def seats(state, field):
    return [seat["player"] for seat in state["seats"] if seat[field]]


def stood_in_for(table):
    """The player of each answer that a stand-in has given."""
    steps = map(json.loads, Move.objects.filter(table=table.id).order_by("number").values_list("step", flat=True))
    return [step["player"] for step in steps if step.get("stand_in")]
