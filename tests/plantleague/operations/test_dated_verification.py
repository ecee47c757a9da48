"""A league in divisions, in mid-season, as `verify` and a backup find it."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import F

from leagues.dated.uptime import uptime_beat
from leagues.models import ArrangingStep, Division, Entry, Event, Fixture, HeldPlace, Pairing, Round
from matches.models import Match
from plantleague.operations.backups.restoring import backup_restore
from plantleague.operations.backups.writing import backup_write
from plantleague.operations.verification import checks
from plantleague.worker.drain import sweep
from tests.leagues.dated.clubs import FIRST_MONDAY, clock_at, london
from tests.leagues.dated.passing import RULE_FALLS, kept_up
from tests.support.verifying import differences

pytestmark = pytest.mark.locks

DAY = timedelta(days=1)


def _swap_tables():
    one, other = Fixture.objects.filter(round__number=2)[:2]
    Fixture.objects.filter(pk=one.pk).update(pairing=other.pairing)


def _place_twice(make):
    entry = Entry.objects.get(player__username="ada")
    make(Division.objects.exclude(event=entry.event).get(), entry.player)


DAMAGE = [
    ("has no deadline", lambda: Fixture.objects.all().delete()),
    ("is not marked as dated", lambda: Match.objects.update(dated=False)),
    ("belongs to another table", _swap_tables),
    ("due before its round", lambda: Round.objects.update(due_at=F("due_at") + DAY)),
    ("that its players agreed", lambda: Fixture.objects.update(meets_at=F("meets_at") + DAY)),
    ("that its players agreed", lambda: Fixture.objects.exclude(meets_at=None).update(place="")),
    ("that its players agreed", lambda: ArrangingStep.objects.filter(kind="cancelled").delete()),
    ("waits for a deadline", lambda: Fixture.objects.filter(match__status="open").update(next_at=None)),
    ("waits for a deadline", lambda: Fixture.objects.filter(match__status="reported").update(next_at=None)),
    ("has a match too", lambda: Pairing.objects.update(drawn=True)),
    ("has a forfeit too", lambda: Pairing.objects.filter(drawn=True).update(absent=[1])),
    ("should open themselves", lambda: Event.objects.update(next_at=None)),
    ("2 divisions have tier 1", lambda: Division.objects.update(tier=1)),
    ("ada is in 2", lambda: _place_twice(lambda to, who: to.event.entries.create(player=who, status="registered"))),
    ("ada is in 2", lambda: _place_twice(lambda to, who: HeldPlace.objects.create(division=to, player=who, seed=9))),
]


class MidSeason:
    """Round 1 is drawn unplayed. Of round 2's matches, one is agreed, one was cancelled, and one is reported."""

    def __init__(self, shop, move_clock):
        self.move_clock = move_clock
        self.olive, *players = shop.people("olive", "ada", "bo", "cy", "di", "ed", "flo", "gus", "hal")
        self.people = {each.name: each for each in players}
        settings = {"time_zone": "Europe/London", "unplayed": "draw", "venues": ["The Fern"], "confirm_hours": 48}
        shop.league(self.olive, players, best_of=1, **settings)
        draw = self.olive.post("leagues/spring/divisions/", {"divisions": 2, "starts_at": FIRST_MONDAY, "promoted": 1})
        self.events = [division["event"] for division in draw["divisions"]]
        for time in (FIRST_MONDAY, RULE_FALLS, "2027-03-08T09:00"):
            self.goes_on(time)
        self.agreed, cancelled, reported, self.untouched = self.tables(2)
        for match, one, other in (self.agreed, cancelled):
            path, times = f"matches/{match}/arrangement/", ["2027-03-11T19:00"]
            proposal = one.post(f"{path}propose/", {"times": times, "place": "The Fern", "note": "Bring tea."})
            other.post(f"{path}accept/", {"proposal": proposal["proposal"]["id"], "times": times})
        cancelled[1].post(f"matches/{cancelled[0]}/arrangement/cancel/", {})
        reported[1].slip(reported[0], {reported[1]: 1, reported[2]: 0})
        self.people["ada"].post(f"events/{self.events[0]}/entries/ada/away/", {"round": 3})
        self.goes_on("2027-03-09T09:00")
        shop.drain()

    def goes_on(self, until):
        self.move_clock(until)
        kept_up()
        sweep()

    def tables(self, number):
        rounds = [self.olive.get(f"events/{event}/rounds/{number}/") for event in self.events]
        tables = [table for round_ in rounds for table in round_["tables"]]
        return [(each["match"], *(self.people[seat["player"]] for seat in each["players"])) for each in tables]


@pytest.fixture
def season(shop):
    with clock_at("2027-02-28T12:00") as move_clock:
        yield MidSeason(shop, move_clock)


def test_each_kind_of_damage_is_found_and_named(season, rolled_back):
    assert differences() == []
    for said, damage in DAMAGE:
        with rolled_back():
            damage()
            assert any(said in difference for check in checks() for difference in check()), said


def test_an_event_that_staff_have_stopped_is_no_difference(season):
    season.olive.post(f"events/{season.events[0]}/close/")
    season.olive.post(f"events/{season.events[0]}/reopen/")
    season.olive.void(Match.objects.get(status="reported").pk)
    season.olive.post(f"events/{season.events[1]}/rounds/2/undo/")
    assert list(Event.objects.values_list("next_at", flat=True)) == [None, None]
    assert differences() == []


def _stored():
    models = (model for app in ("leagues", "matches") for model in apps.get_app_config(app).get_models())
    return {model: list(model.objects.order_by("pk").values()) for model in models}


@pytest.mark.slow
def test_a_backup_holds_it_all_and_the_days_since_count_against_nobody(season, settings, tmp_path):
    settings.DATA_FOLDER, before = tmp_path, _stored()
    backup_write(tmp_path / "backup.zip")
    season.goes_on("2027-03-15T08:30")
    assert not Match.objects.filter(status="open").exists()

    backup_restore(tmp_path / "backup.zip", replace=True)
    assert _stored() == before
    uptime_beat()
    sweep()
    match, player, _ = season.agreed
    arrangement = player.get(f"matches/{match}/arrangement/")
    assert (arrangement["to_play"], arrangement["steps"][0]["note"]) == (True, "Bring tea.")
    assert Fixture.objects.get(pk=match).due_at == london("2027-03-20T19:00")
    season.goes_on("2027-03-15T09:00")
    assert len(season.tables(3)) == 4
