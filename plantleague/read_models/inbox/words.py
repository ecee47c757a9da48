"""Each kind of notice in words. They are plain text: whoever shows them escapes them."""

from collections.abc import Callable, Iterable, Mapping

from collection.models import Trade
from collection.trading.trades import status_of
from engine.description import describe
from engine.game import Transfer
from engine.wording import counted, listed
from leagues.models import Adjustment
from matches.cases import read_outcome
from matches.models import Match
from plantleague.read_models.inbox.arranging_words import ARRANGING_WORDS
from plantleague.read_models.inbox.deadline_words import DEADLINE_WORDS, paired_with_deadline
from plantleague.read_models.inbox.division_words import DIVISION_WORDS
from plantleague.read_models.inbox.for_staff import ruling_needed
from plantleague.read_models.inbox.live_words import LIVE_WORDS
from plantleague.read_models.inbox.phrases import (
    actor_of,
    event_of,
    is_reader,
    local_time,
    opponents_of,
    reason_of,
    round_of,
    seat_names,
    your_match,
)
from plantleague.read_models.inbox.rule_words import house_rules_changed
from plantleague.read_models.inbox.setting import Setting
from plantleague.read_models.inbox.value_words import VALUE_WORDS


def notice_text(about: Setting) -> str:
    return " ".join(filter(None, WORDS[about.notice.kind](about)))


def _league(about: Setting) -> str:
    return about.league.name if about.league else "a league"


def _card(about: Setting, number: str) -> str:
    return f"{name} ({number})" if (name := about.card_names.get(number)) else f"card {number}"


def _cards(about: Setting, copies: Mapping[str, int]) -> str:
    named = [f"{count} copies of " * (count > 1) + _card(about, number) for number, count in copies.items()]
    return listed(named) if len(named) <= 3 else counted(sum(copies.values()), "card")


def _result(about: Setting) -> str:
    stakes = {number: _card(about, number) for number in about.stakes}
    return str(describe(read_outcome(about.facts["result"]), seat_names(about), stakes=stakes))


def _transfer(about: Setting, fact: str) -> Transfer | None:
    return read_outcome(about.facts[fact]).transfer if fact in about.facts else None


def _hand_over(about: Setting) -> str:
    moved, before = _transfer(about, "result"), _transfer(about, "was_result")
    if not moved or moved == before or (giver := about.seated.get(moved.giver)) is None:
        return ""
    # A later correction can leave another card due from the same match.
    if (giver.pk, moved.card) not in about.cards_due:
        return ""
    return "Hand it over." if is_reader(about, moved.giver) else "Collect it, and mark it as received."


def _card_back(about: Setting) -> str:
    """What losing the earlier result undoes."""
    moved, before = _transfer(about, "result"), _transfer(about, "was_result")
    if not before or moved == before:
        return ""
    names = seat_names(about)
    return f"{names[before.receiver]} gives {_card(about, before.card)} back to {names[before.giver]}."


def _created(about: Setting) -> Iterable[str]:
    where = f" in {about.league.name}" if about.league else ""
    if about.facts.get("challenge"):
        yield f"{actor_of(about)} challenges you to a match{where}."
        if about.match and about.match.status in Match.UNSETTLED and not about.has_accepted:
            yield "Accept or decline it."
    else:
        yield f"You have a match against {opponents_of(about)}{where}."


def _paired(about: Setting) -> Iterable[str]:
    if about.facts.get("due_at"):
        return paired_with_deadline(about)
    return [f"You are at table {about.facts['table']} against {opponents_of(about)}, in {round_of(about)}."]


def _wager(about: Setting) -> str:
    names = seat_names(about)
    stakes = sorted(about.facts["cards"].items(), key=lambda stake: not is_reader(about, stake[0]))
    owners = ("your" if is_reader(about, seat) else f"{names.get(seat, 'their')}'s" for seat, _ in stakes)
    return " against ".join(f"{owner} {_card(about, card)}" for owner, (_, card) in zip(owners, stakes, strict=True))


def _awaited(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} reported {your_match(about)}: {_result(about)}"
    if about.match is None or about.match.status != Match.Status.REPORTED:
        return
    # What was sent for a guest is an organiser's to confirm.
    answer = "Dispute it" if about.actor and about.actor.is_guest else "Confirm or dispute it"
    if deadline := about.facts.get("confirm_by"):
        if about.match.dated and about.match.confirm_by:  # An outage puts it off.
            deadline = about.match.confirm_by.isoformat()
        yield f"{answer} by {local_time(about, deadline)}, or it stands."
    else:
        yield f"{answer}."


