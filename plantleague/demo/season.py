"""The demo: a season in progress for each game, with a bracket, a round under way, live tables and a dispute."""

from functools import partial

from django.db import transaction

from changes.notices import notices_mark_read
from collection.ownership.imports import collection_import
from collection.ownership.listings import listings_set
from collection.ownership.sharing import sharing_set
from collection.trading.trades import trade_offer
from engine.game import Cards
from engine.plantalea import SAMPLE
from engine.plantopia import CLASSIC
from engine.plantopia.live.habits import by_habit
from leagues.events.lifecycle import event_close
from leagues.events.rounds.clock import clock_set
from leagues.models import League
from leagues.standings.ranking import tables_rerank
from matches.cases import Case, case_read
from matches.history.projection import cards_for
from matches.setup.wagers import wager_offer
from plantleague.access.permissions import actor_for
from plantleague.demo.club import Club, Log
from plantleague.demo.lineups import lineups_save
from plantleague.demo.plantalea_bot import play_match
from plantleague.demo.plantopia_logs import play_game
from plantleague.handlers.account.demo import ORGANISER, PASSWORD, PLAYERS
from plantleague.statistics.counting import statistics_count_all

CARDS_EACH = 48
DUEL_MOVES_MADE = 10
"""At the table that is left in play, for spectators and the TV: enough to turn some cards over."""
GARDEN_MOVES_EACH = 13
"""Enough for about three rounds."""
LIVE_SETTINGS = {"spectators": True, "move_seconds": 600}
"""The clock allows for one person who plays every side."""
DUEL_SETTINGS = {"cycle": True, "wagers": True, "proof": "wagers", **LIVE_SETTINGS}


@transaction.atomic
def demo_prepare() -> list[str]:
    """Fill an empty database, and say how to sign in."""
    if not League.objects.exists():
        club = Club()
        _gardens(club)
        _duels(club)
        tables_rerank()
        statistics_count_all()
    return [
        "This is a demo. Its players and Plantalea's card values are invented.",
        f"Sign in as {ORGANISER} (the organiser) or {PLAYERS[0]} (a player), with the password {PASSWORD}",
    ]


def _gardens(club: Club) -> None:
    league = club.league("demo-plantopia", "Plantopia Thursdays", CLASSIC.slug, guest="Tansy", **LIVE_SETTINGS)
    for week in (1, 2):
        event = club.night(league, week, weeks_ago=3 - week, rounds=2, boxes=3)
        for _ in range(2):
            for case in club.pair(event):
                club.settle(case, lambda case: play_game(club.rng, CLASSIC, list(case.terms.players)))
        event_close(actor=club.organiser, event=event)
    tonight = club.pair(club.night(league, 3, weeks_ago=0, format="table_schedule", rounds=3, boxes=3))
    # The first player's table is left to be played, and a guest cannot play live.
    others = [case for case in tonight if case.seat_of(club.players[0].pk) is None]
    live = next(case for case in others if len(club.accounts_at(case)) == len(case.seats))
    moves = GARDEN_MOVES_EACH * len(live.seats)
    club.play_live(live, moves=moves, choose=lambda prompt: by_habit(prompt, CLASSIC, club.rng))


def _duels(club: Club) -> None:
    league = club.league("demo", "Plantalea Tuesdays", SAMPLE.slug, guest="Sam", **DUEL_SETTINGS)
    card_set = league.edition.card_set
    assert card_set is not None
    for player in club.players:
        numbers = club.rng.sample(sorted(SAMPLE.repeatable_plants | SAMPLE.actions), CARDS_EACH)
        quantities = {number: club.rng.choice((1, 1, 1, 2)) for number in numbers}
        collection_import(player=player, card_set=card_set, quantities=quantities, mode="add")
        wanted = dict.fromkeys(club.rng.sample(sorted(SAMPLE.repeatable_plants - quantities.keys()), 4), 1)
        listings_set(
            player=player, card_set=card_set, wanted=wanted, for_trade={n: 1 for n in numbers if quantities[n] > 1}
        )
    play = partial(_duel, club)
    for week in (1, 2, 3):
        cut = {"format": "swiss_top_cut", "cut": 8} if week == 3 else {}
        event = club.night(league, week, weeks_ago=4 - week, rounds=3, **cut)
        for _ in range(6 if cut else 3):
            for case in club.pair(event):
                club.settle(case, play)
        event_close(actor=club.organiser, event=event)
    tonight = club.night(league, 4, weeks_ago=0, rounds=3, round_minutes=30)
    for case in club.pair(tonight):
        club.settle(case, play)
    for player in club.players:
        notices_mark_read(player=player)  # Or weeks of old results would bury tonight's news.
    # The first player's table is left to be played.
    others = [case for case in club.pair(tonight) if case.seat_of(club.players[0].pk) is None]
    disputed, reported, live, *_ = sorted(others, key=lambda case: -len(club.accounts_at(case)))
    clock_set(actor=club.organiser, event=tonight, number=2, action="start")
    for sender in club.accounts_at(disputed):
        club.send(sender, disputed, play(disputed, wagering=False))
    club.send(club.accounts_at(reported)[0], reported, play(reported))
    club.play_live(live, moves=DUEL_MOVES_MADE, choose=lambda prompt: club.rng.sample(prompt.options, prompt.most))
    first, second = club.players[:2]
    collection_import(player=second, card_set=card_set, quantities={"087": 1, "012": 1}, mode="add")
    lineups_save(first, league)
    sharing_set(player=second, link=True, in_register=True)
    trade_offer(proposer=second, receiver=first, card_set=card_set, gives={"012": 1}, takes={"002": 1}, message="Swap?")


def _duel(club: Club, case: Case, wagering: bool = True) -> Log:
    whole_set = Cards(dict.fromkeys(SAMPLE.repeatable_plants, 1))
    cards = {seat.name: cards_for(case, seat) or whole_set for seat in case.seats}
    if wagering and case.may_wager and club.rng.random() < 0.2:
        stakes = {name: club.rng.choice(sorted(own.owned)) for name, own in cards.items()}
        for player in club.accounts_at(case):
            wager_offer(actor=actor_for(player), match_id=case.match.pk, cards=stakes)
    return play_match(club.rng, SAMPLE, case_read(case.match.pk).terms, cards)
