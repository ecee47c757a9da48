"""What the desk and the closing page show of an event."""

from collections.abc import Mapping
from typing import Any

from common.alphabet import alphabetical
from engine.tournament.event import FREE_STAGES
from leagues.events.progress import Progress, StillProgress, progress_of
from leagues.models import Event, Round
from matches.models import Match
from matches.selectors import reports_needing_attention, void_requests
from plantleague.handlers.event import events
from plantleague.read_models.dated.in_hand import round_in_hand
from plantleague.read_models.event_details import RoundDetail, round_details
from plantleague.read_models.live.league_names import league_names
from plantleague.read_models.play.doings import doings_at, in_play
from plantleague.read_models.printed.grid import waiting_cards
from plantleague.read_models.queries import preview_is_outdated, unseated
from plantleague.web.contexts.dated.rounds import dates_shown
from plantleague.web.contexts.desk_rows import DeskRows
from plantleague.web.contexts.lacking_plants import lacking_plants_at
from plantleague.web.contexts.standings import standings_view
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.wording.tables import results_told, winners_told

ACCEPTED_AT_ONCE = 200
"""As many ids as a button can carry."""

_MISSED = {"loss": "counts as a loss", "draw": "counts as a draw", "nothing": "scores nothing"}


def desk_state(viewing: Viewing, *, every_result: bool = False) -> dict[str, Any]:
    """The tables that are done are those of the round in the address, or else of the one in hand."""
    event, progress = viewing.event, StillProgress(progress_of(viewing.event))
    # After the entries, so that it has a name for each even outside a snapshot.
    names = league_names(viewing.league.scope_id, public=False)
    details = round_details(progress, names, staff=True)
    ends = events.loose_ends_of(progress, details)
    listed = [*ends.tables, *(each.table for each in ends.flagged)]
    listed_ids = {table.id for table in listed}
    published = [each for each in details if each.published_at]
    current = published[-1] if published else None
    in_hand = round_in_hand(published)
    chosen = next((each for each in published if each.number == viewing.visit.number("round")), in_hand)
    # With every round open at once, most matches are weeks off, and need nothing from staff.
    ahead = {each.number for each in published if in_hand and each.number > in_hand.number and each is not chosen}
    at_hand = [table for table in ends.tables if table.round not in ahead or table.state != "open"]
    shown = published if every_result else [chosen] if chosen else []
    done = [table for each in shown for table in each.tables if table.id not in listed_ids]
    results, matches = (
        results_told([*listed, *done], reports_too=True),
        Match.objects.filter(pairing__round__event=event),
    )
    acceptable = [table for table in ends.tables if table.id in results and results[table.id].report]
    reported = acceptable[:ACCEPTED_AT_ONCE]
    how_many = "all" if reported == acceptable else f"the first {len(reported)} of {len(acceptable)}"
    # Notes are worded with these names, and any other member's username might be an ordinary word in one.
    concerned = {*progress.entry_ids, *(flag.raised_by for each in ends.flagged for flag in each.flags)}
    finished = not event.format.has_round_to_pair(progress.view(provisional=True))
    unfinished = {table.id for table in ends.tables}
    earlier_rounds = any(table.round != len(published) for table in listed)
    attention, asked_off = reports_needing_attention(matches), void_requests(matches)
    noted = {player: name for player, name in names.items() if player in concerned}
    doings = doings_at(matches)
    playing = in_play(viewing.league, matches) if doings else {}
    rows = DeskRows(viewing, results, unfinished, earlier_rounds, asked_off, attention, noted, doings, playing)
    return {
        "ends": ends,
        "unfinished": unfinished,
        "still_open": len(unfinished),
        "open_rows": rows.drawn(at_hand),
        "open_later": len(ends.tables) - len(at_hand),
        "in_hand": in_hand,
        **dates_shown(progress),
        "done_rows": "" if every_result else rows.drawn(done),
        "names": noted,
        "current": current,
        "preview": details[-1] if progress.preview else None,
        "preview_is_outdated": preview_is_outdated(progress),
        "numbers": [each.number for each in published],
        "chosen": chosen,
        "done": done,
        "results": results,
        "earlier_rounds": earlier_rounds,
        "next_number": len(published) + 1,
        "pair_label": f"Pair round {len(published) + 1}",
        "finished": finished,
        "winners": _winners(viewing, progress) if finished or event.status == Event.Status.CLOSED else "",
        "accept_label": f"Accept {how_many} that are reported",
        "reported": ",".join(str(table.match) for table in reported),
        "reports": ",".join(str(results[table.id].report) for table in reported),
        "attention": attention,
        "lacking_plants": lacking_plants_at(event, names),
        "to_accept": waiting_cards(viewing.league),
        "void_requests": asked_off,
        "live_count": len(playing),
        "claim_count": sum(bool(doings[table.match].claimed) for table in ends.tables if table.match in doings),
        "round_begun_live": current and any(doings[t.match].started for t in current.tables if t.match in doings),
        **(_seating(names, progress, current) if current else {}),
    }


def missed_round(round_: Round) -> str:
    """What a round does for someone with no seat in it."""
    terms = round_.pinned or round_.event.rules
    return _MISSED[terms.missed_rounds if round_.stage in FREE_STAGES else "nothing"]


def _winners(viewing: Viewing, progress: Progress) -> str:
    has_bracket = any(pairing.slot for _, pairing in progress.published())
    return winners_told(standings_view(viewing.league, viewing.event, viewing.names), has_bracket=has_bracket)


def _seating(names: Mapping[str, str], progress: Progress, current: RoundDetail) -> dict[str, Any]:
    is_free = current.stage in FREE_STAGES
    waiting = [(entry.player.username, names[entry.player.username]) for entry in unseated(progress)]
    byes = [table.players[0] for table in current.tables if is_free and table.table is None]
    active = set(progress.view().active if byes else ())
    return {
        "unseated": sorted(waiting, key=lambda each: alphabetical(each[1])),
        "byes": sorted((seat for seat in byes if seat.player in active), key=lambda seat: alphabetical(seat.name)),
        "takes_byes": is_free,
        "missed": missed_round(progress.rounds[-1]),
        "can_swap": is_free or bool(progress.rounds[-1].seeds),
    }
