"""Bringing in an event that was run somewhere else."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from accounts.players import folded
from collection.editions import edition_cards
from common.bulk import insert_all
from common.digests import digest_of
from common.refusals import BadInput, Conflict
from common.text import quoted
from engine.faults import Invalid
from engine.game import Slip, Terms
from engine.games import GAMES
from engine.plantalea.log import SERIES_LENGTHS
from engine.tournament.event import BYE, SWISS
from leagues.events.lifecycle import event_audit, event_create
from leagues.lifecycle import league_lock
from leagues.membership import guests_add
from leagues.models import Entry, Event, League, Pairing, Round
from leagues.result_tables import ResultRow, read_results, shown_names
from leagues.rosters import MAX_NAME_CHARACTERS
from leagues.terms import league_terms
from matches.batches import slips_settle
from matches.cases import Actor
from matches.creation import MatchTerms, matches_create

MAX_MATCHES = 10_000
MAX_ROUNDS = 100


class Imported(NamedTuple):
    event: Event
    matches: int
    guests: list[Player]


@transaction.atomic
def results_import(*, actor: Actor, league: League, name: str, starts_at: datetime, file: bytes) -> Imported:
    """As a closed event. It moves no cards or cycles. A name that no member has becomes a guest."""
    rows = read_results(file)
    if len(rows) > MAX_MATCHES or len({row.round for row in rows}) > MAX_ROUNDS:
        raise BadInput(
            "too_many_results", f"An imported event has at most {MAX_ROUNDS} rounds and {MAX_MATCHES:,} matches."
        )
    league_lock(league)
    digest = digest_of(repr((starts_at.astimezone(league.zone).date(), sorted(rows))))
    if earlier := league.events.filter(imported=digest).first():
        raise Conflict("already_imported", f"These results are in the league already, as {earlier.name}.")
    longest = _series_length(league, rows)
    terms = replace(league_terms(league, best_of=longest), cycle=False, wagers=False, check_ownership=False)
    event = event_create(
        actor=actor.player,
        league=league,
        name=name,
        starts_at=starts_at,
        format=SWISS,
        best_of=_length_of_byes(rows) or longest,
        missed_rounds="nothing",
        imported=digest,
        status=Event.Status.CLOSED,
        started_at=starts_at,
    )
    players, guests = _players(actor, league, rows, shown_names(file))
    entries = {n: Entry(event=event, player=p, status=Entry.Status.REGISTERED) for n, p in players.items()}
    insert_all(entries.values())
    slips: dict[int, Slip] = {}
    by_round = groupby(sorted(rows, key=lambda row: row.round), key=lambda row: row.round)
    for number, (_, results) in enumerate(by_round, start=1):
        at = starts_at + timedelta(seconds=number)
        round_ = Round.objects.create(event=event, number=number, stage=SWISS, published_at=at)
        slips |= _round_store(actor, event, round_, list(results), entries, terms)
    slips_settle(actor=actor, slips=slips)
    event_audit(event, "results_imported", actor=actor.player, matches=len(slips))
    return Imported(event, len(slips), guests)


def _round_store(
    actor: Actor, event: Event, round_: Round, rows: list[ResultRow], entries: dict[str, Entry], terms: MatchTerms
) -> dict[int, Slip]:
    played = [row for row in rows if row.opponent]
    tables = [(entries[row.player], entries[row.opponent]) for row in played]
    matches = matches_create(
        by=actor.player,
        tables=[[entry.player for entry in table] for table in tables],
        scope=event.league.scope,
        terms=terms,
        paired_at=round_.published_at,
    )
    pairings: list[Pairing] = []
    slips = {}
    for row, (one, other), match in zip(played, tables, matches, strict=True):
        pairings.append(Pairing(round=round_, table=len(pairings) + 1, entries=[one.pk, other.pk], match=match))
        slips[match.pk] = Slip(wins={one.player.username: row.wins, other.player.username: row.losses}, draws=row.draws)
    for row in (row for row in rows if not row.opponent):
        alone = [entries[row.player].pk]
        pairings.append(Pairing(round=round_, kind=BYE, entries=alone, absent=alone * (row.wins < row.losses)))
    insert_all(pairings)
    return slips


def _length_of_byes(rows: Sequence[ResultRow]) -> int | None:
    """An event's byes are worth the games that win its series, so the file's byes say what that was."""
    lengths = Counter(2 * max(row.wins, row.losses) - 1 for row in rows if not row.opponent)
    return next((length for length, _ in lengths.most_common() if length in SERIES_LENGTHS), None)


def _series_length(league: League, rows: Sequence[ResultRow]) -> int:
    """The league's own if every score fits it, or else the shortest that they all do."""
    game, examples = GAMES[league.game], {row[3:]: row for row in rows if row.opponent}
    for row in rows:
        if not row.opponent and row.wins == row.losses:
            message = (
                f"Round {row.round}: {quoted(row.player)} has no opponent, so give 2-0 for a bye or 0-2 for a loss."
            )
            raise BadInput("bad_score", message)
    for best_of in (league.best_of, *SERIES_LENGTHS):
        terms = Terms(players=("one", "other"), edition=league.edition.slug, best_of=best_of)
        try:
            for row in examples.values():
                slip = Slip(wins={"one": row.wins, "other": row.losses}, draws=row.draws)
                game.judge_slip(slip, terms, edition_cards(league.edition))
        except Invalid:
            continue
        return best_of
    score = f"{row.wins}-{row.losses}-{row.draws}"
    raise BadInput(
        "bad_score", f"Round {row.round}: no match of {game.title} ends {score}, as {quoted(row.player)}'s does."
    )


def _players(
    actor: Actor, league: League, rows: Sequence[ResultRow], shown: Mapping[str, str]
) -> tuple[dict[str, Player], list[Player]]:
    members = [member.player for member in league.members.filter(plays=True).select_related("player")]
    called: dict[str, set[Player]] = {}
    for player in members:
        for name in filter(None, (player.username, player.name)):
            called.setdefault(folded(name), set()).add(player)
    found: dict[str, Player] = {}
    names = list(dict.fromkeys(name for row in rows for name in (row.player, row.opponent) if name))
    for name in names:
        fitting = called.get(folded(name), set())
        if len(fitting) > 1:
            usernames = ", ".join(sorted(player.username for player in fitting))
            raise BadInput("unclear_player", f"{quoted(name)} could be any of {usernames}. Write the username instead.")
        if len(name) > MAX_NAME_CHARACTERS:
            raise BadInput("name_too_long", f"{quoted(name)} is longer than {MAX_NAME_CHARACTERS} characters.")
        if fitting:
            [found[name]] = fitting
    spelt: dict[Player, str] = {}
    for name, player in found.items():
        if spelt.setdefault(player, name) != name:
            raise BadInput(
                "unclear_player", f"{quoted(spelt[player])} and {quoted(name)} are one member. Use one name."
            )
    unknown = [name for name in names if name not in found]
    called_so = [shown.get(name, name)[:MAX_NAME_CHARACTERS] for name in unknown]
    guests = [member.player for member in guests_add(actor=actor.player, league=league, names=called_so)]
    return found | dict(zip(unknown, guests, strict=True)), guests
