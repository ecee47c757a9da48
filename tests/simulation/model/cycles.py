"""Which Plants rest. Nothing is carried forward: each time, a scope's whole history is gone through from its start."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from tests.simulation.model.cards import ACTIONS
from tests.simulation.model.matches import UNSETTLED, VOID

ROUNDS = 5
_INSTANT = timedelta(microseconds=1)


class Reset(NamedTuple):
    player: str
    league: str | None
    counts_from: datetime
    asked_at: datetime


@dataclass
class Cycle:
    rounds: int = 0
    resting: Counter = field(default_factory=Counter)
    unknown: bool = False
    """A round since the last reset has no Plants noted."""
    matches: set = field(default_factory=set)
    """Those with a round since the last reset."""
    unsure: set = field(default_factory=set)
    """Cards of which the manual does not say how they rest: owed ones, and some given beside a wager since undone."""

    def wake(self):
        vars(self).update(vars(Cycle()))

    def play(self, match, player, account):
        stake, beaten = match.stakes.get(player), account.beaten if match.stakes else None
        loses_a_resting_copy = beaten == player and self.resting[stake] > 0
        if loses_a_resting_copy:
            self.resting[stake] -= 1
        if not match.terms.cycle:
            return
        for plants in account.plants_of(player):
            self.rounds += 1
            self.resting.update(plants)
            self.matches.add(match.id)
            self.unknown |= not plants
            if self.rounds == ROUNDS:
                self.wake()
        if beaten not in (None, player) and self.rounds and match.stakes[beaten] not in ACTIONS:
            self.resting[match.stakes[beaten]] += 1

    def shift(self, number, copies):
        self.resting[number] = max(0, self.resting[number] + copies)


def reset_asked(player, league, matches, now):
    """It counts for the player's next match, which may have been set up already."""
    own = [each for each in matches if player in each.players and each.terms.league == league and each.state != VOID]
    waiting = [each for each in own if each.state == UNSETTLED and not (each.stands_on or each.disputed or each.table)]
    played = [each.played_at for each in own if each not in waiting and player in each.accepted]
    upcoming = [each.played_at for each in waiting if all(each.played_at > at for at in played)]
    return Reset(player, league, min([now, *(at - _INSTANT for at in upcoming)]), now)


def cycles_in(league, matches, handovers, resets):
    """Each player's cycle in a league, or among the friendlies."""
    owed = {match.id: match.owed for match in matches}
    matches = {match.id: match for match in matches if match.terms.league == league}
    resets = [reset for reset in resets if reset.league == league]
    scope = _Scope(matches, handovers, resets)
    events = [
        *((match.played_at, match.id, scope.play, match) for match in matches.values() if match.stands_on),
        *((reset.counts_from, 0, scope.reset, reset) for reset in resets),
        *((reset.asked_at, 0, scope.reach, reset) for reset in resets),
        *(
            (each.at, 0, scope.hand_over, each)
            for each in handovers
            if each.match not in matches and not each.undone_turn
        ),
        *(
            (each.at, 0, scope.doubt, each)
            for each in handovers
            if each.undone_turn and each.number in owed[each.match]
        ),
    ]
    for *_, happen, event in sorted(events, key=lambda event: event[:2]):
        happen(event)
    return scope


class _Scope:
    def __init__(self, matches, handovers, resets):
        self.matches, self.wagers, self.resets = matches, [each for each in handovers if each.match], resets
        self.settled = defaultdict(Cycle)
        self.reported = defaultdict(Cycle)
        """With the matches that are reported and not yet confirmed, which count for whether a copy leaves resting."""
        self.unwoken = defaultdict(Counter)
        """What goes on resting between the time that a reset counts from, and the time when it is asked for."""

    def play(self, match):
        for player in match.accepted if match.state != VOID else ():
            for cycles in (self.reported, self.settled) if match.settled else (self.reported,):
                cycles[player].play(match, player, match.stands_on.account)
                cycles[player].unsure |= match.owed

    def reset(self, reset):
        self.unwoken[reset.player] += self.reported[reset.player].resting
        self.reported[reset.player].wake()
        self.settled[reset.player].wake()

    def reach(self, reset):
        self.unwoken[reset.player].clear()

    def doubt(self, handover):
        """A wager was undone and its card did not come back, so it is owed, even if the match is now void."""
        for cycles in (self.reported, self.settled):
            for player in (handover.giver, handover.receiver):
                cycles[player].unsure.add(handover.number)

    def hand_over(self, handover):
        giver, receiver, number = handover.giver, handover.receiver, handover.number
        kept, but_for_undone = self._kept(handover)
        resting, unwoken = self._leaving(handover, kept)
        in_doubt = self._leaving(handover, but_for_undone) != (resting, unwoken)
        self.unwoken[giver][number] -= unwoken
        arriving = max(resting, unwoken)
        if any(each.player == receiver and each.counts_from <= handover.at < each.asked_at for each in self.resets):
            self.unwoken[receiver][number] += arriving
            arriving = 0
        for cycles in (self.reported, self.settled):
            cycles[giver].shift(number, -resting)
            cycles[receiver].shift(number, arriving)
            if in_doubt or number in self.reported[giver].unsure:
                cycles[giver].unsure.add(number)
                cycles[receiver].unsure.add(number)

    def _leaving(self, handover, kept):
        """Free copies leave first."""
        counts = self.reported[handover.giver].resting, self.unwoken[handover.giver]
        return tuple(max(0, min(handover.copies, each[handover.number] - max(0, kept))) for each in counts)

    def _kept(self, handover):
        """The giver's other copies, and how many those would be had no wager that is now undone been paid."""
        kept, undone = handover.kept, 0
        for wager in self.wagers:
            if wager.number == handover.number:
                gain = (wager.receiver == handover.giver) - (wager.giver == handover.giver)
                if wager.undone_turn:
                    undone += gain * (wager.turn < handover.turn < wager.undone_turn)
                elif wager.turn > handover.turn and wager.match in self.matches:
                    kept += gain * (self.matches[wager.match].played_at < handover.at)
        return kept, kept - undone
