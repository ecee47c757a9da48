import gc
import sqlite3
from typing import Any

from django.apps import AppConfig
from django.core.signals import request_started
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.urls import register_converter

from plantleague.http.ids import IdConverter
from plantleague.installation import POSTGRES_SETTINGS


class PlantleagueConfig(AppConfig):
    name = "plantleague"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from changes.recording import committed, recorded
        from leagues.dated.waking import leagues_wake, matches_wake
        from leagues.divisions.places import held_place_take
        from leagues.divisions.telling import divisions_tell
        from leagues.members.membership import joined_to_play
        from leagues.staff_calls import staff_call
        from matches.cases import dated_changed, flags_raised
        from matches.queue import work_queued
        from plantleague.http.known_browsers import browser_remember
        from plantleague.operations.outages import dropped_connection_close
        from plantleague.streams.relay import announce
        from plantleague.worker.waking import wake

        register_converter(IdConverter, "id")
        work_queued.connect(wake)
        committed.connect(announce)
        flags_raised.connect(staff_call)
        dated_changed.connect(matches_wake)
        recorded.connect(leagues_wake)
        recorded.connect(divisions_tell)
        joined_to_play.connect(held_place_take)
        user_logged_in.connect(browser_remember)
        user_logged_out.connect(browser_remember)
        request_started.connect(dropped_connection_close)
        connection_created.connect(_use_real_parameter_limit)
        connection_created.connect(_apply_postgres_settings)
        # A batch makes many objects that all stay alive. By default Python would walk the heap several times for it.
        gc.set_threshold(20_000)


def _use_real_parameter_limit(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Django assumes that SQLite takes 999 parameters, and would cut a bulk insert into many."""
    if connection.vendor == "sqlite":
        limit = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        connection.features.max_query_params = limit


def _apply_postgres_settings(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Once connected, so that they pass a pooler. One that the operator set in `?options=` is left as it is."""
    if connection.vendor == "postgresql":
        connection.connection.execute(
            "SELECT set_config(name, wanted, false) FROM unnest(%s::text[], %s::text[]) AS ours(name, wanted)"
            " JOIN pg_settings USING (name) WHERE source <> 'client'",
            [list(POSTGRES_SETTINGS), list(POSTGRES_SETTINGS.values())],
        )
