"""Holding the club's rounds, fixtures and reminders against the model."""

from datetime import datetime, timedelta

from changes.models import Notice
from leagues import models as stored
from tests.simulation.mismatch import require
from tests.simulation.model.dated import HOUR, STAFF, Fixture
from tests.simulation.model.matches import UNSETTLED, VOID, Match

CLOSES_WITHIN = timedelta(minutes=5)


def follow_sweep(world):
    """After one that finished, and before `world.check`. Returns the states of the matches that it has changed."""
    club, states = world.club, {}
    dropped = [len(each.dropped) for each in club.divisions]
    for fixture in club.judge(world.now):
        world.happened("unplayed", fixture.rule)
        states[fixture.match.id] = {UNSETTLED if fixture.rule == STAFF else VOID}
    if dropped != [len(each.dropped) for each in club.divisions]:
        world.happened("no-show", "dropped")
    for division in (each for each in club.divisions if not each.closed):
        for round_ in club.opening(division, world.now):
            states |= _follow_round(world, division, round_)
    return states


def _follow_round(world, division, round_):
    """The model learns who meets whom, and requires only that nobody meets twice."""
    club, states = world.club, {}
    shown = world.look(division.players[0], f"events/{division.id}/rounds/{round_.number}/")
    dates = [datetime.fromisoformat(shown[name]) for name in ("opens_at", "due_at")]
    require(dates == [round_.opens_at, round_.due_at], f"Event {division.id} has {dates}, and the model {round_}.")
    division.rounds.append(round_)
    world.happened("dated round", "opened itself" if round_.opens_at <= world.now else "opened ahead")
    for table in (each for each in shown["tables"] if each["kind"] == "match"):
        players = [seat["player"] for seat in table["players"]]
        require(frozenset(players) not in division.met, f"{players} meet twice in event {division.id}.")
        division.met.add(frozenset(players))
        require(bool(table["match"]) == division.dropped.isdisjoint(players), f"{division.dropped} are out: {table}")
        if not table["match"]:
            division.walkovers += [(round_, winner) for winner in set(players) - division.dropped]
            continue
        # A sweep that failed afterwards may have opened it.
        paired_at = datetime.fromisoformat(shown["published_at"])
        match = Match(table["match"], players, world.leagues[club.league], paired_at, set(players), world.cards)
        match.fixture = Fixture(match, division, round_, table["id"], club.deadline(division, round_, players))
        match.moved_to = match.fixture.opened_at
        world.matches[match.id], states[match.id] = match, {UNSETTLED}
        division.fixtures.append(match.fixture)
    return states


def overdue_to_close(world):
    """Ask before a sweep. One that found a table open does not look again at once."""
    has_looked = world.now < world.swept_at + CLOSES_WITHIN
    return [each for each in world.club.divisions if each.is_over(world.now) and not has_looked]


def follow_events(world, *, must_close):
    """After `world.check`, since silence can settle a division's last match between two tries of a sweep."""
    for division in (each for each in world.club.divisions if not each.closed):
        event = stored.Event.objects.get(pk=division.id)
        published = event.rounds.exclude(published_at=None).count()
        require(published == len(division.rounds), f"Event {event.pk} has {published} rounds: {division.rounds}")
        division.closed = event.status == "closed"
        is_right = division.is_over(world.now) if division.closed else division not in must_close
        require(is_right, f"Event {event.pk} is {event.status}, wrongly.")
        if division.closed:
            world.happened("division", "closed itself")


def compare_fixtures(world):
    club = world.club
    rows = stored.Fixture.objects.filter(round__event__league__slug=club.league).select_related("pairing").in_bulk()
    entries = stored.Entry.objects.filter(event__league__slug=club.league).select_related("player").in_bulk()
    for fixture in club.fixtures:
        row = rows[fixture.match.id]
        losers = {entries[each].player.username for each in row.pairing.absent}
        found = row.due_at, row.meets_at, row.unplayed, losers, row.pairing.drawn
        due = fixture.due_at, fixture.meets_at, fixture.rule, fixture.losers, fixture.drawn
        require(found == due, f"Match {row.pk} has {found}, and the model {due}.")
    for division in club.divisions:
        own = {each.player.username: each for each in entries.values() if each.event_id == division.id}
        away = {(name, number) for name, entry in own.items() for number in entry.away}
        found = away, {name for name, entry in own.items() if not entry.is_in}
        due = division.away, division.dropped
        require(found == due, f"Away and dropped in event {division.id}: {found}, and in the model {due}.")


def compare_reminders(world, *, since, finished):
    """Those of the sweeps that began then. Each must be new and true, and nobody may miss the one before a meeting."""
    for notice in Notice.objects.filter(kind__startswith="reminder.", at__gt=since).select_related("player"):
        kind, match = notice.kind.removeprefix("reminder."), world.matches[int(notice.subject.removeprefix("match:"))]
        about = notice.facts[{"confirm": "confirm_by", "starting": "meets_at"}.get(kind, "due_at")]
        fixture, about = match.fixture, datetime.fromisoformat(about)
        is_true = {
            "confirm": bool(match.standing),
            "starting": fixture.to_play and about == fixture.meets_at,
            "due": fixture.to_play and about == fixture.due_at,
            "unarranged": fixture.to_play and about == fixture.due_at and not fixture.meets_at,
        }[kind]
        reminder = kind, match.id, notice.player.username, about
        require(is_true and about > notice.at and reminder not in world.reminders, f"Stale or doubled: {reminder}")
        world.reminders.add(reminder)
        world.happened("reminder", kind)
    for fixture in world.club.fixtures if finished else ():
        if fixture.undecided and fixture.meets_at and world.now < fixture.meets_at <= world.now + HOUR:
            due = {("starting", fixture.match.id, player, fixture.meets_at) for player in fixture.match.players}
            require(due <= world.reminders, f"Nobody was reminded: {due - world.reminders}")
