"""The demo's people, and how they play a round."""

from collections.abc import Callable
from datetime import timedelta
from functools import cache
from random import Random
from typing import Any

import msgspec
from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts.models import Player
from accounts.services import account_create, administrator_set, profile_update
from collection.editions.loading import edition_named
from common.refusals import Refusal
from engine.live import Prompt
from leagues.events.entries import entries_admit
from leagues.events.lifecycle import event_create
from leagues.events.live_tables import table_sit
from leagues.events.rounds.pairing import round_pair, round_publish
from leagues.lifecycle import league_create
from leagues.members.membership import guests_add, member_join
from leagues.models import Event, League
from matches.cases import Case, cases_read
from matches.live.playing import move_make
from matches.reports.confirming import match_confirm
from matches.reports.logs import Submission, logs_submit
from matches.reports.pending_logs import logs_replay_batch
from plantleague.access.permissions import actor_for
from plantleague.handlers.account.demo import ORGANISER, PASSWORD, PLAYERS

SEED = 2
"""One that gives the first player a match tonight in each league, and no bye."""

Log = dict[str, Any]


class Club:
    def __init__(self) -> None:
        self.rng = Random(SEED)
        self.organiser, *self.players = map(_person, (ORGANISER, *PLAYERS))
        administrator_set(player=self.organiser, administrator=True)
        self.staff = actor_for(self.organiser)

    def league(self, slug: str, name: str, edition: str, guest: str, **settings: Any) -> League:
        self.rng.seed(SEED)  # So that a change to one game's players leaves the other's season as it was.
        season = {"best": 8}
        league = league_create(
            owner=self.organiser,
            slug=slug,
            name=name,
            edition=edition_named(edition),
            public=True,
            season=season,
            **settings,
        )
        for player in self.players:
            member_join(player=player, league=league)
        guests_add(actor=self.organiser, league=league, names=[guest])
        self.staff = actor_for(self.organiser)
        return league

    def night(self, league: League, week: int, *, weeks_ago: int, **settings: Any) -> Event:
        starts_at = timezone.now().replace(minute=0, second=0, microsecond=0) - timedelta(weeks=weeks_ago)
        event = event_create(
            actor=self.organiser, league=league, name=f"Week {week}", starts_at=starts_at, seed=week, **settings
        )
        members = [member.player for member in league.members.filter(plays=True).order_by("id")]
        entries_admit(actor=self.staff, event=event, players=members, check_in=weeks_ago >= 0)
        return event

    def pair(self, event: Event) -> list[Case]:
        round_ = round_publish(actor=self.staff, event=event, number=round_pair(actor=self.staff, event=event).number)
        match_ids = list(round_.pairings.exclude(match=None).order_by("table").values_list("match", flat=True))
        return list(map(cases_read(match_ids).__getitem__, match_ids))

    def send(self, sender: Player, case: Case, log: Log) -> None:
        [report] = logs_submit(
            actor=actor_for(sender), submissions=[Submission(case.match.pk, msgspec.json.encode(log))]
        )
        if isinstance(report, Refusal):
            raise report
        logs_replay_batch()

    def settle(self, case: Case, play: Callable[[Case], Log]) -> None:
        log, (sender, *others) = play(case), self.accounts_at(case)
        self.send(sender, case, log)
        match_confirm(actor=actor_for(others[0]) if others else self.staff, match_id=case.match.pk)

    def play_live(self, case: Case, *, moves: int, choose: Callable[[Prompt], list[str]]) -> None:
        """Sit its players down, and leave them in mid-play."""
        match_id, actors = case.match.pk, [actor_for(player) for player in self.accounts_at(case)]
        for actor in actors:
            table = table_sit(actor=actor, match_id=match_id)
        for _ in range(moves):
            assert table.play is not None
            prompts = ((actor, table.play.prompt(actor.player.username)) for actor in actors)
            actor, prompt = next((actor, prompt) for actor, prompt in prompts if prompt)
            table = move_make(actor=actor, match_id=match_id, prompt=prompt.id, choices=choose(prompt))

    def accounts_at(self, case: Case) -> list[Player]:
        return [player for seat in case.seats for player in self.players if player.pk == seat.player_id]


def _person(username: str) -> Player:
    user = account_create(username=username, password=None)
    user.password, player = _hashed_password(), user.player
    user.save(update_fields=["password"])
    profile_update(actor=player, player=player, name=username.capitalize(), nickname=username.capitalize())
    return player


@cache
def _hashed_password() -> str:
    """Once for everyone, since hashing would otherwise be most of the demo's first start."""
    return make_password(PASSWORD)
