"""Turning the engine's tables into stored pairings, and those into matches."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import count, zip_longest
from typing import Any

from django.utils.text import capfirst

from accounts.models import Player
from changes.recording import Change, accounts_among, changes_save
from common.refusals import Conflict
from engine.house_rules import EASY
from engine.tournament.event import MATCH, SITS_OUT, Table
from leagues.events.cycles import cycles_freshen
from leagues.events.progress import Progress
from leagues.events.rounds.dating import deadlines_for, fixtures_create
from leagues.events.rounds.naming import players_named, tables_have
from leagues.models import Event, Member, Pairing, Round
from leagues.pinning import round_terms_today
from leagues.terms import borrowers, league_terms
from matches.cases import Actor, cases_lock
from matches.models import Match
from matches.selectors import started_among
from matches.settlement.voiding import matches_call_off
from matches.setup.creation import Place, matches_create


def pairing_for(progress: Progress, round_: Round, table: Table) -> Pairing:
    return seated_as(Pairing(round=round_, kind=table.kind, slot=table.slot), progress, table)


def seated_as(pairing: Pairing, progress: Progress, table: Table) -> Pairing:
    pairing.entries = [progress.entry_ids[name] for name in table.players]
    pairing.absent = [progress.entry_ids[name] for name in table.absent]
    pairing.provisional = pairing.advanced = pairing.overruled = None
    pairing.drawn = False
    return pairing


def tables_number(progress: Progress, pairings: Sequence[Pairing], *, taken: Iterable[int] = ()) -> list[str]:
    """From 1 in order, around the fixed tables. Returns a note for each that could not be given."""
    members = progress.event.league.members.exclude(fixed_table=None)
    fixed = {} if progress.event.round_days else dict(members.values_list("player", "fixed_table"))
    used, notes = set(taken), []
    for pairing in pairings:
        pairing.table = None
        for entry in map(progress.entries.__getitem__, pairing.entries if pairing.kind == MATCH else ()):
            wanted = fixed.get(entry.player_id)
            if wanted and pairing.table is None and wanted not in used:
                pairing.table = wanted
                used.add(wanted)
            elif wanted and wanted != pairing.table:
                notes.append(f"{entry.player} cannot have table {wanted}, because of another fixed table.")
    free = (number for number in count(1) if number not in used)
    for pairing in pairings:
        if pairing.kind == MATCH and pairing.table is None:
            pairing.table = next(free)
    return notes


def matches_open(
    progress: Progress, round_: Round, pairings: Iterable[Pairing], *, by: Player | None, at: datetime
) -> None:
    """Give each of these tables a match, if it has two players to play one, and tell them. The caller saves them."""
    event, pairings = progress.event, list(pairings)
    for pairing in pairings:
        pairing.match = None
    playing = [pairing for pairing in pairings if progress.table(pairing).needs_match]
    idle_tell(progress, round_, [pairing for pairing in pairings if pairing.absent or not pairing.table], by=by)
    if not playing:
        return
    tables = [[progress.entries[each] for each in p.entries if each not in p.absent] for p in playing]
    cycles_freshen(event, (entry for table in tables for entry in table), before=at)
    rules = round_.pinned_house_rules or event.house_rules_today
    # Rescoring can give a round of the easy game a longer series to count as.
    best_of = 1 if rules.mode == EASY else (round_.pinned or round_terms_today(event, round_.stage)).best_of
    terms = league_terms(event.league, best_of=best_of, must_decide=bool(playing[0].slot), rules=rules)
    deadlines = deadlines_for(progress, round_, playing, at=at) if round_.due_at else []
    matches = matches_create(
        by=by or event.league.members.filter(role=Member.Role.OWNER).earliest("id").player,
        unattended=by is None,
        tables=[[entry.player for entry in table] for table in tables],
        scope=event.league.scope,
        terms=terms,
        borrowing=borrowers(event.league),
        paired_at=at,
        dated_from=round_.opens_at,
        places=[Place(event.pk, round_.number, each.table, due_at) for each, due_at in zip_longest(playing, deadlines)],
    )
    for pairing, match in zip(playing, matches, strict=True):
        pairing.match = match
    if deadlines:
        fixtures_create(round_, playing, deadlines)


def dated_fact(event: Event) -> dict[str, Any]:
    """For a notice of a round's pairings, which is mailed by default where its players are not in one room."""
    return {"dated": True} if event.round_days else {}


def idle_tell(progress: Progress, round_: Round, pairings: Iterable[Pairing], *, by: Player | None) -> None:
    """Tell those who have no match to play at these pairings: a bye, or a forfeit either way."""
    event, changes = progress.event, []
    facts: dict[str, object]
    for pairing in pairings:
        if pairing.table is None:
            kind, idle, facts = "bye.given", pairing.entries, {"counts": pairing.kind != SITS_OUT}
        else:
            kind, idle = "table.forfeited", pairing.absent if progress.table(pairing).needs_match else pairing.entries
            facts = {"table": pairing.table, "players": [progress.names[each] for each in pairing.absent]}
        entries = [progress.entries[each] for each in idle]
        changes.append(
            Change(
                kind=kind,
                subject=f"event:{event.pk}",
                actor=by,
                scope_id=event.league.scope_id,
                concerns=accounts_among(entry.player for entry in entries),
                # A bracket goes on forfeiting for someone who has dropped, and may have left the league.
                told=accounts_among(entry.player for entry in entries if entry.is_in),
                facts={"round": round_.number, **facts, **dated_fact(event)},
            )
        )
    changes_save(changes)


def seated_accounts(progress: Progress, pairings: Iterable[Pairing]) -> list[int]:
    return accounts_among(progress.entries[each].player for pairing in pairings for each in pairing.entries)


def started_tables(pairings: Iterable[Pairing], *, wagers_too: bool = True) -> list[Pairing]:
    """This takes their matches' locks, so the answer holds."""
    playing = {pairing.match_id: pairing for pairing in pairings if pairing.match_id}
    cases_lock(playing)
    started = started_among(playing, wagers_too=wagers_too)
    return [pairing for match_id, pairing in playing.items() if match_id in started]


def matches_withdraw(pairings: Sequence[Pairing], *, actor: Actor, doing: str, quietly: bool = True) -> None:
    """Void these tables' matches, unless one is reported or played live. Wagers go back. See `matches_call_off`."""
    if reported := started_tables(pairings, wagers_too=False):
        numbers = [pairing.table for pairing in reported]
        live = Match.objects.filter(pairing__in=reported, live_at__isnull=False).exists()
        cause = f"{capfirst(tables_have(reported))} {'started' if live else 'a report'}"
        message = f"{cause}, so it is too late to {doing}. Void or correct that first."
        raise Conflict("tables_reported", message, about=players_named(*reported), tables=numbers)
    match_ids = [pairing.match_id for pairing in pairings if pairing.match_id]
    matches_call_off(actor=actor, match_ids=match_ids, reason=f"To {doing}.", quietly=quietly)
