"""Printed values from many hands: members propose them, and their league's staff accept them."""

from typing import Annotated

import msgspec
from django.db import transaction
from msgspec import Meta

from collection.editions.accepting import card_decide, proposals_accept, proposals_decline
from collection.editions.card_sets import check_number
from collection.editions.corrections import edition_copy
from collection.editions.loading import cards_with_blanks
from collection.editions.proposals import Tray, proposal_make, proposal_withdraw
from collection.editions.values import Filled
from collection.models import Edition, Proposal
from common.refusals import BadInput, Conflict, Forbidden
from engine.games import GAMES
from leagues.lifecycle import league_lock, league_record, league_update
from leagues.models import League
from leagues.roll import staff_accounts
from matches.cases import Actor, case_read
from matches.models import Match
from plantleague.access.edition_keeping import keeping_by, may_accept, values_follow_move
from plantleague.access.lookups import league_for
from plantleague.access.permissions import require_organiser, require_staff
from plantleague.read_models.printed.grid import ValueGrid, value_grid
from plantleague.read_models.printed.own import (
    CardValues,
    OwnProposal,
    OwnProposals,
    accepted_values,
    own_proposal,
    own_proposals,
)
from plantleague.read_models.shapes import CardNumber, Id, Input, Query, Slug, three_digits

MOST_AT_ONCE = 1000

OfEdition = Annotated[Slug | None, Meta(description="The league's, unless you name that of one of its matches.")]
ProposalIds = Annotated[list[Id], Meta(max_length=MOST_AT_ONCE, description="As the grid gave them.")]


class InEdition(Query, frozen=True, kw_only=True):
    edition: OfEdition = None


class ForMatch(InEdition, frozen=True, kw_only=True):
    match: Annotated[Id | None, Meta(description="In its edition, with the cards that its log waits for.")] = None


class OneCard(Input, frozen=True, kw_only=True):
    number: CardNumber
    edition: OfEdition = None


class NewProposal(OneCard, frozen=True, kw_only=True):
    values: CardValues


class Decision(NewProposal, frozen=True, kw_only=True):
    replacing: Annotated[CardValues, Meta(description="The card's `accepted` values, if any is to change.")] = {}
    over: Annotated[list[Id], Meta(max_length=MOST_AT_ONCE, description="Proposals to turn down if they differ.")] = []


class Shown(Input, frozen=True, kw_only=True):
    proposals: ProposalIds
    edition: OfEdition = None


class ValuesAccepted(msgspec.Struct):
    changed: list[CardNumber]
    blank: list[CardNumber]
    carried_to: Annotated[list[Slug], Meta(description="The related editions that took values too.")]
    passed_over: Annotated[int, Meta(description="Proposals that have changed since, or are in conflict.")] = 0


class ProposalsDeclined(msgspec.Struct):
    declined: int


def list_own_proposals(actor: Actor, slug: str, query: ForMatch) -> OwnProposals:
    """The card values that you have proposed, and the cards to type next"""
    league, match = league_for(actor, slug, require_member), None
    if query.match:
        case = case_read(query.match)
        case.require_part(actor)
        if (match := case.match).scope_id != league.scope_id and match.edition_id != league.edition_id:
            raise BadInput.at("/match", "wrong_edition", f"Match {match.pk} is not played with this league's cards.")
    return own_proposals(actor, league, edition_of(league, match.edition.slug if match else query.edition), match)


@transaction.atomic
def propose_values(actor: Actor, slug: str, body: NewProposal) -> OwnProposal:
    """Propose the values of a printed card

    They count for nothing until staff accept them. It replaces your earlier proposal for that card.
    """
    league = league_for(actor, slug)
    league_lock(league)  # Leaving takes a member's proposals with it, so none may come in meanwhile.
    require_member(actor, league)
    tray = _tray(league, body.edition)
    made = proposal_make(player=actor.player, tray=tray, number=_number(tray, body), typed=body.values)
    return own_proposal(made, accepted_values(tray.edition, made.number))


@transaction.atomic
def withdraw_proposal(actor: Actor, slug: str, body: OneCard) -> None:
    """Take back a proposal that has not been accepted"""
    league = league_for(actor, slug, require_member)
    league_lock(league)  # Its proposals go with it if it moves to another edition.
    tray = _tray(league, body.edition)
    proposal_withdraw(player=actor.player, tray=tray, number=_number(tray, body))


