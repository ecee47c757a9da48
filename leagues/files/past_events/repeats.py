"""Noticing that a file holds a night which the league has already."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from common.alphabet import alphabetical
from common.refusals import Conflict
from common.spreadsheets.questions import Questions
from engine.tournament import event as engine
from engine.wording import counted, listed
from leagues.events.progress import Progress, progress_of_all
from leagues.files.results.reading import Results
from leagues.models import League, Member
from leagues.rulings.striking import event_matches
from leagues.selectors import member_labels
from matches.selectors import transfers_in

ADD, REPLACE = "add", "replace"


class Replaced(NamedTuple):
    event: int
    name: str
    removed: list[str]
    added: list[str]


def earlier_import(
    *,
    league: League,
    name: str,
    day: date,
    digest: str,
    results: Results,
    known: Mapping[str, Member],
    questions: Questions,
) -> tuple[Replaced | None, list[str]]:
    """The one that the user says this file replaces, if any, and what they should be warned of."""
    if twin := league.events.filter(imported=digest).first():
        raise _already_imported(twin.name)
    events = [event for event in league.events.order_by("id") if event.starts_at.astimezone(league.zone).date() == day]
    labels = member_labels(league) if events else {}
    names = results.names | {name: labels.get(member.player.username, name) for name, member in known.items()}
    meetings, told = _meetings(results.event, names), _told(results.event, names)
    mendable, cautions = list[Progress](), []
    for progress in progress_of_all(events):
        event, theirs = progress.event, _meetings(progress.view(), labels)
        alike = theirs and 2 * (meetings & theirs).total() >= min(meetings.total(), theirs.total())
        if not event.imported:
            cautions += [f"{event.name} has these matches too. Strike it out, or they count twice."] * bool(alike)
        elif not results.game and told == _told(progress.view(), labels):
            raise _already_imported(event.name)
        elif alike or event.name.casefold() == name.casefold():
            mendable.append(progress)
    if not (earlier := _chosen(mendable, questions)):
        return None, cautions
    was = _told(earlier.view(), labels)
    replaced = Replaced(earlier.event.pk, earlier.event.name, list(was - told), list(told - was))
    if won := transfers_in(event_matches(earlier.event)):
        cautions.append(f"What was won in {replaced.name} goes back: {counted(len(won), 'card')}.")
    if not results.game and earlier.adjustments:
        cautions.append(f"The penalties and points that were given by hand in {replaced.name} go with it.")
    return replaced, cautions


def _already_imported(name: str) -> Conflict:
    return Conflict("already_imported", f"These results are in the league already, as {name}.")


def _chosen(earlier: list[Progress], questions: Questions) -> Progress | None:
    if not earlier:
        return None
    by_option = {REPLACE if len(earlier) == 1 else f"{REPLACE}:{each.event.pk}": each for each in earlier}
    options = {option: f"Replace {each.event.name}" for option, each in by_option.items()}
    names = listed([each.event.name for each in earlier], "or")
    text = f"This looks like {names}, which was imported for the same day. Do these results replace it?"
    return by_option.get(questions.ask("same_night", text, options | {ADD: "No, it is another event: keep both"}))


def _meetings(event: engine.Event, names: Mapping[str, str]) -> Counter[frozenset[str]]:
    return Counter(frozenset(names.get(player, player) for player in table.players) for table in event.tables())


def _told(event: engine.Event, names: Mapping[str, str]) -> Counter[str]:
    """Each table in words that do not depend on the order of its seats."""
    return Counter(
        f"Round {number}: {_table_told(table, names)}"
        for number, round_ in enumerate(event.rounds, start=1)
        for table in round_.tables
    )


def _table_told(table: engine.Table, names: Mapping[str, str]) -> str:
    lines = {line.player: line for line in table.played.lines} if table.played and table.needs_match else {}
    level = len({line.score for line in lines.values()}) < len({line.place for line in lines.values()})

    def order(player: str) -> tuple[object, ...]:
        return player in table.absent, lines[player].place if player in lines else 0, alphabetical(called(player))

    def called(player: str) -> str:
        return names.get(player, player)

    def seat(player: str) -> str:
        if player in lines:
            return f"{called(player)} {lines[player].score}" + f" (place {lines[player].place})" * level
        if player in table.absent:
            return f"{called(player)} (forfeit)"
        return called(player) + f" ({table.kind.replace('_', ' ')})" * (table.kind != engine.MATCH)

    told = ", ".join(map(seat, sorted(table.players, key=order)))
    if table.drawn:
        return f"{told}, an unplayed draw"
    if table.needs_match and not table.played:
        return f"{told}, with no result"
    return f"{told}, with {table.played.draws} drawn" if lines and table.played and table.played.draws else told
