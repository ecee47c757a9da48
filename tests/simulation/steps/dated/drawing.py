"""Founding the club, drawing its divisions, and going on to its next season."""

from dataclasses import asdict
from datetime import datetime, timedelta

from tests.simulation.mismatch import require
from tests.simulation.model.dated import AWAY_ROUNDS, DUE, OPENS, RULES, ZONE, Calendar, Club, Division
from tests.simulation.model.matches import Terms
from tests.simulation.outside.feeds import Feed
from tests.simulation.steps.posting import follow_feeds
from tests.simulation.steps.working import drain, sweep
from tests.simulation.world import ORGANISER, PLAYERS

VENUE = "The Fern"


def running_club(world):
    """A new season starts once every division of the last has closed."""
    if not world.club or all(division.closed for division in world.club.divisions):
        _start_season(world, world.club)
    return world.club


def compare_divisions(world):
    if not world.club:
        return
    drain(world, may_fail=False)
    shown = world.read(ORGANISER, f"leagues/{world.club.league}/divisions/")["results"]
    for division, its in zip(world.club.divisions, shown, strict=True):
        points, due = {row["player"]: row["points"] for row in its["table"]}, dict(division.points())
        require(points == due or not division.rounds, f"Event {division.id}'s table has {points}, the model {due}.")
    world.happened("division", "table compared")


def _start_season(world, last):
    rng, slug = world.rng, f"weekly-{sum(each.startswith('weekly') for each in world.leagues) + 1}"
    compare_divisions(world)
    follow_feeds(world)  # A few seasons outlast their entries.
    terms = Terms("plantalea", slug, (ORGANISER,), cycle=True, wagers=True, confirm_hours=48)
    if last:
        body = {"slug": slug, "name": slug, "carry_ratings": world.chance(0.5)}
        world.expect(world.ask("copy a league", ORGANISER, f"leagues/{last.league}/copy/", body))
    else:
        settings = {name: value for name, value in asdict(terms).items() if name not in ("league", "judges")}
        body = {"slug": slug, "name": slug, "time_zone": ZONE.key, "venues": [VENUE], **settings}
        world.expect(world.ask("found a league", ORGANISER, "leagues/", body))
    world.leagues[slug], world.feeds[slug] = terms, Feed(slug)
    for name in PLAYERS:
        world.expect(world.ask("join", name, f"leagues/{slug}/members/", needs_key=False))
    first_day, days = world.now.astimezone(ZONE).date() + timedelta(days=1), rng.choice((2, 4, 7))
    calendar = Calendar(first_day, days, skipped=first_day + timedelta(days=rng.randrange(days, 6 * days)))
    rule = min(rng.sample(RULES, len(RULES)), key=lambda each: world.tally["league's rule", each])
    club = Club(slug, rule, rng.choice((1, 2, 2, None)), world.chance(0.4), calendar)
    world.happened("league's rule", rule)
    rules = {"unplayed": rule, "drop_after": club.drop_after, "away_rounds": AWAY_ROUNDS}
    world.expect(world.ask("set the rules", ORGANISER, f"leagues/{slug}/", rules, method="PATCH", needs_key=False))
    _draw(world, club, last)
    world.club = club
    if world.chance(0.7):
        world.clock.move_to(datetime.combine(first_day, OPENS, ZONE).timestamp())
        sweep(world)


def _draw(world, club, last):
    path, calendar = f"leagues/{club.league}/divisions/", club.calendar
    body = {
        "starts_at": datetime.combine(calendar.first_day, OPENS).isoformat(),
        "round_days": calendar.days,
        "due_time": f"{DUE:%H:%M}",
        "skip_dates": [calendar.skipped.isoformat()],
        "all_open": club.all_open,
        "promoted": 1,
    }
    if not last:
        placed = {name: 1 + index % 2 for index, name in enumerate(world.rng.sample(PLAYERS, len(PLAYERS)))}
        body |= {"seeding": "hand", "placed": placed}
    preview = world.preview("draw", ORGANISER, path, body | {"dry_run": True})
    world.expect(preview)
    answer = world.ask("draw", ORGANISER, path, body | {"basis": preview.data["basis"]}, needs_key=False)
    world.expect(answer)
    foreseen, drawn = (
        [[p["player"] for p in d["players"]] for d in each.data["divisions"]] for each in (preview, answer)
    )
    require(drawn == foreseen, f"The preview had {foreseen}, and the draw has {drawn}.")
    require(sorted(drawn[0] + drawn[1]) == sorted(PLAYERS) and {*map(len, drawn)} == {3, 4}, f"The draw is {drawn}.")
    club.divisions = [Division(each["event"], its) for each, its in zip(answer.data["divisions"], drawn, strict=True)]
    if last:
        _require_moves(world, *last.divisions, drawn)
    else:
        require(all(name in drawn[tier - 1] for name, tier in placed.items()), f"{placed} were drawn as {drawn}.")
    world.check()


def _require_moves(world, upper, lower, drawn):
    """The model has no tie-breaks, and does not say who fills the place of a player who was dropped."""
    dropped = upper.dropped | lower.dropped
    require(dropped.isdisjoint(drawn[0]) or len(dropped) > 3, f"{dropped} were dropped, and the draw is {drawn}.")
    above, below = upper.points(), lower.points()
    if dropped or not (above.total() and below.total()):
        return
    down, up = [above[each] for each in drawn[1] if each in above], [below[each] for each in drawn[0] if each in below]
    require((down, up) == ([min(above.values())], [max(below.values())]), f"{above} and {below} gave {drawn}.")
    world.happened("division", "one up, one down")
