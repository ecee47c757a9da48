"""Bringing in an event that was run somewhere else."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

import msgspec
from django.db import transaction

from accounts.models import Player
from common.digests import digest_of
from common.refusals import BadInput
from common.spreadsheets.questions import Questions
from engine.tournament import event as engine
from engine.tournament.results import NOBODY
from leagues.events.lifecycle import event_create, event_numbered, event_record
from leagues.events.progress import progress_of
from leagues.events.rounds.brackets import reversed_tables
from leagues.files.past_events.house_rules import house_rules_left_out, house_rules_of
from leagues.files.past_events.players import Known, players_add, players_known
from leagues.files.past_events.repeats import Replaced, earlier_import
from leagues.files.past_events.slips import Slips
from leagues.files.results.reading import Results
from leagues.lifecycle import league_lock
from leagues.models import Adjustment, Entry, Event, League, Pairing, Round
from leagues.pinning import round_pin
from leagues.rulings.striking import event_strike
from leagues.terms import league_terms
from matches.cases import Actor
from matches.reports.batches import slips_settle
from matches.settlement.voiding import matches_call_off
from matches.setup.creation import matches_create

MAX_MATCHES = 10_000
MAX_ROUNDS = 100
MAX_PLAYERS = 50_000

_REASON = "From the imported results."


class Imported(NamedTuple):
    event: Event
    matches: int
    guests: list[Player]
    warnings: list[str]
    replaced: Replaced | None


class Checked(NamedTuple):
    slips: Slips
    digest: str
    known: Known
    warnings: list[str]
    replaced: Replaced | None


def results_check(
    *,
    league: League,
    name: str,
    starts_at: datetime,
    results: Results,
    questions: Questions,
    lookalikes_are_members: bool = False,
) -> Checked:
    """Refuse or ask whatever an import would. It writes nothing."""
    past = results.event
    if len(past.rounds) > MAX_ROUNDS or len(list(past.tables())) > MAX_MATCHES or len(past.entrants) > MAX_PLAYERS:
        limits = f"{MAX_ROUNDS} rounds, {MAX_MATCHES:,} matches and {MAX_PLAYERS:,} players"
        raise BadInput("too_many_results", f"An imported event has at most {limits}.")
    slips, day = Slips(league, results), starts_at.astimezone(league.zone).date()
    digest = digest_of(day.isoformat().encode() + msgspec.json.encode(past, order="deterministic"))
    known = players_known(league, results, lookalikes_are_members=lookalikes_are_members)
    replaced, cautions = earlier_import(
        league=league, name=name, day=day, digest=digest, results=results, known=known.members, questions=questions
    )
    warnings = [*results.warnings, *known.warnings, *cautions, *_other_day(results, day)]
    warnings += house_rules_left_out(league, results)
    return Checked(slips, digest, known, warnings, replaced)


@transaction.atomic
def results_import(
    *,
    actor: Actor,
    league: League,
    name: str,
    starts_at: datetime,
    results: Results,
    questions: Questions,
    lookalikes_are_members: bool = False,
) -> Imported:
    """As a closed event. It moves no cards or cycles. A name that no member has becomes a guest."""
    league_lock(league)
    slips, digest, known, warnings, replaced = results_check(
        league=league,
        name=name,
        starts_at=starts_at,
        results=results,
        questions=questions,
        lookalikes_are_members=lookalikes_are_members,
    )
    if replaced:
        reason = "A new import of its results takes its place."
        event_strike(actor=actor, event=event_numbered(replaced.event), reason=reason)
    past = results.event
    own_scoring = results.game and past.scoring != league.match_scoring
    event = event_create(
        actor=actor.player,
        league=league,
        name=name,
        starts_at=starts_at,
        **msgspec.structs.asdict(past.plan) | {"best_of": slips.event_best_of},
        scoring=msgspec.to_builtins(past.scoring) if own_scoring else None,
        imported=digest,
        status=Event.Status.CLOSED,
        started_at=starts_at,
    )
    players, guests = players_add(actor=actor.player, league=league, results=results, known=known.members)
    entries = _entries_store(actor, event, past, players)
    matches = _rounds_store(actor, event, results, entries, slips)
    if past.seeds:
        _bracket_keep(event)
    event_record(event, "results.imported", actor=actor.player, matches=matches, replaces=replaced and replaced.name)
    return Imported(event, matches, guests, warnings, replaced)


def _other_day(results: Results, day: date) -> list[str]:
    with suppress(ValueError):
        if date.fromisoformat(results.day) != day:
            return [f"The file says that it was played on {results.day}, but the event is dated {day}."]
    return []


def _entries_store(actor: Actor, event: Event, past: engine.Event, players: Mapping[str, Player]) -> dict[str, Entry]:
    entries = {
        each.name: Entry(
            event=event,
            player=players[each.name],
            status=Entry.Status.REGISTERED if each.active else Entry.Status.DROPPED,
        )
        for each in past.entrants
    }
    Entry.objects.bulk_create(entries.values())
    given = [(name, Adjustment.Kind.POINTS, points) for name, points in past.adjustments.items()]
    given += [(name, Adjustment.Kind.DISQUALIFICATION, 0) for name in sorted(past.disqualified)]
    shared = {"league": event.league, "event": event, "reason": _REASON, "given_by": actor.player}
    Adjustment.objects.bulk_create(
        Adjustment(player=players[name], kind=kind, points=points, **shared) for name, kind, points in given
    )
    return entries


def _rounds_store(actor: Actor, event: Event, results: Results, entries: Mapping[str, Entry], slips: Slips) -> int:
    """Returns how many matches have a result. A table that has none is void, since nobody is going to play it."""
    usernames = {name: entry.player.username for name, entry in entries.items()}
    settled, points, void = {}, {}, []
    house_rules = house_rules_of(event.league, results)
    for number, played in enumerate(results.event.rounds, start=1):
        at, seeds = event.starts_at + timedelta(seconds=number), [entries[name].pk for name in played.seeds]
        round_ = Round(event=event, number=number, stage=played.stage, seeds=seeds, published_at=at)
        if played.terms:
            round_.terms = msgspec.to_builtins(played.terms)
        else:
            round_pin(round_)
        round_.house_rules = msgspec.to_builtins(house_rules[number - 1])
        round_.save()
        pairings = _pairings(round_, played.tables, entries)
        _matches_open(actor, round_, [(p, t, slips.best_of(played, t)) for p, t in pairings if t.needs_match], entries)
        Pairing.objects.bulk_create(pairing for pairing, _ in pairings)
        for pairing, table in pairings:
            if pairing.match and table.played:
                settled[pairing.match.pk] = slips.slip(played, table, usernames)
                points[pairing.match.pk] = _matchups(table, usernames)
            elif pairing.match:
                void.append(pairing.match.pk)
    slips_settle(actor=actor, slips=settled, points=points)
    matches_call_off(actor=actor, match_ids=void, reason="It has no result in the imported file.", quietly=True)
    return len(settled)


def _pairings(
    round_: Round, tables: list[engine.Table], entries: Mapping[str, Entry]
) -> list[tuple[Pairing, engine.Table]]:
    def entry_id(name: str) -> int:
        return 0 if name == NOBODY else entries[name].pk

    pairings = []
    for number, table in enumerate(sorted(tables, key=lambda table: table.kind != engine.MATCH), start=1):
        pairing = Pairing(round=round_, kind=table.kind, slot=table.slot)
        pairing.table = number if table.kind == engine.MATCH else None
        pairing.entries, pairing.absent = list(map(entry_id, table.players)), list(map(entry_id, table.absent))
        pairing.advanced = None if table.advanced is None else entry_id(table.advanced)
        pairing.drawn = table.drawn
        pairings.append((pairing, table))
    return pairings


def _matches_open(
    actor: Actor, round_: Round, tables: list[tuple[Pairing, engine.Table, int]], entries: Mapping[str, Entry]
) -> None:
    """Each table comes with the length of its series."""
    league = round_.event.league
    for best_of in sorted({best_of for *_, best_of in tables}):
        alike = [(pairing, table) for pairing, table, length in tables if length == best_of]
        terms = league_terms(
            league, best_of=best_of, must_decide=bool(alike[0][1].slot), rules=round_.pinned_house_rules
        )
        mode = terms.mode if best_of == 1 else "standard"
        matches = matches_create(
            by=actor.player,
            tables=[[entries[name].player for name in table.present] for _, table in alike],
            scope=league.scope,
            terms=replace(terms, mode=mode, cycle=False, wagers=False, check_ownership=False),
            paired_at=round_.published_at,
        )
        for (pairing, _), match in zip(alike, matches, strict=True):
            pairing.match = match


def _bracket_keep(event: Event) -> None:
    """Where it went on with someone other than the winner, that has been ruled on already."""
    reversals = reversed_tables(progress_of(event))
    for pairing, winner in reversals:
        pairing.overruled = winner
    Pairing.objects.bulk_update([pairing for pairing, _ in reversals], ["overruled"])


def _matchups(table: engine.Table, usernames: Mapping[str, str]) -> dict[str, int]:
    lines = table.played.lines if table.played else ()
    return {usernames[line.player]: line.points for line in lines} if any(line.points for line in lines) else {}
