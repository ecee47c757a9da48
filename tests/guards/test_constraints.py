"""The database itself refuses each of these writes, whatever the code above it does."""

import pytest
from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import ForeignKey, JSONField
from django.utils import timezone

pytestmark = pytest.mark.locks

APPS = ("accounts", "changes", "collections", "matches", "leagues", "plantleague", "mail")

# Rows that cannot both exist: the model, the fields that they share, and values that both have.
TWINS = {
    "accounts.User.username": ("accounts.User", "username", {}),
    "accounts.Player.user": ("accounts.Player", "user", {}),
    "accounts.Player.folded_username": ("accounts.Player", "folded_username", {}),
    "accounts.OneTimeLink.digest": ("accounts.OneTimeLink", "digest", {}),
    "one_feed_a_key": ("accounts.Player", "calendar_key", {}),
    "one_link_a_purpose": ("accounts.OneTimeLink", "player purpose", {}),
    "changes.Feed.scope_id": ("changes.Feed", "scope_id", {}),
    "one_entry_a_position": ("changes.FeedEntry", "scope_id", {"position": 1}),
    "collections.CardSet.slug": ("collections.CardSet", "slug", {}),
    "collections.Edition.slug": ("collections.Edition", "slug", {}),
    "one_scope_for_friendlies": ("collections.Scope", "friendlies_of", {}),
    "one_holding_a_card": ("collections.Holding", "player card_set number", {}),
    "one_owner_of_a_one_of_one": ("collections.Holding", "card_set number", {"one_of_one": True, "owned": 1}),
    "one_listing_a_card": ("collections.Listing", "player card_set number", {}),
    "collections.Sharing.player": ("collections.Sharing", "player", {}),
    "collections.Sharing.key": ("collections.Sharing", "key", {}),
    "collections.LedgerEntry.reverses": ("collections.LedgerEntry", "reverses", {}),
    "collections.HandedOver.entry": ("collections.HandedOver", "entry", {}),
    "one_claim_a_card": ("collections.OneOfOneClaim", "player card_set number", {}),
    "one_proposal_a_card": ("collections.Proposal", "player scope edition number", {}),
    "one_cycle_a_scope": ("collections.Cycle", "player scope", {}),
    "one_seat_a_player": ("matches.Seat", "match player", {}),
    "one_live_result": ("matches.Result", "match", {"live": True}),
    "one_live_transfer": ("matches.Transfer", "match", {"live": True}),
    "one_log_a_table": ("matches.Report", "match", {"sender": None}),
    "one_move_a_number": ("matches.Move", "table number", {}),
    "leagues.League.slug": ("leagues.League", "slug", {}),
    "leagues.League.scope": ("leagues.League", "scope", {}),
    "one_membership": ("leagues.Member", "league player", {}),
    "one_invitation": ("leagues.Invitation", "league player", {}),
    "leagues.ClaimLink.guest": ("leagues.ClaimLink", "guest", {}),
    "leagues.Checkpoint.league": ("leagues.Checkpoint", "league", {}),
    "leagues.RankingFailure.league": ("leagues.RankingFailure", "league", {}),
    "leagues.Table.league": ("leagues.Table", "league", {}),
    "one_entry_a_player": ("leagues.Entry", "event player", {}),
    "one_round_a_number": ("leagues.Round", "event number", {}),
    "leagues.Pairing.match": ("leagues.Pairing", "match", {}),
    "leagues.EventTable.event": ("leagues.EventTable", "event", {}),
    "mail.Mailbox.player": ("mail.Mailbox", "player", {}),
    "one_receipt_a_key": ("plantleague.Receipt", "user key", {}),
}

# A row that is allowed, and the change to it that is not.
CHANGES = {
    "stakes_are_owned": ("collections.Holding", {"owned": 1, "staked": 1}, lambda row: {"staked": 2}),
    "one_copy_of_a_one_of_one": ("collections.Holding", {"one_of_one": True, "owned": 1}, lambda row: {"owned": 2}),
    "entries_change_something": ("collections.LedgerEntry", {}, lambda row: {"change": 0}),
    "transfers_change_hands": ("matches.Transfer", {}, lambda row: {"receiver": row.giver}),
    "no balance is negative": ("collections.Holding", {}, lambda row: {"owned": -1, "staked": -1}),
}


class Rows:
    """Makes rows that have nothing in common unless they are told to."""

    def __init__(self):
        self.made = 0

    def make(self, model, **values):
        for field in model._meta.concrete_fields:
            if not (field.name in values or field.auto_created or field.null or field.has_default()):
                values[field.name] = self.value_for(field)
        return model.objects.create(**values)

    def value_for(self, field):
        self.made += 1
        if isinstance(field, ForeignKey):
            return self.make(field.related_model)
        if isinstance(field, JSONField):
            return {}
        kinds = {"BooleanField": False, "DateTimeField": timezone.now()}
        return kinds.get(field.get_internal_type(), str(self.made) if field.empty_strings_allowed else self.made)


@pytest.fixture
def rows(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield Rows()
        transaction.set_rollback(True)


@pytest.mark.parametrize("name", TWINS)
def test_twins_are_refused(rows, name):
    label, fields, values = TWINS[name]
    model = apps.get_model(label)
    shared = {field: rows.value_for(model._meta.get_field(field)) for field in fields.split()}
    rows.make(model, **values, **shared)
    other = rows.make(model, **values)
    with pytest.raises(IntegrityError, match=r"(?i)unique"), transaction.atomic():
        model.objects.filter(pk=other.pk).update(**shared)


@pytest.mark.parametrize("name", CHANGES)
def test_impossible_rows_are_refused(rows, name):
    label, values, change = CHANGES[name]
    row = rows.make(apps.get_model(label), **values)
    with pytest.raises(IntegrityError, match=r"(?i)check constraint"), transaction.atomic():
        type(row).objects.filter(pk=row.pk).update(**change(row))


def test_the_tables_name_every_constraint_and_no_other():
    declared = {"no balance is negative"}
    for model in (model for app in APPS for model in apps.get_app_config(app).get_models()):
        meta = model._meta
        declared |= {constraint.name for constraint in meta.constraints} | set(meta.unique_together)
        declared |= {f"{meta.label}.{field.name}" for field in meta.fields if field.unique and not field.primary_key}
    assert declared == {*TWINS, *CHANGES}
