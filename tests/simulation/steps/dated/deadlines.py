"""Days that pass, with the server up or down, and the ways in which a deadline moves."""

from datetime import timedelta

from leagues.dated.uptime import uptime_beat
from leagues.models.fixture import Uptime
from tests.simulation.mismatch import require
from tests.simulation.model import consent
from tests.simulation.model.dated import AWAY_ROUNDS, HOUR, ROUNDS, STAFF
from tests.simulation.model.matches import UNSETTLED, VOID
from tests.simulation.steps.dated.drawing import running_club
from tests.simulation.steps.dated.following import compare_fixtures
from tests.simulation.steps.dated.meeting import MARGIN, some_fixture
from tests.simulation.steps.reporting import enter_slip
from tests.simulation.steps.working import sweep, wait
from tests.simulation.world import ORGANISER


def let_days_pass(world):
    wait(world, timedelta(days=running_club(world).calendar.days * world.rng.uniform(0.1, 0.6)))
    sweep(world)


def be_down_for_days(world):
    running_club(world)
    sweep(world, may_fail=False)
    began = world.now
    world.clock.shift(timedelta(minutes=world.rng.randrange(10, 3 * 24 * 60)))
    while not world.work("beat", uptime_beat, may_fail=True):
        pass
    for ended in Uptime.objects.values_list("at", flat=True):
        require(ended > began + MARGIN, f"The server is back, and was last up at {ended}.")
        for match in (each for each in world.matches.values() if each.fixture):
            was = match.fixture.due_at
            match.fixture.give_back(began, ended)
            consent.give_silence_back(match, began, ended)
            if match.fixture.due_at > was:
                world.happened("dated outage", "deadline moved")
    sweep(world)


def extend_match(world):
    if not (fixture := some_fixture(world, lambda each: each.match.state == UNSETTLED)):
        return
    match, due_at = fixture.match, _new_deadline(world, fixture.due_at)
    body = {"due_at": due_at.isoformat(), "reason": "The shop was shut."}
    answer = world.ask("extend a match", ORGANISER, f"matches/{match.id}/deadline/", body, needs_key=False)
    refusal = "match_void" if match.state == VOID else "already_settled" if match.settled else None
    refusal = refusal or _refuses(world, fixture.round, due_at)
    refusal = refusal or ("before_meeting" if fixture.meets_at and due_at < fixture.meets_at else None)
    world.expect(answer, "event_closed" if fixture.division.closed else refusal)
    if not answer.refusal and due_at != fixture.due_at:
        fixture.move(due_at)
        fixture.time_lost = timedelta()
    _check(world)


def extend_round(world):
    if not (fixture := some_fixture(world)):
        return
    division, round_ = fixture.division, fixture.round
    due_at, path = _new_deadline(world, round_.due_at), f"events/{division.id}/rounds/{round_.number}/deadline/"
    answer = world.ask("extend a round", ORGANISER, path, {"due_at": due_at.isoformat()}, needs_key=False)
    world.expect(answer, "event_closed" if division.closed else _refuses(world, round_, due_at))
    if not answer.refusal and due_at != round_.due_at:
        round_.due_at = due_at
        for each in division.fixtures:
            if each.round is round_ and each.match.state == UNSETTLED and each.due_at < due_at:
                each.move(due_at)
    _check(world)


def be_away(world):
    club = running_club(world)
    division = world.rng.choice(club.divisions)
    player, number = world.rng.choice(division.players), world.rng.randint(max(1, len(division.rounds) - 1), ROUNDS)
    round_, fixture = _published(division, player, number)
    path = f"events/{division.id}/entries/{player}/away/"
    answer = world.ask("be away", player, path, {"round": number}, needs_key=False)
    is_new = (player, number) not in division.away
    obstacles = {
        "event_closed": division.closed,
        "not_playing": is_new and player in division.dropped,
        "too_many_absences": is_new and sum(each == player for each, _ in division.away) >= AWAY_ROUNDS,
        "round_over": is_new and round_ and round_.due_at <= world.now,
        "no_open_table": is_new and round_ and not fixture,
    }
    world.expect(answer, _first(obstacles))
    if is_new and not answer.refusal:
        division.away.add((player, number))
        if fixture and (put_off := club.calendar.deadline_after(round_.due_at)) > fixture.due_at:
            fixture.move(put_off)
    _check(world)


def come_back(world):
    club = running_club(world)
    if not (absences := [(division, *each) for division in club.divisions for each in sorted(division.away)]):
        return
    division, player, number = world.rng.choice(absences)
    round_, fixture = _published(division, player, number)
    path = f"events/{division.id}/entries/{player}/away/{number}/"
    answer = world.ask("come back", player, path, method="DELETE", needs_key=False)
    is_put_off = fixture and fixture.due_at == club.calendar.deadline_after(round_.due_at)
    moves = is_put_off and (fixture.match.opponent(player), number) not in division.away
    obstacles = {
        "event_closed": division.closed,
        "round_over": round_ and round_.due_at <= world.now,
        "before_meeting": moves and fixture.meets_at and fixture.meets_at > round_.due_at,
    }
    world.expect(answer, _first(obstacles))
    if not answer.refusal:
        division.away.remove((player, number))
        if moves:
            fixture.move(round_.due_at)
    _check(world)


def rule_on_the_overdue(world):
    """Those that the league's rule left to staff, and those that are stuck in some other way."""
    for fixture in running_club(world).fixtures:
        match = fixture.match
        if match.state != UNSETTLED or fixture.falls_at > world.now:
            continue
        if fixture.to_play and fixture.rule == STAFF and world.chance(0.5):
            fixture.losers = {world.rng.choice(match.players)}
            body = {"players": [*fixture.losers], "reason": "They never came."}
            world.expect(world.ask("forfeit", ORGANISER, f"pairings/{fixture.table}/forfeit/", body, needs_key=False))
            world.check({match.id: {VOID}})
        else:
            enter_slip(world, match, ORGANISER)
    compare_fixtures(world)


def _published(division, player, number):
    """The round and the player's match in it, if that is still to play."""
    round_ = next((each for each in division.rounds if each.number == number), None)
    own = (each for each in division.fixtures if each.round is round_ and player in each.match.players)
    return round_, next((each for each in own if each.to_play), None)


def _new_deadline(world, due_at):
    """Sometimes an earlier one."""
    later = max(due_at, world.now) + world.rng.choice((-20, -5, 7, 7, 30, 50)) * HOUR
    return later.replace(second=0, microsecond=0)


def _refuses(world, round_, due_at):
    return _first({"time_passed": due_at <= world.now, "not_later": due_at < round_.due_at})


def _first(obstacles):
    return next((code for code, holds in obstacles.items() if holds), None)


def _check(world):
    world.check()
    compare_fixtures(world)
