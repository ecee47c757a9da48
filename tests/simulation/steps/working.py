"""The worker's jobs, and the passing of time."""

from datetime import timedelta

from leagues.models.fixture import Uptime
from plantleague.worker import drain as worker
from tests.simulation.audit import require
from tests.simulation.model import consent
from tests.simulation.model.consent import RETRIES
from tests.simulation.model.matches import UNSETTLED, VOID
from tests.simulation.model.tables import DAY
from tests.simulation.rests import compare_cycles
from tests.simulation.steps.dated import following as dated
from tests.simulation.steps.live.following import follow_table, play_path
from tests.simulation.steps.posting import catch_up_webhooks
from tests.simulation.world import AN_OPERATION


def drain(world, *, may_fail=True):
    finished = world.work("drain", worker.drain, may_fail=may_fail)
    world.check(lambda match: consent.after_replay(match, finished=finished))
    if finished:
        pending = [report.id for report in world.auditor.reports.values() if report.status == "pending"]
        require(not pending, f"The drain has finished, and logs {pending} are pending.")
        compare_cycles(world)
    return finished


def sweep(world, *, may_fail=True):
    for match in world.matches.values():
        if match.claim:
            follow_table(world, match)
    must_close = dated.overdue_to_close(world) if world.club else []
    began, finished = world.now, _sweep_once(world, may_fail=may_fail)
    # How far a sweep gets with the club is not modelled, so it is repeated. The tries together must act once.
    while not finished and world.club and world.club.has_work(world.now):
        finished = _sweep_once(world, may_fail=may_fail)
    states = {each.id: consent.after_silence(each, world.now, finished=finished) for each in world.matches.values()}
    for match in world.matches.values():
        if match.claim and not match.terms.league and _claim_has_stood(world, match, finished=finished):
            states[match.id] = {UNSETTLED if match.table else VOID}
    if world.club and finished:
        states |= dated.follow_sweep(world)
    world.swept_at = world.now
    if world.club:
        dated.compare_reminders(world, since=began, finished=finished)
        dated.compare_fixtures(world)
    unsettled = [match for match in world.matches.values() if not match.settled]
    world.check(states)
    if world.club:
        dated.follow_events(world, must_close=must_close if finished else [])
    for match in unsettled:
        if match.settled:
            world.happened("result", "by silence")
            _, report_id = world.auditor.results[match.id]
            world.auditor.inboxes.require_asked(match, world.auditor.reports[report_id].sender)


def _sweep_once(world, *, may_fail):
    """The season's clock jumps, and the server counts as having been up all the while."""
    if world.club:
        Uptime(pk=1, at=world.now + AN_OPERATION).save()
    return world.work("sweep", worker.sweep, may_fail=may_fail)


def _claim_has_stood(world, match, *, finished):
    """In a friendly, it does so once it has waited a day."""
    claim, overdue_by = match.claim, world.now - match.claim.at - DAY
    has_stood = world.look(match.players[0], play_path(match))["status"] == "finished"
    require(overdue_by > -RETRIES if has_stood else overdue_by < RETRIES or not finished, f"Match {match.id}: {claim}")
    if has_stood:
        follow_table(world, match, conceded=claim.against)
        world.happened("live claim", "stood after a day")
    return has_stood


def wait(world, length):
    if length > 3 * DAY:  # Or the feed could drop what has not been read, and a delivery be given up.
        catch_up_webhooks(world)
    world.clock.shift(length)
    world.tell(f"{length} passes")


def pass_time(world):
    # Never near a whole number of hours, so that the seconds which a retry takes cannot decide a deadline.
    hours = world.rng.choice((5, 5, 31, 31, 55, 15 * 24))
    wait(world, timedelta(hours=hours))
    if world.chance(0.7):
        sweep(world)