def _settled(about: Setting) -> Iterable[str]:
    ruled, lead = about.facts.get("reason"), "Played live:" if about.facts["result"].get("live") else "Result:"
    yield f"{actor_of(about)} ruled on {your_match(about)}:" if ruled else lead
    yield from (_result(about), _hand_over(about), reason_of(about))


def _corrected(about: Setting) -> Iterable[str]:
    yield f"The result of your match against {opponents_of(about)} was corrected:"
    yield from (_result(about), _hand_over(about), _card_back(about), reason_of(about))


def _voided(about: Setting) -> Iterable[str]:
    yield f"Your match against {opponents_of(about)} is void."
    yield _card_back(about) or ("No card changes hands." if about.stakes else "")
    yield reason_of(about)


def _declined(about: Setting) -> Iterable[str]:
    own = about.match and about.match.created_by_id == about.notice.actor_id
    yield f"{actor_of(about)} {'took back their' if own else 'declined the'} challenge."


def _bye(about: Setting) -> Iterable[str]:
    yield f"You have a bye in {round_of(about)}." if about.facts["counts"] else f"You sit out {round_of(about)}."


def _round_undone(about: Setting) -> Iterable[str]:
    yield f"The pairings for {round_of(about)} were taken back."
    yield ("" if about.is_paired_again else "Wait for new ones.")
    yield reason_of(about)


def _forfeited(about: Setting) -> Iterable[str]:
    ending = "You lose" if about.reader.username in about.facts["players"] else "You win"
    where = "" if about.event and about.event.round_days else f" at table {about.facts['table']},"
    yield f"{ending} by forfeit{where} in {round_of(about)}."


def _trade_terms(about: Setting) -> str:
    if (trade := about.trade) is None:
        return "a trade"
    gets, gives = (trade.gives, trade.takes) if trade.receiver_id == about.reader.pk else (trade.takes, trade.gives)
    return f"{_cards(about, gets) if gets else 'nothing'} for {f'your {_cards(about, gives)}' if gives else 'nothing'}"


def _trade_offered(about: Setting) -> Iterable[str]:
    is_open = about.trade and status_of(about.trade) == Trade.Status.OFFERED
    yield f"{actor_of(about)} {'offers' if is_open else 'offered'} you {_trade_terms(about)}."


def _trade_accepted(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} accepted your offer: {_trade_terms(about)}."
    yield "The cards can be handed over." if about.cards_due else ""


def _trade_expired(about: Setting) -> Iterable[str]:
    others = [name for username, name in about.names.items() if username != about.reader.username]
    yield f"Your offer to {listed(others)} has expired, unanswered."


def _gift(about: Setting) -> Iterable[str]:
    yield f"{actor_of(about)} gave you {_cards(about, {about.facts['number']: about.facts['copies']})}."
    if cleared := about.facts.get("debts_cleared"):
        yield f"That clears {counted(cleared, 'debt')}."


def _claim_settled(about: Setting) -> Iterable[str]:
    ending = "upheld, and it is in your collection" if about.facts["upheld"] else "turned down"
    yield from (f"Your claim to {_card(about, about.facts['number'])} was {ending}.", reason_of(about))


def _adjustment(about: Setting) -> Iterable[str]:
    points = about.facts["points"]
    what = {
        Adjustment.Kind.WARNING: "gave you a warning",
        Adjustment.Kind.POINTS: f"{'gave you' if points > 0 else 'docked you'} {counted(abs(points), 'point')}",
        Adjustment.Kind.MATCH_LOSS: "gave you a match loss",
        Adjustment.Kind.DISQUALIFICATION: "disqualified you from an event",
    }[about.facts["kind"]]
    yield from (f"{actor_of(about)} {what} in {_league(about)}.", reason_of(about))


def _announcement(about: Setting) -> Iterable[str]:
    where = about.event or about.league
    yield f"{actor_of(about)}, to {where.name}:" if where else f"{actor_of(about)}:"
    yield about.facts["text"]


_PARTS: Mapping[str, Callable[[Setting], str]] = {
    "actor": actor_of,
    "event": event_of,
    "league": _league,
    "round": round_of,
    "opponents": opponents_of,
    "your_match": your_match,
    "result": _result,
    "wager": _wager,
    "card": lambda about: _card(about, about.facts["number"]),
    "minutes": lambda about: counted(about.facts["minutes"], "extra minute"),
}


