"""Making up logs and slips. The engine, which has tests of its own, says what a log's score is."""

import copy
import json
from collections import Counter

from engine.game import Cards
from engine.games import GAMES
from engine.plantalea import SAMPLE
from engine.plantopia import CLASSIC
from matches.cases import case_read
from matches.history.projection import cards_for
from plantleague.demo.plantalea_bot import play_match
from plantleague.demo.plantopia_logs import play_game
from tests.simulation.model.cards import ONE_OF_ONES
from tests.simulation.model.matches import Account
from tests.simulation.model.tables import round_logged
from tests.support.gardens import sheet
from tests.support.logs import STANDARD

NEVER_OWNED = "086"
_WHOLE_SET = Cards(dict.fromkeys(STANDARD, 1))


def play(world, match, *, awake=False):
    """A log of the match, played now with the cards that the scorekeeper would offer, or with resting ones too."""
    rng, case = world.rng, case_read(match.id)
    if match.terms.game == "plantopia":
        if world.chance(0.15):
            log = play_game(rng, CLASSIC, match.players)
        else:
            log = sheet(*((name, rng.randint(1, 9)) for name in match.players))
    else:
        cards = {seat.name: cards_for(case, seat) or _WHOLE_SET for seat in case.seats}
        if awake:
            cards = {name: Cards(each.owned) for name, each in cards.items()}
        log = play_match(rng, SAMPLE, case.terms, _playable(cards, case.terms.wagers))
        if len(log["rounds"]) > 1 and world.chance(0.2):
            log["rounds"] = log["rounds"][:1]
            log["ending"] = rng.choice(({"reason": "time"}, {"reason": "concession", "player": match.players[0]}))
    world.clock.shift(1)  # So that nothing else has its place in playing order.
    log["played_at"] = world.now.isoformat()
    outcome = _judged(case, log)
    if outcome is None:  # Both players have held a 1-of-1 since, and both have fielded it.
        return Account("log", log, {}, {}, must_be="illegal")
    beaten = _beaten(match, outcome.score, log.get("ending", {}).get("player"))
    certain = not (match.checks_cards or match.terms.wagers)
    return Account("log", log, outcome.score, outcome.places, beaten, "legal" if certain else None)


def _judged(case, log):
    game = GAMES[log["game"]]
    return game.judge(game.bind(game.read_log(json.dumps(log)), case.terms, {}), case.edition).outcome


def shown(match, view):
    """What a finished live table's players saw."""
    log, ending, score = _log_of(match, view), view["ending"], view["score"]
    if ending["conceded"]:
        log["ending"] = {"reason": "concession", "player": ending["conceded"]}
    elif ending["reason"] != "won":
        log["ending"] = {"reason": "time"}
    beaten = _beaten(match, score, ending["conceded"])
    return Account("log", log, score, _places_with(beaten, score), beaten, "legal")


def can_carry_on(match):
    """Both line-ups are sealed, and no other choice lies face down."""
    return match.table.seen[match.players[0]]["view"]["stage"] in ("call", "action") and not any(
        state["view"]["own"]["pending"] for state in match.table.seen.values()
    )


def carried_on(world, match, *, reordered_by):
    """The round in play, finished with the real cards, and then time. None if that would take a sudden death."""
    views = {name: match.table.seen[name]["view"] for name in match.players}
    view, case = views[match.players[0]], case_read(match.id)
    log, round_ = _log_of(match, view), round_logged(view["round"])
    round_["lineups"] = {name: list(each["own"]["lineup"]) for name, each in views.items()}
    left = view["round"]["categories_left"]
    round_["matchups"] += [{"category": each} for each in world.rng.sample(left, len(left))]
    if reordered_by:
        lineup = round_["lineups"][reordered_by]
        other = max(slot for slot, number in enumerate(lineup) if number != lineup[-1])
        lineup[other], lineup[-1] = lineup[-1], lineup[other]
    log["rounds"].append(round_)
    for told in (log, {**log, "ending": {"reason": "time"}}):
        if outcome := _judged(case, told):
            beaten = _beaten(match, outcome.score, None)
            return Account("log", told, outcome.score, outcome.places, beaten, breaks_seals=bool(reordered_by))
    return None


def _log_of(match, view):
    rounds = [round_logged(each) for each in view["rounds"]]
    return {"game": "plantalea", "version": 1, "players": list(match.players), "rounds": rounds}


def _playable(cards, stakes):
    """The bot sits down only to a legal match, but a stake can have gone, and both can have held a 1-of-1 since."""
    taken, playable = {number: name for name, number in stakes.items()}, {}
    for name, own in cards.items():
        owned = dict(Counter(own.owned) | Counter([stakes[name]] if name in stakes else []))
        for number in sorted(owned.keys() & ONE_OF_ONES):
            if taken.setdefault(number, name) != name:
                del owned[number]
        playable[name] = Cards(owned, own.resting, own.rounds_played)
    return playable


def retold(account):
    """The same moves, as the opponent's phone would write them."""
    return Account(**{**vars(account), "body": {**account.body, "players": account.body["players"][::-1]}})


def spoiled(world, match, sender, account):
    """The log with one thing that is against the rules, the match's terms or its sender's collection."""
    log = copy.deepcopy(account.body)
    if match.terms.game == "plantopia":
        log = sheet(*((name, 3) for name in match.players))
        log["gardens"][sender]["plants"] = [{"card": "violet", "level": 1}] * 6  # There are five planters.
    elif not log["rounds"] or world.chance(0.2):
        log["best_of"] = 5
    elif match.checks_cards and world.chance(0.6):
        log["rounds"][0]["lineups"][sender][0] = NEVER_OWNED
    else:
        first, second, *_ = log["rounds"][0]["matchups"]
        second["category"] = first["category"]
    return Account("log", log, {}, {}, must_be="illegal")


def slip(world, match):
    rng, players = world.rng, list(match.players)
    if match.terms.game == "plantopia":
        score = {name: rng.randint(10, 16) for name in players}
        return Account("slip", {"wins": score}, score, _places(score))
    rng.shuffle(players)
    needed = match.terms.best_of // 2 + 1
    score = {players[0]: needed - world.chance(0.2), players[1]: rng.randrange(needed)}
    body = {"wins": score}
    if needed not in score.values() and world.chance(0.5):
        body["conceded"] = rng.choice(players)
    if world.chance(0.4):
        name = rng.choice(players)
        if len(plants := [number for number in match.terms.allowed(STANDARD) if world.cards.owned[name][number]]) >= 5:
            body["plants"] = {name: [rng.sample(plants, 5) for _ in range(sum(score.values()))]}
    beaten = _beaten(match, score, body.get("conceded"))
    return Account("slip", body, score, _places_with(beaten, score), beaten)


def _places(score):
    return {name: 1 + sum(other > own for other in score.values()) for name, own in score.items()}


def _places_with(beaten, score):
    return _places({name: name != beaten for name in score} if beaten else score)


def _beaten(match, score, conceded):
    if match.terms.game == "plantalea" and not conceded and max(score.values()) > match.terms.best_of // 2:
        return min(score, key=score.get)
    return conceded
