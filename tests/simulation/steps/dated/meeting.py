"""Agreeing a time for a dated match, and playing it, whatever its round."""

from datetime import datetime, timedelta

from tests.simulation.mismatch import require
from tests.simulation.model.dated import HOUR, Proposal
from tests.simulation.model.tables import DAY
from tests.simulation.steps.arranging import wager
from tests.simulation.steps.dated.drawing import VENUE, running_club
from tests.simulation.steps.dated.following import compare_fixtures
from tests.simulation.steps.live.sitting import sit_down
from tests.simulation.steps.reporting import confirm, enter_slip, play
from tests.simulation.steps.working import sweep

MARGIN = timedelta(minutes=10)
"""So that the seconds which a retry takes cannot decide whether a time has passed."""


def some_fixture(world, suits=lambda fixture: fixture.to_play):
    """Now and then one that does not suit."""
    fixtures = running_club(world).fixtures
    fixtures = fixtures if world.chance(0.08) else [each for each in fixtures if suits(each)]
    return world.rng.choice(fixtures) if fixtures else None


def propose(world):
    if not (fixture := some_fixture(world)):
        return
    rng, player = world.rng, world.rng.choice(fixture.match.players)
    left = max(fixture.due_at - world.now, HOUR)
    times = sorted(world.now + MARGIN + left * rng.uniform(0, 0.9) for _ in range(rng.randint(1, 3)))
    if world.chance(0.15):
        times = [rng.choice((world.now - MARGIN, max(fixture.due_at, world.now) + MARGIN))]
    times = [each.replace(microsecond=0, second=0) for each in times]
    body = {"times": [each.isoformat() for each in times], "place": rng.choice((VENUE, "")), "note": "Any of these."}
    if shown := _ask(world, fixture, player, "propose", body, times):
        fixture.proposal = Proposal(shown["proposal"]["id"], player, times)
        _compare(world, fixture, shown)
        if world.chance(0.6):
            answer_proposal(world, fixture)


def answer_proposal(world, fixture=None):
    fixture = fixture or some_fixture(world, lambda each: each.to_play and each.proposal)
    if not (fixture and (proposal := fixture.proposal)):
        return
    other, times = (
        fixture.match.opponent(proposal.by),
        [each for each in proposal.times if abs(each - world.now) > MARGIN],
    )
    if not times or world.chance(0.2):
        shown = _ask(world, fixture, world.rng.choice(fixture.match.players), "cancel", {"proposal": proposal.id})
    else:
        times = world.rng.sample(times, world.rng.randint(1, len(times)))
        body = {"proposal": proposal.id, "times": [each.isoformat() for each in times]}
        if shown := _ask(world, fixture, other, "accept", body, times):
            fixture.meets_at = min(times)
    if shown:
        fixture.proposal = None
        _compare(world, fixture, shown)


def cancel_meeting(world):
    fixture = some_fixture(world, lambda each: each.to_play and each.meets_at)
    if not (fixture and fixture.meets_at):
        return
    if shown := _ask(world, fixture, world.rng.choice(fixture.match.players), "cancel", {"note": "I am ill."}):
        fixture.meets_at = None
        _compare(world, fixture, shown)


def keep_a_meeting(world):
    """The clock goes on to the hour before the next one."""
    agreed = [each for each in running_club(world).fixtures if each.to_play and each.meets_at]
    if coming := [each for each in agreed if HOUR < each.meets_at - world.now < 3 * DAY]:
        fixture = min(coming, key=lambda each: each.meets_at)
        world.clock.shift(fixture.meets_at - HOUR / 2 - world.now)
        sweep(world)
        if world.chance(0.7):
            play_a_fixture(world, fixture)


def play_a_fixture(world, fixture=None):
    if not (fixture := fixture or some_fixture(world, lambda each: each.to_play and not each.match.seated)):
        return
    match, way = fixture.match, world.rng.choice(("log", "log", "slip", "slip", "live", "wait"))
    earlier = [each for each in fixture.division.fixtures if each.to_play and each.round.number < fixture.round.number]
    if fixture.to_play and any({*each.match.players} & {*match.players} for each in earlier):
        world.happened("dated match", "out of order")
    if world.chance(0.15):
        wager(world, match)
    if way in ("live", "wait"):
        sit_down(world, match, match.players if way == "live" else match.players[:1])
    elif way == "slip":
        enter_slip(world, match)
    elif match.id not in world.played:
        play(world, match)
    if match.standing and world.chance(0.6):
        confirm(world, match)


def _ask(world, fixture, player, deed, body, times=()):
    """Returns the arrangement, unless it is refused."""
    path = f"matches/{fixture.match.id}/arrangement/{deed}/"
    answer = world.ask(f"{deed} a time", player, path, body, needs_key=False)
    faults = (
        "time_passed" if each <= world.now else "after_deadline"
        for each in times
        if not world.now < each <= fixture.due_at
    )
    world.expect(answer, next(faults, None) if fixture.to_play else "nothing_to_arrange")
    world.check()
    if answer.refusal:
        return None
    fixture.answered.add(player)
    return answer.data


def _compare(world, fixture, shown):
    times = [datetime.fromisoformat(each) for each in (shown["proposal"] or {}).get("times", ())]
    due = {each for each in (fixture.proposal.times if fixture.proposal else ()) if each > world.now}
    require(due <= set(times) and bool(times) <= bool(fixture.proposal), f"{fixture.proposal} is shown as {shown}.")
    compare_fixtures(world)
