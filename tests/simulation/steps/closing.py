"""What must hold when a season ends."""

from collections import Counter

from tests.simulation.audit import require
from tests.simulation.model.matches import UNSETTLED
from tests.simulation.notices import require_worded
from tests.simulation.steps.dated.drawing import compare_divisions
from tests.simulation.steps.mailing import send_mail
from tests.simulation.steps.posting import catch_up_webhooks
from tests.simulation.steps.reporting import enter_slip
from tests.simulation.steps.undoing import void
from tests.simulation.steps.working import drain, sweep
from tests.simulation.world import ORGANISER
from tests.support.verifying import differences


def close_season(world):
    """Once no match is open, no log has anything left to wait for and no card is held."""
    sweep(world, may_fail=False)
    drain(world, may_fail=False)
    for match in world.matches.values():
        if match.state == UNSETTLED and match.terms.league and world.chance(0.7):
            enter_slip(world, match, ORGANISER)
        for person in (ORGANISER,) if match.terms.league else match.players:
            if match.state == UNSETTLED:
                void(world, match, person)
    drain(world, may_fail=False)
    undecided = [each.id for each in world.auditor.reports.values() if each.status not in ("valid", "rejected")]
    require(not undecided, f"Logs {undecided} have no outcome.")
    require(not any(+staked for staked in world.cards.staked.values()), f"Cards are held: {world.cards.staked}")
    compare_table(world)
    compare_divisions(world)
    catch_up_webhooks(world)
    send_mail(world, may_fail=False)
    require_worded()
    require(not (found := differences()), f"verify found: {found}")


def compare_table(world):
    """Of the league that has no events, and so no byes."""
    points, table = world.ladder.points(), world.read(ORGANISER, "leagues/ladder/standings/")
    shown = {row["player"]: row["points"] for row in table["results"]}
    require(table["stale"] or Counter(shown) == points, f"The table has {shown}, and the model {points}.")
