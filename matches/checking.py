"""Replaying one log against its match's terms and its players' records. Nothing here writes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from collection.cycles import Moment
from engine import decoding
from engine.faults import Fault, Invalid, pointed_at
from engine.game import Cards, Outcome
from engine.plantalea.edition import UNIQUE_KIND
from matches.cases import Case
from matches.history import History, uses_collections
from matches.models import Report

# What an earlier match, once it is known, could turn from illegal to legal.
DEPENDS_ON_HISTORY = frozenset({"card_not_owned", "card_resting", "plant_withheld"})


@dataclass(frozen=True)
class Check:
    status: Report.Status
    verdict: dict[str, Any]
    outcome: Outcome | None = None
    log: Any = None
    """A valid one, with its match's terms written in."""
    before: dict[str, Cards] = field(default_factory=dict)

    @property
    def message(self) -> str:
        """Why the log is not valid."""
        return str(self.verdict["errors"][0]["message"])


def rejection(code: str, message: str, path: str = "") -> Check:
    return Check(Report.Status.REJECTED, _verdict(Fault(code, path, message)))


def report_retire(case: Case, report: Report) -> None:
    verdict = rejection("replaced", "A later report of this match has taken its place.").verdict
    case.update(report, status=Report.Status.REJECTED, verdict=verdict)


def log_check(case: Case, report: Report, history: History) -> Check:
    game, moment = case.game, Moment(report.order_at, case.match.pk)
    log = game.read_log(report.body)
    named = game.cards_named(log)
    for name, stake in case.terms.wagers.items():
        named[name].add(stake)
    before, plants_unknown = _collections(case, history, moment, named)
    waiting: Check | None = None
    while True:
        try:
            bound = game.bind(log, case.terms, before)
        except Invalid as invalid:
            return Check(Report.Status.REJECTED, _verdict(invalid.faults[0]))
        judgement = game.judge(bound, case.edition)
        fault = judgement.fault
        if fault is None:
            break
        if fault.code == "values_missing":
            card = str(pointed_at(msgspec.to_builtins(bound), fault.path))
            message = f"{fault.message} The log is replayed when they have been typed in."
            return _waiting(Fault(fault.code, fault.path, message), values=case.match.edition.slug, card=card)
        if fault.code not in DEPENDS_ON_HISTORY or fault.player not in before:
            return Check(Report.Status.REJECTED, judgement.verdict)
        if awaited := history.awaited_match(case, case.seat_named(fault.player), moment):
            # The fault may well be untrue, so the players are not told it.
            message = f"This log waits for the result of {fault.player}'s earlier match {awaited}."
            waiting = waiting or _waiting(Fault("earlier_match_open", fault.path, message), match=awaited)
        elif not (fault.code == "plant_withheld" and fault.player in plants_unknown):
            return Check(Report.Status.REJECTED, judgement.verdict)
        # Go on without this player's records, to find any fault that no earlier match can mend.
        del before[fault.player]
    if judgement.outcome and (why := case.draw_refused(judgement.outcome)):
        return rejection("draw_in_bracket", why, "/ending")
    # `after` lists whole collections, which an opponent may not see.
    verdict = {key: value for key, value in judgement.verdict.items() if key != "after"}
    relevant = {name: _only(cards, named[name]) for name, cards in before.items()}
    return waiting or Check(Report.Status.VALID, verdict, judgement.outcome, bound, relevant)


def _collections(
    case: Case, history: History, moment: Moment, named: Mapping[str, set[str]]
) -> tuple[dict[str, Cards], set[str]]:
    """The cards of each player who is checked, and the players whose resting Plants are partly unknown."""
    before: dict[str, Cards] = {}
    plants_unknown: set[str] = set()
    if not uses_collections(case):
        return before, plants_unknown
    unique = {number for number, kind in case.card_set.kinds.items() if kind == UNIQUE_KIND}
    for seat in case.seats:
        # A challenger must not be able to probe the collection of someone who has not accepted.
        if seat.guest or seat.borrowed_deck or not seat.accepted:
            continue
        cards, state = history.cards(case, seat, moment)
        # A 1-of-1 that changed hands was held by both "then or since". It counts for whoever shows it.
        for number in unique & cards.owned.keys():
            if number in named[seat.name] and not any(number in other.owned for other in before.values()):
                cards.owned[number] = 1
                if number in cards.resting:
                    cards.resting[number] = 1
            else:
                del cards.owned[number]
                cards.resting.pop(number, None)
        before[seat.name] = cards
        if state.plants_unknown:
            plants_unknown.add(seat.name)
    return before, plants_unknown


def _only(cards: Cards, numbers: set[str]) -> Cards:
    return Cards(
        {number: copies for number, copies in cards.owned.items() if number in numbers},
        {number: copies for number, copies in cards.resting.items() if number in numbers},
        cards.rounds_played,
    )


def _waiting(fault: Fault, **waiting_for: str | int) -> Check:
    return Check(Report.Status.WAITING, {**_verdict(fault), "waiting_for": waiting_for})


def _verdict(fault: Fault) -> dict[str, Any]:
    return decoding.rejection(Invalid([fault]))
