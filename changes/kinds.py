"""Every kind of change, and who may hear of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto


class Tell(Enum):
    """Which of the players whom a change concerns get a notice of it."""

    NOBODY = auto()
    THE_OTHERS = auto()
    """Not whoever made it, who has seen it done."""
    EVERYONE = auto()


@dataclass(frozen=True)
class Kind:
    name: str
    tell: Tell = Tell.NOBODY
    notice: tuple[str, ...] = ()
    """The facts that a notice keeps. Its reader can download them, so they hold nothing that is only for staff."""
    always_told: bool = False
    """Even where the same act goes on to another change of its subject."""
    at_will: bool = False
    """Its actor can make it, take it back and make it again, for as long as they like."""
    feed: tuple[str, ...] | None = None
    """The facts that any member of the league may know. With None, it is not in the feed at all."""
    audited: bool = True
    audited_as: str = ""
    """Where the audit trail's name for it is not its own."""

    @property
    def action(self) -> str:
        return self.audited_as or self.name.replace(".", "_")


_OTHERS, _EVERYONE = Tell.THE_OTHERS, Tell.EVERYONE
_TABLE = ("event", "round", "table")

_OF_CARDS = (
    Kind("edition.loaded"),
    Kind("edition.filled"),
    Kind("values.accepted"),
    # Who proposed a card tells what they own, so none of these is in the audit trail or the feed.
    Kind("proposal.made", audited=False),
    Kind("proposal.withdrawn", audited=False),
    Kind("proposals.waiting", _EVERYONE, ("edition",), audited=False),
    Kind("proposals.accepted", _OTHERS, ("edition", "cards"), audited=False),
    Kind("proposals.declined", _OTHERS, ("edition", "cards"), audited=False),
    Kind("cards.imported"),
    Kind("import.undone"),
    Kind("sharing.set"),
    Kind("lists.set", audited=False),
    Kind("lineups.changed", audited=False),
    Kind("gift.made", _OTHERS, ("number", "copies", "debts_cleared")),
    Kind("debt.cleared"),
    Kind("card.received", _OTHERS, ("number",)),
    Kind("trade.offered", _OTHERS, at_will=True),
    Kind("trade.accepted", _OTHERS),
    Kind("trade.declined", _OTHERS),
    Kind("trade.withdrawn", _OTHERS, at_will=True),
    Kind("trade.expired", _OTHERS),
    Kind("one_of_one.claimed", _OTHERS, ("number",)),
    Kind("one_of_one.contested", _OTHERS, ("number",), audited=False),
    Kind("claim.settled", _OTHERS, ("number", "upheld", "reason")),
    Kind("one_of_one.taken", _OTHERS, ("number", "reason"), audited=False),
    Kind("one_of_one.kept", _OTHERS, ("number",), audited=False),
    Kind("cycle.reset", _OTHERS, ("reason",)),
)
_OF_MATCHES = (
    Kind("match.created", _OTHERS, ("challenge",), at_will=True),
    Kind("match.paired", _EVERYONE, (*_TABLE, "due_at"), audited_as="match_created"),
    Kind("challenge.accepted", _OTHERS),
    Kind("challenge.declined", _OTHERS, at_will=True),
    Kind("wager.offered", _OTHERS, ("cards",), at_will=True),
    Kind("wager.agreed", _OTHERS, ("cards",)),
    Kind("wager.withdrawn", _OTHERS, at_will=True),
    Kind("wager_offer.ended"),
    Kind("stakes.freed", _OTHERS),
    Kind("log.sent"),
    Kind("log.replayed"),
    Kind("log.replaced"),
    Kind("log.held", _EVERYONE),
    Kind("log.failed", _EVERYONE),
    Kind("log.retried"),
    Kind("result.reported"),
    Kind("confirmation.awaited", _OTHERS, ("result", "confirm_by"), audited=False),
    Kind("report.confirmed"),
    Kind("correction.proposed", _OTHERS, ("result", "reason")),
    Kind("late_report.differs", _OTHERS, ("result",)),
    Kind("reports.differ", _EVERYONE),
    Kind("report.disputed", _OTHERS, ("reason",)),
    Kind("dispute.withdrawn", _OTHERS),
    Kind("recheck.failed", _EVERYONE),
    Kind("settling.failed"),
    Kind("match.settled", _EVERYONE, ("result", "reason"), always_told=True, feed=("result", "imported")),
    Kind("result.corrected", _EVERYONE, ("result", "was_result", "reason"), always_told=True, feed=("result",)),
    Kind("result.upheld", _OTHERS, ("reason",)),
    Kind("plants.noted", _OTHERS),
    Kind("result.flagged"),
    Kind("result.unflagged"),
    Kind("ruling.needed", _OTHERS, ("flag",), audited=False),
    Kind("void.asked", _OTHERS, ("reason",), at_will=True),
    Kind("void_request.withdrawn", _OTHERS, at_will=True),
    Kind("match.voided", _EVERYONE, ("was_result", "reason"), always_told=True, feed=()),
)
_OF_LIVE_TABLES = (
    Kind("live.sat_down", _OTHERS),
    Kind("live.got_up"),
    Kind("live.cycle_reset", audited=False),
    Kind("live.started", _OTHERS),
    Kind("live.moved", audited=False),
    Kind("live.resumed", audited=False),
    Kind("live.your_move", _OTHERS, ("due_at",), audited=False),
    Kind("live.conceded", _OTHERS, ("player", "reason"), always_told=True),
    Kind("live.stood_in", _OTHERS, ("against",), always_told=True),
    Kind("live.returned", _OTHERS, always_told=True),
    Kind("live.time_asked", _OTHERS),
    Kind("live.time_unasked"),
    Kind("live.time_called", _OTHERS, ("cause",)),
    Kind("live.claimed", _OTHERS, ("against", "no_show", "stands_at")),
    Kind("live.claim_ended", _OTHERS, ("players",), always_told=True),
    Kind("live.claim_refused", _OTHERS, ("against", "reason")),
    Kind("live.claim_upheld", _OTHERS, ("against", "reason")),
    Kind("live.finished"),
    Kind("live.level", _EVERYONE),
    Kind("live.backed_up", _OTHERS),
    Kind("seals.differ", _EVERYONE),
    Kind("practice.started", audited=False),
    Kind("practice.moved", audited=False),
    Kind("practice.dropped", audited=False),
)
_OF_EVENTS = (
    Kind("event.created", feed=("name",)),
    Kind("event.changed", feed=()),
    Kind("event.started", feed=()),
    Kind("event.closed", feed=()),
    Kind("event.reopened", feed=()),
    Kind("event.deleted", _OTHERS, ("name",), feed=("name",)),
    Kind("event.struck_out", _OTHERS, ("name", "reason"), feed=("name",)),
    Kind("event.rescored", feed=("name",)),
    Kind("results.imported", feed=()),
    Kind("final.seeded", _OTHERS, feed=("players",)),
    Kind("players.entered", _OTHERS, feed=("players",), audited_as="entered"),
    Kind("places.given", _EVERYONE, feed=("players",)),
    Kind("player.checked_in"),
    Kind("entry.changed"),
    Kind("player.dropped", _OTHERS, feed=("player",), audited_as="dropped"),
    Kind("no_shows.dropped", _OTHERS, feed=("players",)),
    Kind("no_shows.restored", _OTHERS, feed=("players",)),
    Kind("places.taken_back", _OTHERS, audited=False),
    Kind("round.paired"),
    Kind("round.discarded"),
    Kind("round.published", feed=("round", "due_at")),
    Kind("bye.given", _EVERYONE, ("round", "counts", "dated"), audited=False),
    Kind("table.forfeited", _EVERYONE, ("round", "table", "players", "dated"), audited=False),
    Kind("round.undone", _OTHERS, ("round", "dated"), feed=("round",)),
    Kind("clock.set", feed=("round", "to", "minutes")),
    Kind("time.extended", _OTHERS, ("table", "minutes"), feed=("round", "table", "minutes")),
    Kind("table.featured"),
    Kind("players.swapped"),
    Kind("tables.changed", feed=("round", "tables"), audited=False),
    Kind("table.added", feed=("round", "table", "players")),
    Kind("table.removed", feed=("round", "table", "players")),
    Kind("bye.added", feed=("round", "players")),
    Kind("bye.removed", _OTHERS, ("round", "dated"), feed=("round", "players")),
    Kind("provisional_result.set", audited_as="provisional_result"),
    Kind("forfeit.set", feed=("round", "table")),
    Kind("bracket.mended", feed=()),
)
_FIXTURE = ("event", "round", "players", "due_at")
_OF_DATED_ROUNDS = (
    Kind("round.held_up", _EVERYONE, ("round", "cause"), audited=False),
    Kind("round.extended", feed=("round", "due_at")),
    # Notes and places are for the players and staff, so none of these is in the audit trail or the feed.
    Kind("arrangement.proposed", _OTHERS, ("times", "place", "moves", "noted"), at_will=True, audited=False),
    Kind("arrangement.accepted", _OTHERS, ("times", "noted"), at_will=True, audited=False),
    Kind("arrangement.agreed", _OTHERS, ("meets_at", "place", "noted"), at_will=True, audited=False),
    Kind("arrangement.cancelled", _OTHERS, ("meets_at", "noted"), at_will=True, audited=False),
    Kind("arrangement.declined", _OTHERS, ("own", "noted"), at_will=True, audited=False),
    Kind("arrangement.noted", _OTHERS, at_will=True, audited=False),
    Kind("availability.set", audited=False),
    Kind("reminder.unarranged", _EVERYONE, ("due_at",), feed=_FIXTURE, audited=False),
    Kind("reminder.starting", _EVERYONE, ("meets_at", "place"), feed=(*_FIXTURE, "meets_at"), audited=False),
    Kind("reminder.due", _EVERYONE, ("due_at",), feed=_FIXTURE, audited=False),
    Kind("reminder.confirm", _EVERYONE, ("confirm_by",), feed=(*_FIXTURE, "confirm_by"), audited=False),
    Kind("deadline.moved", _OTHERS, ("due_at", "cause", "reason"), feed=(*_FIXTURE, "cause")),
    Kind("confirmation.put_off"),
    Kind("deadline.missed", _EVERYONE, ("round", "due_at", "rule", "losers"), feed=(*_FIXTURE, "rule", "losers")),
    Kind("opponent.left", _EVERYONE, ("round", "left"), always_told=True, audited=False),
    Kind("absence.declared", _OTHERS, ("player", "round"), at_will=True),
    Kind("absence.withdrawn", _OTHERS, ("player", "round"), at_will=True),
    Kind("no_show.dropped", _EVERYONE, ("player", "no_shows"), feed=("player",)),
    Kind("event.redated", _OTHERS, ("opens_at",), at_will=True, audited=False),
    Kind("division.place_lapsed", _EVERYONE, audited=False),
    Kind("division.finished", _EVERYONE, ("zone",), audited=False),
    Kind("divisions.finished", _EVERYONE, audited=False),
    Kind("divisions.outdated", _EVERYONE),
    Kind("divisions.drawn", feed=("divisions",)),
    Kind("division.placed", _OTHERS, ("move", "held"), at_will=True, audited=False),
)
_OF_LEAGUES = (
    Kind("league.created"),
    Kind("league.copied"),
    Kind("league.changed", feed=()),
    Kind("league.closed", feed=()),
    Kind("league.reopened", feed=()),
    Kind("league.archived", feed=()),
    Kind("league.unarchived", feed=()),
    Kind("league.rescored", feed=()),
    Kind("league.deleted"),
    Kind("links.renewed"),
    Kind("edition.changed", feed=("now",)),
    Kind("standings.changed", feed=("events",), audited=False),
    Kind("statistics.counted", audited=False),
    # `league.changed` and `event.changed` have it in the audit trail and the feed.
    Kind("house_rules.changed", _OTHERS, ("changed",), at_will=True, audited=False),
    Kind("announcement.made", _OTHERS, ("text",), feed=("text",)),
    Kind("adjustment.given", _OTHERS, ("kind", "points", "reason")),
    Kind("adjustment.withdrawn", _OTHERS, ("reason",)),
    Kind("players.invited", _OTHERS, at_will=True),
    Kind("invitation.withdrawn"),
    Kind("member.joined", feed=("player",)),
    Kind("member.left", feed=("player",)),
    Kind("member.changed"),
    Kind("guests.added", feed=("players",)),
    Kind("guest.brought_back", feed=("player",)),
    Kind("guest.renamed"),
    Kind("claim_link.issued"),
    Kind("record.merged", feed=("guest", "player")),
    Kind("merge.undone", feed=("guest", "player")),
    Kind("reset_link.given"),
    Kind("reset_link.used"),
    Kind("webhook.added"),
    Kind("webhook.deleted"),
    Kind("webhook.tested"),
    Kind("webhook.resumed"),
    Kind("webhook.stopped", _EVERYONE, ("host",)),
)
_OF_ACCOUNTS = (
    Kind("notices.read", audited=False),
    # `accounts.audit` has these in the audit trail.
    Kind("profile.changed", audited=False),
    Kind("account.closed", audited=False),
)

_GROUPS = (_OF_CARDS, _OF_MATCHES, _OF_LIVE_TABLES, _OF_EVENTS, _OF_DATED_ROUNDS, _OF_LEAGUES, _OF_ACCOUNTS)

KINDS: Mapping[str, Kind] = {kind.name: kind for group in _GROUPS for kind in group}
