"""Tables, results and the calendar, as files."""

from functools import lru_cache

from changes.marks import version_of
from changes.topics import SITE
from engine.tournament.calendar import Window
from leagues.events.progress import progress_of, progress_of_all
from leagues.files import exports
from leagues.files.calendars import league_calendar
from leagues.files.result_exports import event_results_csv, league_results_csv
from leagues.lifecycle import league_named
from leagues.models import Event
from leagues.selectors import ratings_as_shown, rows_as_shown, stored_ratings, stored_rows, tiebreaks_of
from matches.cases import Actor
from plantleague.access.permissions import require_calendar_reader
from plantleague.read_models.audiences import Audience, event_audience, league_audience
from plantleague.read_models.dated.calendar import event_calendar
from plantleague.read_models.values import Download

PUBLIC_FILES_KEPT = 16


def export_standings(viewer: Actor | None, slug: str) -> Download:
    """The league's table as CSV"""
    return Download(_standings(league_audience(viewer, slug), None), f"{slug}-standings.csv")


def export_ratings(viewer: Actor | None, slug: str) -> Download:
    """The league's ratings as CSV"""
    audience = league_audience(viewer, slug)
    rows = ratings_as_shown(stored_ratings(audience.league), audience.names)
    return Download(exports.ratings_csv(rows, audience.names, audience.alias), f"{slug}-ratings.csv")


def export_results(viewer: Actor | None, slug: str) -> Download:
    """Every result of the league as CSV"""
    audience = league_audience(viewer, slug)
    if viewer is None:
        content = _public_results(slug, version_of([SITE, f"scope:{audience.league.scope_id}"]))
    else:
        content = _results(audience)
    return Download(content, f"{slug}-results.csv")


def export_event_standings(viewer: Actor | None, id: int) -> Download:
    """An event's table as CSV"""
    event, audience = event_audience(viewer, id)
    return Download(_standings(audience, event), f"event-{id}-standings.csv")


def export_pairings(viewer: Actor | None, id: int) -> Download:
    """An event's published pairings as CSV, a row for each seat"""
    event, audience = event_audience(viewer, id)
    pairings = exports.pairings_csv(progress_of(event), audience.names, audience.alias)
    return Download(pairings, f"event-{id}-pairings.csv")


def export_event_results(viewer: Actor | None, id: int) -> Download:
    """An event's results as CSV

    `plantleague standings` and the import of past results get the same table back from it. The public's copy has
    no `event_details`, which that takes.
    """
    event, audience = event_audience(viewer, id)
    return Download(event_results_csv(progress_of(event), audience.names, audience.alias), f"event-{id}-results.csv")


def export_calendar(slug: str, key: str) -> bytes:
    """It takes no actor, since a calendar app cannot sign in."""
    league = league_named(slug)
    require_calendar_reader(league, key)
    windows = {
        progress.event.pk: {each.number: Window(each.opens_at, each.due_at) for each in event_calendar(progress).rounds}
        for progress in progress_of_all(list(league.events.exclude(round_days=None)))
    }
    return league_calendar(league, windows)


def _results(audience: Audience) -> bytes:
    return league_results_csv(audience.league, audience.names, audience.alias)


@lru_cache(PUBLIC_FILES_KEPT)
def _public_results(slug: str, version: int) -> bytes:
    """A long season's takes seconds to write, and anybody can ask for it as often as they like."""
    return _results(league_audience(None, slug))


def _standings(audience: Audience, event: Event | None) -> bytes:
    rows = rows_as_shown(stored_rows(audience.league, event), audience.names)
    return exports.standings_csv(rows, tiebreaks_of(audience.league, event), audience.names, audience.alias)
