"""Clocks that run out, the claims that follow, and time for which the server is down."""

from datetime import timedelta

from matches.live.heartbeat import heartbeat_give
from matches.models import Heartbeat
from tests.simulation.mismatch import require
from tests.simulation.model.consent import RETRIES
from tests.simulation.model.matches import VOID
from tests.simulation.model.tables import ABANDONED_AFTER, DAY, Claim
from tests.simulation.steps.live.following import check_table, follow_table, play_path
from tests.simulation.steps.working import sweep
from tests.simulation.world import ORGANISER

LONGEST_WAIT = timedelta(hours=1)
OUTAGE = timedelta(hours=7)


def claim(world):
    if not (waiting := _waiting(world)):
        return
    match, player = world.rng.choice(waiting)
    if _allowed(match) <= LONGEST_WAIT and world.chance(0.7):
        world.clock.shift(_allowed(match) + 2 * RETRIES)
    _claim(world, match, player)
    if match.claim and match.terms.league and world.chance(0.7):
        rule_on_claim(world, match)
    elif match.claim and not match.terms.league and world.chance(0.5):
        world.clock.shift(DAY + LONGEST_WAIT)
        sweep(world)


def rule_on_claim(world, match):
    against, uphold = (
        match.claim.against,
        world.tally["claim ruling", "upheld"] <= world.tally["claim ruling", "refused"],
    )
    world.expect(world.ask("rule on a claim", ORGANISER, play_path(match, "claim/ruling"), {"uphold": uphold}))
    world.happened("claim ruling", "upheld" if uphold else "refused")
    if uphold:
        _follow_upheld(world, match, against)
        return
    follow_table(world, match)
    require(not match.claim, f"The claim in match {match.id} was refused, and stands.")
    match.seated = dict.fromkeys(match.seated, world.now)
    if match.table:
        match.table.asked_at = dict.fromkeys(match.players, world.now)
    world.check()


def go_down(world):
    """The season's clock jumps, so a heartbeat is stored only here: any other time, each jump would be an outage."""
    clocked = [each for each in world.matches.values() if each.in_play and each.move_seconds]
    if not clocked:
        return
    before = _time_left(world, clocked)
    for match in world.matches.values():
        if match.may_go_live and match.taken_up and match.move_seconds:
            _wait_longer(world, match)
    Heartbeat(pk=1, at=world.now).save()
    world.clock.shift(OUTAGE)
    heartbeat_give(starting=world.chance(0.5))
    Heartbeat.objects.all().delete()
    after = _time_left(world, clocked)
    require(after == before, f"Before the server was down, the clocks had {before}, and now they have {after}.")
    for match in clocked:
        match.table.asked_at = {name: at + OUTAGE for name, at in match.table.asked_at.items()}
        if match.claim:
            match.claim.at += OUTAGE
    world.happened("outage", "with time left" if any(before.values()) else "with none")
    claim(world)


def _wait_longer(world, match):
    """For an opponent to sit down, or for a claim that they have not."""
    if match.claim:
        match.claim.at += OUTAGE
    else:
        match.seated |= {name: at + OUTAGE for name, at in match.seated.items() if world.now < at + _allowed(match)}


def _time_left(world, matches):
    return {
        (match.id, seat["player"]): max(timedelta(), world.until(seat["due_at"]))
        for match in matches
        for seat in world.look(match.players[0], play_path(match))["seats"]
        if seat["due_at"]
    }


def _waiting(world):
    """Each player who waits for their opponent, and has not claimed, with the match."""
    for match in world.matches.values():
        if match.may_go_live and match.seated:
            follow_table(world, match)
    return [
        (match, player)
        for match in world.matches.values()
        for player in match.seated
        if not match.claim and world.post.closed.isdisjoint(match.players)
        if (not match.table.prompt(player) if match.in_play else match.may_go_live and match.taken_up)
    ]


def _allowed(match):
    return timedelta(seconds=match.move_seconds) if match.move_seconds else ABANDONED_AFTER


def _claim(world, match, player):
    table, other = match.table, match.opponent(player)
    overdue_by = world.now - (table.asked_at[other] if table else match.seated[player]) - _allowed(match)
    is_unarranged = match.fixture and not (table or match.fixture.meets_at)
    if match.fixture and not (table or is_unarranged):
        overdue_by = min(overdue_by, world.now - match.fixture.meets_at - _allowed(match))
    answer = world.ask("claim a match", player, play_path(match, "claim"))
    # Taking a move back gains no time, so that player's clock may have run for longer than their prompt has stood.
    is_sure = overdue_by > RETRIES or (overdue_by < -RETRIES and not (table and table.taken_back))
    refusal = "clock_running" if match.move_seconds else "no_clock"
    refusal = refusal if (overdue_by < timedelta() if is_sure else answer.refusal) else None
    world.expect(answer, "not_arranged" if is_unarranged else refusal)
    if answer.refusal:
        world.check()
    elif match.stakes or match.has_report or (match.terms.league and not table):
        match.claim = Claim(other, world.now)
        follow_table(world, match)
        require(match.claim, f"Match {match.id} was claimed, and does not show it.")
        world.happened("live claim", "with staff" if match.terms.league else "waits a day")
        world.check()
    else:
        world.happened("live claim", "stands at once")
        _follow_upheld(world, match, other)


def _follow_upheld(world, match, against):
    if match.table:
        follow_table(world, match, conceded=against)
        check_table(world, match)
    else:
        world.happened("live claim", "no-show")
        if match.fixture:
            match.fixture.losers = {against}
        world.check({match.id: {VOID}})
