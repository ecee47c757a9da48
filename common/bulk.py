"""Writing many rows with one statement, and with less work than Django's own methods do to build it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections, models

Fields = Sequence["models.Field[Any, Any]"]

MAX_PARAMETERS = 30_000
"""Just under SQLite's limit. PostgreSQL is sent the values inside the statement, and has none."""


def insert_all(rows: Iterable[models.Model]) -> None:
    """Store new rows of one model, and give them their ids. The rows that they refer to must have theirs."""
    rows = list(rows)
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    one_row = f"({', '.join(['%s'] * len(fields))})"
    size = MAX_PARAMETERS // len(fields) if connection.vendor == "sqlite" else len(rows)
    with connection.cursor() as cursor:
        for start in range(0, len(rows), size):
            part = rows[start : start + size]
            slots = ", ".join([one_row] * len(part))
            cursor.execute(
                f"INSERT INTO {meta.db_table} ({columns}) VALUES {slots} RETURNING id",
                [value for row in part for value in _values(row, fields, connection)],
            )
            for row, (row_id,) in zip(part, sorted(cursor.fetchall()), strict=True):
                row.pk, row._state.adding, row._state.db = row_id, False, DEFAULT_DB_ALIAS


def update_all(rows: Collection[models.Model], *field_names: str) -> None:
    """Save these fields of rows of one model."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], next(iter(rows))._meta
    fields = cast(Fields, [meta.get_field(name) for name in field_names])
    assignments = ", ".join(f"{connection.ops.quote_name(str(field.column))} = %s" for field in fields)
    statement = f"UPDATE {meta.db_table} SET {assignments} WHERE id = %s"
    values = [[*_values(row, fields, connection), row.pk] for row in rows]
    with connection.cursor() as cursor:
        if len(values) == 1:
            cursor.execute(statement, values[0])
        else:
            cursor.executemany(statement, values)


def _values(row: models.Model, fields: Fields, connection: Any) -> list[Any]:
    values = []
    for field in fields:
        value = getattr(row, field.attname)
        if value is None and field.is_relation and field.is_cached(row):  # type: ignore[attr-defined]
            # The row that it refers to had no id when it was assigned.
            value = getattr(getattr(row, field.name), "pk", None)
            vars(row)[field.attname] = value
        elif value is not None and type(value) not in (int, bool):
            value = field.get_db_prep_save(value, connection)
        values.append(value)
    return values
