"""What a table would start from, and why it cannot. Nothing here writes."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from msgspec.structs import replace

from collection.cycles.stored import Moment
from collection.models import Holding
from common.refusals import Conflict
from engine.faults import Fault, Invalid
from engine.game import Cards
from engine.games import LIVE_GAMES
from engine.live import Setup
from matches.cases import Case
from matches.history.timeline import History, cards_in, uses_collections
from matches.models import Match, Report, Seat

Unreported = Mapping[int, int]
"""By player id: a match from an earlier round of the night that has no report."""


def table_obstacle(case: Case, viewer: Seat | None, unreported: Unreported) -> Conflict | None:
    """Why a table that has not started does not open, the viewer's own cause first.

    Its `details` can have the `match` that is in the way, and `reset`: whether an early reset would help the viewer.
    Nothing is told of someone who has not accepted, or a challenge could probe their collection.
    """
    if case.started_live:
        return None
    seats = sorted((each for each in case.seats if each.accepted or each is viewer), key=lambda s: s is not viewer)
    return next(_of_the_match(case), None) or next(_of_the_players(case, seats, viewer, unreported), None)


def terms_obstacle(case: Case) -> Conflict | None:
    """The causes that lie in the game, its edition and who is playing. It makes no query."""
    if case.match.game not in LIVE_GAMES or not case.rules_known:
        return Conflict("not_playable_live", f"{case.game.title} cannot be played live. Use the scorekeeper.")
    for seat in case.seats:
        if seat.player_id not in case.accounts:
            if seat.guest:
                message = f"{seat.name} is a guest, and live play needs an account. Use the scorekeeper."
                return Conflict("guest", message, about=[seat.name])
            return Conflict("account_closed", f"{seat.name} has closed their account.", about=[seat.name])
    if fault := _start_fault(case, Setup(terms=replace(case.terms, wagers={}), seed="")):
        if fault.code == "not_playable":
            return Conflict("not_playable_live", f"{fault.message} Use the scorekeeper.")
        few = "Too few of the cards that this match allows" if case.barred else "Too few cards"
        return Conflict("edition_incomplete", f"{few} have their values. Type them in, or use the scorekeeper.")
    return None


def setup_for(case: Case, *, seed: str, now: datetime) -> Setup:
    match, holders = case.match, _one_of_one_holders(case)
    cards = _cards(case, holders, now=now)
    return Setup(
        terms=case.terms,
        seed=seed,
        cards=cards,
        one_of_ones={number: name for number, name in holders.items() if name not in cards},
        first=case.seats[0].name if match.paired else None,
        must_decide=match.must_decide,
    )


def _of_the_match(case: Case) -> Iterator[Conflict]:
    match = case.match
    if match.status == Match.Status.VOID:
        yield Conflict("match_void", f"Match {match.pk} is void. It takes a new match to play again.")
    if case.settled:
        yield Conflict("already_settled", f"Match {match.pk} has its result. It takes a new match to play again.")
    obstacle = terms_obstacle(case)
    if obstacle and obstacle.code != "edition_incomplete":
        yield obstacle
    sent = Report.objects.filter(match=match).exclude(status=Report.Status.REJECTED)
    if match.status != Match.Status.OPEN or sent.exists():
        yield Conflict("already_reported", "This match has been reported, so it is too late to play it live.")
    # Last, since typing in values would not open the table of a match that has been reported.
    if obstacle and obstacle.code == "edition_incomplete":
        yield obstacle


def _of_the_players(case: Case, seats: list[Seat], viewer: Seat | None, unreported: Unreported) -> Iterator[Conflict]:
    elsewhere = _other_tables(case)
    for seat in seats:
        if other := elsewhere.get(seat.player_id):
            message = f"{seat.name}'s live match {other} uses the same cycle, and has to have its result first."
            yield Conflict("at_another_table", message, about=[seat.name], match=other)
        if other := unreported.get(seat.player_id):
            message = f"{seat.name}'s match {other}, from an earlier round, has to be reported first."
            yield Conflict("earlier_match_open", message, about=[seat.name], match=other)
    setup = setup_for(case, seed="", now=timezone.now())
    for seat in seats:
        if (cards := setup.cards.get(seat.name)) and _is_short(case, setup, seat, cards):
            resets = not _is_short(case, setup, seat, Cards(cards.owned))
            more = "Enter more cards, or their values." if case.game.blank_cards(case.edition) else "Enter more cards."
            way_out = "An early reset wakes those that rest." if resets else more
            if not resets and case.barred & case.card_set.plants:
                way_out = f"The house rules keep some Plants out of this match. {way_out}"
            message = f"{seat.name} has fewer than {case.card_set.rules.lineup_size} Plants that can play. {way_out}"
            yield Conflict("too_few_plants", message, about=[seat.name], reset=resets and seat is viewer)
    # A wager has everyone's acceptance, so this tells nothing that must be kept back.
    if case.wagered and (fault := _start_fault(case, setup)):
        message = f"{fault.message} Have this match made void, and set up another."
        yield Conflict("wager_unplayable", message, about=case.terms.players)


def _other_tables(case: Case) -> dict[int, int]:
    """By player id. A match counts until it is settled, since only then is it known what rests."""
    if not case.match.cycle:
        return {}
    checked = [seat.player_id for seat in case.seats if _is_checked(case, seat)]
    live = Q(match__live_at__isnull=False, match__status__in=Match.UNSETTLED)
    seats = Seat.objects.filter(live, player__in=checked, match__scope=case.match.scope_id, match__cycle=True)
    return dict(seats.values_list("player", "match"))


def _is_short(case: Case, setup: Setup, seat: Seat, cards: Cards) -> bool:
    fault = _start_fault(case, replace(setup, cards={seat.name: cards}))
    return fault is not None and (fault.code, fault.player) == ("too_few_cards", seat.name)


def _start_fault(case: Case, setup: Setup) -> Fault | None:
    try:
        LIVE_GAMES[case.match.game].start(setup, case.edition)
    except Invalid as invalid:
        return invalid.faults[0]
    return None


def _is_checked(case: Case, seat: Seat) -> bool:
    return uses_collections(case) and not (seat.guest or seat.borrowed_deck)


def _cards(case: Case, holders: Mapping[str, str], *, now: datetime) -> dict[str, Cards]:
    """What each player owns now, with their cycle as it stands at the match's place in playing order."""
    if not (checked := [seat for seat in case.seats if _is_checked(case, seat)]):
        return {}
    match, history, cards = case.match, History([case], until=now), {}
    place = Moment(match.order_at if match.order_fixed else now, match.pk)
    for seat in checked:
        owned = history.cards(case, seat, Moment(now, match.pk))[0].owned
        # A 1-of-1 that an unconfirmed report moves stays with its holder, so that only one player has it.
        for number in case.card_set.one_of_ones & owned.keys():
            if holders.get(number, seat.name) != seat.name:
                del owned[number]
        cards[seat.name] = cards_in(history.cards(case, seat, place)[1], owned)
    return cards


def _one_of_one_holders(case: Case) -> dict[str, str]:
    if not case.game.collectible:
        return {}
    names = {seat.player_id: seat.name for seat in case.seats}
    held = Holding.objects.filter(player__in=names, card_set=case.card_set, one_of_one=True, owned__gt=0)
    return {number: names[player_id] for number, player_id in held.order_by("number").values_list("number", "player")}
