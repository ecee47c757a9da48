"""Random legal matches, played by moving copies between piles so as to share no logic with the engine."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from engine.plantalea.edition import CATEGORIES
from tests.engine.plantalea.cases import CASE_EDITION

CARDS = CASE_EDITION.cards


@dataclass
class Player:
    name: str
    free: list[str]
    resting: list[str]
    rounds_played: int
    wager: str | None = None
    wager_rests: bool = False
    wins: int = 0
    hand: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)

    def holding(self):
        owned, resting = dict(Counter(self.free + self.resting)), dict(Counter(self.resting))
        return {"owned": owned, "resting": resting, "rounds_played": self.rounds_played}

    def stake(self, random):
        self.wager = random.choice(self.free + self.resting)
        self.wager_rests = self.wager in self.resting
        (self.resting if self.wager_rests else self.free).remove(self.wager)

    def shuffle(self, random, cycle, easy):
        playable = CASE_EDITION.standard_plants if easy else CASE_EDITION.plants
        self.hand = [card for card in self.free + ([] if cycle else self.resting) if card in playable]
        self.shown = []
        random.shuffle(self.hand)

    def show(self):
        if not self.hand:
            return None
        self.shown.append(self.hand.pop())
        return self.shown[-1]

    def rest(self):
        for card in self.shown:
            self.free.remove(card)
            self.resting.append(card)
        self.rounds_played += 1
        if self.rounds_played == 5:
            self.free, self.resting = self.free + self.resting, []
            self.rounds_played, self.wager_rests = 0, False


def random_match(seed, *, wagers=True):
    """A log with `before`, and the verdict that it should get."""
    random = Random(seed)
    easy, cycle = random.random() < 0.1, random.random() < 0.7
    best_of = 1 if easy else random.choice([1, 3, 5])
    players = _players(random)
    log = {"game": "plantalea", "version": 1, "players": [player.name for player in players]}
    log |= {"best_of": best_of, "mode": "easy" if easy else "standard", "cycle": cycle, "rounds": []}
    log["before"] = {player.name: player.holding() for player in players}
    if wagers and not easy and random.random() < 0.6:
        for player in players:
            player.stake(random)
        log["wagers"] = {player.name: player.wager for player in players}
    results = []
    while 2 * max(player.wins for player in players) < best_of:
        for player in players:
            player.shuffle(random, cycle, easy)
        short = [player for player in players if len(player.hand) < 5]
        if short or random.random() < 0.04:
            log["ending"] = {"reason": "concession", "player": random.choice(short or players).name}
            break
        if random.random() < 0.06:
            log["ending"] = {"reason": "time"}
            break
        round_, result = _round(random, players, easy)
        log["rounds"].append(round_)
        results.append(result)
        for player in players:
            player.wins += player.name == result["winner"]
            if cycle:
                player.rest()
    return log, {"valid": True, "rounds": results} | _settle(log, players)


def _players(random):
    # So few different Plants make repeated copies, ties and empty hands common.
    plants = random.sample(sorted(CASE_EDITION.repeatable_plants), random.choice([1, 2, 8, 30]))
    unique = sorted(CASE_EDITION.unique_plants)
    players = []
    for name in random.sample(["ada", "bo", "Zoë", "a/b~c"], 2):
        cards = random.choices(plants, k=random.choice([6, 7, 15, 40]))
        cards += [unique.pop()] * (random.random() < 0.4)
        random.shuffle(cards)
        rounds_played = random.randrange(5)
        resting = random.randrange(len(cards) // 3) if rounds_played else 0
        actions = random.choices(sorted(CASE_EDITION.actions), k=random.randrange(4))
        players.append(Player(name, cards[resting:] + actions, cards[:resting], rounds_played))
    return players


def _round(random, players, easy):
    lineups = {player.name: [player.show() for _ in range(5)] for player in players}
    actions = {}
    for player in players:
        if not easy and (owned := [card for card in player.free if card in CASE_EDITION.actions]):
            actions[player.name] = random.choice(owned)
    unplayed, matchups, scores, points = dict(actions), [], [], dict.fromkeys(lineups, 0)
    for slot, category in enumerate(CATEGORIES if easy else random.sample(CATEGORIES, 5)):
        score = {name: getattr(CARDS[lineup[slot]], category) for name, lineup in lineups.items()}
        played = [name for name, card in unplayed.items() if category in CARDS[card].covers]
        played = [name for name in played if random.random() < 0.6]
        for name in played:
            card = CARDS[unplayed.pop(name)]
            (opponent,) = lineups.keys() - {name}
            score[opponent if card.kind == "pest" else name] += card.effect
        scores.append({name: min(99, max(1, value)) for name, value in score.items()})
        matchups.append({"category": category, "actions_played": played})
        if leader := _leader(scores[-1]):
            points[leader] += 1
    winner, sudden_death = _leader(points), []
    while winner is None:
        category, plants = random.choice(CATEGORIES), {player.name: player.show() for player in players}
        sudden_death.append({"category": category, "plants": plants})
        if not any(plants.values()):
            break
        winner = _leader({name: getattr(CARDS[c], category) if c else 0 for name, c in plants.items()})
    round_ = {"first_caller": random.choice(players).name, "lineups": lineups, "actions": actions}
    round_ |= {"matchups": matchups, "sudden_death": sudden_death}
    return round_, {"winner": winner, "points": points, "scores": scores}


def _leader(scores):
    return max(scores, key=scores.get) if len(set(scores.values())) == 2 else None


def _settle(log, players):
    score, ending = {player.name: player.wins for player in players}, log.get("ending", {})
    winner = next(name for name in score if name != ending["player"]) if "player" in ending else _leader(score)
    transfer = None
    if "wagers" in log and ending.get("reason") != "time":
        taker, giver = sorted(players, key=lambda player: player.name != winner)
        transfer = {"card": giver.wager, "from": giver.name, "to": taker.name}
        rests = log["cycle"] and taker.rounds_played and giver.wager in CASE_EDITION.plants
        (taker.resting if rests else taker.free).append(giver.wager)
        giver.wager = None
    for player in players:
        if player.wager:
            (player.resting if player.wager_rests else player.free).append(player.wager)
    after = {player.name: player.holding() for player in players}
    return {"winner": winner, "score": score, "transfer": transfer, "after": after}
