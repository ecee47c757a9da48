"""Events with rounds: Swiss duels, and Plantopia's tables."""

from dataclasses import dataclass, field

from tests.simulation.audit import require
from tests.simulation.model import consent
from tests.simulation.model.matches import UNSETTLED, VOID, Match
from tests.simulation.steps.arranging import wager
from tests.simulation.steps.reporting import enter_slip, play
from tests.simulation.world import ORGANISER, PLAYERS

ROUNDS = 3
FORMATS = {"duels": ("swiss", "swiss", "round_robin"), "gardens": ("tables",)}


@dataclass
class Night:
    id: int
    format: str
    rounds: int = 0
    tables: dict = field(default_factory=dict)
    """The latest round's matches, by pairing."""


def run_night(world):
    league = world.rng.choice(("duels", "duels", "gardens"))
    night = world.nights.get(league) or _plan(world, league)
    blocking = [match for match in night.tables.values() if match.state == UNSETTLED]
    if night.tables and world.chance(0.05 if any(match.reports for match in night.tables.values()) else 0.5):
        _undo_round(world, night)
    elif blocking and world.chance(0.2):
        _forfeit(world, night)
    elif night.rounds == ROUNDS:
        world.expect(world.ask("close an event", ORGANISER, f"events/{night.id}/close/", needs_key=False))
        del world.nights[league]
    else:
        _finish_tables(world, blocking)
        _pair(world, league, night)
    world.check()


def _plan(world, league):
    name = world.rng.choice(FORMATS[league])
    body = {"league": league, "name": "A night", "format": name, "seed": world.rng.randrange(1000)}
    answer = world.ask(
        "plan an event", ORGANISER, "events/", body | ({} if name == "round_robin" else {"rounds": ROUNDS})
    )
    world.expect(answer)
    night = world.nights[league] = Night(answer.data["id"], name)
    field_ = world.rng.sample(PLAYERS, world.rng.randint(5, len(PLAYERS)))
    world.expect(world.ask("admit", ORGANISER, f"events/{night.id}/admissions/", {"players": field_}, needs_key=False))
    return night


def _finish_tables(world, matches):
    if reported := [match for match in matches if match.standing and world.chance(0.5)]:
        states = {match.id: consent.after_bulk_acceptance(match, ORGANISER) for match in reported}
        world.expect(world.ask("accept results", ORGANISER, "results/accept/", {"matches": list(states)}))
        world.check(states)
    for match in matches:
        if match.state == UNSETTLED and (match.disputed or not match.standing) and world.chance(0.9):
            enter_slip(world, match, ORGANISER)


def _pair(world, league, night):
    body = {"number": night.rounds + 1, "publish": True}
    answer = world.ask(f"pair {night.format}", ORGANISER, f"events/{night.id}/rounds/", body, needs_key=False)
    if answer.refusal:
        world.expect(answer, "tables_open")
        return
    night.rounds, night.tables = night.rounds + 1, {}
    for table in answer.data["tables"]:
        if table["match"]:
            night.tables[table["id"]] = _seat(world, league, table)
    seated = [name for match in night.tables.values() for name in match.players]
    require(len(seated) == len(set(seated)), f"Somebody is at two tables: {seated}.")
    world.check()
    prompt = world.chance(0.7)
    for match in night.tables.values():
        if match.terms.wagers and world.chance(0.4):
            wager(world, match)
        if prompt and world.chance(0.7):
            play(world, match)


def _seat(world, league, table):
    players = [seat["player"] for seat in table["players"]]
    match = Match(table["match"], players, world.leagues[league], world.now, set(players), world.cards)
    world.matches[match.id] = match
    return match


def _undo_round(world, night):
    answer = world.ask("undo a round", ORGANISER, f"events/{night.id}/rounds/{night.rounds}/undo/", needs_key=False)
    world.expect(
        answer, "tables_reported" if any(m.reports and m.state != VOID for m in night.tables.values()) else None
    )
    if not answer.refusal:
        world.check({match.id: {VOID} for match in night.tables.values()})
        night.rounds, night.tables = night.rounds - 1, {}


def _forfeit(world, night):
    pairing, match = world.rng.choice(list(night.tables.items()))
    body = {"players": match.players[1:], "reason": "Left."}
    world.expect(world.ask("forfeit", ORGANISER, f"pairings/{pairing}/forfeit/", body, needs_key=False))
    world.check({match.id: {VOID}})
