"""Each reader from bytes to its last word. It may refuse clearly or give a sound result, and nothing else."""

import msgspec

from collection.card_lists import MAX_QUANTITY, read_card_list
from common.refusals import BadInput, TooLarge
from common.tables import read_table
from common.text import decode_text
from engine.faults import Invalid
from engine.game import Terms
from engine.games import GAMES, game_of
from engine.plantalea import SAMPLE
from tests.engine.plantalea.cases import CASE_EDITION

NAMES = {number: card.name for number, card in SAMPLE.cards.items()}
NAMES |= {"002": None, "007": "Fern, Café", "008": "Hoya", "009": "Hoya 2", "010": "Hoya"}
MOST_QUESTIONS = 30


def _is_clear(message):
    """A message must be fit to send as JSON, to store in PostgreSQL and to read."""
    assert 0 < len(message.encode()) < 5000, message
    assert "\0" not in message


def _refused(invalid):
    assert invalid.faults
    for fault in invalid.faults:
        _is_clear(f"{fault.path} {fault.message}")
    return "refused"


def log(data):
    try:
        game = game_of(data)
        read = game.read_log(data)
        edition = game.editions.get(game.edition_named(read), CASE_EDITION)
    except Invalid as invalid:
        return _refused(invalid)
    judgement = game.judge(read, edition)
    assert judgement.verdict["valid"] == (judgement.outcome is not None) == (judgement.fault is None)
    assert b"\\u0000" not in msgspec.json.encode(judgement).replace(b"\\\\", b"")
    for line in game.tell(read, edition):
        line.encode()
    game.cards_named(read)
    game.played_at(read)
    # The service stores a log encoded again, and replays that.
    stored = game.read_log(msgspec.json.encode(read, order="sorted"))
    assert game.judge(stored, edition) == judgement
    try:
        game.judge(game.bind(read, Terms(players=tuple(read.players), edition=edition.slug), {}), edition)
    except Invalid as invalid:
        _refused(invalid)
    if judgement.fault:
        _refused(Invalid([judgement.fault]))
        return "illegal"
    assert game.moves(stored, edition) == game.moves(read, edition)
    assert game.first_difference(read, stored, edition) is None
    return "legal"


def card_list(data):
    """Questions are answered, each in a way that the data decides."""
    answers = {}
    for _ in range(MOST_QUESTIONS):
        try:
            cards = read_card_list(data, NAMES, answers=answers)
        except (BadInput, TooLarge) as refusal:
            _is_clear(refusal.message)
            msgspec.json.encode([refusal.errors, refusal.details])
            if not (question := refusal.details.get("question")):
                return "refused"
            assert question["id"] not in answers, "An answer was not taken"
            options = list(question["options"])
            answers[question["id"]] = options[(len(data) + len(answers)) % len(options)]
        else:
            for counts in (cards.quantities, cards.for_trade):
                assert all(number in NAMES and 0 <= count <= MAX_QUANTITY for number, count in counts.items())
            for note in cards.notes:
                _is_clear(note)
            return "read"
    raise AssertionError("The questions do not end")


def edition(data):
    game = GAMES["plantopia" if data.startswith(b"{") else "plantalea"]
    try:
        if columns := game.edition_columns:
            read = game.edition_from_rows(
                "ours", read_table(data, dict.fromkeys(columns, ()), required=columns[:1]).rows
            )
        else:
            read = game.edition_from_json("ours", decode_text(data))
    except Invalid as invalid:
        return _refused(invalid)
    except (BadInput, TooLarge) as refusal:
        _is_clear(refusal.message)
        return "refused"
    stored = msgspec.json.encode(game.edition_to_data(read))
    assert (
        msgspec.json.encode(game.edition_to_data(game.edition_from_data("ours", msgspec.json.decode(stored)))) == stored
    )
    return "read"
