"""A large league, with matches waiting for their logs."""

from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from knox.models import AuthToken

from accounts.models import Player
from accounts.services import account_create
from collection.editions import edition_named
from collection.imports import collection_import
from engine.game import Cards, Terms
from engine.plantalea import SAMPLE
from engine.plantalea.cycle import Position, after_match
from leagues.lifecycle import league_create
from leagues.matchmaking import league_match_create
from leagues.membership import member_join
from plantleague.demo.plantalea_bot import play_match
from plantleague.permissions import actor_for

CARDS_EACH = 45


class Fixture(NamedTuple):
    match_id: int
    log: dict[str, Any]
    tokens: tuple[str, ...]


class BigLeague:
    """Best of three with the cycle on. It follows each cycle itself, to write legal logs in advance."""

    def __init__(self, slug: str, size: int) -> None:
        self.rng = Random(1)
        self.tokens: dict[Player, str] = {}
        self.cards: dict[str, Cards] = {}
        with transaction.atomic():
            self.organiser = self._account(f"{slug}-organiser")
            edition = edition_named("sample")
            self.league = league_create(
                owner=self.organiser, slug=slug, name=slug, edition=edition, best_of=3, cycle=True
            )
        self.players = [self._collector(f"{slug}-{index}") for index in range(size)]

    @transaction.atomic
    def next_round(self) -> list[Fixture]:
        order = self.rng.sample(self.players, len(self.players))
        return [self._fixture(pair) for pair in zip(order[::2], order[1::2], strict=True)]

    def _fixture(self, pair: tuple[Player, Player]) -> Fixture:
        match = league_match_create(actor=actor_for(self.organiser), league=self.league, players=pair)
        terms = Terms(players=tuple(player.username for player in pair), edition="sample", best_of=3, cycle=True)
        log = play_match(self.rng, SAMPLE, terms, self.cards)
        for name in terms.players:
            used = [
                [*each["lineups"][name], *(step["plants"][name] for step in each.get("sudden_death", ()))]
                for each in log["rounds"]
            ]
            cards = self.cards[name]
            after = after_match(Position(cards.rounds_played, cards.resting), used, cycle=True)
            self.cards[name] = Cards(cards.owned, after.resting, after.rounds_played)
        return Fixture(match.pk, log, tuple(self.tokens[player] for player in pair))

    def _account(self, name: str) -> Player:
        user = account_create(username=name, password=None)
        self.tokens[user.player] = AuthToken.objects.create(user)[1]
        return user.player

    @transaction.atomic
    def _collector(self, name: str) -> Player:
        player = self._account(name)
        member_join(player=player, league=self.league)
        owned = dict.fromkeys(self.rng.sample(sorted(SAMPLE.repeatable_plants | SAMPLE.actions), CARDS_EACH), 1)
        collection_import(player=player, card_set=self.league.edition.card_set, quantities=owned, mode="add")
        self.cards[name] = Cards(owned)
        return player
