"""Everything that the service holds about one player."""

from typing import Any

from django.db.models import Q, QuerySet
from knox.models import AuthToken

from accounts.models import AuditEntry, OneTimeLink, Player
from changes.models import Notice
from collection.models import Cycle, CycleEvent, Debt, Edition, Holding, LedgerEntry, OneOfOneClaim, Proposal, Sharing
from collection.trading.trades import trades_of
from leagues.models import Adjustment, Apart, ClaimLink, Invitation, Merge, Table
from leagues.roll import leagues_of
from matches.models import Flag, Placing, Report
from plantleague.lineups.models import CyclePlan, SavedLineup
from plantleague.mail.models import Mailbox
from plantleague.practice.models import Practice
from plantleague.read_models.statistics.records import all_own_statistics
from plantleague.webhooks.models import Webhook

Sections = dict[str, tuple[QuerySet[Any], str]]
"""By name: its rows, and their fields with spaces between."""

_CARD = "card_set__slug number"


def personal_data(player: Player) -> dict[str, Any]:
    """Other players appear by username. Secrets are left out: hashes, seeds and the calendar's key."""
    user = player.user
    assert user is not None
    tables = Table.objects.filter(league__in=leagues_of(player)).values_list("league__slug", "rows", "ratings")
    return {
        "version": 1,
        "account": {
            **{name: getattr(player, name) for name in ("username", "name", "nickname", "time_zone", "contact")},
            "has_calendar_feed": bool(player.calendar_key),
            "administrator": user.is_staff,
            "joined_at": user.date_joined,
            "last_signed_in_at": user.last_login,
        },
        **{name: _rows(rows, fields.split()) for name, (rows, fields) in sections_of(player).items()},
        "statistics": all_own_statistics(player),
        "standings": [
            {"league": slug, **row} for slug, rows, _ in tables for row in rows if row["player"] == player.username
        ],
        "ratings": [
            {"league": slug, **row} for slug, _, rows in tables for row in rows if row["player"] == player.username
        ],
    }


def sections_of(player: Player) -> Sections:
    return {
        "tokens": (
            AuthToken.objects.filter(user=player.user),
            "token_key created expiry terms__name terms__read_only terms__league",
        ),
        "links": (OneTimeLink.objects.filter(player=player), "purpose expires_at"),
        "mail": (Mailbox.objects.filter(player=player), "address verified_at unverified groups"),
        "letters": (player.letters.all(), "purpose address notices state tries created_at tried_at due_at"),
        **_in_leagues(player),
        **_in_matches(player),
        **_of_cards(player),
        "practice": (Practice.objects.filter(player=player), "id edition__slug level started_at moved_at finished"),
        "notices": (Notice.objects.filter(player=player), "at kind actor__username subject facts read"),
        "actions": (AuditEntry.objects.filter(actor=player), "at action subject details"),
    }


def _in_leagues(player: Player) -> Sections:
    return {
        "memberships": (
            player.memberships.all(),
            "league__slug role founder plays borrowed_deck fixed_table joined_at left_at",
        ),
        "kept_apart": (Apart.objects.filter(member__player=player), "member__league__slug"),
        "invitations": (player.invitations.all(), "league__slug"),
        "invitations_sent": (Invitation.objects.filter(sender=player), "league__slug player__username"),
        "claim_links_made": (
            ClaimLink.objects.filter(issuer=player),
            "guest__league__slug guest__player__username expires_at",
        ),
        "webhooks": (Webhook.objects.filter(maker=player), "league__slug host format kinds created_at stopped"),
        "merged_guests": (Merge.objects.filter(player=player), "league__slug guest__username claimed merged_at"),
        "entries": (
            player.entries.all(),
            "event event__name status checked_in seed awarded_byes away paid prize queued_at promoted",
        ),
        "held_places": (player.held_places.all(), "division__event division__event__name seed"),
        "adjustments": (
            Adjustment.objects.filter(player=player),
            "league__slug event kind points reason given_at withdrawn",
        ),
    }


def _in_matches(player: Player) -> Sections:
    return {
        "matches": (
            player.seats.all(),
            """match match__scope__league__slug match__status match__order_at name position accepted guest
            borrowed_deck stake stake_held wager_offer offer_ended asks_void void_reason
            sat_at asks_time claimed_at absence took_backup""",
        ),
        "results": (
            Placing.objects.filter(player=player),
            "result__match result__live result__checked place score points",
        ),
        "reports": (
            Report.objects.filter(sender=player),
            "id match kind status received_at body verdict correction_reason",
        ),
        # A table's own rows are left out: they hold its seed, and cards that were never shown.
        "live_logs": (Report.objects.filter(sender=None, match__seats__player=player), "id match received_at body"),
        "arranging": (player.arranging_steps.all(), "id fixture__match kind answers times place note at"),
        "disputes": (Flag.objects.filter(raised_by=player), "match code message raised_at cleared_at"),
    }


def _of_cards(player: Player) -> Sections:
    return {
        "cards": (Holding.objects.filter(player=player, owned__gt=0), f"{_CARD} owned staked"),
        "ledger": (
            LedgerEntry.objects.filter(player=player),
            f"{_CARD} change kind counterparty__username match_id trade reason effective_at recorded_at",
        ),
        "imports": (player.imports.all(), "id card_set__slug changes for_trade listed created_at undone"),
        "lists": (player.listings.all(), f"{_CARD} wanted for_trade"),
        "trades": (
            trades_of(player),
            """id proposer__username receiver__username card_set__slug gives takes message awake_only status
            created_at expires_at""",
        ),
        "debts": (
            Debt.objects.filter(Q(debtor=player) | Q(creditor=player)),
            f"{_CARD} debtor__username creditor__username match_id created_at cleared_at",
        ),
        "claims": (OneOfOneClaim.objects.filter(player=player), f"{_CARD} message upheld ruling created_at"),
        "lineups": (SavedLineup.objects.filter(player=player), "card_set__slug name plants action plan round saved_at"),
        "plans": (CyclePlan.objects.filter(player=player), "id card_set__slug league__slug spares saved_at"),
        "sharing": (Sharing.objects.filter(player=player), "in_register"),
        "cycles": (Cycle.objects.filter(player=player), "scope__league__slug state"),
        "cycle_events": (CycleEvent.objects.filter(player=player), "scope__league__slug at match_id step"),
        "proposals": (
            Proposal.objects.filter(player=player),
            "scope__league__slug edition__slug number values status made_at",
        ),
        "editions": (Edition.objects.filter(loaded_by=player), "slug data created_at"),
    }


def _rows(rows: QuerySet[Any], fields: list[str]) -> list[dict[str, Any]]:
    names = [field.removesuffix("__slug").removesuffix("__username").rpartition("__")[2] for field in fields]
    return [dict(zip(names, row, strict=True)) for row in rows.order_by("pk").values_list(*fields)]