def read_value_grid(actor: Actor, slug: str, query: InEdition) -> ValueGrid:
    """Every card whose values are missing, proposed or in conflict"""
    league = league_for(actor, slug, require_staff)
    return value_grid(actor, league, edition_of(league, query.edition))


@transaction.atomic
def accept_proposals(actor: Actor, slug: str, body: Shown) -> ValuesAccepted:
    """Accept proposals that nothing disagrees with

    Send the grid's `ready` to accept them all. Logs that waited are replayed, and tables that waited can open.
    """
    league, tray = _accepting(actor, slug, body.edition)
    done = proposals_accept(actor=actor.player, tray=tray, ids=body.proposals, keeping=keeping_by(actor, league))
    return msgspec.structs.replace(_recorded(actor, league, tray, done.filled), passed_over=done.passed_over)


@transaction.atomic
def decide_card(actor: Actor, slug: str, body: Decision) -> ValuesAccepted:
    """Give a card its values: those of one proposal in a conflict, or your own

    A value that is in use cannot change. That takes a corrected edition.
    """
    league, tray = _accepting(actor, slug, body.edition)
    filled = card_decide(
        actor=actor.player,
        tray=tray,
        number=_number(tray, body),
        typed=body.values,
        replacing=body.replacing,
        over=body.over,
        keeping=keeping_by(actor, league),
    )
    return _recorded(actor, league, tray, filled)


def decline_proposals(actor: Actor, slug: str, body: Shown) -> ProposalsDeclined:
    """Turn proposals down"""
    tray = _tray(league_for(actor, slug, require_staff), body.edition)
    return ProposalsDeclined(proposals_decline(actor=actor.player, tray=tray, ids=body.proposals))


@transaction.atomic
def copy_league_edition(actor: Actor, slug: str) -> ValueGrid:
    """Move the league to a copy of its edition, where that is kept by people outside it

    Waiting proposals go with it, and its staff can then accept them.
    """
    league = league_for(actor, slug, require_organiser)
    league_lock(league)
    was = _tray(league, None).edition
    if may_accept(actor, league, was):
        raise Conflict("edition_is_own", "You can accept values for this edition already, so it needs no copy.")
    copy = edition_copy(actor=actor.player, edition=was, league_slug=slug, league_name=league.name)
    league_update(actor=actor.player, league=league, edition=copy)
    values_follow_move(actor, was=was, now=copy)
    return value_grid(actor, league, copy)


def require_member(actor: Actor, league: League) -> None:
    if not league.members.current().filter(player=actor.player).exists():
        raise Forbidden("not_a_member", "Only a league's members propose values for its cards. Join it first.")


def edition_of(league: League, slug: str | None) -> Edition:
    """The league's own, or one that it has left with matches or proposals still in it."""
    editions = Edition.objects.select_related("card_set", "loaded_by")
    if slug in (None, league.edition.slug):
        return editions.get(pk=league.edition_id)
    if any(model.objects.filter(scope=league.scope_id, edition__slug=slug).exists() for model in (Match, Proposal)):
        return editions.get(slug=slug)
    raise BadInput.at("/edition", "wrong_edition", f"This league does not play the edition {slug}.")


def takes_proposals(edition: Edition) -> bool:
    return edition.loaded_by_id is not None and bool(edition.card_set_id and GAMES[edition.game].edition_columns)


def _tray(league: League, slug: str | None) -> Tray:
    if not takes_proposals(edition := edition_of(league, slug)):
        message = f"The edition {edition.slug} came whole, so there is nothing to type in. An organiser can correct it."
        raise Conflict("no_blanks", message)
    return Tray(league.scope_id, edition, staff_accounts(league))


def _accepting(actor: Actor, slug: str, edition: str | None) -> tuple[League, Tray]:
    league = league_for(actor, slug, require_staff)
    tray = _tray(league, edition)
    if not may_accept(actor, league, tray.edition):
        message = "This edition is kept by people outside the league. An organiser can make the league its own copy."
        raise Forbidden("private_edition", message)
    return league, tray


def _number(tray: Tray, body: OneCard) -> str:
    number = three_digits(body.number, path="/number")
    assert tray.edition.card_set is not None
    check_number(tray.edition.card_set, number, path="/number")
    return number


def _recorded(actor: Actor, league: League, tray: Tray, filled: Filled) -> ValuesAccepted:
    if filled.changed:
        league_record(league, "values.accepted", actor=actor.player, edition=tray.edition.slug, cards=filled.changed)
    return ValuesAccepted(filled.changed, cards_with_blanks(tray.edition), filled.carried_to)
