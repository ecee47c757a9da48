"""The desk's rows, kept as they were drawn. A slip changes one of hundreds, and drawing them is most of a redraw.

A row is drawn from its `Row` and nothing else, so one that is kept cannot be out of date.
"""

import re
import secrets
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import SimpleNamespace

import msgspec
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from matches.selectors import Trouble
from plantleague.read_models.event_details import TableDetail
from plantleague.read_models.play.doings import Doings
from plantleague.web.contexts.viewing import Viewing
from plantleague.web.wording.live_play import LiveRow, live_row
from plantleague.web.wording.tables import Told

ROWS_KEPT = 4096

# A form's keys differ with every drawing. These hold their places, and no name can imitate them.
_CSRF_PLACE, _ONCE_PLACE = secrets.token_hex(), secrets.token_hex()


class Row(msgspec.Struct, array_like=True):
    table: TableDetail
    told: Told | None
    unfinished: bool
    earlier_rounds: bool
    game: str
    event: int
    event_status: str
    reader: str
    """Their username, if they sit at it."""
    back: str
    """Where its button returns to, if it has one."""
    asked_off: list[tuple[str, str]]
    trouble: Trouble | None
    names: dict[str, str]
    """For the sentences of those two."""
    live: LiveRow | None
    may_feature: bool
    zone: str
    """The one that its deadline is shown in, if it has one."""


@dataclass
class DeskRows:
    viewing: Viewing
    results: Mapping[int, Told]
    """By table."""
    unfinished: Container[int]
    earlier_rounds: bool
    void_requests: Mapping[int, list[tuple[str, str]]]
    """By match, as is `attention`."""
    attention: Mapping[int, Trouble]
    names: dict[str, str]
    doings: Mapping[int, Doings]
    watchable: Mapping[int, bool]
    """Both by match."""

    def drawn(self, tables: Iterable[TableDetail]) -> SafeString:
        """For tables with no flag."""
        visit = self.viewing.visit
        rows = "".join(_drawn(msgspec.json.encode(self._row(table))) for table in tables)
        return mark_safe(rows.replace(_CSRF_PLACE, get_token(visit.request)).replace(_ONCE_PLACE, visit.once))

    def _row(self, table: TableDetail) -> Row:
        visit, event = self.viewing.visit, self.viewing.event
        asked_off, trouble = self.void_requests.get(table.match or 0, []), self.attention.get(table.match or 0)
        me = visit.actor.player.username
        doings = self.doings.get(table.match or 0)
        live = live_row(table, doings) if doings else None
        may_feature = self.watchable.get(table.match or 0, False)
        has_button = trouble or table.state == "reported" or may_feature or (live and live.claim)
        return Row(
            table,
            self.results.get(table.id),
            unfinished=table.id in self.unfinished,
            earlier_rounds=self.earlier_rounds,
            game=self.viewing.league.game,
            event=event.pk,
            event_status=event.status,
            reader=me if any(seat.player == me for seat in table.players) else "",
            back=visit.request.get_full_path() if has_button else "",
            asked_off=asked_off,
            trouble=trouble,
            names=self.names if asked_off or trouble else {},
            live=live,
            may_feature=may_feature,
            zone=str(visit.zone_in(event.league)) if table.due_at else "UTC",
        )


@lru_cache(ROWS_KEPT)
def _drawn(encoded: bytes) -> str:
    row = msgspec.json.decode(encoded, type=Row)
    context = {
        "table": row.table,
        "results": {row.table.id: row.told} if row.told else {},
        "unfinished": [row.table.id] if row.unfinished else [],
        "earlier_rounds": row.earlier_rounds,
        "league": {"game": row.game},
        "event": {"pk": row.event, "status": row.event_status},
        "me": {"username": row.reader},
        "request": SimpleNamespace(get_full_path=lambda: row.back, path=row.back.partition("?")[0]),
        "csrf_token": _CSRF_PLACE,
        "once": _ONCE_PLACE,
        "void_requests": {row.table.match: row.asked_off},
        "attention": {row.table.match: row.trouble},
        "names": row.names,
        "live": row.live,
        "may_feature": row.may_feature,
    }
    # Indentation would be sent, compressed and parsed with every row.
    with timezone.override(row.zone):
        return re.sub(r"\n\s+", "\n", render_to_string("web/desk/table.html", context))
