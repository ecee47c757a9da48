"""A league's changes in words, for a channel. More people may read it than belong, so it has the public names."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from itertools import groupby

import msgspec

from changes.models import FeedEntry
from engine.description import describe
from engine.game import Transfer
from engine.tournament.event import AWARDED_BYE, BYE
from engine.wording import listed
from leagues.models import Entry, Event, League, Pairing
from leagues.selectors import member_labels
from matches.models import Result, Seat
from plantleague.webhooks.dated_news import DEADLINES, REMINDERS, dated_news, local_time
from plantleague.webhooks.markdown import bodies, heading, link, plain, plain_lines, prose
from plantleague.webhooks.models import TEST, Message, Webhook
from plantleague.webhooks.standings import STANDINGS, standings_due

PAIRINGS = ("round.published", "round.undone", "table.added", "table.removed", "tables.changed")
RESULTS = ("match.settled", "result.corrected", "match.voided")
ANNOUNCEMENT = "announcement.made"
TOPICS = {
    "pairings": PAIRINGS,
    "results": RESULTS,
    "standings": (STANDINGS,),
    "announcements": (ANNOUNCEMENT,),
    "reminders": REMINDERS,
    "deadlines": DEADLINES,
}
KINDS = tuple(kind for kinds in TOPICS.values() for kind in kinds)


class _Ended(msgspec.Struct):
    places: dict[str, int] = {}
    score: dict[str, int] = {}
    draws: int = 0
    transfer: Transfer | None = None
    conceded: str | None = None
    timed_out: bool = False


def discord_test(league: League) -> Message:
    [body] = bodies([heading(league.name), "This is a test. The league's news will be posted here."])
    return Message(TEST, body)


def discord_messages(webhook: Webhook, entries: Sequence[FeedEntry]) -> list[Message]:
    """Results that follow each other share a message. What `webhook` remembers of standings is changed, not saved."""
    wording = _Wording(webhook.league)
    wanted = (each for each in entries if each.kind in KINDS and webhook.wants(each.kind))
    news = (each for each in wanted if each.kind != STANDINGS and not each.data.get("imported"))
    # The void that a forfeit causes has nothing to say, and would part each missed deadline from the next.
    missed = {each.data["match"] for each in entries if each.kind == "deadline.missed" and each.data["rule"] != "staff"}
    news = (each for each in news if each.kind != "match.voided" or each.data["match"] not in missed)
    told: list[tuple[str, list[str]]] = []
    for (are_results, are_dated), following in groupby(news, key=_sharing):
        run = list(following)
        if are_results:
            told.append((run[0].kind, list(wording.results(run))))
        elif are_dated:
            told.append((run[0].kind, list(dated_news(webhook.league, run, wording.names))))
        else:
            told += [(entry.kind, wording.other(entry)) for entry in run]
    if webhook.wants(STANDINGS):
        told += [(STANDINGS, lines) for lines in standings_due(webhook, entries)]
    return [Message(kind, body) for kind, lines in told for body in bodies(lines)]


def _sharing(entry: FeedEntry) -> tuple[bool, bool]:
    return entry.kind in RESULTS, entry.kind in REMINDERS + DEADLINES


class _Wording:
    def __init__(self, league: League) -> None:
        self.league = league

    @cached_property
    def names(self) -> Mapping[str, str]:
        return member_labels(self.league, public=True)

    def results(self, entries: Sequence[FeedEntry]) -> Iterator[str]:
        matches = [each.data["match"] for each in entries]
        tables = {
            each.match_id: each for each in Pairing.objects.filter(match__in=matches).select_related("round__event")
        }
        had_results = set(Result.objects.filter(match__in=matches).values_list("match", flat=True))
        seated: dict[int, dict[str, str]] = {}
        for seat in Seat.objects.filter(match__in=matches).select_related("player").order_by("position"):
            seated.setdefault(seat.match_id, {})[seat.name] = self.names.get(seat.player.username, seat.name)
        title = None
        for entry in entries:
            match = entry.data["match"]
            if match not in had_results:
                continue  # Such as each table of a round that is undone.
            table = tables.get(match)
            where = f"{table.round.event.name}, round {table.round.number}" if table else self.league.name
            if where != title:
                yield heading(f"Results: {where}")
                title = where
            numbered = f"Table {table.table}: " if table and not table.round.due_at else ""
            yield from plain_lines(numbered + _result(entry, seated[match]))

    def other(self, entry: FeedEntry) -> list[str]:
        event = Event.objects.filter(league=self.league, pk=entry.data.get("event", 0)).first()
        if entry.kind == ANNOUNCEMENT:
            return [heading(f"Announcement: {(event or self.league).name}"), *prose(entry.data["text"])]
        if event is None:
            return []
        where = f"{event.name}, round {entry.data['round']}"
        if entry.kind == "round.undone":
            return [heading(where), "These pairings are withdrawn."]
        if entry.kind == "table.removed":
            what = "A match" if event.round_days else f"Table {entry.data['table']}"
            return [heading(where), f"{what} is withdrawn."]
        title = "Pairings" if entry.kind == "round.published" else "Changed pairings"
        tables = self._tables(event, entry)
        due = [f"Play by {local_time(datetime.fromisoformat(at))}"] if (at := entry.data.get("due_at")) else []
        return [heading(f"{title}: {where}"), *due, *tables, *link(f"/events/{event.pk}/")] if tables else []

    def _tables(self, event: Event, entry: FeedEntry) -> list[str]:
        """As they stand. A round that has been undone since is a preview, which only staff may see."""
        pairings = Pairing.objects.filter(
            round__event=event, round__number=entry.data["round"], round__published_at__isnull=False
        )
        only = [entry.data["table"]] if "table" in entry.data else entry.data.get("tables")
        usernames = dict(Entry.objects.filter(event=event).values_list("id", "player__username"))
        lines = []
        for pairing in sorted(pairings, key=lambda each: (each.table is None, each.table or each.pk)):
            if only is None or pairing.table in only:
                players = [plain(self.names.get(usernames[each], usernames[each])) for each in pairing.entries]
                place = "" if event.round_days and pairing.table else f"{_place(pairing)}: "
                lines.append(place + " v ".join(players))
        return lines


def _place(pairing: Pairing) -> str:
    if pairing.table:
        return f"Table {pairing.table}"
    return "Bye" if pairing.kind in (BYE, AWARDED_BYE) else "Sitting out"


def _result(entry: FeedEntry, names: Mapping[str, str]) -> str:
    if entry.kind == "match.voided":
        return f"The result between {listed(list(names.values()))} is void."
    described = describe(msgspec.convert(entry.data["result"], _Ended), names)
    return f"Corrected: {described}" if entry.kind == "result.corrected" else str(described)
