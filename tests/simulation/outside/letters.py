"""Comparing the mail that arrives with what each person has asked for."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from changes.models import Notice
from plantleague.mail.groups import is_chosen
from plantleague.read_models.inbox.notices import notice_details
from tests.simulation.mismatch import require
from tests.support.outside.mail import code_in, text_of

GROUPS = ("answers", "results", "cards", "pairings", "leagues")
FRESH_FOR = timedelta(hours=6)


@dataclass
class Mailbox:
    address: str | None = None
    unverified: str | None = None
    groups: set = field(default_factory=lambda: set(GROUPS) - {"pairings"})
    verified_at: datetime | None = None
    former: set = field(default_factory=set)
    """Verified addresses that were taken off, and are told so."""
    verifying_code: str | None = None
    unsubscribing_code: str | None = None
    letters: list = field(default_factory=list)
    """Those of notices: when each came, and its lines."""
    mailed: set = field(default_factory=set)
    """The notices that must not come again."""

    def use(self, address, now):
        self.former |= {self.address} - {None}
        self.address, self.verified_at = address, now
        self.unverified = self.verifying_code = self.unsubscribing_code = None


class Post:
    """An address is its person's name, a hyphen and a number."""

    def __init__(self, receiver, happened):
        self.receiver, self.happened = receiver, happened
        self.mailboxes, self.closed = defaultdict(Mailbox), set()

    def check(self, now, *, finished):
        """After a run of the sender. Unless it `finished`, what it sent may come again."""
        for message in self.receiver.take():
            [address] = message.recipients
            person = address.partition("-")[0]
            require(person not in self.closed, f"{person} has closed their account, and was mailed: {message}")
            mailbox = self.mailboxes[person]
            if message["List-Unsubscribe"]:
                require(address == mailbox.address, f"{person} uses {mailbox.address}, and notices went to {address}.")
                self._follow_notices(person, message, now, finished=finished)
            elif message["Subject"].startswith("Verify"):
                require(address == mailbox.unverified, f"{address} was asked to verify, and {person} has not given it.")
                mailbox.verifying_code = code_in(message)
            else:
                require(address in mailbox.former, f"{address} was sent what nobody asked for: {message}")
                self.happened("mail", "farewell")

    def _follow_notices(self, person, message, now, *, finished):
        mailbox, wanted = self.mailboxes[person], self._wanted(person, now)
        body = text_of(message).partition("\n-- \n")[0]
        lines = [each.partition("\n")[0] for each in body.strip().split("\n\n") if not each.startswith("Your inbox at")]
        unasked = Counter(lines) - Counter(wanted.values())
        require(lines and not unasked, f"{person} asked for {sorted(mailbox.groups)}, and was mailed {list(unasked)}.")
        if finished:
            # Of notices with the same words, which were mailed is known only if all were.
            untold = Counter(wanted.values()) - Counter(lines)
            mailbox.mailed |= {key for key, text in wanted.items() if text not in untold}
        mailbox.letters.append((now, lines))
        mailbox.unsubscribing_code = code_in(message)
        self.happened("mail", "notices")

    def _wanted(self, person, now):
        mailbox = self.mailboxes[person]
        since = max(mailbox.verified_at, now - FRESH_FOR)
        unread = Notice.objects.filter(player__username=person, read=False, at__gte=since).exclude(
            id__in=mailbox.mailed
        )
        chosen = [notice for notice in unread if is_chosen(notice, mailbox.groups)]
        return {detail.id: detail.text for detail in notice_details(chosen)}
