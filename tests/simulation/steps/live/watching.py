"""Looking at other people's tables, and changing what a league asks for and shows."""

from dataclasses import replace

from tests.simulation.mismatch import require
from tests.simulation.model.matches import UNSETTLED
from tests.simulation.rests import cycles_of
from tests.simulation.steps.live.following import play_path
from tests.simulation.world import ORGANISER, PLAYERS

PROOFS = ("optional", "wagers", "always")


def watch(world):
    tables = [each for each in world.matches.values() if each.table and each.terms.league]
    for match in world.rng.sample(tables, min(3, len(tables))):
        others = [name for name in (ORGANISER, *PLAYERS) if name not in (*match.players, *world.ladder.away)]
        person = world.rng.choice(others)
        state, table = world.look(person, play_path(match)), match.table
        require(state["prompt"] is None, f"{person} is shown a prompt of match {match.id}: {state['prompt']}")
        hidden = person not in match.terms.judges and _hides_moves(world, match)
        if hidden is None:
            continue
        sees = bool(table.account or world.leagues[match.terms.league].spectators) and not hidden
        require(bool(state["view"]) == sees, f"Of match {match.id}, {person} may see moves: {sees}. They get {state}.")
        world.happened("spectator", "sees moves" if sees else "moves hidden" if hidden else "sees the score")
        if sees:
            own = table.seen[next(name for name in match.players if name not in world.post.closed)]["view"]
            public = {**own, "own": None, "waiting_for": state["view"]["waiting_for"]}
            public |= {"you": None} if "you" in own else {}
            require(state["view"] == public, f"{person} is shown {state['view']} of match {match.id}, not {public}.")


def _hides_moves(world, match):
    """None of a result with no rounds, which leaves nothing to hide."""
    if not (world.leagues[match.terms.league].hide_moves and match.terms.cycle):
        return False
    if not match.settled:
        return match.state == UNSETTLED
    if not match.result.account.plants_of(match.players[0]):
        return None
    cycles = cycles_of(world, match.terms.league).settled
    return any(match.id in cycles[name].matches for name in match.players if name not in world.post.closed)


def change_settings(world):
    """A match keeps the proof and the clock that it was set up with."""
    rng, league = world.rng, world.rng.choice(("duels", "duels", "ladder"))
    was = world.leagues[league]
    changes = {
        "proof": PROOFS[(PROOFS.index(was.proof) + 1) % len(PROOFS)],
        "hide_moves": was.cycle and not was.hide_moves,
        "spectators": world.chance(0.6),
        "move_seconds": rng.choice((180, 600, 3600, 2 * 86400, None)),
    }
    world.expect(
        world.ask("change settings", ORGANISER, f"leagues/{league}/", changes, method="PATCH", needs_key=False)
    )
    world.leagues[league] = replace(was, **changes)
    watch(world)
