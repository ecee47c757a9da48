"""The figures behind a league's charts."""

from collections import Counter
from typing import NamedTuple

from engine.games import GAMES
from engine.tournament.event_table import event_results
from engine.tournament.records import tally
from engine.tournament.results import Played
from engine.tournament.standings import points_of
from leagues.models import League
from leagues.ratings import Period, period_of_event, period_of_week
from leagues.record import record_of
from leagues.selectors import stored_rows
from matches.cases import read_outcome, winners
from matches.models import Report, Result

LOGS_COUNTED = 2000


class Race(NamedTuple):
    steps: list[str]
    points: dict[str, list[float]]
    """Each player's total after each step, before any adjustment."""


class CardRecord(NamedTuple):
    card: str
    played: int
    won: int


def season_race(league: League, players: list[str]) -> Race:
    if rules := league.season_rules:
        earned = {row["player"]: {e["event"]: e["points"] for e in row["events"]} for row in stored_rows(league)}
        events = list(league.events.filter(status="closed", is_final=False).order_by("starts_at", "id"))

        def after(player: str, count: int) -> float:
            so_far = (earned.get(player, {}).get(event.pk, 0) for event in events[:count])
            return float(sum(sorted(so_far, reverse=True)[: rules.best]))

        steps = range(1, len(events) + 1)
        return Race([event.name for event in events], {p: [after(p, count) for count in steps] for p in players})
    race, totals, scoring = Race([], {player: [] for player in players}), Counter[str](), league.match_scoring
    for period, results in sorted(_periods(league).items()):
        race.steps.append(period.name)
        totals.update({player: scoring.ticks(record) for player, record in tally((), results).items()})
        for player in players:
            race.points[player].append(points_of(totals[player]))
    return race


def card_records(league: League) -> list[CardRecord]:
    """Over the latest logged matches: how many players used each card in one, and how many of them won."""
    game, played, won = GAMES[league.game], Counter[str](), Counter[str]()
    results = Result.objects.filter(match__scope=league.scope_id, live=True, report__kind=Report.Kind.LOG)
    for body, data in results.order_by("-id").values_list("report__body", "outcome")[:LOGS_COUNTED]:
        outcome = read_outcome(data)
        for player, cards in game.cards_named(game.read_log(body)).items():
            played.update(cards)
            won.update(cards if player in winners(game, outcome) else ())
    return [CardRecord(card, count, won[card]) for card, count in sorted(played.items(), key=lambda c: (-c[1], c[0]))]


def _periods(league: League) -> dict[Period, list[Played]]:
    record = record_of(league)
    names = dict(league.members.values_list("player", "player__username"))
    periods = {
        period_of_event(each.event, league): list(event_results(each.view()))
        for each in record.events
        if not each.event.is_final
    }
    for result in record.outside_events():
        periods.setdefault(period_of_week(result.at, league), []).append(result.played(names))
    return {period: played for period, played in periods.items() if played}
