"""Sitting down, and what a table opens with."""

from collections import Counter

from tests.simulation.mismatch import require
from tests.simulation.model.cards import ACTIONS, ONE_OF_ONES
from tests.simulation.model.cycles import reset_asked
from tests.simulation.model.matches import UNSETTLED, VOID
from tests.simulation.rests import cycles_of
from tests.simulation.steps.arranging import set_up_match, some_match
from tests.simulation.steps.live.following import follow_table, play_path
from tests.simulation.steps.live.moving import play_a_piece
from tests.simulation.steps.working import drain


def open_table(world):
    match = some_match(world, lambda each: each.may_go_live and each.paired) if world.chance(0.4) else None
    if match := match or set_up_match(world, world.rng.choice(("duels", "duels", "ladder", None, None))):
        sit_down(world, match, match.players)


def wait_at_a_table(world):
    """Or join whoever is waiting."""
    if match := some_match(world, lambda each: each.may_go_live):
        sit_down(world, match, [world.rng.choice(match.players)])


def sit_down(world, match, players):
    if match.terms.game != "plantalea":  # Those tables are opened in `gardening`.
        return
    if rests_known := world.chance(0.5):
        drain(world, may_fail=False)
    for player in players:
        answer = _sit(world, match, player)
        if answer.refusal == "too_few_plants" and "reset" in world.look(player, play_path(match))["may"]:
            world.expect(world.ask("reset at the table", player, play_path(match, "reset")))
            world.resets.append(reset_asked(player, match.terms.league, world.matches.values(), world.now))
            answer, rests_known = _sit(world, match, player), False
        if answer.refusal:
            return
    if match.in_play and not match.table.answers:
        if rests_known and match.checks_cards and not match.paired and match.played_at == world.now:
            _compare_options(world, match)
        play_a_piece(world, match)


def _sit(world, match, player):
    certain, possible = _obstacles(world, match, player)
    answer = world.ask("sit down", player, play_path(match), needs_key=False)
    if answer.refusal not in possible:
        world.expect(answer, certain)
    if not answer.refusal and not match.table:
        match.accept(player, world.now)
        match.seated.setdefault(player, world.now)
        if match.fixture:
            match.fixture.answered.add(player)
        if all(each["seated"] for each in answer.data["seats"]):
            match.start_play(world.now)
        require(answer.data["move_seconds"] == match.move_seconds, f"Match {match.id} has a wrong clock: {answer}")
        follow_table(world, match, known={player: answer.data})
        require(player in match.seated, f"{player} has sat down to match {match.id}, and has no seat.")
    world.check()
    return answer


def _obstacles(world, match, player):
    """The refusal that the model expects, and those that may come before it."""
    if match.state == VOID:
        return "match_void", ()
    if match.table:
        return None, ()
    if match.settled:
        return "already_settled", ()
    if match.disputed or match.has_report:
        return "already_reported", ()
    live = [each for each in world.matches.values() if each.table and each.state == UNSETTLED and each.terms.cycle]
    busy = {name for each in live if each.terms.league == match.terms.league for name in each.players}
    possible = ["earlier_match_open"] * match.paired
    if match.terms.cycle and busy & {player, *match.accepted}:
        return "at_another_table", possible
    return None, possible + ["too_few_plants"] * match.checks_cards


def _compare_options(world, match):
    cycles = cycles_of(world, match.terms.league).reported
    unconfirmed = [each for each in world.matches.values() if each.state == UNSETTLED and each.stands_on]
    for player in match.players:
        cycle, prompt = cycles[player], match.table.prompt(player)
        set_aside = Counter([match.stakes.get(player)]) | (cycle.resting if match.terms.cycle else Counter())
        set_aside |= Counter({number: world.cards.owned[player][number] for number in match.terms.banned})
        in_doubt = {number for each in unconfirmed if player in each.players for number in each.stakes.values()}
        offered, awake = (
            Counter(
                {n: copies for n, copies in each.items() if n not in {*in_doubt, *cycle.unsure, *ACTIONS, *ONE_OF_ONES}}
            )
            for each in (Counter(prompt["options"]), world.cards.owned[player] - set_aside)
        )
        require(offered == awake, f"Match {match.id} offers {player} {offered - awake}, and not {awake - offered}.")
        world.happened("line-up", "as the model has it")
