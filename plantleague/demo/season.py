"""The demo's league, played through the services."""

from itertools import combinations
from random import Random

import msgspec

from accounts.models import Player
from accounts.services import account_create
from collection.availability import availability
from collection.editions import edition_named
from collection.imports import collection_import
from common.refusals import Refusal
from engine.game import Cards
from engine.plantalea import SAMPLE
from leagues.lifecycle import league_create
from leagues.matchmaking import league_match_create
from leagues.membership import member_join
from leagues.models import League
from leagues.ranking import tables_rerank
from matches.cases import case_read
from matches.confirming import log_confirm
from matches.logs import Submission, logs_submit
from matches.replaying import logs_replay_batch
from matches.wagers import wager_offer
from plantleague.demo.plantalea_bot import play_match
from plantleague.permissions import actor_for

LEAGUE = "demo"
ORGANISER = "organiser"
PLAYERS = ("fern", "ivy", "rowan", "hazel")
PASSWORD = "greenhouse-demo"
CARDS_EACH = 45


def season_play() -> None:
    rng = Random(1)
    organiser, *players = (account_create(username=n, password=PASSWORD).player for n in (ORGANISER, *PLAYERS))
    edition = edition_named(SAMPLE.slug)
    assert edition.card_set is not None
    league = league_create(
        owner=organiser, slug=LEAGUE, name="Demo League", edition=edition, best_of=3, cycle=True, wagers=True
    )
    for player in players:
        member_join(player=player, league=league)
        numbers = rng.sample(sorted(SAMPLE.repeatable_plants | SAMPLE.actions), CARDS_EACH)
        collection_import(player=player, card_set=edition.card_set, quantities=dict.fromkeys(numbers, 1), mode="add")
    for index, pair in enumerate(combinations(players, 2)):
        _match_play(rng, league, organiser, pair, wagered=index % 2 == 0)
    tables_rerank()


def _match_play(rng: Random, league: League, organiser: Player, pair: tuple[Player, Player], wagered: bool) -> None:
    match = league_match_create(actor=actor_for(organiser), league=league, players=pair)
    cards = {player.username: _cards(player, league) for player in pair}
    if wagered:
        stakes = {name: rng.choice(sorted(own.owned.keys() - own.resting.keys())) for name, own in cards.items()}
        for player in pair:
            wager_offer(actor=actor_for(player), match_id=match.pk, cards=stakes)
    log = play_match(rng, SAMPLE, case_read(match.pk).terms, cards)
    [report] = logs_submit(actor=actor_for(pair[0]), submissions=[Submission(match.pk, msgspec.json.encode(log))])
    if isinstance(report, Refusal):
        raise report
    logs_replay_batch()
    log_confirm(actor=actor_for(pair[1]), log_id=report.pk)


def _cards(player: Player, league: League) -> Cards:
    found = availability(player=player, scope=league.scope)
    return Cards(
        {card.number: card.owned for card in found.cards},
        {card.number: card.resting for card in found.cards if card.resting},
        found.cycle.rounds_played,
    )
