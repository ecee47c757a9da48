"""What an open page can follow, beside a change's own subject.

Topics are narrow so that a slip at one table does not make every phone in the room draw its page again.

| Topic | Is touched by |
| --- | --- |
| `player:ID` | Whatever concerns that player, except the next. Other people's pages follow it too |
| `player:ID:private` | Their line-ups, proposals and notes, of which nobody else may know even the time |
| `scope:ID` | Anything in that league |
| `scope:ID:staff` | Its players arranging their matches, for its staff. `match:ID:staff` is for one match |
| `room:ID` | What any of its players might see on their own pages: its events, rounds and clocks |
| `roll:ID` | Who is in it, and so what each of them is called |
| `table:ID` | A move at that match's live table, which touches nothing wider |
| `moves:ID` | A move at any table of that player's. `moves:ID:SCOPE` is for those in one league |
| `statistics:ID` | That scope's statistics being counted. `counted:ID` is for one player's. They only wake a page |
| `cards` | Anybody's cards, lists, trades and claims |
| `values` | Values typed into any edition. It only wakes a page, since `site` has the mark |
| `site` | The rare things that any page might show: names, editions and the list of leagues |
"""

from collections.abc import Collection

CARDS = "cards"
SITE = "site"
VALUES = "values"

_NOT_FOR_THE_ROOM = frozenset(
    {
        # Only the desk and the tables show these.
        "standings.changed",
        "round.paired",
        "round.discarded",
        "provisional_result.set",
        "table.featured",
        "guests.added",
        # Each of these names everyone whose own page it changes.
        "players.entered",
        "player.checked_in",
        "entry.changed",
        "players.invited",
        "invitation.withdrawn",
        "member.joined",
        "bye.given",
        "table.forfeited",
        "places.given",
        "places.taken_back",
        "adjustment.given",
        "adjustment.withdrawn",
        "announcement.made",
    }
)
_BEFORE_AGREEMENT = ("arrangement.proposed", "arrangement.accepted", "arrangement.declined", "arrangement.noted")
_OF_THE_ROLL = ("member.", "guest.", "guests.", "record.", "merge.", "league.")
_OF_THE_SITE = ("league.", "edition.", "profile.", "account.", "guest.renamed", "record.", "merge.")
_OF_STAKES = ("wager.", "stakes.", "match.settled", "match.voided", "result.corrected")


def topics_of(kind: str, subject: str, *, league_scope: int | None, concerns: Collection[int]) -> set[str]:
    noun = subject.partition(":")[0]
    if noun == "table":
        in_league = [f"moves:{each}:{league_scope}" for each in concerns if league_scope]
        return {subject, *(f"moves:{each}" for each in concerns), *in_league}
    if noun == "statistics":
        return {subject, *(f"counted:{each}" for each in concerns)}
    if noun in ("proposals", "lineups", "availability"):
        # Whoever heard of each proposal could count the cards in someone's hand, and see which are accepted next.
        return {subject, *(f"player:{each}:private" for each in concerns)}
    if kind in _BEFORE_AGREEMENT:
        return {f"{subject}:staff", f"scope:{league_scope}:staff", *(f"player:{each}:private" for each in concerns)}
    topics = {subject, *(f"player:{each}" for each in concerns)}
    if kind == "edition.filled":
        topics.add(VALUES)
    if league_scope:
        topics.add(f"scope:{league_scope}")
        if noun in ("event", "league") and kind not in _NOT_FOR_THE_ROOM:
            topics.add(f"room:{league_scope}")
        if kind.startswith(_OF_THE_ROLL):
            topics.add(f"roll:{league_scope}")
    if kind.startswith(_OF_THE_SITE):
        topics.add(SITE)
    elif noun in ("player", "trade", "claim") or kind.startswith(_OF_STAKES):
        topics.add(CARDS)
    return topics
