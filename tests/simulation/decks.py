"""The steps that a season is dealt from, and how many copies of each."""

from tests.simulation.steps import (
    arranging,
    closing,
    collecting,
    mailing,
    members,
    nights,
    posting,
    reporting,
    revising,
    seating,
    undoing,
    visiting,
    withdrawing,
    working,
)
from tests.simulation.steps.dated import deadlines, drawing, meeting
from tests.simulation.steps.live import claiming, gardening, moving, practising, sitting, stopping, watching
from tests.simulation.steps.players import banning, counting, planning, proposing

_PAPER = {
    arranging.set_up_match: 12,
    arranging.answer_challenge: 2,
    arranging.wager: 2,
    nights.run_night: 5,
    seating.add_table: 3,
    seating.remove_table: 2,
    reporting.play: 13,
    reporting.send_late: 3,
    reporting.send_the_same: 4,
    reporting.send_another: 3,
    reporting.send_illegal: 3,
    reporting.enter_slip: 5,
    reporting.note_plants: 2,
    reporting.confirm: 10,
    reporting.dispute: 2,
    reporting.name_a_log: 2,
    withdrawing.withdraw_dispute: 2,
    withdrawing.dispute_and_think_again: 2,
    withdrawing.withdraw_void_request: 1,
    withdrawing.withdraw_offer: 1,
    undoing.void: 3,
    undoing.correct: 3,
    undoing.undo_after_passing_on: 2,
    undoing.abandon: 2,
    collecting.add_cards: 3,
    collecting.remove_cards: 2,
    collecting.undo_import: 1,
    collecting.give_any: 2,
    collecting.give_a_played_plant: 3,
    collecting.pay_a_debt: 2,
    collecting.offer_trade: 3,
    collecting.answer_trade: 3,
    collecting.claim_a_one_of_one: 1,
    collecting.reset_cycle: 1,
    collecting.read_collection: 3,
    banning.change_bans: 1,
    revising.change_scoring: 1,
    revising.rescore: 1,
    revising.strike_event: 1,
    members.leave_or_rejoin: 1,
    members.merge_a_guest: 1,
    members.undo_a_merge: 1,
    closing.compare_table: 1,
    counting.compare_statistics: 1,
    planning.plan_a_cycle: 1,
    working.drain: 5,
    working.sweep: 1,
    working.pass_time: 2,
}
_ONLINE = {
    sitting.open_table: 7,
    sitting.wait_at_a_table: 2,
    moving.play_a_piece: 7,
    moving.move_too_late: 1,
    stopping.concede: 1,
    stopping.ask_for_time: 1,
    stopping.finish_by_hand: 3,
    claiming.claim: 4,
    claiming.go_down: 1,
    watching.watch: 2,
    watching.change_settings: 2,
    practising.practise: 1,
    gardening.play_in_the_gardens: 1,
    visiting.visit: 2,
    mailing.give_address: 1,
    mailing.change_mail: 3,
    mailing.announce: 1,
    mailing.send_mail: 4,
    posting.add_webhook: 1,
    posting.delete_webhook: 1,
    posting.pause_or_resume_webhook: 1,
    posting.send_webhooks: 3,
}
_PRINTED = {proposing.type_in_cards: 1}
_AROUND_A_TABLE = {
    banning.change_bans: 1,
    nights.run_night: 2,
    reporting.enter_slip: 1,
    undoing.void: 1,
    collecting.remove_cards: 1,
    collecting.give_any: 2,
    collecting.reset_cycle: 1,
    working.drain: 2,
    working.pass_time: 1,
}
_DATED = {
    meeting.propose: 4,
    meeting.answer_proposal: 1,
    meeting.cancel_meeting: 1,
    meeting.keep_a_meeting: 1,
    meeting.play_a_fixture: 4,
    deadlines.let_days_pass: 5,
    deadlines.be_down_for_days: 1,
    deadlines.extend_match: 1,
    deadlines.extend_round: 1,
    deadlines.be_away: 2,
    deadlines.come_back: 1,
    deadlines.rule_on_the_overdue: 1,
    drawing.compare_divisions: 1,
}
_AROUND_A_FIXTURE = {
    reporting.send_late: 1,
    reporting.dispute: 1,
    withdrawing.withdraw_dispute: 1,
    undoing.correct: 1,
    stopping.concede: 1,
    claiming.claim: 1,
    working.drain: 1,
}

DECKS = {
    "all": _PAPER | _ONLINE | _PRINTED | _DATED,
    "paper": _PAPER,
    "online": _ONLINE | _AROUND_A_TABLE,
    "printed": _PRINTED,
    "dated": _DATED | _AROUND_A_FIXTURE,
}
"""A short season gets through one of the smaller ones several times."""


def dealt(rng, deck):
    """Like cards from a shuffled deck, so that even a short season takes every step."""
    steps = [step for step, copies in DECKS[deck].items() for _ in range(copies)]
    while True:
        yield from rng.sample(steps, len(steps))
