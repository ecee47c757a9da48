"""How far a read-only token, or one for a single league, reaches.

A scope only takes away: the account's own rights are checked as ever, afterwards. A route that is not listed here is
closed to every scoped token. Nothing is listed that shows or moves a collection, changes an account, or hands out a
right, a link or a secret that would outlast the token. Whoever plays at a live table does see the cards that they can
play there.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from accounts.tokens import Bearer
from common.refusals import Forbidden
from leagues.models import Event, League, Pairing
from matches.models import Match, Report


class Asked(NamedTuple):
    """A request for a route."""

    route: str
    """Its operation id."""
    method: str
    parts: Mapping[str, Any]
    """Those of its path."""
    sent: Callable[[], Any]
    """Reads its query, or else its body."""


Within = Callable[[Asked, int], bool]
"""Whether all that a request names belongs to the league of this scope."""


def require_in_scope(bearer: Bearer, asked: Asked) -> None:
    if not bearer.is_scoped or asked.route in _ABOUT_THE_TOKEN:
        return
    terms, within = bearer.terms, ROUTES.get(asked.route)
    if within is None:
        raise _beyond("A token that is read-only, or for one league, cannot do that. Use one with no scope.")
    if terms.read_only and asked.method != "GET":
        raise _beyond("This token is read-only. Use one that can write.")
    if terms.scope_id is not None and not within(asked, terms.scope_id):
        raise _beyond(f"This token is only for the league {terms.league}. Name that league, or something in it.")


def _beyond(message: str) -> Forbidden:
    return Forbidden("out_of_scope", message)


def _anywhere(asked: Asked, scope_id: int) -> bool:
    return True


def _across_leagues(asked: Asked, scope_id: int) -> bool:
    return False


def _league(asked: Asked, scope_id: int) -> bool:
    return League.objects.filter(slug=asked.parts["slug"], scope=scope_id).exists()


def _edition(asked: Asked, scope_id: int) -> bool:
    slug = asked.parts["slug"]
    played = Match.objects.filter(scope=scope_id, edition__slug=slug).values("scope")
    return League.objects.filter(Q(edition__slug=slug) | Q(scope__in=played), scope=scope_id).exists()


def _event(asked: Asked, scope_id: int) -> bool:
    return Event.objects.filter(pk=asked.parts["id"], league__scope=scope_id).exists()


def _pairing(asked: Asked, scope_id: int) -> bool:
    return Pairing.objects.filter(pk=asked.parts["id"], round__event__league__scope=scope_id).exists()


def _match(asked: Asked, scope_id: int) -> bool:
    return _all_in([asked.parts["id"]], scope_id)


def _log(asked: Asked, scope_id: int) -> bool:
    return Report.objects.filter(pk=asked.parts["id"], match__scope=scope_id).exists()


def _batch_of_logs(asked: Asked, scope_id: int) -> bool:
    return _all_in({item.match for item in asked.sent().logs}, scope_id)


def _batch_of_matches(asked: Asked, scope_id: int) -> bool:
    return _all_in(set(asked.sent().matches), scope_id)


def _league_or_event_sent(asked: Asked, scope_id: int) -> bool:
    sent = asked.sent()
    slug, event_id = sent.league, getattr(sent, "event", None)
    leagues: QuerySet[League] = League.objects.filter(scope=scope_id)
    if slug:
        leagues = leagues.filter(slug=slug)
    if event_id:
        leagues = leagues.filter(events=event_id)
    return bool(slug or event_id) and leagues.exists()


def _all_in(match_ids: Collection[int], scope_id: int) -> bool:
    return Match.objects.filter(pk__in=match_ids, scope=scope_id).count() == len(match_ids)


_ABOUT_THE_TOKEN = ("read_token", "revoke_token")

_BY_SUBJECT: dict[Within, str] = {
    _anywhere: "read_account list_formats",
    _across_leagues: """list_leagues list_editions list_own_invitations list_player_ratings list_notices
        count_notices read_own_statistics list_own_counted_matches""",
    _edition: "read_edition export_edition",
    _league: """read_league list_members list_invitations add_guest bring_back_guest list_merges list_changes
        list_adjustments give_adjustment withdraw_adjustment list_audit read_standings read_ratings list_results
        read_league_statistics read_player_statistics list_counted_matches
        export_standings export_ratings export_results announce_to_league read_divisions read_overview""",
    _league_or_event_sent: "list_events create_event list_matches create_match",
    _event: """read_event change_event delete_event copy_event seed_final start_event read_loose_ends close_event
        reopen_event list_entries register admit_players change_entry drop_player drop_no_shows restore_no_shows
        list_rounds pair_round read_round discard_round swap_players add_table publish_round undo_round preview_undo
        set_clock read_schedule read_bracket rule_on_bracket read_event_standings export_event_standings
        export_pairings export_event_results announce_to_event
        read_round_dates extend_round read_absences declare_absence withdraw_absence""",
    _pairing: "set_provisional clear_provisional set_forfeit extend_time remove_table feature_table unfeature_table",
    _match: """read_match accept_challenge decline_challenge send_log enter_result confirm_match dispute_match
        withdraw_dispute void_match withdraw_void_request preview_result preview_void note_plants
        read_table sit_down get_up make_move take_back_move concede_match claim_match rule_on_claim ask_for_time
        withdraw_time_request extend_match read_arrangement propose_times accept_times cancel_arrangement send_note""",
    _log: "read_log export_log read_review retry_log confirm_log dispute_log",
    _batch_of_logs: "send_logs",
    _batch_of_matches: "accept_results",
}
ROUTES = {route: within for within, routes in _BY_SUBJECT.items() for route in routes.split()}
