"""Charts of a league, and one player's history in it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.cache import cache
from django.http import HttpResponse

from accounts.players import player_named
from common.digests import digest_of
from common.refusals import NotFound
from engine.description import describe
from engine.tournament.ratings import UNRATED
from leagues.models import League
from leagues.roll import member_or_leaver
from leagues.selectors import freshness, ratings_as_shown, rows_as_shown, stored_ratings, stored_rows
from leagues.standings.charts import LOGS_COUNTED, CardRecord, card_records, hidden_logs, season_race
from matches.models import Match, Seat
from plantleague.access.permissions import require_league_reader
from plantleague.read_models.listing import Rows
from plantleague.read_models.match_details import match_details
from plantleague.read_models.queries import cases_read, edition_cards, ratings_carried
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.drawing.lines import LineChart, line_chart
from plantleague.web.games import presenter_of
from plantleague.web.pages import page
from plantleague.web.visits import Visit

LINES = 6
CARDS = 10
FEWEST_PLAYS = 3
"""Fewer say nothing about how often a card wins."""


@page("leagues/<slug:slug>/pictures/", is_open=True)
def league_pictures(visit: Visit, slug: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug)
    league, names = viewing.league, viewing.names
    rows = rows_as_shown(stored_rows(league), names)
    leaders = [row["player"] for row in _leading([row for row in rows if row["played"]], "rank")]
    hidden = hidden_logs(league)  # An early reset changes these, and no table.
    key = f"pictures:{league.created_at.timestamp()}:{freshness(league).tag}:{digest_of(repr((leaders, hidden)))}"
    figures: Any = cache.get_or_set(key, lambda: (season_race(league, leaders), card_records(league)))
    race, cards = figures
    label, edition = presenter_of(league.game).card_label, edition_cards(league.edition)
    proven = sorted((card for card in cards if card.played >= FEWEST_PLAYS), key=lambda card: -card.won / card.played)

    def bars(records: Sequence[CardRecord], shares: Sequence[float]) -> list[tuple[str, CardRecord, int]]:
        return [
            (label(edition, each.card), each, round(100 * share))
            for each, share in zip(records[:CARDS], shares, strict=False)
        ]

    return viewing.render(
        "league/pictures.html",
        race=line_chart(race.steps, {names.get(p, p): points for p, points in race.points.items()}, starts={}),
        ratings=_rating_chart(league, _leading(ratings_as_shown(stored_ratings(league), names), "rating"), names),
        most_played=bars(cards, [card.played / cards[0].played for card in cards]),
        most_winning=bars(proven, [card.won / card.played for card in proven]),
        hidden=len(hidden),
        fewest=FEWEST_PLAYS,
        counted=LOGS_COUNTED,
    )


@page("leagues/<slug:slug>/players/<str:player>/")
def league_player(visit: Visit, slug: str, player: str) -> HttpResponse:
    viewing = Viewing.league_at(visit, slug, require_league_reader)
    league, names = viewing.league, viewing.names
    who = member_or_leaver(league, player_named(player)).player
    if who.username not in names:
        raise NotFound("not_a_member", f"That player has no record in {league.name}.")
    places = who.entries.filter(event__league=league, event__division__isnull=False).select_related("event")
    division = max(places, key=lambda entry: entry.is_in).event if places else None
    rows = stored_rows(league, division)
    row = next((row for row in rows if row["player"] == who.username), None)
    rated = [row for row in stored_ratings(league) if row["player"] == who.username]
    played = Match.objects.filter(scope=league.scope_id, seats__player=who, status=Match.Status.SETTLED).only("id")

    def show(matches: list[Match]) -> list[Any]:
        cases = cases_read([match.pk for match in matches])
        usernames = dict(Seat.objects.filter(match__in=matches).values_list("player", "player__username"))
        history = []
        for match in match_details(None, [cases[each.pk] for each in matches]):
            seats = cases[match.id].seats
            own = next(seat.name for seat in seats if seat.player_id == who.pk)
            others = [
                (seat.name, names.get(usernames[seat.player_id], seat.name)) for seat in seats if seat.name != own
            ]
            told = match.result and describe(match.result, {own: names[who.username], **dict(others)})
            history.append((match, own, others, told))
        return history

    history = visit.page_of(Rows(played, show, newest_first=True), 30)
    return viewing.render(
        "league/player.html",
        who=who,
        name=names[who.username],
        row=row,
        division=division,
        shared=row and sum(other["rank"] == row["rank"] for other in rows) > 1,
        rating=rated[0] if rated else None,
        chart=_rating_chart(league, rated, names),
        history=history,
    )


def _leading(rows: list[dict[str, Any]], figure: str) -> list[dict[str, Any]]:
    """As many as a chart has lines for. Level players are in or out together, unless they would leave it empty."""
    top = rows[:LINES]
    return [row for row in top if len(rows) == len(top) or row[figure] != rows[LINES][figure]] or top


def _rating_chart(league: League, rows: Sequence[Mapping[str, Any]], names: Mapping[str, str]) -> LineChart | None:
    histories = {
        row["player"]: {(p["on"], p["period"]): p["rating"] for p in row["history"]} for row in rows if row["history"]
    }
    periods = sorted({period for history in histories.values() for period in history})
    values = {
        names.get(player, player): [history.get(each) for each in periods] for player, history in histories.items()
    }
    carried = ratings_carried(league).latest
    starts = {names.get(player, player): carried.get(player, UNRATED).rating for player in histories}
    return line_chart([name for _, name in periods], values, starts=starts)
