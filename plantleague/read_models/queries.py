"""Reads and types that sit beside a write service, whose module a page or a route may not import.

Only what changes nothing belongs here. To change something, call a handler.
"""

from changes.notices import unread_count
from collection.editions.corrections import Difference
from collection.editions.loading import card_names, cards_with_blanks, edition_cards, edition_in_use
from collection.ownership.claims import contested_cards
from collection.ownership.deliveries import Outstanding, outstanding_after, outstanding_of
from collection.ownership.imports import ImportReport, import_numbered
from collection.ownership.ledger import owned_by
from collection.ownership.listings import listings_of
from collection.ownership.sharing import sharer_of
from collection.trading.exchanges import Parcel
from leagues.divisions.drawing import require_unstarted, settings_offered
from leagues.divisions.ladder import Outcome, Rung, ladder_of, outcomes_stored
from leagues.divisions.proposing import MOST_DIVISIONS, Seeding, candidates_of
from leagues.events.entries import entry_of
from leagues.events.lifecycle import event_numbered, formats_for
from leagues.events.live_tables import sitting_refusal
from leagues.events.rounds.additions import unseated
from leagues.events.rounds.brackets import bracket_byes
from leagues.events.rounds.pairing import preview_is_outdated
from leagues.events.rounds.tables import event_of_pairing
from leagues.lifecycle import SETTINGS, league_named
from leagues.members.guests import Namesakes
from leagues.members.membership import code_fits, has_record, member_of
from leagues.pinning import table_terms
from leagues.rulings.claiming import claimable
from leagues.rulings.rescoring import has_other_terms
from leagues.rulings.striking import event_matches
from leagues.rulings.unmerging import merge_numbered
from leagues.standings.carrying import ratings_carried
from matches.cases import Actor, Case, case_read, cases_read, read_outcome
from matches.live.opening import terms_obstacle
from matches.positions.tables import clock_for, table_read
from matches.replay.one_log import is_held
from matches.reports.agreement import Aspect, agree, contradict, standing_report
from matches.reports.logs import log_match_id, unknown_log
from matches.reports.slips import slip_outcome
from matches.reports.withdrawing import contrary_reports
from plantleague.operations.backups.nights import backs_itself_up, backup_failure, latest_backup
from plantleague.practice.games import KEPT_FOR, MAX_OPEN

__all__ = [
    "KEPT_FOR",
    "MAX_OPEN",
    "MOST_DIVISIONS",
    "SETTINGS",
    "Actor",
    "Aspect",
    "Case",
    "Difference",
    "ImportReport",
    "Namesakes",
    "Outcome",
    "Outstanding",
    "Parcel",
    "Rung",
    "Seeding",
    "agree",
    "backs_itself_up",
    "backup_failure",
    "bracket_byes",
    "candidates_of",
    "card_names",
    "cards_with_blanks",
    "case_read",
    "cases_read",
    "claimable",
    "clock_for",
    "code_fits",
    "contested_cards",
    "contradict",
    "contrary_reports",
    "edition_cards",
    "edition_in_use",
    "entry_of",
    "event_matches",
    "event_numbered",
    "event_of_pairing",
    "formats_for",
    "has_other_terms",
    "has_record",
    "import_numbered",
    "is_held",
    "ladder_of",
    "latest_backup",
    "league_named",
    "listings_of",
    "log_match_id",
    "member_of",
    "merge_numbered",
    "outcomes_stored",
    "outstanding_after",
    "outstanding_of",
    "owned_by",
    "preview_is_outdated",
    "ratings_carried",
    "read_outcome",
    "require_unstarted",
    "settings_offered",
    "sharer_of",
    "sitting_refusal",
    "slip_outcome",
    "standing_report",
    "table_read",
    "table_terms",
    "terms_obstacle",
    "unknown_log",
    "unread_count",
    "unseated",
]
