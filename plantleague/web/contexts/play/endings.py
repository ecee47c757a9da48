"""How a table ended, and whether that counts yet."""

from typing import Any, NamedTuple

from engine.game import conceders, wins_needed
from engine.games import REVIEWERS
from plantleague.read_models.match_details import BareResult
from plantleague.read_models.play.shapes import EndingState, TableEnding, TableState
from plantleague.web.contexts.play.speaking import Speaker
from plantleague.web.games.tables import Finish, table_presenter_of
from plantleague.web.wording.reasons import why


class Standing(NamedTuple):
    label: str
    style: str
    sentence: str


_STANDINGS: dict[EndingState, Standing] = {
    "settling": Standing("Being checked", "pending", "The server is replaying the match. Nobody has to confirm it."),
    "settled": Standing("Settled", "settled", "The result counts."),
    "ruled": Standing("Ruled", "settled", "An organiser gave this result, and it counts."),
    "with_staff": Standing("With the organisers", "waiting", "A bracket needs a winner, so they will decide."),
    "disputed": Standing("Disputed", "disputed", "It does not count until that is resolved."),
    "void": Standing("Called off", "void", "It counts for nothing."),
}
_PRACTICE = Standing("Practice", "valid", "It counts nowhere, and moves no card.")
_BY_HAND = Standing("Settled", "settled", "The result is from a report, and not from the moves at this table.")


class Ending(NamedTuple):
    heading: str
    won: bool
    how: str
    card: Any
    card_words: str
    standing: Standing
    replay: int | None
    reviewed: bool = False


def ending_of(speaker: Speaker, at_the_table: Finish | None, edition: Any) -> Ending | None:
    """The result that counts comes before what happened at the table, which a ruling can overturn."""
    state, ending = speaker.state, speaker.state.ending
    if ending is None:
        return None
    standing = _PRACTICE if state.practice else _STANDINGS[ending.state]
    finish = at_the_table
    if ending.result:
        finish = _as_settled(speaker, ending, ending.result, at_the_table)
        if ending.state == "settled" and not ending.result.live:
            standing = _BY_HAND
    if ending.state == "void":
        kept = "No card changes hands." if state.wager else ""
        return Ending("This match was called off", False, speaker.backstory.called_off, None, kept, standing, None)
    if finish is None:
        return Ending("Play has ended", False, "", None, "", standing, None)
    moved = finish.transfer
    return Ending(
        heading=_verdict(speaker, finish),
        won=state.you in finish.winners,
        how=_on_time(speaker, finish) or finish.how,
        card=moved and table_presenter_of(state.game).staked_card(edition, moved.card),
        card_words=_card_words(speaker, finish, counts=ending.result is not None),
        standing=standing,
        replay=None if ending.state == "settling" else ending.log,
        reviewed=state.game in REVIEWERS,
    )


def _as_settled(speaker: Speaker, ending: TableEnding, result: BareResult, at_the_table: Finish | None) -> Finish:
    how = "Time was called." * result.timed_out
    if result.conceded:
        how = f"{speaker.opening(conceders(result.places, result.conceded))} conceded."
    if at_the_table and result.live and ending.state == "settled":
        how = at_the_table.how
    return Finish(result.winners, how, result.transfer)


def _on_time(speaker: Speaker, finish: Finish) -> str:
    """The log has a claim that stood as a concession, which its loser never made."""
    ending, upheld = speaker.state.ending, speaker.backstory.upheld
    if not (upheld and ending and finish.winners) or ending.state == "ruled":
        return ""
    late = speaker.opening(player for player in speaker.names if player not in finish.winners)
    return f"{late} ran out of time, and the claim stood.{why(upheld.reason)}"


def _verdict(speaker: Speaker, finish: Finish) -> str:
    scores = speaker.state.score
    order = sorted(scores, key=lambda player: (player not in finish.winners, -scores[player]))
    tally = "-".join(str(scores[player]) for player in order)
    if not finish.winners:
        return f"A draw, {tally}"
    winners = speaker.opening(finish.winners)
    # After a concession the score can say the opposite.
    plain = not finish.how and max(scores.values()) > 1
    return f"{winners} won, {tally}" if plain else f"{winners} won"


def _card_words(speaker: Speaker, finish: Finish, *, counts: bool) -> str:
    if (moved := finish.transfer) is None:
        return _why_no_card(speaker.state, finish) if speaker.stakes else ""
    card, you = speaker.stakes[moved.giver], speaker.state.you
    giver, receiver = speaker.who(moved.giver, "you"), speaker.who(moved.receiver, "you")
    if not counts:
        return f"Once this is settled, {card} goes from {giver} to {receiver}."
    if you == moved.receiver:
        return f"You have won {card}. Collect it from {giver}."
    if you == moved.giver:
        return f"Hand {card} over to {receiver}."
    return f"{receiver} has won {card} from {giver}."


def _why_no_card(state: TableState, finish: Finish) -> str:
    needed = wins_needed(state.best_of)
    if finish.winners and state.time_called and 0 < max(state.score.values()) < needed:
        return f"No card changes hands, as that takes {needed} rounds won."
    return "No card changes hands."