def _says(sentence: str) -> Callable[[Setting], Iterable[str]]:
    """A sentence whose blanks are parts, or else the notice's facts. Its reason follows, if it has one."""

    def words(about: Setting) -> Iterable[str]:
        parts = {name: part(about) for name, part in _PARTS.items() if f"{{{name}}}" in sentence}
        return sentence.format_map({**about.facts, **parts}), reason_of(about)

    return words


WORDS: Mapping[str, Callable[[Setting], Iterable[str]]] = {
    "match.created": _created,
    "match.paired": _paired,
    "challenge.accepted": _says("{actor} accepted the challenge."),
    "challenge.declined": _declined,
    "wager.offered": _says("{actor} offers a wager: {wager}."),
    "wager.agreed": _says("{actor} agreed the wager: {wager}. Both cards are held until the match ends."),
    "wager.withdrawn": _says("{actor} took back their offer of a wager."),
    "stakes.freed": _says("{actor} freed the cards that were staked on {your_match}. It still needs a result."),
    "log.held": _says("A log of {your_match} is held, since the cards' values give another winner."),
    "log.failed": _says("The service failed on your log against {opponents}. It is kept, and you can retry it."),
    "confirmation.awaited": _awaited,
    "correction.proposed": _says("{actor} proposes a correction to {your_match}: {result}"),
    "late_report.differs": _says("{actor} sent a report that differs from the result of {your_match}: {result}"),
    "reports.differ": _says("The reports of your match against {opponents} differ, so it has no result yet."),
    "report.disputed": _says("{actor} disputes the result of {your_match}."),
    "dispute.withdrawn": _says("{actor} took back their dispute of {your_match}."),
    "recheck.failed": _says("The log of your match against {opponents} is no longer legal, so it has no result yet."),
    "ruling.needed": ruling_needed,
    "match.settled": _settled,
    "result.corrected": _corrected,
    "plants.noted": _says("{actor} noted the Plants that you played in {your_match}. Check what rests now."),
    "result.upheld": _says("{actor} upheld the result of {your_match}."),
    "void.asked": _says("{actor} asks to call off {your_match}."),
    "void_request.withdrawn": _says("{actor} no longer asks to call off {your_match}."),
    "match.voided": _voided,
    **LIVE_WORDS,
    "bye.given": _bye,
    "bye.removed": _says("Your bye in {round} was taken back."),
    "table.forfeited": _forfeited,
    "round.undone": _round_undone,
    "time.extended": _says("Table {table} of {event} has {minutes}."),
    "players.entered": _says("{actor} entered you in {event}."),
    "places.given": _says("A place came free in {event}, and it is yours."),
    "places.taken_back": _says("You are on the waiting list for {event} again."),
    "player.dropped": _says("{actor} dropped you from {event}."),
    "no_shows.dropped": _says("You were dropped from {event}, since you had not checked in."),
    "no_shows.restored": _says("You are no longer a no-show in {event}."),
    "final.seeded": _says("You have qualified for {event}."),
    "event.deleted": _says("{name} is cancelled."),
    "event.struck_out": _says("{name} was struck out, and its matches are void."),
    "announcement.made": _announcement,
    "house_rules.changed": house_rules_changed,
    "adjustment.given": _adjustment,
    "adjustment.withdrawn": _says("{actor} withdrew a penalty or adjustment of yours in {league}."),
    "players.invited": _says("{actor} invites you to {league}."),
    "webhook.stopped": _says("The webhook to {host} in {league} has been switched off."),
    **ARRANGING_WORDS,
    **DEADLINE_WORDS,
    **DIVISION_WORDS,
    **VALUE_WORDS,
    "gift.made": _gift,
    "card.received": _says("{actor} has received {card} from you."),
    "trade.offered": _trade_offered,
    "trade.accepted": _trade_accepted,
    "trade.declined": _says("{actor} declined your offer of a trade."),
    "trade.withdrawn": _says("{actor} took back their offer of a trade."),
    "trade.expired": _trade_expired,
    "one_of_one.claimed": _says("{actor} claims {card}, a 1-of-1. It is for an administrator to settle."),
    "one_of_one.contested": _says("Another player claims your {card}. An administrator will settle it."),
    "claim.settled": _claim_settled,
    "one_of_one.taken": _says("A claim to your {card} was upheld, so it has left your collection."),
    "one_of_one.kept": _says("A claim to your {card} was turned down, so it stays yours."),
    "cycle.reset": _says("{actor} reset your cycle in {league}, so all your Plants are awake."),
}
