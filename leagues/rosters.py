"""Taking a league's players from a spreadsheet."""

from collections import Counter
from dataclasses import dataclass, field

from django.db import transaction

from accounts.models import Player
from accounts.players import folded
from common.bulk import update_all
from common.refusals import BadInput
from common.tables import BadLines, TableRow, read_table, whole_number
from common.text import quoted, tidy_name
from leagues.lifecycle import league_lock
from leagues.membership import guests_add, players_invite
from leagues.models import League

MAX_PLAYERS = 10_000
MAX_NAME_CHARACTERS = 80

COLUMNS = {
    "name": ("Player", "Player Name", "Full Name", "Participant", "Participant Name", "Display Name"),
    "first_name": ("First", "Given Name", "Forename"),
    "last_name": ("Last", "Surname", "Family Name"),
    "username": ("Account", "User", "Login"),
    "nickname": ("Nick", "Alias"),
    "fixed_table": ("Table",),
}


@dataclass
class RosterReport:
    guests: list[Player] = field(default_factory=list)
    invited: list[Player] = field(default_factory=list)
    members: list[Player] = field(default_factory=list)
    """Those who were in the league already."""


@transaction.atomic
def roster_import(*, actor: Player, league: League, file: bytes) -> RosterReport:
    """A row with a username invites that account. Any other makes a guest, unless a member has its name."""
    rows = _rows(file)
    league_lock(league)
    members = [member.player for member in league.members.filter(plays=True).select_related("player").order_by("id")]
    accounts = Player.objects.in_bulk(
        {folded(cells["username"]) for _, cells in rows if cells["username"]}, field_name="folded_username"
    )
    _check(rows, accounts, set(members))
    namesakes: dict[str, list[Player]] = {}
    for player in members:
        if player.folded_username not in accounts:
            namesakes.setdefault(folded(player.name or player.username), []).append(player)
    report, new, seen = RosterReport(), [], Counter[str]()
    tables = {accounts[folded(c["username"])]: c["fixed_table"] for _, c in rows if c["username"]}
    for _, cells in rows:
        if not cells["username"]:
            # The nth Sam in the file is the nth in the league, so a second import adds nobody.
            key = folded(cells["name"])
            seen[key] += 1
            if seen[key] <= len(namesakes.get(key, ())):
                report.members.append(namesakes[key][seen[key] - 1])
                tables[report.members[-1]] = cells["fixed_table"]
            else:
                new.append(cells)
    report.members += [player for player in members if player.folded_username in accounts]
    invited = [player for player in accounts.values() if not player.is_guest]
    report.invited = players_invite(actor=actor, league=league, players=invited)
    guests = guests_add(actor=actor, league=league, names=[cells["name"] for cells in new])
    for member, cells in zip(guests, new, strict=True):
        member.player.nickname, member.fixed_table = cells["nickname"], whole_number(cells["fixed_table"])
    report.guests = [member.player for member in guests]
    update_all(report.guests, "nickname")
    known = list(
        league.members.filter(player__in=[player for player in tables if tables[player]]).select_related("player")
    )
    for member in known:
        member.fixed_table = whole_number(tables[member.player])
    update_all(guests + known, "fixed_table")
    return report


def _rows(file: bytes) -> list[TableRow]:
    table = read_table(file, COLUMNS, required=())
    if not {"name", "first_name", "last_name", "username"} & set(table.fields):
        raise BadInput("missing_column", "A roster needs a header row with a Name or a Username column.")
    if not 0 < len(table.rows) <= MAX_PLAYERS:
        raise BadInput("roster_size", f"A roster has 1 to {MAX_PLAYERS:,} players, and this has {len(table.rows):,}.")
    rows = []
    for line, cells in table.rows:
        tidy = {name: tidy_name(cells.get(name, "")) for name in COLUMNS}
        tidy["name"] = tidy["name"] or f"{tidy['first_name']} {tidy['last_name']}".strip()
        rows.append(TableRow(line, tidy))
    return rows


def _check(rows: list[TableRow], accounts: dict[str, Player], members: set[Player]) -> None:
    problems = BadLines()
    for line, cells in rows:
        account = accounts.get(folded(cells["username"]))
        if cells["username"] and (account is None or (account.is_guest and account not in members)):
            message = f"There is no account {quoted(cells['username'])}. Leave the username empty to add a guest."
            problems.add(line, "unknown_player", message)
        elif not (cells["name"] or account):
            problems.add(line, "missing_player", "The name is missing.")
        elif not account and (cells["name"].casefold() == "total" or not any(map(str.isalnum, cells["name"]))):
            problems.add(line, "not_a_name", f"{quoted(cells['name'])} does not look like a player. Remove the line.")
        for name in ("name", "nickname"):
            if len(cells[name]) > MAX_NAME_CHARACTERS:
                problems.add(line, "name_too_long", f"The {name} is longer than {MAX_NAME_CHARACTERS} characters.")
        if cells["fixed_table"] and not 1 <= (whole_number(cells["fixed_table"]) or 0) <= 10_000:
            problems.add(line, "bad_table", f"A table is a number from 1, not {quoted(cells['fixed_table'])}.")
    problems.raise_if_any()
